"""Xbox and Xbox 360: the XDVDFS file system, and the title id in the default program."""

from collections.abc import Iterator

from bootproof.media.discs.consoles.facts import Facts, tidy
from bootproof.media.discs.layout import SECTOR, Disc
from bootproof.media.discs.sources import ByteSource, Slice
from bootproof.media.integers import big, little

_MAGIC = b"MICROSOFT*XBOX*MEDIA"
# An xiso is the game partition alone. In a full dump it follows a video partition: XGD1, XGD2, XGD3.
_PARTITIONS = {0: None, 0x30600: "xbox", 0x1FB20: "xbox360", 0x4100: "xbox360"}
_MAX_DIRECTORY_SIZE = 1 << 18
_XEX_EXECUTION_ID = 0x40006
# Saved games, add-ons, profiles and title updates.
_NOT_GAMES = (0x1, 0x2, 0x10000, 0xB0000)


def has_partition(image: ByteSource) -> bool:
    return game_partition(image) is not None


def game_partition(image: ByteSource) -> ByteSource | None:
    return next((Slice(image, start * SECTOR) for start in _PARTITIONS if _descriptor(image, start)), None)


def is_package(head: bytes) -> bool:
    kind = big(head, 0x344)
    signed = head.startswith((b"CON ", b"LIVE", b"PIRS")) and len(head) >= 0x364
    return signed and kind < 1 << 24 and kind not in _NOT_GAMES


def disc(disc: Disc) -> Facts | None:
    if (image := disc.data_tracks[0].data) is None:
        return None
    for start, system in _PARTITIONS.items():
        if descriptor := _descriptor(image, start):
            base = start * SECTOR
            root, size = base + little(descriptor, 0x14) * SECTOR, little(descriptor, 0x18)
            entries = _entries(image.read(root, min(size, _MAX_DIRECTORY_SIZE)))
            files = {name: (base + sector * SECTOR, length) for name, sector, length in entries if length}
            needed = max([root + size, *map(sum, files.values())])
            if b"default.xex" in files:
                return Facts("xbox360", _xex_serial(Slice(image, *files[b"default.xex"])), needed_size=needed)
            if b"default.xbe" in files:
                return Facts("xbox", *_xbe_names(Slice(image, *files[b"default.xbe"])), needed_size=needed)
            return Facts(system, needed_size=needed)
    return None


def package(disc: Disc) -> Facts | None:
    head = disc.data_tracks[0].read(0, 0x491)
    if not is_package(head):
        return None
    label = _wide_text(head[0x411:], "utf-16-be")
    return Facts("xbox360", _serial(big(head, 0x360)), label, needed_size=max(len(head), big(head, 0x340)))


def _descriptor(image: ByteSource, start: int) -> bytes | None:
    descriptor = image.read((start + 32) * SECTOR, 0x1C)
    return descriptor if descriptor.startswith(_MAGIC) else None


def _entries(directory: bytes) -> Iterator[tuple[bytes, int, int]]:
    waiting, seen = [0], set()
    while waiting:
        offset = waiting.pop()
        entry = directory[offset : offset + 14 + 255]
        if offset in seen or len(entry) < 14 or entry.startswith(b"\xff\xff"):
            continue
        seen.add(offset)
        waiting += (4 * little(entry, 0, 2), 4 * little(entry, 2, 2))
        yield entry[14 : 14 + entry[13]].lower(), little(entry, 4), little(entry, 8)


def _xbe_names(program: ByteSource) -> tuple[str | None, str | None]:
    head = program.read(0, 0x11C)
    if not head.startswith(b"XBEH"):
        return None, None
    certificate = program.read(little(head, 0x118) - little(head, 0x104), 0x5C)
    return _serial(little(certificate, 8)), _wide_text(certificate[0x0C:], "utf-16-le")


def _xex_serial(program: ByteSource) -> str | None:
    head = program.read(0, SECTOR)
    if head.startswith(b"XEX2"):
        for field in range(0x18, min(len(head), 0x18 + 8 * big(head, 0x14)), 8):
            if big(head, field) == _XEX_EXECUTION_ID:
                return _serial(big(program.read(big(head, field + 4), 0x10), 0x0C))
    return None


def _serial(title_id: int) -> str | None:
    publisher = (title_id >> 16).to_bytes(2, "big")
    if publisher.isalnum():
        return f"{publisher.decode()}-{title_id & 0xFFFF:03d}"
    return f"{title_id:08X}" if title_id else None


def _wide_text(field: bytes, encoding: str) -> str | None:
    return tidy(field.decode(encoding, "replace").partition("\0")[0])
