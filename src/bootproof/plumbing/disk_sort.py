"""Values that wait on disk, so that memory does not grow with the collection."""

import heapq
import pickle
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, Generic, Self, TypeVar

from bootproof.model.errors import BootproofError

Value = TypeVar("Value")

_IN_MEMORY = 2000
_CHUNK = 20


class DiskSort(Generic[Value]):
    """Gives its values back in the order of `key`, or as they came. A short one never touches the disk."""

    def __init__(self, folder: Path | None = None, key: Callable[[Value], Any] | None = None) -> None:
        self._folder, self._key = folder, key
        self._latest: list[Value] = []
        self._file: IO[bytes] | None = None
        self._runs: list[tuple[int, int]] = []
        """Where each sorted stretch of the file begins and ends."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Value]:
        runs = (self._read(*run) for run in self._runs)
        if not self._key:
            return chain(*runs, list(self._latest))
        return iter(heapq.merge(*runs, sorted(self._latest, key=self._key), key=self._key))

    def add(self, value: Value) -> None:
        self._latest.append(value)
        # Long runs are only for the merge, which holds a chunk of each.
        if len(self._latest) >= (_IN_MEMORY if self._key else _IN_MEMORY // 10):
            try:
                self._write_run()
            except OSError as error:
                folder = self._folder or tempfile.gettempdir()
                raise BootproofError(
                    f"Cannot write a temporary file in {folder}: {error.strerror}."
                ) from error

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()

    def _write_run(self) -> None:
        self._file = self._file or tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115 (see `close`)
        start = self._file.seek(self._runs[-1][1] if self._runs else 0)
        if self._key:
            self._latest.sort(key=self._key)
        for first in range(0, len(self._latest), _CHUNK):
            pickle.dump(self._latest[first : first + _CHUNK], self._file)
        self._file.flush()
        self._runs.append((start, self._file.tell()))
        self._latest = []

    def _read(self, place: int, end: int) -> Iterator[Value]:
        assert self._file
        while place < end:
            self._file.seek(place)
            chunk = pickle.load(self._file)
            place = self._file.tell()
            yield from chunk
