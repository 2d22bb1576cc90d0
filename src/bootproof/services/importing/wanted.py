"""Wanted games: why a game is wanted, and which copies will do."""

import hashlib
from collections.abc import Hashable, Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Any

from sqlalchemy import Connection

from bootproof.catalogue import activity, games, imports, wanted
from bootproof.identity.names import parse_name, title_key
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game, Selection
from bootproof.model.imports import Import, ImportOrigin, ImportState, Wanted, WantedCause, WantedState
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.model.text import printable
from bootproof.model.verdicts import Verdict
from bootproof.services.collection.reference_index import Index
from bootproof.services.importing.places import is_shelved
from bootproof.services.importing.refusals import is_incomplete, is_refused
from bootproof.services.importing.staging import is_under_test, to_start
from bootproof.services.workspace import Workspace

_NAMESAKE = "namesake"


def list_wanted(
    workspace: Workspace, system: str | None = None, state: WantedState = WantedState.WANTED
) -> list[Wanted]:
    """The newest first."""
    with workspace.catalogue.reading() as connection:
        return wanted.in_state(connection, state, system)


def wanted_id(system: str, name: str) -> str:
    return hashlib.sha1(ascii((system, name)).encode()).hexdigest()[:16]


def monitor(workspace: Workspace, system: str, name: str) -> Wanted:
    """`name` is a release's, as a reference list has it."""
    system = workspace.systems.asked_for(system).id
    with workspace.catalogue.writing() as connection:
        listings = Index(connection, workspace.systems).with_clones([name])
        names = sorted({each.release.name for each in listings if each.system == system})
        if not (listed := next((each for each in names if each.casefold() == name.casefold()), None)):
            advice = f" The lists have: {'; '.join(names[:5])}." if names else ""
            raise BootproofError(
                printable(f"No list for the {workspace.systems.name_of(system)} has `{name}`.{advice}")
            )
        known = wanted.get(connection, wanted_id(system, listed))
        if known and known.state is WantedState.WANTED:
            return known
        sentence = "You asked for it."
        entry = Wanted(
            wanted_id(system, listed), system, listed, WantedCause.MONITORED, sentence, datetime.now(UTC)
        )
        return wanted.save(connection, entry)


def unmonitor(workspace: Workspace, entry_id: str) -> Wanted:
    """For a game that is wanted for any reason."""
    with workspace.catalogue.writing() as connection:
        if not (entry := wanted.get(connection, printable(entry_id))):
            raise BootproofError(f"No wanted game has the id {printable(entry_id)}.")
        return wanted.save(connection, replace(entry, state=WantedState.DROPPED))


def review_shelves(workspace: Workspace) -> None:
    """A game that an emulator refuses becomes wanted; one that has come good or turned up no longer is."""
    with workspace.catalogue.reading() as connection:
        entries = wanted.in_state(connection, WantedState.WANTED)
        found = [entry for entry in entries if _has_come_good(connection, workspace, entry)]
        failures = list(games.selected(connection, Selection(verdicts=(Verdict.FAILED,))))
        refusals = (_newly_refused(connection, workspace, game) for game in failures)
        new = {entry.id: entry for entry in refusals if entry}
    if found or new:
        with workspace.catalogue.writing() as connection:
            for entry in found:
                wanted.save(connection, replace(entry, state=WantedState.FOUND))
            for entry in new.values():
                _want(connection, entry)


def answered_by(connection: Connection, found: Sequence[Game]) -> list[Wanted]:
    systems = {system for game in found for system in (game.system, game.medium.system) if system}
    entries = [entry for each in systems for entry in wanted.in_state(connection, WantedState.WANTED, each)]
    offered = {key for game in found for key in offered_by(game)} if entries else set()
    return [entry for entry in entries if sought_by(entry) & offered]


def sought_by(entry: Wanted) -> set[Hashable]:
    """A game will do if it is `offered_by` one of these keys."""
    if not entry.titles:
        return {(entry.system, entry.name)}
    namesakes = {(entry.system, _NAMESAKE, _cut_off_name(entry))} if _cut_off_name(entry) else set()
    return {*((entry.system, title, entry.disc) for title in entry.titles), *namesakes}


def offered_by(game: Game) -> set[Hashable]:
    systems = () if _is_cut_off(game) else (game.system, game.medium.system)
    namesakes = ((system, _NAMESAKE, _file_stem(game)) for system in systems)
    return {(game.system, title_key(_name(game)), _disc(game)), (game.system, game.identity.name), *namesakes}


