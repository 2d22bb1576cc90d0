"""The names, sizes and CRCs of an archive's files, without writing any of them."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from zlib_ng import zlib_ng

from bootproof.media.archives.destination import MAX_MEMBERS, Allowance, Destination
from bootproof.media.archives.faults import decoding
from bootproof.media.archives.formats import SIGNATURE_SIZE, format_of, unpack
from bootproof.model.arcade import Chip
from bootproof.model.problems import MediumError


def listed_chips(path: Path) -> tuple[Chip, ...] | None:
    """As the directory of a zip or a 7z states them. None if there is none to trust. Raises OSError."""
    with path.open("rb") as file, suppress(MediumError), decoding():
        kind = format_of(file.read(SIGNATURE_SIZE))
        file.seek(0)
        chips = _of_zip(file) if kind == "zip" else _of_7z(file) if kind == "7z" else None
        return tuple(chips) if chips and len(chips) <= MAX_MEMBERS else None
    return None


def _of_zip(file: IO[bytes]) -> list[Chip] | None:
    from bootproof.media.archives.zips import open_zip

    with suppress(zipfile.BadZipFile):
        members = [each for each in open_zip(file).infolist() if not each.is_dir()]
        if not any(each.flag_bits & 1 for each in members):  # encrypted
            return [_chip(each.filename, each.file_size, each.CRC) for each in members]
    return None


def _of_7z(file: IO[bytes]) -> list[Chip] | None:
    import py7zr

    with suppress(py7zr.exceptions.ArchiveError, py7zr.exceptions.PasswordRequired):
        archive = py7zr.SevenZipFile(file)
        members = [each for each in archive.files if not each.is_directory]
        if not archive.needs_password() and all(e.crc32 is not None or not e.uncompressed for e in members):
            return [_chip(each.filename, each.uncompressed or 0, each.crc32 or 0) for each in members]
    return None


def _chip(name: str, size: int, crc32: int) -> Chip:
    return Chip(name.replace("\\", "/"), size, f"{crc32:08x}")


def checked_chips(path: Path) -> tuple[Chip, ...]:
    """From the data, in an archive of any kind. Raises MediumError if it is damaged, or OSError."""
    counter = _Counter(path, Allowance.for_archive(path))
    unpack(path, counter)
    for problem in counter.faults.values():
        raise MediumError(problem.code, problem.message)
    return tuple(_chip(name, *facts) for name, facts in counter.files.items())


class _Counter(Destination):
    def __init__(self, folder: Path, allowance: Allowance) -> None:
        super().__init__(folder, allowance)
        self.files: dict[str, tuple[int, int]] = {}

    def write(self, member: str, chunks: Iterable[bytes]) -> None:
        self.files[member] = 0, 0
        for chunk in chunks:
            self.append(member, self.files[member][0], chunk)

    def append(self, member: str, offset: int, chunk: bytes) -> None:
        self.allowance.spend(len(chunk))
        self.files[member] = offset + len(chunk), zlib_ng.crc32(chunk, self.files[member][1])
