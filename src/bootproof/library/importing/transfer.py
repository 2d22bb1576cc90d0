"""Copying and moving files so that none is ever lost, overwritten or seen half-written.

Every file is first made whole in a staging folder on the target's drive, then given its name, and only
then removed from its source. After a crash, the same call finishes the work.
"""

import errno
import hashlib
import os
import shutil
import stat
from contextlib import suppress
from io import BufferedReader
from pathlib import Path

from bootproof.media.hashing import read_chunks
from bootproof.media.walk import stamp_of
from bootproof.model.imports import Files, Transfer

STAGING = ".bootproof-staging"


def carry_out(transfer: Transfer, key: str, shelves: Path) -> list[Path]:
    """Returns the sources that a move had to leave. Raises OSError."""
    pairs = list(zip(transfer.source.paths, transfer.target.paths, strict=True))
    stamps = {source: stamp_of(source) for source, _ in pairs}
    folder = transfer.target.folder
    folder.mkdir(parents=True, exist_ok=True)
    beside = folder.parent == shelves and folder.stat().st_dev == shelves.stat().st_dev
    staging = (shelves if beside and os.access(shelves, os.W_OK) else folder) / STAGING / key
    shutil.rmtree(staging, ignore_errors=True)
    try:
        missing = [(source, target) for source, target in pairs if not _is_there(source, target)]
        for source, target in missing:
            _stage(source, staging / target.relative_to(folder), link=transfer.move)
        if changed := [source for source, _ in missing if stamp_of(source) != stamps[source]]:
            raise OSError(errno.EBUSY, "It changed while it was being copied", str(changed[0]))
        for _, target in missing:
            _publish(staging, folder, target.relative_to(folder))
        for parent in {folder, *(target.parent for _, target in missing)}:
            _sync_folder(parent)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        with suppress(OSError):
            staging.parent.rmdir()
    if not transfer.move:
        return []
    left = [source for source, target in pairs if not _remove(source, target, stamps[source])]
    _prune(transfer.source)
    return left


def has_begun(transfer: Transfer) -> bool:
    """Whether some file is at its target already."""
    return any(
        os.path.lexists(target) and not _differ(source, target)
        for source, target in zip(transfer.source.paths, transfer.target.paths, strict=True)
    )


def is_in_the_way(source: Files, target: Files) -> bool:
    return any(
        os.path.lexists(there) and _differ(here, there)
        for here, there in zip(source.paths, target.paths, strict=True)
    )


def _is_there(source: Path, target: Path) -> bool:
    if not os.path.lexists(target):
        return False
    if _differ(source, target):
        raise FileExistsError(errno.EEXIST, "Another file has that name", str(target))
    return True


def _differ(source: Path, target: Path) -> bool:
    try:
        return os.path.lexists(source) and _digest(source) != _digest(target)
    except OSError:
        return True


def _opened(path: Path) -> BufferedReader:
    if not stat.S_ISREG(path.stat().st_mode):  # a pipe would be waited on for ever
        raise OSError(errno.EINVAL, "It is no ordinary file", str(path))
    return path.open("rb")


def _digest(path: Path) -> bytes:
    with _opened(path) as file:
        return hashlib.file_digest(file, "sha1").digest()


def _stage(source: Path, staged: Path, *, link: bool) -> None:
    staged.parent.mkdir(parents=True, exist_ok=True)
    if link and not source.is_symlink():
        with suppress(OSError):
            os.link(source, staged)
            return
    try:
        # A file with no name until it is whole, where Linux and the file system offer that.
        descriptor, nameless = os.open(staged.parent, os.O_TMPFILE | os.O_RDWR, 0o666), True
    except (AttributeError, OSError):
        flags = os.O_RDWR | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        descriptor, nameless = os.open(staged, flags, 0o666), False
    with os.fdopen(descriptor, "r+b") as copy, _opened(source) as original:
        read = hashlib.sha1()
        for chunk in read_chunks(original):
            read.update(chunk)
            copy.write(chunk)
        copy.flush()
        os.fsync(descriptor)
        if hasattr(os, "posix_fadvise"):
            # Otherwise the copy would be read back from memory, not from the drive.
            os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
        copy.seek(0)
        if hashlib.file_digest(copy, "sha1").digest() != read.digest():
            raise OSError(errno.EIO, "The copy differs from the original", str(source))
        if nameless:
            # With a `dir_fd`, Python calls linkat(), which alone can follow the link in /proc.
            os.link(f"/proc/self/fd/{descriptor}", staged, src_dir_fd=descriptor)
    status = source.stat()
    with suppress(OSError):
        os.utime(staged, ns=(status.st_atime_ns, status.st_mtime_ns))


def _publish(staging: Path, folder: Path, name: Path) -> None:
    """A folder that is new appears with all its files at once."""
    staged, target = staging / name, folder / name
    if not staged.exists():
        return
    for parent in reversed(name.parents[:-1]):
        if not os.path.lexists(folder / parent):
            (staging / parent).rename(folder / parent)
            return
    try:
        os.link(staged, target)  # unlike a rename, it never replaces a file
    except OSError:
        if os.path.lexists(target):
            raise
        staged.rename(target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some shares cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove(source: Path, target: Path, stamp: str) -> bool:
    # A target that only leads back to the source is no second copy.
    if stamp_of(source) == stamp and target.is_file() and source.resolve() != target.resolve():
        with suppress(OSError):
            source.unlink()
    return not os.path.lexists(source)


def _prune(files: Files) -> None:
    emptied = {parent for name in files.names for parent in Path(name).parents[:-1]}
    for folder in sorted(emptied, reverse=True):
        with suppress(OSError):
            (files.folder / folder).rmdir()
