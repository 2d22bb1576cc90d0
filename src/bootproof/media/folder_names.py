"""The names in one folder, to be looked up in any letter case or code page."""

import os
import time
import unicodedata
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path

# A folder that changed this lately may change again within the same tick of its clock.
_SETTLED_SECONDS = 0.1
# Some file systems do not date a folder's changes at all.
_REMEMBERED_SECONDS = 2
_WORTH_HOLDING = 20
# Those of Windows and DOS. A zip's names are read as code page 437, which gives any bytes back.
_CODE_PAGES = ("utf-8", "cp437", "cp1252", "cp932", "gbk", "cp950", "cp949", "cp1251", "cp1250", "cp866")


class FolderNames:
    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        self.folder = folder
        self._names = set(names)
        self._sorted = sorted((folded(name), name) for name in self._names)
        self._by_folded = dict(reversed(self._sorted))

    def __iter__(self) -> Iterator[str]:
        return (name for _, name in self._sorted)

    def add(self, name: str) -> None:
        if name not in self._names:
            self._by_extension[folded(name).rpartition(".")[2]].append(name)
            self._names.add(name)
            insort(self._sorted, (folded(name), name))
            self._by_folded[folded(name)] = name
            vars(self).pop("_by_bytes", None)

    def find(self, name: str) -> Path | None:
        found = name if name in self._names else self._by_folded.get(folded(name))
        return self.folder / found if found else None

    def find_by_bytes(self, name: str) -> Path | None:
        """For a name that was written in one code page, and is stored in another."""
        found = (self._by_bytes.get(spelling) for spelling in _as_bytes(name))
        return next((self.folder / each for each in found if each), None)

    def starting_with(self, start: str) -> Iterator[tuple[str, str]]:
        """Each such name, with the rest of it in lower case."""
        start = folded(start)
        for index in range(bisect_left(self._sorted, (start, "")), len(self._sorted)):
            key, name = self._sorted[index]
            if not key.startswith(start):
                return
            yield name, key[len(start) :]

    def with_extension(self, extensions: Iterable[str]) -> list[str]:
        return [name for extension in extensions for name in self._by_extension.get(extension[1:], ())]

    @cached_property
    def _by_extension(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for key, name in self._sorted:
            names[key.rpartition(".")[2]].append(name)
        return names

    @cached_property
    def _by_bytes(self) -> dict[bytes, str]:
        names = sorted((name for name in self._names if not name.isascii()), reverse=True)
        return {spelling: name for name in names for spelling in _as_bytes(name)}


class _Held:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.folders: dict[Path, FolderNames] = {}

    def names_in(self, folder: Path) -> FolderNames:
        if names := self.folders.get(folder):
            return names
        try:
            listed = os.listdir(folder)  # noqa: PTH208
        except (OSError, ValueError):
            listed = []
        names = FolderNames(folder, listed)
        if len(listed) >= _WORTH_HOLDING:
            self.folders[folder] = names
        return names


_held: list[_Held] = []


@contextmanager
def listed_once(scratch: Path) -> Iterator[None]:
    """For a command that moves many files, and so changes their folders all the time. Not for a server.

    Outside `scratch`, the first listing of a large folder stands. It may name files that have left.
    """
    _held.append(_Held(scratch))
    try:
        yield
    finally:
        _held.pop()


def note_arrival(path: Path) -> None:
    for held in _held:
        for folder, name in zip(path.parents, reversed(path.parts), strict=False):
            if names := held.folders.get(folder):
                names.add(name)


def names_in(folder: Path) -> FolderNames:
    """Empty if it cannot be listed. A shelf of thousands is not listed again for each of its games."""
    if _held and not f"{folder}{os.sep}".startswith(f"{_held[-1].scratch}{os.sep}"):
        return _held[-1].names_in(folder)
    try:
        status, now = folder.stat(), time.time()
        if abs(now - status.st_mtime) < _SETTLED_SECONDS:
            return _listed(folder)
        return _listings_of(now // _REMEMBERED_SECONDS)(folder, status.st_ino, status.st_mtime_ns)
    except (OSError, ValueError):
        return FolderNames(folder, ())


def folded(name: str) -> str:
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


@lru_cache(maxsize=1)
def _listings_of(_period: float) -> Callable[..., FolderNames]:
    """Those of an earlier period are dropped: a large shelf's takes megabytes."""
    return lru_cache(maxsize=8)(_listed)


def _listed(folder: Path, *_version: int) -> FolderNames:
    return FolderNames(folder, os.listdir(folder))  # noqa: PTH208 (names alone, several times as fast)


def _as_bytes(name: str) -> Iterator[bytes]:
    for code_page in _CODE_PAGES:
        with suppress(UnicodeError):
            yield unicodedata.normalize("NFC", name).encode(code_page, "surrogateescape").lower()
