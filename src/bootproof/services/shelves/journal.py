"""Carrying out a plan: written down first, then delivered, then listed at its new place, then released."""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from filelock import FileLock
from sqlalchemy import Connection

from bootproof.catalogue import entries, games, moves, repairs
from bootproof.catalogue.entries import LastReading
from bootproof.model.media import Entry, absolute
from bootproof.model.moves import Move, MoveState
from bootproof.model.replacing import replace
from bootproof.services.shelves import transfer
from bootproof.services.shelves.batches import resume_batch
from bootproof.services.shelves.mounts import why_away
from bootproof.services.shelves.offline import Landmarks
from bootproof.services.shelves.planning import possible_entries, taking_back
from bootproof.services.workspace import Workspace


@contextmanager
def locked(workspace: Workspace) -> Iterator[None]:
    """One change to the shelves at a time. What an earlier run left open is finished first."""
    with FileLock(workspace.home / "imports.lock"):
        with workspace.catalogue.reading() as connection:
            unfinished = moves.unfinished(connection)
        for batch in (move for move in unfinished if move.renamings):
            resume_batch(workspace, batch)
        for plan in dict.fromkeys(move.plan for move in unfinished if not move.renamings):
            _finish(workspace, [plan], resumed=True)
        yield


def apply(workspace: Workspace, planned: Sequence[Move]) -> list[Move]:
    """Do all the moves or none, and return them as they ended. One that is still open waits for a share."""
    return apply_each(workspace, [planned])[0]


def apply_each(
    workspace: Workspace,
    plans: Sequence[Sequence[Move]],
    also: Callable[[Connection], object] = lambda _: None,
) -> list[list[Move]]:
    """Several plans that have no file or name in common. Each ends by itself, as in `apply`.

    `also` writes the command's own record of them, in the same transaction.
    """
    keys = [secrets.token_hex(8) for _ in plans]
    with workspace.catalogue.writing(durably=True) as connection:
        for key, planned in zip(keys, plans, strict=True):
            for move in planned:
                moves.save(connection, replace(move, plan=key))
        also(connection)
    try:
        return _finish(workspace, keys, resumed=False)
    except KeyboardInterrupt:
        _call_off(workspace, keys)
        raise


def _call_off(workspace: Workspace, plans: Sequence[str]) -> None:
    """A person has said stop, so no later command may carry out the plans that have not got anywhere."""
    for plan in plans:
        with workspace.catalogue.reading() as connection:
            whole = moves.of_plan(connection, plan)
        if all(move.state is MoveState.PLANNED for move in whole) and not _must_wait(workspace, whole[0]):
            _drop(workspace, whole[0], whole, "It was stopped.")


def _finish(workspace: Workspace, plans: Sequence[str], *, resumed: bool) -> list[list[Move]]:
    """Each round takes the next move of every plan, so that the plans share their commits."""
    waiting: set[str] = set()
    while True:
        with workspace.catalogue.reading() as connection:
            whole = {plan: moves.of_plan(connection, plan) for plan in plans}
        firsts = (next((e for e in whole[plan] if e.is_open), None) for plan in plans if plan not in waiting)
        if not (due := list(filter(None, firsts))):
            return list(whole.values())
        with transfer.Delivery() as delivery:
            planned = (move for move in due if move.state is MoveState.PLANNED)
            failures = {move.id: _deliver(workspace, delivery, move, resumed) for move in planned}
        _note_delivered(workspace, [move for move in due if failures.get(move.id) == ""])
        for move in (each for each in due if failures.get(each.id)):
            if _must_wait(workspace, move):
                waiting.add(move.plan)
                with workspace.catalogue.writing() as connection:
                    moves.save(connection, replace(move, failure=failures[move.id]))
            else:
                _drop(workspace, move, whole[move.plan], failures[move.id])
        arrived = (move for move in due if not failures.get(move.id))
        leaving = [e for e in arrived if e.state is MoveState.DELIVERED or not _is_only_a_copy(e)]
        _release(workspace, leaving, whole, compare=resumed)


def _is_only_a_copy(move: Move) -> bool:
    """It has no source to remove, and so is done once it is delivered."""
    return move.copy and not move.takes_back


