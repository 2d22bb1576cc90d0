"""URLs by which a page on disk reaches pictures, videos and logs."""

import hashlib
import os
import re
import shutil
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import quote

_COPY_NAME = re.compile(r"[0-9a-f]{24}\.(png|webm|txt)")


class LinksInPlace:
    """Points at evidence where it lies."""

    def __init__(self, page: Path) -> None:
        self._folder_url = lru_cache(maxsize=4096)(partial(_folder_url, page_folder=page.parent))

    def url(self, evidence: Path | None) -> str | None:
        if not evidence or not evidence.is_file():
            return None
        folder, name = os.path.split(evidence)
        return f"{self._folder_url(folder)}/{_quoted(name)}"


class LinksToCopies:
    """Copies evidence into a folder beside the page, so that the two can be moved and shared."""

    def __init__(self, page: Path) -> None:
        self._folder = page.with_name(f"{page.stem}_files")
        self._used: set[str] = set()

    def url(self, evidence: Path | None) -> str | None:
        if not evidence or not evidence.is_file():
            return None
        # Changed evidence gets a new name, so the previous page stays whole until it is replaced.
        status = evidence.stat()
        version = os.fsencode(f"{evidence}|{status.st_size}|{status.st_mtime_ns}")
        name = hashlib.sha256(version).hexdigest()[:24] + evidence.suffix
        copy = self._folder / name
        if not copy.is_file() or copy.stat().st_size != status.st_size:
            self._folder.mkdir(exist_ok=True)
            shutil.copyfile(evidence, copy)
        self._used.add(name)
        return _quoted(f"{self._folder.name}/{name}")

    def remove_unused(self) -> None:
        """Delete the copies that were made for earlier pages, and nothing else."""
        for path in self._folder.glob("*"):
            if path.name not in self._used and _COPY_NAME.fullmatch(path.name):
                path.unlink()


def _folder_url(folder: str, page_folder: Path) -> str:
    # Browsers follow `..` by name, so from a linked folder it depends on which way the page was reached.
    if page_folder == page_folder.resolve() and Path(folder).absolute().drive == page_folder.drive:
        return _quoted(Path(os.path.relpath(folder, page_folder)).as_posix())
    return Path(folder).absolute().as_uri()


def _quoted(path: str) -> str:
    return quote(os.fsencode(path))
