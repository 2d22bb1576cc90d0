"""Storing imports, and keeping them in step with the moves that `services.shelves` makes for them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import activity, history, imports, moves
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.imports import UNDER_WAY, Import, ImportAction, ImportOrigin, ImportState, Transfer
from bootproof.model.moves import Move, MoveState
from bootproof.model.replacing import replace
from bootproof.services.collection.describe import description_key
from bootproof.services.collection.identify import identify
from bootproof.services.importing import wanted
from bootproof.services.importing.examined import Examined, listed_as_examined
from bootproof.services.importing.intake import NOT_REMOVED, arrival_mark, own_folder
from bootproof.services.importing.numbered_floppies import disks_among
from bootproof.services.importing.staging import end_test, put_under_test, relocated
from bootproof.services.organising import list_edits
from bootproof.services.organising.reshelving import follow_to_shelf
from bootproof.services.shelves import journal as shelves
from bootproof.services.shelves.planning import NotMovedError
from bootproof.services.workspace import Workspace

COMMAND = "import"
_MOVING = "Its files are on their way."
_QUIET = (*UNDER_WAY, ImportState.PASSED_OVER)
Plan = Sequence[tuple[Move, Import]]
"""Moves that are all done or none, each with what its import is afterwards."""
ById = Mapping[str, Examined | None]
"""What this run has read of its imports' files."""


@contextmanager
def exclusively(workspace: Workspace) -> Iterator[list[Import]]:
    """One change to the shelves at a time. Gives the imports whose moves an earlier run left open."""
    with shelves.locked(workspace):
        with workspace.catalogue.reading() as connection:
            plans = dict.fromkeys(move.plan for move in moves.not_noted(connection, COMMAND))
            whole = [moves.of_plan(connection, plan) for plan in plans]
        yield [item for plan in whole for item in _noted(workspace, [plan], {})[0]]


def catch_up(workspace: Workspace) -> list[Import]:
    with exclusively(workspace) as resumed:
        list_edits.catch_up(workspace)
        return resumed


def record(workspace: Workspace, item: Import) -> Import:
    """With all that follows from its state, in one transaction."""
    return record_all(workspace, [item])[0]


def record_all(workspace: Workspace, items: Sequence[Import]) -> list[Import]:
    if not items:
        return []
    with workspace.catalogue.writing() as connection:
        return _record_all(connection, workspace, items)


def _record_all(connection: Connection, workspace: Workspace, items: Sequence[Import]) -> list[Import]:
    any_test = any(item.state is ImportState.TESTING for item in items)
    described_with = description_key(connection, workspace) if any_test else ""
    return [_record(connection, workspace, item, described_with) for item in items]


def _record(connection: Connection, workspace: Workspace, item: Import, described_with: str) -> Import:
    before = imports.get(connection, item.id)
    if item.state not in (ImportState.WORKING, ImportState.TESTING):
        end_test(connection, before or item)
    elif item.state is ImportState.TESTING and not (before and before.state is item.state):
        put_under_test(connection, item, described_with)
    if item.state not in _QUIET and (not before or before.sentence != item.sentence):
        activity.add(connection, f"import-{item.state}", f"{item.title}: {item.sentence}", None, item.game_id)
    if not before or before.state is not item.state:
        wanted.follow_import(connection, workspace, item)
    return imports.save(connection, item)


def transfer(workspace: Workspace, plan: Plan, examined: ById | None = None) -> list[Import]:
    """Each import is stored as it is given once its move is done; all are, or none. Raises NotMovedError."""
    [ended] = transfer_each(workspace, [plan], examined or {})
    if isinstance(ended, NotMovedError):
        raise ended
    return ended


def transfer_each(
    workspace: Workspace, plans: Sequence[Plan], examined: ById
) -> list[list[Import] | NotMovedError]:
    """Several plans that have no file or name in common, in the commits that one would take."""
    if not plans:
        return []

    def wait_for_moves(connection: Connection) -> None:
        for move, outcome in chain.from_iterable(plans):
            awaited = Transfer(move.id, outcome.state, outcome.sentence)
            if before := imports.get(connection, outcome.id):
                awaited = replace(awaited, state_before=before.state, sentence_before=before.sentence)
                outcome = replace(outcome, source=before.source, files=before.files)
            imports.save(connection, replace(outcome.now(ImportState.WORKING, _MOVING), transfer=awaited))

    ended = shelves.apply_each(workspace, [[move for move, _ in plan] for plan in plans], wait_for_moves)
    return [
        NotMovedError(_failure(plan)) if _failure(plan) and not _stuck(plan) else items
        for plan, items in zip(ended, _noted(workspace, ended, examined), strict=True)
    ]


