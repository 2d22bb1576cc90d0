"""Whether a folder lies on a share that is away. What went into its mount point would be hidden later."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import moves
from bootproof.services.shelves.offline import Landmarks

FSTAB = Path("/etc/fstab")


def mounts_above(folder: Path) -> list[Path]:
    return [each for each in _with_parents(Path(os.path.realpath(folder))) if os.path.ismount(each)]


def why_away(connection: Connection, folder: Path, mounts: Collection[Path] = ()) -> str:
    """Two sentences, or nothing if it is in reach. `mounts` are known to have been mount points."""
    expected = {*mounts, *_in_fstab()}
    for each in _with_parents(Path(os.path.realpath(folder))):
        if each in expected and not os.path.ismount(each):
            return f"The share or drive at {each} is not mounted. Mount it, and run the command again."
    for each, now in zip(_with_parents(folder), Landmarks().above(folder / "file").split("/"), strict=False):
        if _has_gone(connection, each, now):
            return (
                f"The games that were under {each} cannot be reached, as if a share or drive is not mounted. "
                f"Mount it, or run `bootproof prune --gone {each}` if it is gone for good."
            )
    return ""


def _has_gone(connection: Connection, folder: Path, now: str) -> bool:
    """By what the folder was when the games under it were last seen; `offline` stars a mount point."""
    for path, landmarks in moves.some_landmarks(connection, folder).items():
        level = len(path.parts) - len(folder.parts) - 1
        before = "".join(landmarks.split("/")[level : level + 1])
        if not before or before == now:
            continue
        is_unmounted = before.endswith("*") and not now.endswith("*")
        if (is_unmounted or _is_empty(folder)) and not os.path.lexists(path):
            return True
    return False


def _is_empty(folder: Path) -> bool:
    try:
        with os.scandir(folder) as listing:
            return next(listing, None) is None
    except OSError:
        return False


def _in_fstab() -> list[Path]:
    """A bind mount within one drive cannot be told from a plain folder, so those are left out."""
    try:
        rows = [os.fsdecode(line).split() for line in FSTAB.read_bytes().splitlines()]
    except OSError:
        return []
    return [
        Path(re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), row[1]))
        for row in rows
        if row[3:] and not row[0].startswith("#") and "bind" not in row[3]
    ]


def _with_parents(folder: Path) -> tuple[Path, ...]:
    return folder, *folder.parents
