"""Rar: what libarchive gets wrong about it is made up for here."""

from itertools import count
from typing import IO

import rarfile

from bootproof.media.archives.destination import Destination
from bootproof.media.archives.faults import damaged, encrypted, unsupported
from bootproof.media.archives.native import unpack_natively
from bootproof.media.hashing import CHUNK_SIZE
from bootproof.model.problems import Code, MediumError

_MAIN_HEADER_AT = 7
_OTHER_HEADERS = 10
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
        if error.problem.code is Code.DAMAGED_ARCHIVE and (
            head[3] & _HAS_OLD_COMMENT or is_compressed_the_old_way
        ):
            raise unsupported("the format of RAR 2 or older") from error
        raise


def unpack_rar5(file: IO[bytes], destination: Destination) -> None:
    """libarchive 3.6 neither notices all encryption nor checks the members that are stored uncompressed."""
    headers = count()

    def within_limit(_: object) -> None:
        destination.allowance.expect(members=next(headers) - _OTHER_HEADERS)

    with rarfile.RarFile(file, part_only=True, info_callback=within_limit) as archive:
        if archive.needs_password():
            raise encrypted()
        destination.allowance.expect(members=len(archive.infolist()))
        for info in archive.infolist():
            if info.file_redir and info.file_redir[0] == rarfile.RAR5_XREDIR_FILE_COPY:
                raise unsupported("references in place of identical files")
            if info.compress_type == rarfile.RAR_M0 and info.is_file() and not info.file_redir:
                _check_stored(archive, info)
    unpack_natively(file, "rar5", destination)


def _check_stored(archive: rarfile.RarFile, info: rarfile.RarInfo) -> None:
    try:
        with archive.open(info) as member:
            while member.read(CHUNK_SIZE):
                pass
    except rarfile.BadRarFile as error:
        raise damaged(f"{info.filename} is cut off or fails its CRC check") from error