def _noted(workspace: Workspace, plans: Sequence[list[Move]], examined: ById) -> list[list[Import]]:
    """The imports of each plan, stored as its moves leave them."""
    with workspace.catalogue.reading() as connection:
        waiting = [_waiting_for(connection, plan) for plan in plans]
    done = [
        (move, item)
        for plan, owners in zip(plans, waiting, strict=True)
        for move, item in owners
        if move.state is MoveState.DONE and not _stuck(plan)
    ]
    known = {move.target.path: examined.get(item.id) for move, item in done if _is_listed(move, item)}
    listed: dict[Path, list[Game]] = {}
    with suppress(BootproofError):
        listed = listed_as_examined(workspace, {path: each for path, each in known.items() if each})
    arrived = {move.id: _done(workspace, move, item, listed.get(move.target.path)) for move, item in done}
    with workspace.catalogue.writing() as connection:
        return [
            _record_plan(connection, workspace, plan, owners, arrived)
            for plan, owners in zip(plans, waiting, strict=True)
        ]


def _waiting_for(connection: Connection, plan: list[Move]) -> Plan:
    owners = [(move, imports.get(connection, move.owner)) for move in plan]
    return [
        (move, item) for move, item in owners if item and item.transfer and item.transfer.move_id == move.id
    ]


def _record_plan(
    connection: Connection,
    workspace: Workspace,
    plan: list[Move],
    owners: Plan,
    arrived: Mapping[str, Import],
) -> list[Import]:
    if stuck := _stuck(plan):
        items = [e.now(ImportState.BLOCKED, _failure(stuck), ImportAction.RETRY, ask=True) for _, e in owners]
    else:
        items = list(filter(None, (arrived.get(move.id) or _dropped(connection, e) for move, e in owners)))
        moves.mark_noted(connection, plan[0].plan)
    return _record_all(connection, workspace, items)


def _stuck(plan: list[Move]) -> list[Move]:
    return [move for move in plan if move.is_open]


def _failure(plan: list[Move]) -> str:
    return next((move.failure for move in plan if move.failure), "")


def _is_listed(move: Move, item: Import) -> bool:
    """Whether the catalogue is to list its games where the move has put them."""
    return bool(move.arriving or (item.transfer and item.transfer.state is ImportState.SHELVED))


def _done(workspace: Workspace, move: Move, item: Import, listed: list[Game] | None) -> Import:
    assert item.transfer
    state, sentence = item.transfer.state, item.transfer.sentence + f" {NOT_REMOVED}" * move.left
    if not move.copy and move.source.folder.is_relative_to(own_folder(workspace)):
        with suppress(OSError):
            move.source.folder.rmdir()
    # Saves may have joined the game on its way out, or stayed behind on its way back.
    source = move.target if move.returns else move.source if item.files == item.source else item.source
    item = replace(relocated(item, move.source, move.target), source=source)
    if _is_listed(move, item):
        # Whatever has become of it since an earlier run delivered it, the move is over.
        with suppress(BootproofError):
            found = listed or identify(workspace, disks_among(item.files))
            item = replace(item, games=tuple(found) or item.games)
    if item.order.origin is ImportOrigin.SHELF and move.arriving.keys() & move.departing and item.games:
        sentence += follow_to_shelf(workspace, move, item.games[0])
    if item.order.origin is ImportOrigin.SHELF and state in (ImportState.SHELVED, ImportState.UNDONE):
        told = sentence if state is ImportState.SHELVED else f"It was moved back to {item.files.path}."
        with workspace.catalogue.writing() as connection:
            for game in item.games:
                history.add(connection, game.id, history.EventKind.MOVED, told)
    return replace(item.now(state, sentence), transfer=None, put_back=arrival_mark(item.files))


def _dropped(connection: Connection, item: Import) -> Import | None:
    assert item.transfer
    state, sentence = item.transfer.state_before, item.transfer.sentence_before
    if not state:
        imports.forget(connection, item.id)
        return None
    if state in (*UNDER_WAY, ImportState.BLOCKED):
        item, state, sentence = replace(item, replaces=None), ImportState.WORKING, "It is tried again."
    return replace(item.now(state, sentence), transfer=None)