def _deliver(workspace: Workspace, delivery: transfer.Delivery, move: Move, resumed: bool) -> str:
    """Returns why it could not."""
    if resumed and move.spare:
        return "Its move was interrupted, so it must be compared again."
    if away := _away(workspace, move):
        return f"It cannot be put in {move.target.folder}. {away}"
    if resumed:
        transfer.clear_staging(move)
    try:
        delivery.deliver(move)
    except OSError as error:
        return f"It cannot be put in {move.target.folder}: {error.strerror}. Nothing is lost."
    return ""


def _note_delivered(workspace: Workspace, delivered: Sequence[Move]) -> None:
    if not delivered:
        return
    with workspace.catalogue.writing(durably=True) as connection:
        landmarks = Landmarks()
        for move in delivered:
            _follow(connection, move, landmarks)
            state = MoveState.DONE if _is_only_a_copy(move) else MoveState.DELIVERED
            moves.save(connection, replace(move, state=state, failure=""))


def _away(workspace: Workspace, move: Move) -> str:
    with workspace.catalogue.reading() as connection:
        if not os.path.lexists(move.source.path) and (
            away := why_away(connection, move.source.folder, move.mounts)
        ):
            return away
        return why_away(connection, move.target.folder, move.mounts)


def _must_wait(workspace: Workspace, move: Move) -> bool:
    """Dropping a move says that its files are at their source, so they must be seen there."""
    if all(map(os.path.lexists, move.source.paths)):
        return move.takes_back is not None
    return bool(_away(workspace, move))


def _drop(workspace: Workspace, move: Move, whole: list[Move], failure: str) -> None:
    """With the rest of its plan; what was done already is taken back."""
    transfer.withdraw(move)
    with workspace.catalogue.writing() as connection:
        if move.takes_back:
            moves.save(connection, replace(move, state=MoveState.DROPPED, failure=failure))
            return
        for each in reversed(whole):
            if each.is_open:
                moves.save(connection, replace(each, state=MoveState.DROPPED, failure=failure))
            else:
                moves.save(connection, taking_back(each))


def _release(
    workspace: Workspace, delivered: Sequence[Move], plans: Mapping[str, list[Move]], *, compare: bool
) -> None:
    if not delivered:
        return
    left = {move.id for move in delivered if not transfer.release(move, compare=compare)}
    with workspace.catalogue.writing() as connection:
        for move in delivered:
            if taken_back := [each for each in plans[move.plan] if each.id == move.takes_back]:
                for each in (*taken_back, move):
                    moves.save(connection, replace(each, state=MoveState.DROPPED, failure=""))
            else:
                moves.save(connection, replace(move, state=MoveState.DONE, failure="", left=move.id in left))


def _follow(connection: Connection, move: Move, landmarks: Landmarks) -> None:
    """Its games keep their ids, and with them their verdicts and history. The next scan reads them again."""
    source, target = move.source, move.target
    ours = {source.path, *source.paths, target.path, *target.paths}
    known = [games.stored_as(connection, key) for key in move.arriving if games.is_stored(connection, key)]
    # A scan may have given the id of a game that was out of sight to a copy of it.
    arriving = [each.game for each in known if not each.present or absolute(each.game.medium.path) in ours]
    # What was read of them before lets the next reading tell bytes that have rotted.
    last = entries.last_reading(connection, source.path) if move.departing.keys() & move.arriving else None
    if not move.copy:
        staying = {source.folder / name for name in move.shared}
        for path in set(possible_entries(source)) - staying:
            games.mark_gone(connection, path)
            entries.forget(connection, path)
    if not arriving:
        return
    for name in set(move.arriving.values()):
        moves.vacate(connection, target.folder / name)
    for game in arriving:
        path, playlist = target.folder / move.arriving[game.id], game.medium.playlist and target.path
        medium = replace(game.medium, path=path, playlist=playlist)
        games.save(connection, replace(game, medium=medium), target.path, "")
        if target.path.is_dir():
            repairs.follow(connection, game.id, target.path)
    reading = replace(last or LastReading("moved", ""), read_with="", seal="", inode="")
    reading = replace(reading, landmarks=landmarks.above(target.path))
    entries.note_reading(connection, Entry(target.path, reading.stamp), reading, time.time())
