"""What is kept of a medium to recognise a changed copy of it. None of it is game data."""

import struct
from bisect import bisect_left
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

SLICES = 10
MAX_PROPERTIES = 10
MAX_FILES = 2000
MAX_CHUNKS = 384
CHUNK = struct.Struct(">QII")
"""A digest of the chunk's first bytes, its offset, and the CRC-32 of all of it, up to the next chunk."""
START_MARK = 2**64 - 1
"""Stands for the digest of the chunk at offset 0, whose start the content did not choose."""


class Layout(StrEnum):
    """Only media of one layout are compared."""

    ADF = "adf"
    D64 = "d64"
    FLOPPY = "floppy"
    PULSES = "pulses"
    TAPE = "tape"
    PROGRAM = "program"
    CARTRIDGE = "cartridge"
    CD = "cd"

    @property
    def fixed_size(self) -> bool:
        return self in (Layout.ADF, Layout.D64, Layout.FLOPPY)


@dataclass(frozen=True)
class Fingerprint:
    layout: Layout
    size: int
    """Of what was cut into chunks: bytes, or a CD's sectors."""
    chunks: bytes = b""
    slices: tuple[str, ...] = ()
    """Ten SHA-1s; a cartridge has none."""
    blank: tuple[int, ...] = ()
    """Which slices, counted from 0, hold nothing but fill."""
    properties: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    """A checksum for each file on a floppy."""

    @property
    def marks(self) -> list[int]:
        """The chunks' digests, lowest first. The lowest few are a fair sample of the content."""
        return _marks_in(self.chunks)

    @property
    def is_blank(self) -> bool:
        if self.slices:
            return len(self.blank) == SLICES
        return all(mark == START_MARK for mark, _, _ in CHUNK.iter_unpack(self.chunks))


@lru_cache(64)
def _marks_in(chunks: bytes) -> list[int]:
    """Games of one engine meet the same references again and again."""
    import numpy as np  # Commands that only list games never load it.

    marks: list[int] = np.sort(np.frombuffer(chunks, ">u8")[::2].astype(np.uint64)).tolist()
    return marks[: bisect_left(marks, START_MARK)]


@dataclass(frozen=True)
class Title:
    """What a recognised medium is called, and what that brings with it."""

    name: str
    title: str | None = None
    publisher: str | None = None
    year: int | None = None
    system: str | None = None
    configuration: dict[str, str] = field(default_factory=dict)


class ReferenceOrigin(StrEnum):
    """How a reference came into the library. For the same content, the earliest here names it."""

    LISTED = "listed"
    LEARNT = "learnt"
    MERGED = "merged"
    SHARED = "shared"


@dataclass(frozen=True)
class Reference:
    content_key: str
    title: Title
    fingerprint: Fingerprint


@dataclass(frozen=True)
class Choice:
    """The user's answer to which title a medium is."""

    title: Title | None = None
    """None for "none of these"."""
