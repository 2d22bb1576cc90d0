"""One pass over some paths: which entries are as they were, and reading the others on every processor."""

import hashlib
import os
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import Path

from bootproof.catalogue import entries, games
from bootproof.catalogue.games import Stored
from bootproof.identity.file_names import could_share_name
from bootproof.media.folder_names import names_in
from bootproof.media.folders.finding import Finder
from bootproof.media.folders.signatures import Signature, load_signatures
from bootproof.media.patches.beside import Listing
from bootproof.media.soft_patches import have_same_patches
from bootproof.media.walk import walk
from bootproof.model.games import Game
from bootproof.model.media import Entry, Kind
from bootproof.model.replacing import replace
from bootproof.services.collection.describe import (
    describe,
    description_key,
    in_its_place,
    standing_alone,
    store,
)
from bootproof.services.collection.file_hashes import files_of, inode_of, seal_as_found
from bootproof.services.collection.readings import Reading, read_entry
from bootproof.services.collection.recording import Recorder
from bootproof.services.shelves.offline import Landmarks
from bootproof.services.workspace import Workspace

# Raise it when `media` learns new facts about files that it has read before.
READER_VERSION = 7
# Enough to hide a network share's latency, and few enough not to thrash a spinning disk or fill the memory.
_LARGE_AT_ONCE, _LARGE = 3, 16 << 20
_MOST_READERS = 16
_BATCH = 200
_AHEAD, _SMALL = 64, 512 << 10
_GROUP_SECONDS = 0.2

_Begun = deque[tuple[Entry, Future[Reading | bytes]]]


