"""Files fetched from the server, kept under their checksums.

A repair only adds names, so the repaired game is put together again without fetching a byte.
"""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from bootproof.agent.errors import CannotRunError, InterruptedJobError
from bootproof.model.wire import JobFile

Fetch = Callable[[int, Path], None]
"""Completes the file at the path with the job's file of that index."""


class Cache:
    def __init__(self, folder: Path, limit: int) -> None:
        self._folder, self._limit = folder, limit

    def lay_out(
        self,
        files: Sequence[JobFile],
        checksums: Sequence[str],
        to: Path,
        fetch: Fetch,
        cancelled: threading.Event,
    ) -> None:
        """Put the files in `to` under their names. Each is verified, also one that was kept from before."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._make_room({checksum: file.size for file, checksum in zip(files, checksums, strict=True)})
        verified = set()
        for index, (file, checksum) in enumerate(zip(files, checksums, strict=True)):
            kept = self._folder / checksum
            if checksum not in verified:
                _complete(kept, file, partial(fetch, index), cancelled)
                verified.add(checksum)
            _place(kept, to / file.name)

    def _make_room(self, wanted: Mapping[str, int]) -> None:
        """By removing what was used longest ago."""
        size = sum(wanted.values())
        if size > self._limit:
            raise CannotRunError(
                f"The game takes {size / 1e9:.3g} GB, and this machine's cache holds {self._limit / 1e9:.3g} "
                "GB. Raise the agent's --cache-limit, or map a share with --share."
            )
        kept = {file: file.stat() for file in self._folder.iterdir()}
        disk = shutil.disk_usage(self._folder).free + sum(status.st_size for status in kept.values())
        if size > disk:
            raise CannotRunError(f"The game takes {size / 1e9:.3g} GB, and {self._folder} lacks the room.")
        others = [file for file in kept if file.name not in wanted]
        excess = size + sum(kept[file].st_size for file in others) - min(self._limit, disk)
        for file in sorted(others, key=lambda file: kept[file].st_mtime_ns):
            if excess <= 0:
                break
            file.unlink()
            excess -= kept[file].st_size


def _complete(kept: Path, file: JobFile, fetch: Callable[[Path], None], cancelled: threading.Event) -> None:
    # The second round starts from nothing, in case the part that was kept is what is wrong.
    for _ in range(2):
        kept.touch()
        if kept.stat().st_size < file.size:
            fetch(kept)
        if checksum_of(kept, cancelled) == kept.name:
            return
        kept.unlink()
    raise CannotRunError(
        f"{file.name} arrived twice with another checksum than the server gave. Check the game there again."
    )


def checksum_of(path: Path, cancelled: threading.Event) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            if cancelled.is_set():
                raise InterruptedJobError
            digest.update(chunk)
    return digest.hexdigest()


def _place(kept: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    # Where letter case does not count, a repair's `96.alg` is the `96.ALG` that is there already.
    if place.exists():
        if not place.samefile(kept):
            raise CannotRunError(f"This machine's disk cannot tell {place.name} from another of its files.")
        return
    with suppress(OSError):
        os.link(kept, place)
        return
    shutil.copyfile(kept, place)
