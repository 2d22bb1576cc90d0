"""A CD's fingerprint, taken from the same read that hashes it.

Only the user data of each sector counts, so an ISO and a raw BIN of one disc have the same slices.
"""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable

import numpy as np

from bootproof.media.discs.layout import MODE2_SECTOR, RAW_SECTOR, SECTOR, DiscTrack
from bootproof.media.discs.sources import ByteSource
from bootproof.media.fingerprints.chunking import Bytes, lowest, mixed, packed
from bootproof.media.fingerprints.slicing import digest, short_digest
from bootproof.model.fingerprints import SLICES, Fingerprint, Layout
from bootproof.model.media import Track

_DESCRIPTOR = 16
_FIELDS = {
    "volume name": slice(40, 72),
    "system name": slice(8, 40),
    "publisher": slice(318, 446),
    "creation date": slice(813, 829),
    "modification date": slice(830, 846),
}


class SlicedAsRead:
    """Stands in for a track's data, which must then be read once, from its start to its end."""

    def __init__(self, track: DiscTrack, data: ByteSource) -> None:
        self._track, self._data, self.size = track, data, data.size
        self._next, self._rest, self._done = track.pregap * track.sector_size, b"", 0
        head = track.read(0, (_DESCRIPTOR + 1) * SECTOR)
        self._head = head if head[_DESCRIPTOR * SECTOR + 1 :].startswith(b"CD001") else b""
        self._kept_out = len(self._head) // SECTOR
        count = track.sector_count - self._kept_out
        self._ends = [self._kept_out + count * number // (SLICES - 1) for number in range(1, SLICES)]
        self._hashers = [hashlib.sha1(usedforsecurity=False) for _ in self._ends]
        self._sums, self._samples = np.zeros((2, track.sector_count), "<u8")

    def read(self, offset: int, length: int) -> bytes:
        data = self._data.read(offset, length)
        if offset <= self._next < offset + len(data):
            self._take(memoryview(data)[self._next - offset :])
            self._next = offset + len(data)
        return data

    def fingerprint(self, tracks: Iterable[Track]) -> Fingerprint:
        others = [
            track.forms[0].hashes.sha1 if track.forms else "missing"
            for track in tracks
            if track.number != self._track.number
        ]
        slices = (*(hasher.hexdigest() for hasher in self._hashers), digest("".join(others).encode()))
        parts = np.split(self._sums, self._ends[:-1])
        blank = [number for number, part in enumerate(parts) if not part.any()] + [SLICES - 1] * (not others)
        properties = {"number of tracks": str(len(others) + 1), "size": f"{len(self._sums):,} sectors"}
        if self._head:
            descriptor = self._head[-SECTOR:]
            properties |= {
                name: descriptor[at].decode("latin-1").strip(" \0") for name, at in _FIELDS.items()
            }
            properties["boot code"] = short_digest(self._head[:-SECTOR])
        # Files start at a sector's start, so each sector that is in use may start a chunk.
        used = np.flatnonzero(self._sums)
        marks = mixed(np.where(self._samples, self._samples, self._sums)[used])
        chunks = packed(self._sums.view(np.uint8), *lowest(marks, used), unit=8)
        return Fingerprint(Layout.CD, len(self._sums), chunks, slices, tuple(blank), properties)

    def _take(self, data: memoryview) -> None:
        size = self._track.sector_size
        if self._rest:
            lacking = size - len(self._rest)
            self._rest, data = self._rest + data[:lacking], data[lacking:]
            if len(self._rest) < size:
                return
            self._add(np.frombuffer(self._rest, np.uint8).reshape(1, size))
        whole = len(data) - len(data) % size
        self._add(np.frombuffer(data[:whole], np.uint8).reshape(-1, size))
        self._rest = bytes(data[whole:])

    def _add(self, stored: Bytes) -> None:
        skipped = min(len(stored), max(0, self._kept_out - self._done))
        self._done += skipped
        if not len(stored := stored[skipped:]):
            return
        sectors = _user_data(stored)
        words = sectors.view("<u8")
        sums = words.sum(axis=1)
        # This is what a sector of one repeated word adds up to.
        sums[sums == words[:, 0] * np.uint64(SECTOR // 8)] = 0
        self._sums[self._done : self._done + len(sums)] = sums
        # A few words stand for the sector, so that one rotten bit does not hide it.
        self._samples[self._done : self._done + len(sums)] = words[:, 5::32].sum(axis=1)
        while len(sectors):
            number = bisect_right(self._ends, self._done)
            part, sectors = np.split(sectors, [self._ends[number] - self._done])
            self._hashers[number].update(part.data)
            self._done += len(part)


def _user_data(stored: Bytes) -> Bytes:
    if stored.shape[1] < RAW_SECTOR:
        start = 8 if stored.shape[1] == MODE2_SECTOR else 0
        return np.ascontiguousarray(stored[:, start : start + SECTOR])
    mode2 = stored[:, 15] == 2
    if mode2.all():
        return np.ascontiguousarray(stored[:, 24 : 24 + SECTOR])
    sectors = stored[:, 16 : 16 + SECTOR].copy()
    sectors[mode2] = stored[mode2, 24 : 24 + SECTOR]
    return sectors