@dataclass(frozen=True)
class Scan:
    workspace: Workspace
    signatures: tuple[Signature, ...]
    read_with: str
    described_with: str
    started: float
    roots: Sequence[Path]
    read_again: bool
    landmarks: Landmarks = field(default_factory=Landmarks)
    listing: Listing = field(default_factory=lambda: lru_cache(2)(names_in))
    """A shelf is listed once for the patches of all its games."""
    large_reads: threading.Semaphore = field(default_factory=partial(threading.Semaphore, _LARGE_AT_ONCE))

    @classmethod
    def of(cls, workspace: Workspace, roots: Sequence[Path] = (), *, read_again: bool = False) -> "Scan":
        with workspace.catalogue.reading() as connection:
            described_with = description_key(connection, workspace)
        signatures = load_signatures(workspace.home)
        readers_know = (READER_VERSION, workspace.systems, signatures)
        read_with = hashlib.sha1(repr(readers_know).encode()).hexdigest()[:16]
        return cls(workspace, signatures, read_with, described_with, time.time(), roots, read_again)

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.workspace.systems, self.signatures)

    @cached_property
    def recorder(self) -> Recorder:
        known = self.read_with, self.described_with
        return Recorder(self.workspace, *known, self.started, self.roots, self.landmarks)

    def entry_at(self, path: Path, *, named: bool) -> Entry | None:
        """As a scan of its shelf would give it, or one that `named` it."""
        entry = next(self.walk([path]), None)
        return replace(entry, named=named) if entry and entry.path == path else None

    def read(self, entry: Entry) -> list[Game]:
        unchanged, fingerprinted = self._known([entry])
        if entry.path in unchanged:
            return list(map(self._renewed, unchanged[entry.path]))
        return self._store([(entry, self._read(entry, fingerprinted))])[entry.path]

    def walk(self, roots: list[Path]) -> Iterator[Entry]:
        return walk(roots, self.workspace.systems, self.known_parts, self.signatures)

    def known_parts(self, sheet: Path, stamp: str) -> tuple[Path, ...] | None:
        with self.workspace.catalogue.reading() as connection:
            known = entries.recall(connection, [sheet]).get(sheet)
        if not known or known.read_with != self.read_with or known.stamp.split("|")[0] != stamp:
            return None
        # A track that was missing may be there now under another spelling of its name.
        return known.parts if all(map(os.path.lexists, known.parts)) else None

    def run(self, roots: list[Path]) -> Iterator[tuple[Entry, list[Game]]]:
        readers, found = ThreadPoolExecutor(_readers()), self.walk(roots)
        try:
            while batch := list(islice(found, _BATCH)):
                yield from self._run_batch(batch, readers)
        finally:
            readers.shutdown(wait=False, cancel_futures=True)

    def _run_batch(self, batch: list[Entry], readers: Executor) -> Iterator[tuple[Entry, list[Game]]]:
        """Answer in the order given, while the readers work ahead."""
        unchanged, fingerprinted = self._known(batch)
        unread = deque(entry for entry in batch if entry.path not in unchanged)
        # A file that is yet to be read may prove to be any other's copy.
        settled = set() if unread else self._without_copies(unchanged)
        begun: _Begun = deque()
        stored: dict[Path, list[Game]] = {}
        seconds = 0.0  # The first game is not kept waiting, since its test can begin.
        for entry in batch:
            if entry.path not in stored:
                while unread and len(begun) < _AHEAD:
                    ahead = unread.popleft()
                    begun.append((ahead, readers.submit(self._begin, ahead, fingerprinted)))
            if entry.path in unchanged:
                known = unchanged[entry.path]
                yield entry, [each.game if each.game.id in settled else self._renewed(each) for each in known]
                continue
            if entry.path not in stored:
                stored, seconds = (
                    self._store(self._finish_some(begun, fingerprinted, seconds)),
                    _GROUP_SECONDS,
                )
            yield entry, stored.pop(entry.path)

    def caught_up(self, entry: Entry, found: list[Game]) -> list[Game]:
        """The entry's games, described again if the library or a namesake has brought news of them."""
        with self.workspace.catalogue.reading() as connection:
            if any(could_share_name(game) or game.medium.chips for game in found):
                stored = games.at_path(connection, entry.path)
            else:
                stored = games.outdated_of(connection, entry.path)
        outdated = {each.game.id: each for each in stored if each.present}
        return [self._renewed(outdated[game.id]) if game.id in outdated else game for game in found]

    def _known(self, batch: list[Entry]) -> tuple[dict[Path, list[Stored]], set[str]]:
        """The games of the entries that are as they were, and the SHA-1s that need no new fingerprint."""
        stored_games = defaultdict(list)
        in_reach = self._in_reach(batch)
        with self.workspace.catalogue.writing() as connection:
            known = entries.recall(connection, [entry.path for entry in batch])
            entries.mark_seen(
                connection, {path: in_reach[path] for path in known if path in in_reach}, self.started
            )
            for stored in games.of_entries(connection, [entry.path for entry in batch]):
                if stored.present:
                    stored_games[stored.entry].append(stored)
        listing = self.listing if len(batch) > 1 else None
        unchanged = {
            entry.path: stored_games[entry.path]
            for entry in batch
            if not (entry.problem or self.read_again)
            and known.get(entry.path) == entries.Remembered(entry.stamp, entry.parts, self.read_with)
            and not self._is_another_file(entry, known[entry.path])
            and have_same_patches([each.game.medium for each in stored_games[entry.path]], listing, entry)
        }
        read_alike = (path for path, last in known.items() if last.read_with == self.read_with)
        media = (each.game.medium for path in read_alike for each in stored_games[path])
        return unchanged, {each.hashes.sha1 for each in media if each.hashes and each.kind is Kind.CARTRIDGE}

    def _in_reach(self, batch: list[Entry]) -> dict[Path, str]:
        """With their landmarks. Folders that were looked at after their share had gone are none."""
        found, proved = {}, set()
        for entry in batch:
            landmarks, folder = self.landmarks.above(entry.path), entry.path.parent
            # One file that is still there shows that of its folder, which spares a share a question for each.
            if (entry.status and folder in proved) or os.path.lexists(entry.path):
                found[entry.path] = landmarks
                proved.add(folder)
        return found

    def _is_another_file(self, entry: Entry, last: entries.Remembered) -> bool:
        """Neither sign is enough: a share may renumber its files, and a new owner changes the seal."""
        renumbered = bool(last.inode) and inode_of(entry) not in ("", last.inode)
        return renumbered and seal_as_found(entry, files_of(entry, self.finder)) != last.seal

    def _renewed(self, stored: Stored) -> Game:
        current = stored.described_with == self.described_with
        with self.workspace.catalogue.reading() as connection:
            if current:
                game = in_its_place(connection, self.workspace, stored.game)
            else:
                game = describe(connection, self.workspace, stored.game)
        if current and game == stored.game:
            return game
        with self.workspace.catalogue.writing() as connection:
            # Another run may have tested, moved or read it since this batch began.
            if (now := games.stored_as(connection, game.id)) != stored:
                game = describe(connection, self.workspace, now.game)
            if now.present:
                store(connection, self.workspace, game, now.entry, self.described_with)
        return game

    def _without_copies(self, unchanged: dict[Path, list[Stored]]) -> set[str]:
        """The ids of the games that are up to date, and that no other game has any bearing on."""
        stored = (each for of_entry in unchanged.values() for each in of_entry)
        current = [each.game for each in stored if each.described_with == self.described_with]
        with self.workspace.catalogue.reading() as connection:
            return {game.id for game in standing_alone(connection, current)}

    def _begin(self, entry: Entry, fingerprinted: set[str]) -> Reading | bytes:
        """A reader's part. Of a small file it only fetches the bytes: threads that examined those would
        spend more on handing the interpreter to each other than they gain.
        """
        size = entry.status.size if entry.status and not entry.parts else _LARGE
        if size <= _SMALL:
            with suppress(OSError), entry.path.open("rb", buffering=0) as file:
                if len(content := file.read(size + 1)) == size:
                    return content
        with self.large_reads if size >= _LARGE else nullcontext():
            return self._read(entry, fingerprinted)

    def _read(self, entry: Entry, fingerprinted: set[str], content: bytes | None = None) -> Reading:
        return read_entry(self.workspace, self.finder, entry, fingerprinted, content, in_full=self.read_again)

    def _finish_some(
        self, begun: _Begun, fingerprinted: set[str], seconds: float
    ) -> list[tuple[Entry, Reading]]:
        """The next file and those that are read soon after it: a commit costs as much as a small file."""
        begun[0][1].result()
        read: list[tuple[Entry, Reading]] = []
        until = time.monotonic() + seconds
        while not read or (begun and _is_done_by(begun[0][1], until)):
            entry, future = begun.popleft()
            found = future.result()
            read.append(
                (entry, self._read(entry, fingerprinted, found) if isinstance(found, bytes) else found)
            )
        return read

    def _store(self, read: list[tuple[Entry, Reading]]) -> dict[Path, list[Game]]:
        with self.workspace.catalogue.writing() as connection:
            return {entry.path: self.recorder.record(connection, entry, each) for entry, each in read}


def _is_done_by(future: Future[Reading | bytes], moment: float) -> bool:
    left = moment - time.monotonic()
    return left > 0 and (future.done() or bool(wait([future], left).done))


def _readers() -> int:
    """Reading, hashing and fingerprinting all let go of the interpreter, so threads run side by side."""
    processors = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(max(processors, _LARGE_AT_ONCE), _MOST_READERS)
