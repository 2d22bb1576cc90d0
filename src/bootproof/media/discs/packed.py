"""Images that are packed in blocks behind an index: CSO, ZSO, GCZ, WBFS and WUX."""

import zlib

from bootproof.media.discs.layout import SECTOR
from bootproof.media.discs.sources import (
    Blocks,
    ByteSource,
    check_geometry,
    cut_short,
    damaged,
    exactly,
    inflate,
)
from bootproof.media.integers import big, little
from bootproof.model.problems import Code, MediumError

_MAX_INDEX_SIZE = 64 << 20
_WII_DISC_SIZES = (4_699_979_776, 8_511_160_320)
_WBFS_SPAN = 2 * _WII_DISC_SIZES[0]


def _index(file: ByteSource, offset: int, length: int) -> bytes:
    if length > _MAX_INDEX_SIZE:
        raise MediumError(Code.TOO_LARGE, f"Its index has {length:,} bytes; the limit is 64 MiB.")
    return exactly(file, offset, length)


def _block_count(size: int, block_size: int) -> int:
    check_geometry(size, block_size)
    return -(-size // block_size)


def open_cso(file: ByteSource) -> ByteSource:
    head = exactly(file, 0, 24)
    size, block_size, version, shift = little(head, 8, 8), little(head, 16), head[20], head[21]
    index = _index(file, 24, 4 * (_block_count(size, block_size) + 1))
    is_zso = head.startswith(b"ZISO")

    def block(number: int) -> bytes:
        flagged, start = divmod(little(index, 4 * number), 1 << 31)
        start, end = start << shift, little(index, 4 * number + 4) % (1 << 31) << shift
        # Some packers leave off the padding after the last block.
        if end >= file.size + (1 << shift):
            raise cut_short(file.size, end)
        packed = file.read(start, max(0, min(end - start, 2 * block_size + SECTOR)))
        # Version 2 tells a stored block by its length, and uses the flag for LZ4.
        if len(packed) >= block_size if version == 2 and not is_zso else flagged:
            return packed
        wanted = min(block_size, size - number * block_size)
        return _lz4(packed, block_size, wanted, shift) if is_zso or flagged else inflate(packed, block_size)

    return Blocks(size, block_size, block)


def _lz4(packed: bytes, block_size: int, wanted: int, shift: int) -> bytes:
    import lz4.block

    # LZ4 needs the exact length, which alignment hides.
    for padding in range(min(1 << shift, len(packed), SECTOR)):
        try:
            data: bytes = lz4.block.decompress(packed[: len(packed) - padding], uncompressed_size=block_size)
        except lz4.block.LZ4BlockError:
            continue
        if len(data) >= wanted:
            return data
    raise damaged("its LZ4 data does not unpack")


def open_gcz(file: ByteSource) -> ByteSource:
    head = exactly(file, 0, 32)
    packed_size, size, block_size, count = (
        little(head, 8, 8),
        little(head, 16, 8),
        little(head, 24),
        little(head, 28),
    )
    if count < _block_count(size, block_size):
        raise damaged("its index is too short")
    index = _index(file, 32, 12 * count)

    def block(number: int) -> bytes:
        stored, start = divmod(little(index, 8 * number, 8), 1 << 63)
        end = little(index, 8 * number + 8, 8) % (1 << 63) if number + 1 < count else packed_size
        if not 0 <= end - start <= 2 * block_size + SECTOR:
            raise damaged("its index is malformed")
        packed = exactly(file, 32 + len(index) + start, end - start)
        if zlib.adler32(packed) != little(index, 8 * count + 4 * number):
            raise damaged(f"block {number:,} fails its checksum")
        return packed if stored else inflate(packed[2:], block_size)

    return Blocks(size, block_size, block)


def open_wbfs(file: ByteSource) -> ByteSource:
    """The first disc in it, up to its last stored block. The blocks left out are read as zeros."""
    head = exactly(file, 0, 12)
    sector_size, block_size = 1 << head[8], 1 << head[9]
    check_geometry(0, block_size)
    if block_size < 0x8000:
        raise damaged(f"its header gives a block size of {block_size:,} bytes")
    index = _index(file, sector_size + 0x100, 2 * (_WBFS_SPAN // block_size))
    places = [big(index, row, 2) * block_size for row in range(0, len(index.rstrip(b"\0")), 2)]
    size = len(places) * block_size
    # A disc ends in the middle of its last block.
    size = next((full for full in _WII_DISC_SIZES if 0 < size - full < block_size), size)
    ends = (place + min(block_size, size - n * block_size) for n, place in enumerate(places) if place)
    if (needed := max(ends, default=block_size)) > file.size:
        raise cut_short(file.size, needed)

    def block(number: int) -> bytes:
        return file.read(places[number], block_size) if places[number] else bytes(block_size)

    return Blocks(size, block_size, block)


def open_wux(file: ByteSource) -> ByteSource:
    head = exactly(file, 0, 32)
    block_size, size = little(head, 8), little(head, 16, 8)
    index = _index(file, 32, 4 * _block_count(size, block_size))
    first = -(-(32 + len(index)) // block_size)

    def block(number: int) -> bytes:
        return exactly(file, (first + little(index, 4 * number)) * block_size, block_size)

    return Blocks(size, block_size, block)
