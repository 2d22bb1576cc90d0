"""The one writer of files that a user names. It replaces only a file of the kind that it writes."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from bootproof.media.archives.formats import ARCHIVE_EXTENSIONS
from bootproof.model.errors import BootproofError
from bootproof.model.systems import Systems
from bootproof.plumbing.atomic_write import atomic_write

HEAD_BYTES = 4096


class ForeignFileError(Exception):
    """Something else is in a file's way. The message completes "X is left alone: ..."."""


@dataclass(frozen=True)
class OutputKind:
    refusal: str
    """Said of any other file; completes "X is left alone: ..."."""
    is_own: Callable[[IO[bytes]], bool]


@contextmanager
def replacing_own(path: Path, kind: OutputKind) -> Iterator[Path]:
    """Yields a draft, which takes the place of `path` once complete. Raises ForeignFileError or OSError."""
    _check(path, kind)
    with atomic_write(path) as draft:
        yield draft
        # Writing may have taken minutes.
        _check(path, kind)


@contextmanager
def output_file(path: Path, kind: OutputKind) -> Iterator[Path]:
    """The same for a command's one output, whose failure ends the command."""
    try:
        with replacing_own(path, kind) as draft:
            yield draft
    except ForeignFileError as error:
        raise BootproofError(f"{path} is left alone: {error}. Name another file to write.") from error
    except OSError as error:
        raise BootproofError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def text_output(path: Path, kind: OutputKind, encoding: str = "utf-8") -> Iterator[IO[str]]:
    with output_file(path, kind) as draft, draft.open("x", encoding=encoding, newline="") as file:
        yield file


def is_there(path: Path) -> bool:
    """Raises ForeignFileError for anything but an ordinary file, which opening could hang on or harm."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        if path.is_symlink():
            # Its target may be a game on a share that is away.
            raise ForeignFileError(f"it is a link to {path.readlink()}, which is not there") from None
        return False
    if not stat.S_ISREG(mode):
        what = "a folder" if stat.S_ISDIR(mode) else "a device, a pipe or a socket"
        raise ForeignFileError(f"it is not a file, but {what}")
    return True


def _check(path: Path, kind: OutputKind) -> None:
    if not is_there(path):
        return
    with path.open("rb") as file:
        own = kind.is_own(file) if os.fstat(file.fileno()).st_size else not _has_a_games_name(path)
    if not own:
        raise ForeignFileError(kind.refusal)


def _has_a_games_name(path: Path) -> bool:
    """An empty file may be one that a script made for us, or the only trace of a game that was lost."""
    extension = Path(os.path.realpath(path)).suffix.lower()
    if extension in ARCHIVE_EXTENSIONS:
        return extension != ".gz"
    return extension != ".m3u" and bool(Systems.load().with_extension(extension))
