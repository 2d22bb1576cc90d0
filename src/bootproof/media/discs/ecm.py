"""ECM (Neill Corlett's "Error Code Modeler"): a CD image without the check bytes that can be worked out."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from bootproof.media.discs.layout import MODE2_SECTOR, RAW_SECTOR
from bootproof.media.discs.sources import ByteSource, FileSource, damaged, exactly
from bootproof.media.hashing import CHUNK_SIZE
from bootproof.media.scratch import private_folder, write_file

ECM_MAGIC = b"ECM\0"
_END = 0xFFFFFFFF
# What one item of each type takes in the file: a byte, then a sector of mode 1 and of mode 2's two forms.
_STORED_SIZES = (1, 3 + 2048, 4 + 2048, 4 + 2324)
_LONGEST_COUNT = 5


def open_ecm(file: ByteSource, scratch: Path, stack: ExitStack) -> ByteSource:
    """Its records have no index, so the image is written out."""
    image = stack.enter_context(private_folder(scratch)) / "image"
    write_file(image, _decoded(file), scratch)
    return FileSource(stack.enter_context(image.open("rb")))


def _decoded(file: ByteSource) -> Iterator[bytes]:
    batch: list[tuple[int, bytes]] = []
    size = 0
    for kind, data in _records(file):
        batch.append((kind, data))
        if (size := size + len(data)) >= 4 * CHUNK_SIZE:
            yield _restored(batch)
            batch, size = [], 0
    yield _restored(batch)


def _records(file: ByteSource) -> Iterator[tuple[int, bytes]]:
    """The type and the stored bytes of each, with long ones in pieces."""
    offset = len(ECM_MAGIC)
    while True:
        # Every count is followed by at least the four bytes of the file's checksum.
        head = exactly(file, offset, _LONGEST_COUNT)
        length = next((number for number, byte in enumerate(head, 1) if byte < 0x80), 0)
        count = head[0] >> 2 & 0x1F | sum((byte & 0x7F) << 5 + 7 * n for n, byte in enumerate(head[1:length]))
        if count == _END:
            return
        if not length or count >> 31:
            raise damaged("one of its records is malformed")
        kind, offset = head[0] & 3, offset + length
        end, step = offset + (count + 1) * _STORED_SIZES[kind], CHUNK_SIZE // 2328 * _STORED_SIZES[kind]
        step = step if kind else CHUNK_SIZE
        for start in range(offset, end, step):
            yield kind, exactly(file, start, min(step, end - start))
        offset = end


def _restored(records: list[tuple[int, bytes]]) -> bytes:
    """All sectors of a type are worked out together, since a PS1 disc has a record for each."""
    from bootproof.media.discs.parity import mode1_sectors, mode2_sectors

    pieces = [data for _, data in records]
    for wanted in {kind for kind, _ in records} - {0}:
        places = [index for index, (kind, _) in enumerate(records) if kind == wanted]
        stored = b"".join(pieces[index] for index in places)
        sectors = mode1_sectors(stored) if wanted == 1 else mode2_sectors(stored, form=wanted - 1)
        start = 0
        for index in places:
            size = len(pieces[index]) // _STORED_SIZES[wanted] * (RAW_SECTOR if wanted == 1 else MODE2_SECTOR)
            pieces[index] = sectors[start : start + size]
            start += size
    return b"".join(pieces)
