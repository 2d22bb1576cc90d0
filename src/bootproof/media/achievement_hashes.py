"""RetroAchievements' hashes of 3DS games, Wii channels and DOS archives, by the rules of rcheevos 12."""

import hashlib
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bootproof.media.discs.consoles.facts import RA_FILE_LIMIT, md5_of
from bootproof.media.discs.sources import ByteSource, FileSource, Slice, chunks
from bootproof.media.integers import big, little
from bootproof.model.problems import MediumError

_UNIT = 0x200
_NCCH_FLAGS, _FIXED_KEY, _NO_CRYPTO, _SEEDED = 0x18F, 0x01, 0x04, 0x20
_CIA_HEADER_SIZE = 0x2020
# With their padding, by the last byte of their type.
_SIGNATURE_SIZES = (0x23C, 0x13C, 0x7C) * 2
_MOST_CONTENTS = 512
_MOST_DOS_PARENTS = 8
_UTF8_NAME, _DOS_FOLDER = 0x800, 0x10
_NO_ZIP = (MediumError, ValueError, NotImplementedError, zipfile.BadZipFile)
_WII_CHANNEL = b"\0\0\0\x20Is\0\0"


def of_3ds(path: Path) -> str | None:
    """None for an encrypted game, whose hash needs the console's keys."""
    with path.open("rb") as stream:
        file = FileSource(stream)
        head = file.read(0, _UNIT)
        if len(head) < _UNIT:
            return None
        if head.startswith(b"NCSD", 0x100):
            return _of_ncch(Slice(file, little(head, 0x120) * _UNIT), head)
        if head.startswith(b"NCCH", 0x100):
            return _of_ncch(file)
        if little(head, 0) == _CIA_HEADER_SIZE:
            return _of_ncch(program) if (program := _program_in_cia(file, head)) else None
        if head.startswith(b"3DSX"):
            return _of_whole(file, little(head, 4, 2) + 3 * little(head, 6, 2), little(head, 0x10))
        return _of_whole(file, 0, file.size) if head.startswith(b"\x7fELF") else None


def _of_ncch(partition: ByteSource, before: bytes = b"") -> str | None:
    head = bytearray(partition.read(0, _UNIT).ljust(_UNIT, b"\0"))
    start, size = struct.unpack_from("<II", head, 0x1A0)
    if not (head.startswith(b"NCCH", 0x100) and head[_NCCH_FLAGS] & _NO_CRYPTO and start and size):
        return None
    # Cleared, so that an encrypted and a decrypted copy agree.
    head[0x114:0x118], head[0x18B] = bytes(4), 0
    head[_NCCH_FLAGS] &= ~(_FIXED_KEY | _NO_CRYPTO | _SEEDED)
    return _of_whole(partition, start * _UNIT, size * _UNIT, before + head)


def _program_in_cia(file: ByteSource, head: bytes) -> ByteSource | None:
    metadata = sum(map(_aligned, (_CIA_HEADER_SIZE, little(head, 8), little(head, 12))))
    content, signature = metadata + _aligned(little(head, 16)), big(file.read(metadata, 4), 0) - 0x10000
    if not 0 <= signature < len(_SIGNATURE_SIZES):
        return None
    table = file.read(metadata + 4 + _SIGNATURE_SIZES[signature], 0x9C4 + 0x30 * _MOST_CONTENTS)
    for row in range(0x9C4, 0x9C4 + 0x30 * min(big(table, 0x9E, 2), _MOST_CONTENTS), 0x30):
        if big(table, row + 4, 2) == 0:
            return None if big(table, row + 6, 2) & 1 else Slice(file, content)
        content += big(table, row + 12)
    return None


def _of_whole(file: ByteSource, start: int, size: int, before: bytes = b"") -> str | None:
    """None if the file ends too soon."""
    counted = Slice(file, start, size := min(size, RA_FILE_LIMIT))
    return md5_of((before, *chunks(counted))) if counted.size == size else None


def of_wii_channel(path: Path) -> str | None:
    with path.open("rb") as stream:
        file = FileSource(stream)
        head = file.read(0, 0x40)
        start, size = 0x40 + _aligned(big(head, 8)) + _aligned(big(head, 16)), _aligned(big(head, 20))
        metadata = file.read(start, min(size, 1 << 20))
        if not head.startswith(_WII_CHANNEL) or not 0 < len(metadata) == size:
            return None
        digest, start = hashlib.md5(metadata, usedforsecurity=False), start + size
        for row in range(min(big(metadata, 0x1DE, 2), _MOST_CONTENTS)):
            size = _aligned(big(metadata, 0x1EC + 0x24 * row, 8), 16)
            if start + size > file.size:
                return None
            for chunk in chunks(Slice(file, start, min(size, RA_FILE_LIMIT))):
                digest.update(chunk)
            start = _aligned(start + size)
        return digest.hexdigest()


def _aligned(size: int, unit: int = 64) -> int:
    return size + -size % unit


def of_dos_archive(path: Path) -> str | None:
    """A zip's list of files, after its parent's and before that of the settings in its `.dosc`."""
    try:
        return md5_of(_dos_rows(path, _MOST_DOS_PARENTS))
    except (OSError, *_NO_ZIP):
        return None


def _dos_rows(path: Path, parents_left: int) -> Iterator[bytes]:
    files = _listed(path)
    # An empty `Base.dosz.parent` names an archive beside this one.
    links = [each for each in files if not each.file_size and each.filename.lower().endswith(".parent")]
    links = [each for each in links if "/" not in each.filename and "\\" not in each.filename]
    if len(links) > min(1, parents_left):
        raise ValueError("too many parents")
    for link in links:
        yield from _dos_rows(path.with_name(link.filename[: -len(".parent")]), parents_left - 1)
    yield from _rows([each for each in files if each not in links])
    settings = path.with_name(path.name[:-1] + ("c" if path.name.endswith("z") else "C"))
    if path.name[-1] in "zZ" and settings.is_file():
        yield from _rows(_listed(settings))


def of_arduboy_package(path: Path) -> str | None:
    try:
        return md5_of(
            _rows([each for each in _listed(path) if each.filename.lower().endswith((".hex", ".bin"))])
        )
    except _NO_ZIP:
        return None


def _listed(path: Path) -> list[zipfile.ZipInfo]:
    from bootproof.media.archives.zips import open_zip

    with path.open("rb") as file, open_zip(file) as archive:
        files = archive.infolist()
    return [e for e in files if not (e.orig_filename.endswith(("/", "\\")) or e.external_attr & _DOS_FOLDER)]


def _rows(files: list[zipfile.ZipInfo]) -> list[bytes]:
    return sorted(
        each.orig_filename.encode("utf-8" if each.flag_bits & _UTF8_NAME else "cp437")
        .replace(b"\\", b"/")
        .lower()
        + struct.pack("<xIQ", each.CRC, each.file_size)
        for each in files
    )
