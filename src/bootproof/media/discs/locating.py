"""The file that a name in a sheet means. No name leads out of the sheet's own folder."""

import time
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath

# A folder that changed this lately may change again within the same tick of its clock.
_SETTLED_SECONDS = 0.1
# Some file systems do not date a folder's changes at all.
_REMEMBERED_SECONDS = 2


def locate(sheet: Path, written: str) -> Path:
    """The file that a sheet's line means, in or below the sheet's folder, present or not."""
    name = PureWindowsPath(written.replace("\0", ""))
    parts = [part for part in name.parts[bool(name.anchor) :] if part.strip(". ")][-8:] or ["unnamed"]
    # The start of a path that was written on another machine means nothing here.
    for first in range(len(parts)):
        if found := _find(sheet.parent, parts[first:]):
            return found
    foreign = name.anchor or ".." in name.parts
    return sheet.parent.joinpath(*(part.replace(":", "_") for part in (parts[-1:] if foreign else parts)))


def is_present(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name that is too long, or that the file system cannot hold.
        return False


def _find(folder: Path, parts: list[str]) -> Path | None:
    with suppress(OSError, ValueError, KeyError):
        for part in parts:
            exact = folder / part
            if exact.parent == folder and exact.exists():
                folder = exact
                continue
            folder /= _names_in(folder)[_folded(part)]
        if folder.is_file():
            return folder
    return None


def _names_in(folder: Path) -> dict[str, str]:
    """By each spelling. A shelf of thousands of sheets is not listed again for each absent track."""
    status, now = folder.stat(), time.time()
    if abs(now - status.st_mtime) < _SETTLED_SECONDS:
        return _listed.__wrapped__(folder)
    return _listed(folder, status.st_ino, status.st_mtime_ns, now // _REMEMBERED_SECONDS)


@lru_cache(maxsize=4)
def _listed(folder: Path, *_version: float) -> dict[str, str]:
    names = sorted((child.name for child in folder.iterdir()), reverse=True)
    return {spelling: name for name in names for spelling in _spellings(name)}


def _spellings(name: str) -> set[str]:
    """A sheet that is not UTF-8 was read as Western text, but may be Japanese or match byte for byte."""
    spellings = {name}
    if not name.isascii():
        for encoding in ("utf-8", "cp932"):
            with suppress(UnicodeError):
                spellings.add(name.encode(encoding, "surrogateescape").decode("cp1252", "replace"))
    return set(map(_folded, spellings))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
