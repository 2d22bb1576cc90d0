"""Copying and moving files so that none is ever lost, overwritten or seen half-written.

Every file is first made whole in a staging folder on the target's drive, and then given its name. Each
function can be called again after a crash.
"""

import errno
import hashlib
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

from bootproof.media.folder_names import note_arrival
from bootproof.media.hashing import read_chunks
from bootproof.media.walk import stamp_of
from bootproof.model.moves import Files, Move
from bootproof.plumbing.removing import is_held_by_its_mark, remove_file
from bootproof.plumbing.safe_rename import rename_to_free_name
from bootproof.plumbing.same_mount import on_same_mount
from bootproof.services.shelves.same_file import is_one_name, opened, same_bytes

STAGING = ".bootproof-staging"


class Delivery:
    """Moves that are delivered together. Their names are sure to be on the drive only once it has ended."""

    def __init__(self) -> None:
        self._changed: set[Path] = set()
        self._stagings: dict[tuple[Path, Path | None], Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for staging in self._stagings.values():
            with suppress(OSError):
                staging.rmdir()
        for folder in self._changed:
            sync_folder(folder)

    def deliver(self, move: Move) -> None:
        """Put every file at its target, and leave the sources as they are. Raises OSError."""
        folder = move.target.folder
        is_new = not os.path.lexists(folder)
        try:
            _check_sources(move)
            folder.mkdir(parents=True, exist_ok=True)
            self._stage_and_publish(move, self._staging_for(move) / move.id)
        except BaseException:
            clear_staging(move)
            with suppress(OSError):
                if is_new:
                    folder.rmdir()  # only if nothing came
            raise

    def _stage_and_publish(self, move: Move, staging: Path) -> None:
        folder, staying = move.target.folder, _staying(move)
        missing = {target: source for source, target in move.pairs if not _is_there(source, target)}
        names = {target: target.relative_to(folder) for target in missing}
        # A lone file needs no folder around it, whose making and removing cost a share several round trips.
        is_lone = [len(name.parts) for name in names.values()] == [1]
        staged = {target: staging if is_lone else staging / name for target, name in names.items()}
        for target, source in missing.items():
            _stage(source, staged[target], link=source not in staying)
        _check_sources(move)
        for target, name in names.items():
            publish(staged[target], folder, name)
            note_arrival(target)
        self._changed |= {folder, *(target.parent for target in missing)}
        _discard(staging)

    def _staging_for(self, move: Move) -> Path:
        folder, shelves = place = move.target.folder, move.shelves
        if place not in self._stagings:
            if folder.parent == shelves and on_same_mount(folder, shelves) and os.access(shelves, os.W_OK):
                folder = shelves
            self._stagings[place] = folder / STAGING
        return self._stagings[place]


def withdraw(move: Move) -> None:
    """Remove what a delivery that failed has put at the target, where the source still has those bytes."""
    clear_staging(move)
    if not move.stamps:
        return  # Nobody noted what was there before.
    found = {move.target.folder / name for name in move.found}
    copies = [target for source, target in move.pairs if target not in found and _is_twin(source, target)]
    for target in copies:
        with suppress(OSError):
            target.unlink()
    if copies:
        _prune(move.target)


def release(move: Move, *, compare: bool) -> bool:
    """Remove the sources of a delivered move. Returns whether they have all gone.

    `compare` is for a delivery by an earlier run, since which either file may have changed.
    """
    staying, stamps = _staying(move), dict(zip(move.source.paths, move.stamps, strict=False))
    leaving = [(source, target) for source, target in move.pairs if source not in staying]
    found = {move.target.folder / name for name in move.found}
    for source, target in leaving:
        is_unchanged = source not in stamps or stamp_of(source) == stamps[source]
        if is_unchanged and (_is_twin(source, target) if compare or target in found else target.is_file()):
            _remove(source)
    if leaving:
        _prune(move.source)
    return not any(os.path.lexists(source) for source, _ in leaving)


def copy_file(source: Path, target: Path) -> None:
    """A verified copy, which has its name only once it is whole. Raises OSError."""
    draft = target.with_name(f".{target.name}.part")
    try:
        if os.path.lexists(draft):
            draft.unlink()
        _stage(source, draft, link=False)
        rename_to_free_name(str(draft), str(target))
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _staying(move: Move) -> set[Path]:
    return {move.source.folder / name for name in (move.source.names if move.copy else move.shared)}


def _check_sources(move: Move) -> None:
    for source, stamp in zip(move.source.paths, move.stamps, strict=False):
        if stamp_of(source) != stamp:
            raise OSError(errno.EBUSY, f"{source.name} has changed in the meantime", str(source))


def clear_staging(move: Move) -> None:
    """Remove what an interrupted delivery has left half done."""
    for folder in filter(None, (move.target.folder, move.shelves)):
        if os.path.lexists(staging := folder / STAGING):
            _discard(staging / move.id)
            with suppress(OSError):
                staging.rmdir()


def _discard(staged: Path) -> None:
    try:
        staged.unlink()
    except OSError:
        shutil.rmtree(staged, ignore_errors=True)


def _is_there(source: Path, target: Path) -> bool:
    if not os.path.lexists(target):
        return False
    if os.path.lexists(source) and not same_bytes(source, target):
        raise FileExistsError(errno.EEXIST, f"Another file is called {target.name}", str(target))
    return True


def _is_twin(source: Path, target: Path) -> bool:
    """A target that only leads back to the source is no second copy."""
    return same_bytes(source, target) and not is_one_name(source, target, probe=True)


def _stage(source: Path, staged: Path, *, link: bool) -> None:
    staged.parent.mkdir(parents=True, exist_ok=True)
    if link and not source.is_symlink() and not is_held_by_its_mark(source):
        with suppress(OSError):
            os.link(source, staged)
            return
    descriptor, nameless = _new_file(staged)
    with os.fdopen(descriptor, "r+b") as copy, opened(source) as original:
        read = hashlib.sha1()
        for chunk in read_chunks(original):
            read.update(chunk)
            copy.write(chunk)
        copy.flush()
        os.fsync(descriptor)
        if sys.platform == "linux":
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


def _new_file(path: Path) -> tuple[int, bool]:
    """Its descriptor, and whether it has no name until it is whole, as Linux offers on most drives."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):
            return os.open(path.parent, os.O_TMPFILE | os.O_RDWR, 0o666), True
    return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o666), False


def publish(staged: Path, folder: Path, name: Path) -> None:
    """A folder that is new appears with all its files at once."""
    target = folder / name
    if not staged.exists():
        return
    for parent, holder in reversed(list(zip(name.parents[:-1], staged.parents, strict=False))):
        if not os.path.lexists(folder / parent):
            holder.rename(folder / parent)
            return
    try:
        os.link(staged, target)  # unlike a rename, it never replaces a file
    except OSError:
        if os.path.lexists(target):
            raise
        staged.rename(target)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some shares cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":
                import fcntl

                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # There, `fsync` leaves it in the drive's cache.
        finally:
            os.close(descriptor)


def _remove(source: Path) -> None:
    with suppress(OSError):
        remove_file(source)


def _prune(files: Files) -> None:
    emptied = {parent for name in files.names for parent in Path(name).parents[:-1]}
    for folder in sorted(emptied, reverse=True):
        with suppress(OSError):
            (files.folder / folder).rmdir()
