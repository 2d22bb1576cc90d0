"""GameCube, Wii and Wii U."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

from bootproof.media.discs.consoles.facts import RA_FILE_LIMIT, Facts, md5_of, text
from bootproof.media.discs.layout import Disc
from bootproof.media.discs.sources import ByteSource, Slice, chunks
from bootproof.media.integers import big
from bootproof.model.problems import Code, Problem

HEADER_SIZE = 0x80
_GAMECUBE_MAGIC = bytes.fromhex("c2339f3d")
_WII_MAGIC = bytes.fromhex("5d1c9ea3")
_MAX_FILE_TABLE_SIZE = 4 << 20
_MAX_PARTITIONS = 16
"""In each of a Wii disc's four tables."""
_UPDATE_PARTITION = 1
_CLUSTER, _CLUSTER_HASHES = 0x8000, 0x400
_HASHED_CLUSTERS = 1024


@dataclass(frozen=True)
class _Partition:
    start: int
    kind: int
    tmd_size: int
    tmd_offset: int
    data_offset: int
    data_size: int


def system_of(header: bytes) -> str | None:
    if header.startswith(_WII_MAGIC, 0x18):
        return "wii"
    return "gc" if header.startswith(_GAMECUBE_MAGIC, 0x1C) else None


def is_wii_u(header: bytes) -> bool:
    return header.startswith(b"WUP-") and header[5:6] == b"-"


def header_facts(header: bytes) -> Facts:
    system = system_of(header)
    return Facts(system, text(header[:6]), text(header[0x20:0x60])) if system else Facts()


def gamecube_or_wii(disc: Disc) -> Facts | None:
    image = disc.data_tracks[0].data
    if image is None or not system_of(head := image.read(0, 0x440)):
        return None
    named = header_facts(head)
    ra_hash: str | None
    if named.system == "gc":
        ra_hash, needed = md5_of(_boot_code(image, 0, shift=0)), _gamecube_extent(image, head)
    else:
        ra_hash, needed = md5_of(_wii_pieces(image)) if _partitions(image) else None, _wii_extent(image)
    if head.startswith(b"NKIT", 0x200):
        return Facts(named.system, named.serial, named.label, ra_hash, problems=(_nkit(head),))
    return Facts(named.system, named.serial, named.label, ra_hash, needed)


def wii_u(disc: Disc) -> Facts | None:
    head = disc.data_tracks[0].read(0, 10)
    return Facts("wiiu", text(head)) if is_wii_u(head) else None


def _wii_extent(image: ByteSource) -> int:
    return max((part.start + part.data_offset + part.data_size for part in _partitions(image)), default=0)


def _nkit(head: bytes) -> Problem:
    return Problem(
        Code.UNSUPPORTED,
        f"This is an NKit image, shrunk from a disc with CRC-32 {big(head, 0x208):08x}, so its bytes match "
        "no list. Restore it with NKit to have it verified.",
    )


def _gamecube_extent(image: ByteSource, head: bytes) -> int:
    start, size = big(head, 0x424), big(head, 0x428)
    table = image.read(start, min(size, _MAX_FILE_TABLE_SIZE))
    entries = struct.iter_unpack(">B3xII", table[: 12 * min(big(table, 8), len(table) // 12)])
    return max(
        [start + size, *(offset + length for folder, offset, length in entries if length and not folder)]
    )


def _boot_code(image: ByteSource, base: int, shift: int) -> Iterator[bytes]:
    apploader = image.read(base + 0x2454, 8)
    header = image.read(base, min(0x2460 + big(apploader, 0) + big(apploader, 4), 1 << 20))
    yield header
    dol = image.read(base + (big(header, 0x420) << shift), 0xD8)
    left = RA_FILE_LIMIT
    for entry in range(0, 18 * 4, 4):
        # RetroAchievements counts a segment's offset from the disc's start, not from the program's.
        segment = Slice(image, base + (big(dol, entry) << shift), min(big(dol, 0x90 + entry) << shift, left))
        left -= segment.size
        yield from chunks(segment)


def _partitions(image: ByteSource) -> list[_Partition]:
    partitions = []
    tables = image.read(0x40000, 32)
    for table in range(0, 32, 8):
        rows = image.read(big(tables, table + 4) << 2, 8 * min(big(tables, table), _MAX_PARTITIONS))
        for row in range(0, len(rows), 8):
            start = big(rows, row) << 2
            head = image.read(start, 0x2C0)
            places = (big(head, field) << 2 for field in (0x2A8, 0x2B8, 0x2BC))
            partitions.append(_Partition(start, big(rows, row + 4), big(head, 0x2A4), *places))
    return partitions


def _wii_pieces(image: ByteSource) -> Iterator[bytes]:
    header = image.read(0, HEADER_SIZE)
    yield header
    yield image.read(0x4E000, 4)
    for part in _partitions(image):
        if part.kind == _UPDATE_PARTITION:
            continue
        yield image.read(part.start + part.tmd_offset, min(part.tmd_size, _CLUSTER - _CLUSTER_HASHES))
        # Here too the offset is counted from the disc's start, though it is the partition's.
        if header[0x61]:  # Not encrypted.
            yield from _boot_code(image, part.data_offset, shift=2)
            continue
        for cluster in range(min(part.data_size // _CLUSTER, _HASHED_CLUSTERS)):
            yield image.read(part.data_offset + cluster * _CLUSTER, _CLUSTER)[_CLUSTER_HASHES:]
