"""What one test adds to an emulator's log files."""

import os
import re
from pathlib import Path

from bootproof.emulators.standalone.command import KEPT_LOG_BYTES

_MOST_BYTES_A_READ = 1 << 20
_LANDMARK_BYTES = 4096
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def without_colours(text: str) -> str:
    return _COLOUR_CODE.sub("", text)


class LogFile:
    """Made before the launch. The emulator may then create the file, add to it, wipe it or replace it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset, self._landmark = 0, b""
        self._stamp: tuple[int, int] | None = None
        self._unfinished = self._kept = b""
        self._read()

    def new_lines(self, *, last: bool = False) -> tuple[str, ...]:
        """`last` also gives a line that was never finished."""
        fresh = self._read()
        self._kept = (self._kept + fresh)[-KEPT_LOG_BYTES:]
        whole, _, rest = (self._unfinished + fresh + (b"\n" if last else b"")).rpartition(b"\n")
        self._unfinished = rest[-KEPT_LOG_BYTES:]
        return tuple(line for line in whole.decode(errors="replace").splitlines() if line.strip())

    def text(self) -> str:
        kept = self._kept.partition(b"\n")[2] if len(self._kept) == KEPT_LOG_BYTES else self._kept
        return kept.decode(errors="replace")

    def _read(self) -> bytes:
        try:
            if not self._path.is_file():
                return b""
            with self._path.open("rb") as file:
                status = os.fstat(file.fileno())
                stamp = (status.st_ino, status.st_mtime_ns)
                file.seek(self._offset - len(self._landmark))
                # A file that was written to and has not grown was wiped, and holds the same words again.
                rewritten = stamp != self._stamp and status.st_size == self._offset and not self._kept
                replaced = self._stamp is not None and status.st_ino != self._stamp[0]
                if rewritten or replaced or file.read(len(self._landmark)) != self._landmark:
                    self._offset, self._landmark, self._unfinished = 0, b"", b""
                if status.st_size - _MOST_BYTES_A_READ > self._offset:
                    self._landmark = self._unfinished = b""
                file.seek(max(self._offset, status.st_size - _MOST_BYTES_A_READ))
                fresh = file.read(_MOST_BYTES_A_READ)
                self._offset, self._stamp = file.tell(), stamp
        except OSError:
            return b""
        self._landmark = (self._landmark + fresh)[-_LANDMARK_BYTES:]
        return fresh
