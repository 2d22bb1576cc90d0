"""A game against the reference lists: its identity, its system, and the problems that follow."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from bootproof.identity import deciding, file_names
from bootproof.identity.arcade.wording import why_unlisted
from bootproof.identity.deciding import ListAnswer
from bootproof.identity.folders import identify_folder, load_labels
from bootproof.identity.names import parse_name, set_name
from bootproof.identity.near.titles import completed, title_of_listing, with_title
from bootproof.identity.preference import Preference, clones_of
from bootproof.identity.scoring import HashAgreement, agreement, pieces
from bootproof.media import reheading
from bootproof.media.arcade import SAMPLES
from bootproof.media.archives.formats import WHOLE_ARCHIVE
from bootproof.media.launch import stored_cartridge
from bootproof.model.games import Game
from bootproof.model.identity import Identity, Status
from bootproof.model.languages import language_names
from bootproof.model.media import Basis, Kind, Medium
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.references import Listing
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.model.text import counted
from bootproof.services.collection.arcade.describing import as_arcade_set
from bootproof.services.collection.recognition.recognising import recognise
from bootproof.services.collection.reference_index import Index
from bootproof.services.collection.stray_firmware import why_firmware
from bootproof.services.workspace import Workspace

# A header does not settle for which of these a game was released. It does prove a game to be for the 32X.
_FAMILIES = (
    ("gb", "gbc"),
    ("ngp", "ngpc"),
    ("pcengine", "supergrafx"),
    ("snes", "satellaview", "sufami"),
    ("mastersystem", "gamegear", "sg-1000"),
    ("sega32x",),
    ("megadrive", "sega32x"),
)


def match(connection: Connection, index: Index, workspace: Workspace, game: Game) -> Game:
    medium, systems = game.medium, workspace.systems
    if medium.kind is Kind.FOLDER:
        return _match_folder(index, workspace, game)
    if known := as_arcade_set(connection, index, workspace, game):
        proved = replace(known, medium=replace(medium, system=known.system, basis=Basis.CONTENT))
        is_a_game = known.identity.status is not Status.NAMED and not known.identity.firmware
        misplaced = _wrong_shelf(proved, (), systems) if is_a_game else []
        return replace(known, problems=(*known.problems, *misplaced))
    if medium.arcade:  # Its list has been removed.
        kind = Kind.OTHER if medium.chips and medium.basis is Basis.EXTENSION else medium.kind
        medium = replace(medium, kind=kind, arcade=None, target=None)
        game = replace(game, medium=medium)
    answer = _by_content(index, medium)
    if medium.system == "nes" and (reheading.is_headerless(medium) or not (answer and answer.listings)):
        medium = _with_listed_header(index, medium, workspace.scratch)
        answer = answer if medium is game.medium else _by_content(index, medium)
    own = list(answer.listings) if answer else []
    if not own and medium.serial:
        own = index.by_serial(medium.serial, medium.system)
        if own:
            answer = deciding.with_serial(medium, own, answer)
    answer = answer or ListAnswer(Identity(reason=_why_unknown(index, systems, medium)))
    kept = [problem for problem in medium.problems if not (answer.whole and problem.code is Code.TRUNCATED)]
    identity = replace(answer.identity, firmware=answer.identity.firmware or medium.kind is Kind.FIRMWARE)
    system = _system(medium, answer.listings, systems)
    if answer.listings:
        title = title_of_listing(answer.listings[0].release, system)
        identity = with_title(identity, completed(title, medium.package))
    elif reason := why_firmware(medium):
        identity = Identity(reason=reason, firmware=True)
    elif not identity.firmware and medium.kind is not Kind.BROKEN:
        found = recognise(connection, workspace, medium, identity)
        identity = found.identity
        if not system and found.title and found.title.system in systems:
            system = found.title.system
    game = replace(game, medium=medium, identity=_in_its_set(identity, medium), system=system)
    problems = [*kept, *answer.problems]
    if not identity.firmware:
        problems += _wrong_shelf(game, answer.listings, systems)
        if identity.status is not Status.NAMED:
            problems += _misnamed(index, game, own, systems)
        problems += _language(index, game, answer.listings, workspace.settings.languages)
    return replace(game, problems=tuple(problems))


def _by_content(index: Index, medium: Medium) -> ListAnswer | None:
    """The archive's own hash counts only where the game's does not, so one content keeps one answer."""
    listings = index.by_hashes(form.hashes for form, _ in pieces(medium))
    unpacked = replace(medium, forms=tuple(form for form in medium.forms if form.name != WHOLE_ARCHIVE))
    answer = deciding.by_content(unpacked, listings)
    if unpacked.forms == medium.forms or (answer and answer.listings):
        return answer
    return deciding.by_content(medium, listings)


def _with_listed_header(index: Index, medium: Medium, scratch: Path) -> Medium:
    """The one case in which a game is read again: a CRC has found a header, and only a hash can prove it."""
    if not index.lists or reheading.listed_header(medium):
        return medium
    for body in reheading.bodies(medium):
        for header in index.headers_for(body):
            with suppress(MediumError, OSError):
                form = reheading.reheaded(stored_cartridge(medium, scratch), body, header)
                dumps = (dump for each in index.by_hashes([form.hashes]) for dump in each.release.dumps)
                if any(agreement(dump, form.hashes) is HashAgreement.PROVED for dump in dumps):
                    return replace(medium, forms=(*medium.forms, form))
    return medium


def _in_its_set(identity: Identity, medium: Medium) -> Identity:
    """Discs that no list groups go by their playlist, or else by their name."""
    if identity.disc_set or identity.dump or medium.kind not in (Kind.DISC, Kind.FLOPPY, Kind.TAPE):
        return identity
    name = file_names.given_name(medium)
    disc = parse_name(name).disc
    # Inside an archive, the playlist is known only by the archive, which may hold several.
    if medium.playlist and (disc is None or not medium.member):
        return replace(identity, disc=disc, disc_set=medium.playlist.stem)
    return identity if disc is None else replace(identity, disc=disc, disc_set=set_name(name))


def _match_folder(index: Index, workspace: Workspace, game: Game) -> Game:
    medium = game.medium
    listings = index.by_hashes(form.hashes for form in medium.forms)
    identity = identify_folder(medium, load_labels(workspace.home), listings)
    game = replace(game, identity=identity, system=medium.system)
    misplaced = _wrong_shelf(game, (), workspace.systems)
    foreign = _language(index, game, (), workspace.settings.languages)
    return replace(game, problems=(*medium.problems, *misplaced, *foreign))


def _why_unknown(index: Index, systems: Systems, medium: Medium) -> str:
    codes = {problem.code for problem in medium.problems}
    if Code.UNSUPPORTED in codes:
        return "Its data cannot be read here in the form that lists hold; the file itself may be fine."
    if not pieces(medium):
        return "It has no content that could be compared with a reference list."
    if medium.label == SAMPLES:
        return "It holds sounds that an arcade game plays, and is no game itself."
    if medium.chips:
        return why_unlisted(index.arcade_lists)
    if not index.lists:
        return (
            "There are no reference lists yet: run `bootproof dats fetch`, or `bootproof dats add` your own."
        )
    if codes & {Code.MISSING_TRACK, Code.TRUNCATED}:
        return "It is incomplete, and what there is of it is in no reference list."
    if not medium.system:
        return "Its checksums are in no reference list."
    system, lists = systems.name_of(medium.system), index.lists_for(medium.system)
    if not lists:
        return f"There is no reference list for {system} yet, so add one with `bootproof dats add`."
    where = f"the list {lists[0].label}" if len(lists) == 1 else f"any of the {counted(len(lists), 'list')}"
    serial = f", nor is its serial {medium.serial}" if medium.serial and medium.kind is Kind.DISC else ""
    reason = (
        f"It is not in {where} for {system}{serial}: it may be homebrew, a hack, a translation or a bad dump"
    )
    if all("(headered)" in reference.name.casefold() for reference in lists):
        return f"{reason}, or have another header, which a headerless list would see past."
    return f"{reason}."


def _system(medium: Medium, listings: tuple[Listing, ...], systems: Systems) -> str | None:
    """A listed game is for its list's system. Some dumps are listed for two; then its own hints choose."""
    listed = [listing.system for listing in listings if listing.system]
    if medium.basis is Basis.CONTENT:
        # An arcade list may hold a console's cartridge, and a flash cart's list every add-on's games.
        family = next((each for each in _FAMILIES if medium.system in each), ())
        listed = [each for each in listed if each in (medium.system, *family, *medium.also_for)]
    if not listed or medium.system in listed:
        return medium.system
    shelf = systems.shelf_of(medium.path)
    return shelf.id if shelf and shelf.id in listed else listed[0]


