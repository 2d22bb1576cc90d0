"""Rar: what libarchive gets wrong about it is made up for here."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO

import rarfile

from bootproof.media.archives.destination import Destination
from bootproof.media.archives.faults import damaged, encrypted, missing_volume, unsupported
from bootproof.media.archives.native import unpack_natively
from bootproof.media.hashing import CHUNK_SIZE
from bootproof.model.problems import Code, MediumError

_MAIN_HEADER_AT = 7
_OTHER_HEADERS = 10
_WINDOW_SIZE, _WINDOW_MENDED = 4 << 20, 3_007_005
_HAS_OLD_COMMENT, _FILE_HEADER, _RAR3_VERSION = 0x02, 0x74, 29


def unpack_rar(file: IO[bytes], destination: Destination) -> None:
    """libarchive takes the compression and comments of RAR 2 and older for damage."""
    head = file.read(1 << 17)[_MAIN_HEADER_AT:].ljust(1 << 17, b"\0")
    first = head[int.from_bytes(head[5:7], "little") :]
    is_compressed_the_old_way = (
        first[2] == _FILE_HEADER and first[24] < _RAR3_VERSION and first[25] != rarfile.RAR_M0
    )
    try:
        unpack_natively(file, "rar", destination)
    except MediumError as error:
        if error.problem.code is not Code.DAMAGED_ARCHIVE:
            raise
        if head[3] & _HAS_OLD_COMMENT or is_compressed_the_old_way:
            raise unsupported("the format of RAR 2 or older") from error
        file.seek(0)
        with suppress(rarfile.Error), _listed(file, destination) as archive:
            if "CRC error" in error.problem.message and _may_be_garbled(archive):
                raise unsupported("RAR 4 compression that needs libarchive 3.7.5") from error
        raise


def unpack_rar5(file: IO[bytes], destination: Destination) -> None:
    with _listed(file, destination) as archive:
        _check_members(archive)
    unpack_natively(file, "rar5", destination)


def unpack_rar_volumes(joined: IO[bytes], kind: str, first: Path, destination: Destination) -> None:
    """libarchive fails on some sound sets, so its word does not prove one damaged."""
    try:
        with _listed(first, destination) as archive:
            if lacking := re.match(r"Cannot open next volume: (.*)", archive.strerror() or ""):
                raise missing_volume(Path(lacking[1]).name)
            _check_members(archive)
        unpack_natively(joined, kind, destination)
    except rarfile.Error as error:
        raise unsupported("several volumes") from error
    except MediumError as error:
        if error.problem.code is Code.DAMAGED_ARCHIVE and not isinstance(error.__cause__, rarfile.BadRarFile):
            raise unsupported("several volumes") from error
        raise


def _listed(source: IO[bytes] | Path, destination: Destination) -> rarfile.RarFile:
    """libarchive 3.6 does not notice all encryption."""
    headers = count()

    def within_limit(_: object) -> None:
        destination.allowance.expect(members=next(headers) - _OTHER_HEADERS)

    archive = rarfile.RarFile(source, part_only=not isinstance(source, Path), info_callback=within_limit)
    if archive.needs_password():
        raise encrypted()
    destination.allowance.expect(members=len(archive.infolist()))
    return archive


def _may_be_garbled(archive: rarfile.RarFile) -> bool:
    """Old versions overwrite data where their window wraps, and then blame the checksum."""
    from libarchive import ffi

    return ffi.version_number() < _WINDOW_MENDED and any(
        info.compress_type != rarfile.RAR_M0 and info.file_size > _WINDOW_SIZE for info in archive.infolist()
    )


def _check_members(archive: rarfile.RarFile) -> None:
    """libarchive 3.6 does not check the members of a RAR 5 archive that are stored uncompressed."""
    for info in archive.infolist():
        if info.file_redir and info.file_redir[0] == rarfile.RAR5_XREDIR_FILE_COPY:
            raise unsupported("references in place of identical files")
        if info.compress_type == rarfile.RAR_M0 and info.is_file() and not info.file_redir:
            _check_stored(archive, info)


def _check_stored(archive: rarfile.RarFile, info: rarfile.RarInfo) -> None:
    try:
        with archive.open(info) as member:
            while member.read(CHUNK_SIZE):
                pass
    except rarfile.BadRarFile as error:
        raise damaged(f"{info.filename} is cut off or fails its CRC check") from error
