"""An archive of chips against every arcade list: its identity, the files that it needs, and its gaps."""

import hashlib
import os
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import arcade, games
from bootproof.identity.arcade.auditing import Audit, audit
from bootproof.identity.arcade.choosing import Fit, best_fit, disk_fit
from bootproof.identity.arcade.wording import gap_problems, listing, suitability
from bootproof.identity.file_names import place_of
from bootproof.identity.lists.machines import label_of
from bootproof.identity.names import parse_name
from bootproof.media.arcade import LARGEST_CHECKED
from bootproof.media.archives.formats import format_of
from bootproof.model.arcade import ARCADE, SHORT_NAME, ArcadeSet, Gap, Role, Version
from bootproof.model.games import Game
from bootproof.model.identity import Identity, Status
from bootproof.model.media import Basis, Kind, Medium
from bootproof.model.problems import Code, Problem
from bootproof.model.references import ReferenceList
from bootproof.model.text import counted
from bootproof.services.collection.arcade.neighbours import PACKINGS, Folders
from bootproof.services.collection.reference_index import Index
from bootproof.services.shelves.extensions import head_of
from bootproof.services.shelves.same_file import is_one_file
from bootproof.services.workspace import Workspace


@dataclass(frozen=True)
class _Answer:
    """What one list makes of the set."""

    reference: ReferenceList
    fit: Fit
    audit: Audit
    version: Version

    def rank(self, stem: str) -> tuple[object, ...]:
        fit, version = self.fit, self.version
        doubts = not fit.known, not version.is_complete, version.name != stem, fit.cost, len(version.gaps)
        return *doubts, not version.installed, -self.reference.number


def as_arcade_set(connection: Connection, index: Index, workspace: Workspace, game: Game) -> Game | None:
    """None if it is no archive of chips, or if no list knows them."""
    medium = game.medium
    if not index.arcade_lists or not (medium.chips or _is_a_disk(medium)):
        return None
    is_disk = not medium.chips
    shelf = workspace.systems.shelf_of(medium.path) if is_disk else None
    if shelf and not shelf.chip_sets:
        return None
    from bootproof.emulators.arcade.places import firmware_folders

    # A clone that differs only in its disk has no archive, so the disk's folder stands for it.
    place = medium.path.parent if is_disk else medium.path
    destination = medium.arcade.destination if medium.arcade else None
    destination = None if destination == place.parent else destination
    folders = Folders(
        place,
        destination,
        cache(partial(firmware_folders, workspace.home, workspace.settings, medium.path)),
    )
    if not (answers := _answers(connection, index, medium, folders)):
        return None
    best, listed = answers[0], answers[0].fit.listed
    # Another version may take a chip from a set that the best suited one does without.
    needs = {
        need.name: need for each in answers if each.version.name == listed.name for need in each.audit.needs
    }
    names = {chip.name.lower() for chip in listed.chips}
    naming = [] if is_disk else _naming_problems(medium, best, folders)
    if is_disk:
        needs = {name: replace(need, folder=need.folder or place.parent) for name, need in needs.items()}
    found = ArcadeSet(
        listed.name,
        listed.role,
        listed.parent or None,
        tuple(needs.values()),
        tuple(each.version for each in answers),
        best.fit.clones,
        bool(best.fit.strangers) and not {chip.file_name for chip in medium.chips} <= names,
        tuple(folders.looked_at.items()),
        destination,
    )
    stamp = _stamp(found, medium, folders)
    gaps = gap_problems(best.version, partial(_whereabouts, connection, game))
    if not best.audit.good:  # Nothing shows that it was ever meant to be the listed dump.
        gaps = [problem for problem in gaps if problem.code is not Code.BAD_DUMP]
    stored = games.get(connection, game.id) if game.boot else None
    return replace(
        game,
        medium=replace(
            medium,
            kind=Kind.DISC if is_disk else Kind.CARTRIDGE,
            arcade=found,
            target=found.name,
            folder_stamp=stamp,
        ),
        system=(shelf.id if shelf else ARCADE) if is_disk else medium.system,
        identity=_identity(medium, found, best),
        problems=(*(e for e in medium.problems if e.code is not Code.UNSUPPORTED), *gaps, *naming),
        boot=game.boot if not stored or stored.medium.folder_stamp == stamp else None,
    )


