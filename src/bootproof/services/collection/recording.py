"""Entering what was read in the catalogue: which game it is, and what has changed since the last reading."""

import os
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import entries, games
from bootproof.catalogue.entries import LastReading
from bootproof.catalogue.games import Stored
from bootproof.media.complaints import unreadable
from bootproof.model.games import Game
from bootproof.model.media import Entry, Kind, Medium
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.services.collection.bit_rot import ReadingComparison, moved_with
from bootproof.services.collection.changes import note_new_bytes
from bootproof.services.collection.describe import (
    describe,
    store,
)
from bootproof.services.collection.file_hashes import digest_of
from bootproof.services.collection.game_ids import is_unread, is_worth_retrying, with_known_id
from bootproof.services.collection.readings import Reading
from bootproof.services.collection.recognition.recognising import save_fingerprint
from bootproof.services.shelves.offline import Landmarks, has_gone
from bootproof.services.workspace import Workspace


@dataclass(frozen=True)
class Recorder:
    """What one scan notes with each of its readings."""

    workspace: Workspace
    read_with: str
    described_with: str
    started: float
    roots: Sequence[Path]
    landmarks: Landmarks

    def record(self, connection: Connection, entry: Entry, read: Reading) -> list[Game]:
        media = read.media
        if any(medium.problems for medium in media) and not os.path.lexists(entry.path):
            return [_gone_away(entry, medium) for medium in media]
        last = entries.last_reading(connection, entry.path)
        origin = (entry.path, last) if last else _moved_from(connection, entry, read)
        compared = self._compared(connection, entry, read, *origin) if origin else None
        if compared and not media and compared.same_stamp and any(game.listed for game in compared.earlier):
            emptied = Medium(entry.path, Kind.OTHER)
            media = (emptied,) if compared.change_of(emptied) else ()
        self._remember(connection, entry, read, last)
        replaced, found = games.mark_gone(connection, entry.path), []
        has_left = partial(self._has_left, connection, entry, read.inode)
        for medium in media:
            digest = None if is_unread(medium) else digest_of(medium, read.files)
            game = Game(secrets.token_hex(8), save_fingerprint(connection, medium), digest=digest)
            game = replace(game, changed=compared.change_of(medium)) if compared else game
            game = with_known_id(connection, game, replaced, has_left)
            if game.changed and not (compared and compared.earlier):
                game = replace(game, changed=moved_with(game.changed, entry.stamp))
            game = describe(connection, self.workspace, game)
            if compared and compared.is_a_replacement(game):
                game = describe(connection, self.workspace, replace(game, changed=None))
            # A better reader may give other hashes for a file that is as it was.
            if compared and (compared.same_reader or not compared.same_stamp):
                note_new_bytes(connection, compared.earlier, game)
            store(connection, self.workspace, game, entry.path, self.described_with)
            found.append(game)
        return found

    def _compared(
        self, connection: Connection, entry: Entry, read: Reading, origin: Path, last: LastReading
    ) -> ReadingComparison:
        stored = games.of_entries(connection, [origin])
        sound = [each for each in stored if not is_unread(each.game.medium)]
        earlier = [each.game for each in sound if each.present]
        if not earlier and any(each.present for each in stored):
            earlier = [each.game for each in sound[-1:]]  # Its last reading failed, as on a failing disk.
        same_reader = (last.read_with, last.named) == (self.read_with, entry.named) or (
            last.read_with == self.read_with and not any(game.medium.member for game in earlier)
        )
        return ReadingComparison(
            [_as_if_in(entry.path.parent, game, origin.parent) for game in earlier],
            read.media,
            last.files,
            read.files,
            entry.stamp,
            last.stamp == entry.stamp,
            same_reader,
            bool(last.inode) and last.inode != read.inode and last.seal != read.seal,
        )

    def _remember(
        self, connection: Connection, entry: Entry, read: Reading, last: LastReading | None
    ) -> None:
        failed = any(problem.code is Code.UNREADABLE for medium in read.media for problem in medium.problems)
        in_full = read.in_full and not failed
        reading = LastReading(
            entry.stamp,
            "" if any(map(is_worth_retrying, read.media)) else self.read_with,
            self.landmarks.above(entry.path),
            entry.named,
            time.time() if in_full else last.read_at if last else 0,
            read.seal if in_full else "",
            read.inode,
            last.files if failed and last else read.files,
        )
        entries.note_reading(connection, entry, reading, self.started)

    def _has_left(self, connection: Connection, entry: Entry, inode: str, copy: Stored) -> bool:
        """Whether another game of the same content has left its place, so that `entry` may be that game."""
        if not copy.present:
            return True
        if os.path.lexists(copy.game.medium.path):
            return False
        if not (last := entries.last_reading(connection, copy.entry)):
            return True
        if inode and (last.inode, last.stamp) == (inode, entry.stamp):
            return True
        return has_gone(copy.entry, last.landmarks, self.roots)


def _moved_from(connection: Connection, entry: Entry, read: Reading) -> tuple[Path, LastReading] | None:
    """Where this very file was, even if it has rotted since. Inodes are reused, so the name must agree."""
    if not read.inode or not read.media:
        return None
    for path in {each.entry for each in games.namesakes(connection, Game("", read.media[0]))}:
        last = entries.last_reading(connection, path) if path.name == entry.path.name else None
        if last and (last.inode, last.stamp) == (read.inode, entry.stamp) and not os.path.lexists(path):
            return path, last
    return None


def _as_if_in(folder: Path, game: Game, old_folder: Path) -> Game:
    if folder == old_folder or not game.medium.path.is_relative_to(old_folder):
        return game
    return replace(game, medium=replace(game.medium, path=folder / game.medium.path.relative_to(old_folder)))


def _gone_away(entry: Entry, medium: Medium) -> Game:
    """For this run alone: its share went away during the scan, which is no news about the game."""
    problems = (entry.problem or unreadable(OSError("it is out of reach now")),)
    broken = replace(medium, kind=Kind.BROKEN, problems=problems)
    return Game(secrets.token_hex(8), broken, medium.system, problems=problems)
