"""Whether a folder lies on a share that is away. What went into its mount point would be hidden later."""

import os
import re
import time
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Engine

from bootproof.catalogue import moves
from bootproof.catalogue.entries import bounds_under
from bootproof.media.clutter import is_clutter
from bootproof.media.folder_names import names_in
from bootproof.services.shelves.offline import Landmarks

FSTAB = Path("/etc/fstab")
_LINKS_KEPT_SECONDS = 60
_LINKS: WeakKeyDictionary[Engine, tuple[float, list[Path]]] = WeakKeyDictionary()
_IN_REACH: WeakKeyDictionary[Engine, dict[tuple[Path, ...], object]] = WeakKeyDictionary()


def mounts_above(folder: Path) -> tuple[Path, ...]:
    return _mounts_above(folder, _as_it_is_now(folder) or object())


@lru_cache(16)
def _mounts_above(folder: Path, _as_it_is: object) -> tuple[Path, ...]:
    return tuple(filter(os.path.ismount, _with_parents(Path(os.path.realpath(folder)))))


def why_away(connection: Connection, folder: Path, mounts: Collection[Path] = ()) -> str:
    """Two sentences, or nothing if it is in reach. `mounts` are known to have been mount points."""
    # An import asks four times for each game. A share that leaves takes that very folder with it.
    in_reach, now = _IN_REACH.setdefault(connection.engine, {}), _as_it_is_now(folder)
    question = folder, *mounts
    if now and in_reach.get(question) == now:
        return ""
    why = _why_away(connection, folder, mounts)
    if now and not why:
        in_reach[question] = now
    return why


def _as_it_is_now(folder: Path) -> object:
    """Equal only within one second, for the same folder on the same drive, or else the nearest above it."""
    for each in _with_parents(folder):
        with suppress(OSError):
            status = each.stat()
            return status.st_ino and (each, status.st_dev, status.st_ino, int(time.monotonic()))
    return None


def _why_away(connection: Connection, folder: Path, mounts: Collection[Path]) -> str:
    expected = {*mounts, *_in_fstab()}
    real = Path(os.path.realpath(folder))
    for each in _with_parents(real):
        if each in expected and not os.path.ismount(each):
            return f"The share or drive at {each} is not mounted. Mount it, and run the command again."
    if gone := _gone_above(connection, folder, real) or _gone_by_a_link(connection, real):
        return (
            f"The games that were under {gone} cannot be reached, as if a share or drive is not mounted. "
            f"Mount it, or run `bootproof prune --gone {gone}` if it is gone for good."
        )
    return ""


def _gone_above(connection: Connection, *folders: Path) -> Path | None:
    for folder in dict.fromkeys(folders):
        landmarks = Landmarks().above(folder / "file").split("/")
        for each, now in zip(_with_parents(folder), landmarks, strict=False):
            if _has_gone(connection, each, now):
                return each
    return None


def _gone_by_a_link(connection: Connection, real: Path) -> Path | None:
    """The catalogue may know the share's games only by a link that leads into it."""
    nearest = next(filter(os.path.isdir, _with_parents(real)), real)
    if not _is_bare(nearest):
        return None
    for link in _known_links(connection):
        target = Path(os.path.realpath(link))
        if nearest.is_relative_to(target):
            if gone := _gone_above(connection, link / nearest.relative_to(target)):
                return gone
        elif target.is_relative_to(nearest) and moves.some_landmarks(connection, link):
            return link
    return None


def _known_links(connection: Connection) -> list[Path]:
    """Looking at every folder is too slow to do for each game of an import."""
    found_at, links = _LINKS.get(connection.engine, (None, []))
    if found_at is None or time.monotonic() - found_at > _LINKS_KEPT_SECONDS:
        links = sorted(filter(os.path.islink, moves.known_folders(connection)))
        _LINKS[connection.engine] = time.monotonic(), links
    return links


def _has_gone(connection: Connection, folder: Path, now: str) -> bool:
    """By what the folder was when the games under it were last seen; `offline` stars a mount point."""
    start = len(os.fsencode(bounds_under(folder)[0]))
    for path, landmarks in moves.some_landmarks(connection, folder).items():
        level = path.count(os.sep.encode(), start)
        before = "".join(landmarks.split("/")[level : level + 1])
        if not before or before == now:
            continue
        is_unmounted = before.endswith("*") and not now.endswith("*")
        if (is_unmounted or _is_bare(folder)) and not os.path.lexists(path):
            return True
    return False


def _is_bare(folder: Path) -> bool:
    """Empty, but for what a front end or a file manager leaves in any folder."""
    return os.path.isdir(folder) and all(map(is_clutter, names_in(folder)))  # noqa: PTH112 (never raises)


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


@lru_cache(64)
def _with_parents(folder: Path) -> tuple[Path, ...]:
    return folder, *folder.parents