def _wrong_shelf(game: Game, listings: tuple[Listing, ...], systems: Systems) -> list[Problem]:
    """Only content can put a game on the wrong shelf: its own, or a list's word for it."""
    shelf = systems.shelf_of(game.medium.path)
    proved = {listing.system for listing in listings if listing.system}
    if game.medium.basis is Basis.CONTENT and game.medium.system:
        proved.add(game.medium.system)
    if proved:
        proved.update(game.medium.also_for)
    if not shelf or not proved or any(systems.belongs_on(system, shelf) for system in proved):
        return []
    message = (
        f"This game is for the {systems.name_of(game.system)}, but lies on the {shelf.name} shelf: "
        f"move it to `{game.system}`."
    )
    return [Problem(Code.WRONG_SHELF, message)]


def _misnamed(index: Index, game: Game, own: list[Listing], systems: Systems) -> list[Problem]:
    name = file_names.given_name(game.medium)
    # Homebrew and hacks of cartridges carry any serial, or that of the game they are made from.
    if name == game.identity.name or not (game.identity.name or game.medium.kind is Kind.DISC):
        return []
    listings = index.with_clones([name])
    titled = [listing for listing in listings if listing.system == game.system]
    if not titled and game.medium.kind is Kind.CARTRIDGE and (system := systems.get(game.system or "")):
        # A Game Boy Color game can lie under a Game Boy game's name, on the shelf that they share.
        titled = [each for each in listings if each.system in system.shares_shelf_with]
    return file_names.contradictions(game, own, titled)


def _language(
    index: Index, game: Game, listings: tuple[Listing, ...], wanted: tuple[str, ...]
) -> list[Problem]:
    offered = game.identity.languages
    if not wanted or not offered or not set(offered).isdisjoint(wanted):
        return []
    clones = clones_of(listings, index.with_clones(listing.release.name for listing in listings))
    better = Preference(wanted).in_wanted_language(clones, game.identity.disc)
    advice = f"{better.name} is the better release." if better else "No listed release of it offers that."
    message = f"It offers {language_names(offered)}, but not {language_names(wanted, 'or')}. {advice}"
    return [Problem(Code.LANGUAGE, message)]
