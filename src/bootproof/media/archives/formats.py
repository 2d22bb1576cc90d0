"""Which archive a file is, and which reader it goes to."""

import re
from pathlib import Path
from typing import IO

from bootproof.media.archives.destination import Destination
from bootproof.media.archives.faults import damaged, decoding, unsupported
from bootproof.media.hashing import read_chunks
from bootproof.model.problems import Code, MediumError

WHOLE_ARCHIVE = "as the whole archive"
"""The form of a game for lists that hold the hash of the packed file."""
SIGNATURE_SIZE = 512
ARCHIVE_EXTENSIONS = frozenset((".zip", ".7z", ".rar", ".gz", ".xz", ".bz2", ".zst", ".tar", ".tgz", ".txz"))

_SECOND_VOLUMES = {".rar": ".r00", ".zip": ".z01"}
_SIGNATURES = {
    "zip": rb"PK(\x03\x04|\x05\x06|\x07\x08PK|00PK)",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "rar": rb"Rar!\x1a\x07\x00",
    "rar5": rb"Rar!\x1a\x07\x01\x00",
    "gz": rb"\x1f\x8b\x08[\x00-\x1f]",
    "xz": rb"\xfd7zXZ\x00",
    "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P\x90)",
    "zst": rb"\x28\xb5\x2f\xfd",
    "tar": rb".{257}ustar[\x00 ]|.{100}([0-7 ]{7}[\x00 ]){3}([0-7 ]{11}[\x00 ]){2}[0-7 ]{6}\x00",
}


def format_of(head: bytes) -> str | None:
    return next((name for name, mark in _SIGNATURES.items() if re.match(mark, head, re.DOTALL)), None)


def unpack(path: Path, destination: Destination) -> None:
    """Raises MediumError if the archive as a whole is unusable, and OSError if it cannot be read."""
    with path.open("rb") as file:
        try:
            _unpack(file, path, destination)
        except MediumError as error:
            if error.problem.code is Code.DAMAGED_ARCHIVE:
                _read_through(file)
            raise


def _read_through(file: IO[bytes]) -> None:
    """zipfile and libarchive report a drive that fails as damage. A plain read shows which it was."""
    file.seek(0)
    for _ in read_chunks(file):
        pass


def _unpack(file: IO[bytes], path: Path, destination: Destination) -> None:
    with decoding():
        kind = format_of(file.read(SIGNATURE_SIZE))
        file.seek(0)
        if _is_split(path):
            raise unsupported("several volumes")
        # Each reader is imported on demand: some take longer to load than a game takes to identify.
        match kind:
            case None:
                raise damaged("it does not start like any archive")
            case "zip":
                from bootproof.media.archives.zips import unpack_zip

                unpack_zip(file, destination)
            case "7z":
                from bootproof.media.archives.sevenzip import unpack_7z

                unpack_7z(file, destination)
            case "rar" | "rar5":
                from bootproof.media.archives.rars import unpack_rar, unpack_rar5

                (unpack_rar if kind == "rar" else unpack_rar5)(file, destination)
            case _:
                from bootproof.media.archives.streams import unpack_stream

                unpack_stream(file, kind, path.name, destination)


def _is_split(path: Path) -> bool:
    """One volume alone would look cut off. The proof is another volume beside it."""
    name = path.name
    if volume := re.fullmatch(r"(.*\.part)(\d+)(\.rar)|(.*\.)(\d{3})()", name, re.IGNORECASE):
        start, number, end = (part for part in volume.groups() if part is not None)
        other = f"{start}{2 if int(number) == 1 else 1:0{len(number)}}{end}"
    else:
        other = path.stem + _SECOND_VOLUMES.get(path.suffix.lower(), "")
    return other != path.stem and path.with_name(other).is_file()
