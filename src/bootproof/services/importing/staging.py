"""An import's games in the catalogue: there only while they are tested, and once they are on a shelf."""

import time
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import entries, games
from bootproof.model.games import Game
from bootproof.model.imports import Import
from bootproof.model.media import Entry, Kind, absolute
from bootproof.model.moves import Files
from bootproof.model.problems import Code
from bootproof.model.replacing import replace

_UNDER_TEST = Path("import")


def to_start(item: Import) -> list[Game]:
    """A later floppy seldom starts by itself, and its first is started with it."""
    first = next((game for game in item.games if game.medium.kind is Kind.FLOPPY), None)
    return [game for game in item.games if game is first or game.medium.kind is not Kind.FLOPPY]


def put_under_test(connection: Connection, item: Import, described_with: str) -> None:
    """Under an entry of their own, so that what a `check` knows of the same files stays as it is."""
    for game in to_start(item):
        problems = tuple(problem for problem in game.problems if problem.code is not Code.WRONG_SHELF)
        games.save(
            connection,
            replace(game, boot=None, played=None, problems=problems),
            _UNDER_TEST / item.id,
            described_with,
        )
    if not entries.recall(connection, [item.files.path]):
        # A machine is sent a sheet's tracks by this list.
        entry = Entry(item.files.path, "", tuple(item.files.paths[:-1]) * item.files.path.is_file())
        entries.remember(connection, entry, "", time.time())


def end_test(connection: Connection, item: Import) -> None:
    games.mark_gone(connection, _UNDER_TEST / item.id)
    known = entries.recall(connection, [item.files.path]).get(item.files.path)
    if known and not known.stamp:
        entries.forget(connection, item.files.path)


def is_under_test(stored: games.Stored) -> bool:
    return stored.entry.parent == _UNDER_TEST


def relocated(item: Import, source: Files, target: Files) -> Import:
    moved = dict(zip(source.paths, target.paths, strict=True)) | {source.path: target.path}
    found = []
    for game in item.games:
        path, playlist = game.medium.path, game.medium.playlist
        medium = replace(
            game.medium, path=moved.get(absolute(path), path), playlist=playlist and moved.get(playlist)
        )
        found.append(replace(game, medium=medium))
    return replace(item, files=target, games=tuple(found))
