"""Whether a game is a spare copy of one that has been known longer."""

import os
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import games
from bootproof.identity import file_names
from bootproof.media.discs import SHEET_EXTENSIONS
from bootproof.media.game_files import parts_of
from bootproof.media.soft_patches import patch_digest
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code, Problem
from bootproof.services.collection.recognition.recognising import is_listed
from bootproof.services.shelves.same_file import identity_of

# Saves and a launcher make a folder a little larger than a fresh copy.
_WITH_SAVES = 1.05


def duplicate_problems(connection: Connection, game: Game) -> list[Problem]:
    """The copy that has been known longest is the original; each later one is its duplicate."""
    medium, identity = game.medium, game.identity
    if identity.firmware:
        return []  # Each emulator wants its own copy, under its own name.
    original = None
    if medium.content_key:
        original = _earlier(game, games.with_content(connection, medium.content_key))
    # A trimmed or overdumped copy has other bytes, but only the list shows that it is the same dump.
    if not original and identity.name and is_listed(game) and not medium.tracks:
        copies = games.of_release(connection, identity.name)
        if any(stored.game.id == game.id for stored in copies) or not games.is_stored(connection, game.id):
            original = _earlier(game, [each for each in copies if each.game.identity.dump == identity.dump])
    if not original:
        return []
    where = file_names.place_of(original)
    renamed = file_names.given_name(original).casefold() != file_names.given_name(medium).casefold()
    message = f"It is the same game data as {where}{', under another name' * renamed}; one copy is enough."
    if medium.kind is Kind.FOLDER and medium.hashes != original.hashes:
        message = (
            f"It is the same release as {where}, but their other files differ. Keep the one that starts."
        )
    elif medium.kind is Kind.FOLDER:
        message = (
            f"It is the same release as {where}, with files of the same names and sizes. Their bytes were "
            "not compared, so keep the one that starts."
        )
    return [Problem(Code.DUPLICATE, message)]


def _earlier(game: Game, copies: list[games.Stored]) -> Medium | None:
    for stored in copies:
        if stored.game.id == game.id:
            break
        other = stored.game.medium
        is_there = stored.present and os.path.lexists(other.path)
        if patch_digest(other) != patch_digest(game.medium):
            continue  # With another patch beside it, it is another game to play.
        if is_there and not _share_a_file(game.medium, other) and not _holds_more(game.medium, other):
            from bootproof.services.shelves.device_manifest import is_synced_copy

            # A copy on a device is there to be played, and is neither a spare nor the one to keep.
            if is_synced_copy(game.medium.path):
                break
            if not is_synced_copy(other.path):
                return other
    return None


def _holds_more(one: Medium, other: Medium) -> bool:
    """Folders are known by their index alone, so the other may be a copy that was never finished."""
    if one.kind is not Kind.FOLDER or not one.hashes or not other.hashes:
        return False
    return one.hashes.size > other.hashes.size * _WITH_SAVES


def _share_a_file(one: Medium, other: Medium) -> bool:
    """As a link and its target do, or a sheet and its track: to delete either "copy" could lose the game."""
    return one.member == other.member and not _files_of(one.path).isdisjoint(_files_of(other.path))


def _files_of(path: Path) -> set[object]:
    parts = parts_of(path) if path.suffix.lower() in SHEET_EXTENSIONS else ()
    return {identity_of(each) for each in (path, *parts)}
