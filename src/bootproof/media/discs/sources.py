"""Runs of bytes that can be read at any offset, wherever they are stored."""

import os
from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import BinaryIO, Protocol

from zlib_ng import zlib_ng

from bootproof.media.hashing import CHUNK_SIZE
from bootproof.model.problems import Code, MediumError

# A dual-layer Blu-ray holds 50 GB, a quad-layer one 128.
MAX_IMAGE_SIZE = 128 << 30
# No packer's blocks are smaller than a sector, and millions of tiny ones would take minutes.
_MIN_BLOCK_SIZE, _MAX_BLOCK_SIZE = 512, 16 << 20


class ByteSource(Protocol):
    @property
    def size(self) -> int: ...

    def read(self, offset: int, length: int) -> bytes:
        """Fewer bytes than asked for only past the end."""


class FileSource:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.size = file.seek(0, os.SEEK_END)

    def read(self, offset: int, length: int) -> bytes:
        if not 0 <= offset < self.size:
            return b""
        self._file.seek(offset)
        return self._file.read(max(0, min(length, self.size - offset)))


class Slice:
    def __init__(self, source: ByteSource, start: int, size: int | None = None) -> None:
        self._source, self._start = source, start
        left = source.size - start
        self.size = max(0, left if size is None else min(size, left))

    def read(self, offset: int, length: int) -> bytes:
        if not 0 <= offset < self.size:
            return b""
        return self._source.read(self._start + offset, min(length, self.size - offset))


class Joined:
    def __init__(self, *parts: ByteSource) -> None:
        self._parts = parts
        self.size = sum(part.size for part in parts)

    def read(self, offset: int, length: int) -> bytes:
        pieces = []
        for part in self._parts:
            if length > 0 and 0 <= offset < part.size:
                pieces.append(part.read(offset, length))
                offset += len(pieces[-1])
                length -= len(pieces[-1])
            offset -= part.size
        return b"".join(pieces)


class Blocks:
    """Bytes that are produced a block at a time, such as by a decompressor."""

    def __init__(self, size: int, block_size: int, block: Callable[[int], bytes]) -> None:
        check_geometry(size, block_size)
        self.size, self._block_size = size, block_size
        self._block = lru_cache(maxsize=2)(block)

    def read(self, offset: int, length: int) -> bytes:
        end = min(offset + length, self.size)
        pieces = []
        while 0 <= offset < end:
            index, skip = divmod(offset, self._block_size)
            wanted = min(self._block_size - skip, end - offset)
            pieces.append(self._block(index)[skip : skip + wanted])
            if len(pieces[-1]) < wanted:
                raise damaged(f"block {index:,} is shorter than it should be")
            offset += wanted
        return b"".join(pieces)


def check_geometry(size: int, block_size: int) -> None:
    if size > MAX_IMAGE_SIZE:
        raise MediumError(
            Code.TOO_LARGE, f"It claims to unpack to {size:,} bytes; the limit is {MAX_IMAGE_SIZE >> 30} GiB."
        )
    if not _MIN_BLOCK_SIZE <= block_size <= _MAX_BLOCK_SIZE:
        raise damaged(f"its header gives a block size of {block_size:,} bytes")


def chunks(source: ByteSource) -> Iterator[bytes]:
    for offset in range(0, source.size, CHUNK_SIZE):
        yield source.read(offset, CHUNK_SIZE)


def exactly(source: ByteSource, offset: int, length: int) -> bytes:
    """Bytes that a container's own header promises."""
    if offset + length > source.size:
        raise cut_short(source.size, offset + length)
    return source.read(offset, length)


def inflate(packed: bytes, size: int, *, whole: bool = False) -> bytes:
    """Up to `size` bytes of a bare deflate stream, which with `whole` must end where `packed` does."""
    stream = zlib_ng.decompressobj(-zlib_ng.MAX_WBITS)
    try:
        data = stream.decompress(packed, size)
    except zlib_ng.error as error:  # type: ignore[misc]  # Its stub is wrong.
        raise damaged("its deflated data does not unpack") from error
    return b"" if whole and (stream.unused_data or not stream.eof) else data


def swap_pairs(data: bytes) -> bytes:
    paired = len(data) & ~1
    words = array("H", data[:paired])
    words.byteswap()
    return words.tobytes() + data[paired:]


def damaged(cause: str) -> MediumError:
    return MediumError(Code.DAMAGED_ARCHIVE, f"The packed image is damaged: {cause}. Copy or pack it again.")


def cut_short(size: int, needed: int) -> MediumError:
    return MediumError(
        Code.TRUNCATED,
        f"The file is cut short: it has {size:,} bytes and needs at least {needed:,}. Copy it again.",
    )
