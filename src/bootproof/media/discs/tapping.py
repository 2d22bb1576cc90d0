"""A container's own hashes, taken from the same read that unpacks it."""

from bootproof.media.discs.sources import ByteSource, Slice, chunks
from bootproof.media.hashing import CHUNK_SIZE, Hasher
from bootproof.model.media import Hashes


class HashedAsRead:
    """Blocks are mostly read in order; a read elsewhere, such as of the index, passes by."""

    def __init__(self, file: ByteSource) -> None:
        self._file, self._hasher = file, Hasher()
        self.size = file.size
        self._window, self._hashed = b"", 0

    def read(self, offset: int, length: int) -> bytes:
        end = min(offset + length, self.size)
        start = self._hashed - len(self._window)
        if not start <= offset <= self._hashed + CHUNK_SIZE or offset >= end:
            return self._file.read(offset, length)
        if end > self._hashed:
            fresh = self._file.read(self._hashed, end - self._hashed + CHUNK_SIZE)
            self._hasher.feed([fresh])
            kept = self._window[offset - start :]
            start = self._hashed - len(kept)
            self._window, self._hashed = kept + fresh, self._hashed + len(fresh)
        return self._window[offset - start : end - start]

    def hashes(self) -> Hashes:
        self._hasher.feed(chunks(Slice(self._file, self._hashed)))
        self._window, self._hashed = b"", self.size
        return self._hasher.hashes()
