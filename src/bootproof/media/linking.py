"""Showing an emulator a large file under another name, without copying it."""

from contextlib import suppress
from pathlib import Path

from bootproof.media.hashing import read_chunks
from bootproof.media.scratch import write_file, writing_to

_LARGEST_COPIED = 1 << 20


def link_or_copy(source: Path, target: Path, scratch: Path) -> Path:
    """A small file is copied, since an emulator may write to it. Raises MediumError or OSError."""
    with writing_to(scratch):
        target.parent.mkdir(parents=True, exist_ok=True)
        # Writing to a link that is there would write to the user's file.
        target.unlink(missing_ok=True)
    if source.stat().st_size > _LARGEST_COPIED:
        # Windows allows links only to some users, and FAT has none.
        with suppress(OSError):
            target.symlink_to(source.resolve())
            return target
    with source.open("rb") as original:
        write_file(target, read_chunks(original), scratch)
    return target