def follow_import(connection: Connection, workspace: Workspace, item: Import) -> None:
    """Called when an import reaches a new state."""
    if item.state is ImportState.SHELVED:
        started = all(game.boot and game.boot.ruling.verdict is Verdict.BOOTED for game in to_start(item))
        whole = not any(map(_is_cut_off, item.games))
        old = imports.get(connection, item.replaces or "")
        replaced = [game.id for game in old.games] if old else []
        listed = wanted.in_state(connection, WantedState.WANTED) if old else []
        for entry in answered_by(connection, item.games) + [e for e in listed if e.game_id in replaced]:
            will_do = whole if entry.cut_off else started or entry.why is WantedCause.MONITORED
            if will_do or entry.import_id == item.id or entry.game_id in replaced:
                wanted.save(connection, replace(entry, state=WantedState.FOUND, import_id=item.id))
    elif item.state is ImportState.UNDONE:
        for entry in wanted.in_state(connection, WantedState.FOUND):
            if entry.import_id == item.id:
                wanted.save(connection, replace(entry, state=WantedState.WANTED))
    elif item.state is ImportState.SET_ASIDE and item.order.origin not in (
        ImportOrigin.SHELF,
        ImportOrigin.SOURCE,
    ):
        for game in item.games:
            if game.system and not answered_by(connection, [game]):
                entry = _entry(connection, workspace, game, WantedCause.SET_ASIDE, item.sentence)
                if not any(
                    is_shelved(workspace.systems, item.order.shelves, copy.medium.path)
                    for copy in _good_copies(connection, workspace, entry)
                ):
                    _want(connection, replace(entry, import_id=item.id))


def wanted_record(entry: Wanted) -> dict[str, Any]:
    return {
        "id": entry.id,
        "system": entry.system,
        "name": entry.name,
        "state": entry.state.value,
        "why": entry.why.value,
        "reason": entry.sentence,
        "game_id": entry.game_id,
        "import_id": entry.import_id,
        "since": entry.since.isoformat(timespec="seconds"),
    }


def _newly_refused(connection: Connection, workspace: Workspace, game: Game) -> Wanted | None:
    if not (game.system and game.boot and is_refused(connection, game)):
        return None
    known = wanted.get(connection, wanted_id(game.system, _name(game)))
    # The user may have dropped it, and another refused copy of the release may stand for it.
    stands = known and games.get_shown(connection, known.game_id or "")
    if known and (
        known.state is WantedState.DROPPED
        or (
            stands
            and is_refused(connection, stands)
            and (known.state is WantedState.WANTED or known.import_id)
        )
    ):
        return None
    # The demo's broken cartridges would stay wanted long after the demo has gone.
    if not _on_a_shelf(connection, workspace, game) or game.medium.path.is_relative_to(workspace.demo_shelf):
        return None
    return replace(
        _entry(connection, workspace, game, WantedCause.REFUSED, game.boot.ruling.reason), game_id=game.id
    )


def _want(connection: Connection, entry: Wanted) -> None:
    wanted.save(connection, entry)
    activity.add(connection, "wanted", f"A better copy of {entry.name} is wanted.", None, entry.game_id)


def _entry(
    connection: Connection, workspace: Workspace, game: Game, why: WantedCause, sentence: str
) -> Wanted:
    assert game.system
    name = _name(game)
    titles = tuple(sorted(set(map(title_key, _family(connection, workspace, game.system, name)))))
    entry = Wanted(wanted_id(game.system, name), game.system, name, why, sentence, datetime.now(UTC))
    return replace(entry, titles=titles, disc=_disc(game), cut_off=_file_stem(game) * _is_cut_off(game))


def _family(connection: Connection, workspace: Workspace, system: str, name: str) -> set[str]:
    listings = Index(connection, workspace.systems).with_clones([name])
    return {name, *(each.release.name for each in listings if each.system == system)}


def _good_copies(connection: Connection, workspace: Workspace, entry: Wanted) -> list[Game]:
    names = _family(connection, workspace, entry.system, entry.name) if entry.titles else {entry.name}
    found = [stored for name in names for stored in games.of_release(connection, name)]
    if stem := _cut_off_name(entry):
        found += games.namesakes(connection, Game("", Medium(Path(f"{stem}.any"), Kind.OTHER)))
    return [
        stored.game
        for stored in found
        if sought_by(entry) & offered_by(stored.game)
        and stored.game.verdict is Verdict.BOOTED
        and not (entry.cut_off and _is_cut_off(stored.game))
        and not any(problem.code is Code.LANGUAGE for problem in stored.game.problems)
        and _on_a_shelf(connection, workspace, stored.game)
    ]


def _has_come_good(connection: Connection, workspace: Workspace, entry: Wanted) -> bool:
    if not entry.game_id:
        return bool(_good_copies(connection, workspace, entry))
    game = games.get_shown(connection, entry.game_id)
    return bool(game and game.boot and not is_refused(connection, game))


def _on_a_shelf(connection: Connection, workspace: Workspace, game: Game) -> bool:
    rows = (each for each in games.at_path(connection, game.medium.path) if each.game.id == game.id)
    return workspace.systems.shelf_of(game.medium.path) is not None and not any(map(is_under_test, rows))


def _name(game: Game) -> str:
    file = PurePath(game.medium.file_name)
    return game.identity.name or (file.name if game.medium.kind is Kind.FOLDER else file.stem)


def _file_stem(game: Game) -> str:
    return PurePath(game.medium.file_name).stem.casefold()


def _cut_off_name(entry: Wanted) -> str:
    """A copy that no list knows, as a cut-off one is, is wanted under its file's name."""
    return entry.cut_off or (entry.name.casefold() if entry.why is WantedCause.SET_ASIDE else "")


def _is_cut_off(game: Game) -> bool:
    return is_incomplete(game) or game.medium.kind is Kind.BROKEN


def _disc(game: Game) -> int | None:
    return game.identity.disc or parse_name(_name(game)).disc
