"""The copy on the shelves that a new one takes the place of: a refused, incomplete or rotted one."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath

from sqlalchemy import Connection

from bootproof.catalogue import entries, games
from bootproof.media.examine import examine
from bootproof.media.launch import stored_cartridge
from bootproof.media.walk import walk
from bootproof.model.games import Game
from bootproof.model.imports import Import, ImportOrigin, ImportState, ImportStep, Order, StepMark
from bootproof.model.media import Kind, Medium
from bootproof.model.moves import Files
from bootproof.model.problems import Code, MediumError
from bootproof.model.replacing import replace
from bootproof.services.collection.bit_rot import key_of
from bootproof.services.collection.game_ids import is_unread
from bootproof.services.importing import places, wanted
from bootproof.services.importing.arcade_sets import completes
from bootproof.services.importing.comparing import is_within, reads_as_stored
from bootproof.services.importing.intake import entry_at, files_of, new_import
from bootproof.services.importing.numbered_floppies import floppies_with
from bootproof.services.importing.refusals import INCOMPLETE, is_incomplete, is_refused
from bootproof.services.shelves.same_file import is_one_name
from bootproof.services.workspace import Workspace

_MORE_THAN_A_HEADER = 1024


def damaged_copy(connection: Connection, workspace: Workspace, item: Import, target: Files) -> Import | None:
    """A damaged copy of these very bytes, as an import that has yet to be stored.

    `target` is this copy's place on its shelf.
    """
    found = (
        find(connection, workspace, item, target) for find in (_incomplete_copy, _rotted_copy, _lesser_set)
    )
    return next(filter(None, found), None)


def _lesser_set(connection: Connection, workspace: Workspace, item: Import, target: Files) -> Import | None:
    """The arcade set of this name, if this copy has all its chips and some that it lacks."""
    for game in (each.game for each in games.of_entries(connection, [target.path]) if each.present):
        if completes(item.games[0], game) and reads_as_stored(workspace, game.medium):
            old = _as_import(connection, workspace, item, game)
            # A disk that the new copy lacks must not leave the shelf.
            if old and set(old.files.paths) <= set(target.paths):
                old = old.noting(ImportStep.INTACT, StepMark.FAILED, "It lacked chips.")
                return old.now(ImportState.SET_ASIDE, "A copy with more of its chips has replaced it.")
    return None


def _rotted_copy(connection: Connection, workspace: Workspace, item: Import, target: Files) -> Import | None:
    """It has this copy's place and had its bytes, which changed under the same size and time."""
    there = [stored.game for stored in games.of_entries(connection, [target.path]) if stored.present]
    there = [game for game in there if game.listed]
    keys = {key_of(game.medium) for game in item.games} - {""}
    if not there or not all((e.changed.key if e.changed else key_of(e.medium)) in keys for e in there):
        return None
    last = entries.last_reading(connection, target.path)
    entry = next(walk([target.path], workspace.systems), None) if target.path.is_file() else None
    if not (last and entry and entry.stamp == last.stamp):
        return None
    now = examine(entry, workspace.systems, workspace.scratch)
    if any(map(is_unread, now)) or keys & set(map(key_of, now)):
        return None
    old = _as_import(connection, workspace, item, there[0])
    # A companion that the new copy lacks must not leave the shelf.
    if not old or not set(old.files.paths) <= set(target.paths):
        return None
    fault = "Its bytes had changed, though its size and time had not."
    old = old.noting(ImportStep.IDENTIFIED, StepMark.FAILED, fault)
    return old.now(ImportState.SET_ASIDE, f"A copy with the old bytes has replaced it. {fault}")


def _incomplete_copy(
    connection: Connection, workspace: Workspace, item: Import, target: Files
) -> Import | None:
    """One whose every byte is in this copy."""
    if any(map(is_incomplete, item.games)):
        return None
    for game in _likely_cut_from(connection, workspace, item, target):
        if not (old := _as_import(connection, workspace, item, game)):
            continue
        # A playlist's absent discs stand as a broken medium of its own.
        parts = [e.medium for e in old.games if e.medium.path != e.medium.playlist or e.medium.member]
        ours = [each.medium for each in item.games]
        if _are_within(workspace, parts, ours) and not _are_within(workspace, ours, parts):
            fault = game.problems[0].message
            old = old.noting(ImportStep.INTACT, StepMark.FAILED, fault)
            return old.now(ImportState.SET_ASIDE, f"A whole copy has replaced it. {fault}")
    return None


def refused_copy(connection: Connection, workspace: Workspace, item: Import) -> Import | None:
    """Likewise, one that an emulator refuses. Only a copy that starts may replace it."""
    for entry in wanted.answered_by(connection, item.games):
        game = games.get_shown(connection, entry.game_id or "")
        if game and is_refused(connection, game) and (old := _as_import(connection, workspace, item, game)):
            if not reads_as_stored(workspace, game.medium):
                continue  # The refusal was of other bytes.
            sentence = f"A better copy has replaced it. {entry.sentence}"
            return old.noting(ImportStep.START, StepMark.FAILED, entry.sentence).now(
                ImportState.SET_ASIDE, sentence
            )
    return None


def _are_within(workspace: Workspace, parts: list[Medium], wholes: list[Medium]) -> bool:
    return all(any(is_within(workspace, part, whole) for whole in wholes) for part in parts)


def _likely_cut_from(
    connection: Connection, workspace: Workspace, item: Import, target: Files
) -> Iterator[Game]:
    """Without reading them: a namesake, or a cartridge with the hash of this one's start."""
    new = item.games[0].medium
    stems = {
        PurePath(name).stem.casefold() for name in (target.main, *(e.medium.file_name for e in item.games))
    }

    @cache
    def data() -> bytes:
        try:
            return stored_cartridge(new, workspace.scratch) if new.kind is Kind.CARTRIDGE else b""
        except (MediumError, OSError):
            return b""

    incomplete = games.with_problems(connection, target.folder, (*INCOMPLETE, Code.NOT_A_GAME))
    for game in sorted(incomplete, key=lambda e: e.medium.path != target.path):
        hashes = game.medium.hashes
        if (game.medium.playlist or game.medium.path).stem.casefold() in stems or (
            hashes
            and hashes.size > _MORE_THAN_A_HEADER
            and hashes.sha1 == hashlib.sha1(memoryview(data())[: hashes.size]).hexdigest()
        ):
            yield game


def _as_import(connection: Connection, workspace: Workspace, item: Import, game: Game) -> Import | None:
    path, *later = floppies_with(game.medium.playlist or game.medium.path)
    whole = tuple(stored.game for stored in games.of_entries(connection, [path, *later]) if stored.present)
    # Other games in the same archive, or other discs of the set, must not leave with it.
    if (
        len([each for each in whole if each.listed]) > len(item.games)
        or not places.is_shelved(workspace.systems, item.order.shelves, path)
        or is_one_name(path, item.files.path, probe=False)
    ):
        return None
    files = files_of(workspace, entry_at(workspace, path))
    return replace(
        new_import(files, Order(item.order.shelves, move=True, origin=ImportOrigin.SHELF)), games=whole
    )