def _answers(connection: Connection, index: Index, medium: Medium, folders: Folders) -> list[_Answer]:
    """The best suited first."""
    stem = Path(medium.file_name).stem.lower() if medium.chips else medium.path.parent.name
    owners = arcade.owning(connection, (chip.crc32 for chip in medium.chips))
    installed = max((each.number for each in index.arcade_lists if each.installed), default=None)
    answers = []
    for reference in index.arcade_lists:
        lookup = partial(index.arcade_sets, reference.number)
        name = stem if SHORT_NAME.fullmatch(stem) else ""
        if medium.chips:
            fit = best_fit(medium.chips, name, owners.get(reference.number, ()), lookup)
        else:
            fit = disk_fit({form.hashes.sha1 for form in medium.forms}, name, lookup)
        if fit and (medium.basis is Basis.FOLDER or fit.listed.name == stem or _is_beyond_chance(fit)):
            found = audit(fit.listed, medium.chips, lookup, folders)
            label, is_installed = label_of(reference), reference.number == installed
            # Inside a pack, the sets that it needs may well be in that pack too.
            gaps = tuple(gap for gap in found.gaps if not medium.member or gap.owner == fit.listed.name)
            version = Version(label, fit.listed.name, gaps, fit.listed.works, is_installed)
            answers.append(_Answer(reference, fit, found, version))
    return sorted(answers, key=lambda each: each.rank(stem))


def _is_a_disk(medium: Medium) -> bool:
    return medium.kind is Kind.DISC and not medium.member and medium.path.suffix.lower() == ".chd"


def _is_beyond_chance(fit: Fit) -> bool:
    """For an archive whose place and name say nothing. Some machines hold a console's cartridge."""
    return fit.known > 1 or not fit.cost


def _identity(medium: Medium, found: ArcadeSet, best: _Answer) -> Identity:
    fit, listed = best.fit, best.fit.listed
    own_gaps = any(gap.owner == listed.name and gap.required and gap.size for gap in best.version.gaps)
    status = Status.NAMED if not fit.known else Status.NEAR if own_gaps else Status.EXACT
    kind = {Role.GAME: "set", Role.BIOS: "BIOS set", Role.DEVICE: "device set"}[listed.role]
    clone = f", a clone of {listed.parent}" if listed.parent else ""
    if status is Status.NAMED:
        sentences = [f"It has the names of the {kind} {listed.name}, but other chips, as homebrew does."]
    elif not medium.chips:
        sentences = [f"It is a disk of the {kind} {listed.name}{clone}.", suitability(found)]
    else:
        by = "By its directory, its" if medium.hashes and medium.hashes.size > LARGEST_CHECKED else "Its"
        sentences = [f"{by} chips are those of the {kind} {listed.name}{clone}.", suitability(found)]
    if found.clones:
        sentences.append(f"It also holds {counted(len(found.clones), 'clone')}: {listing(found.clones, 8)}.")
    if imperfect := [e.name for e in (*listed.chips, *listed.disks) if e.bad or not e.checksum]:
        sentences.append(
            f"Nobody has a good dump of {listing(imperfect, 8)}, which is no fault of this copy."
        )
    parsed = parse_name(listed.description)
    return Identity(
        status,
        listed.description,
        score=100 if status is Status.EXACT else None,
        reason=" ".join(sentences),
        regions=parsed.regions,
        firmware=listed.role is not Role.GAME,
        publisher=listed.maker or None,
        year=int(listed.year) if listed.year.isascii() and listed.year.isdigit() else None,
    )


def _naming_problems(medium: Medium, best: _Answer, folders: Folders) -> list[Problem]:
    listed, path = best.fit.listed, Path(medium.file_name)
    # Emulators choose how to unpack a set by its extension.
    packing = path.suffix.lower() if medium.member else f".{format_of(head_of(medium.path)) or 'zip'}"
    suffix = packing if packing in PACKINGS else ".zip"
    if path.name == listed.name + packing and packing in PACKINGS:
        return []
    held = {chip.key for chip in medium.chips}
    for twin in folders.archives(listed):
        if twin.file and not twin.file.folder and held <= twin.keys:
            if is_one_file(medium.path, medium.path.with_name(twin.file.name), probe=False):
                return []
            message = (
                f"{twin.file.name} beside it holds all its chips, under the right name; one copy is enough."
            )
            return [Problem(Code.DUPLICATE, message)]
    verb = "Rename it to" if suffix == packing else "Pack it as"
    return [
        Problem(
            Code.WRONG_NAME, f"Emulators find a set only by its short name. {verb} {listed.name}{suffix}."
        )
    ]


def _whereabouts(connection: Connection, game: Game, gap: Gap) -> str | None:
    holders = arcade.holders(connection, gap.checksum, gap.size) if gap.size else ()
    others = (each.medium for each in holders if each.id != game.id and os.path.lexists(each.medium.path))
    return next(map(place_of, others), None)


def _stamp(found: ArcadeSet, medium: Medium, folders: Folders) -> str:
    """Changes whenever a test could go otherwise, or its failure be explained otherwise."""
    files = sorted((name, folders.looked_at[path]) for name, path in found.files(medium.path).items())
    gaps = [] if all(each.is_complete for each in found.versions) else found.versions
    return hashlib.sha1(ascii((found.name, files, gaps)).encode()).hexdigest()
