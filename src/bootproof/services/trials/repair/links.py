"""Making and removing hard links. Each is in the journal before it is on the disk."""

import errno
import os
import stat
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from filelock import FileLock

from bootproof.catalogue import repairs
from bootproof.model.repairs import RepairLink
from bootproof.services.workspace import Workspace

# FAT, exFAT and many shares refuse in one of these ways; Windows' "incorrect function" becomes EINVAL.
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EXDEV, errno.EINVAL)


@dataclass
class LinkResult:
    done: list[RepairLink] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    """A sentence for each thing that was left as it is."""


def add_links(workspace: Workspace, game_id: str, folder: Path, links: Sequence[RepairLink]) -> LinkResult:
    outcome = LinkResult()
    with _turn(workspace):
        safe = []
        for link in links:
            if objection := _objection(folder, link):
                outcome.refusals.append(objection)
            else:
                safe.append(link)
        with workspace.catalogue.writing() as connection:
            repairs.add(connection, game_id, folder, safe)
        with workspace.catalogue.reading() as connection:
            repairs.flush(connection)
        for link in safe:
            try:
                os.link(folder / link.source, folder / link.name)
            except OSError as error:
                outcome.refusals.append(_why_not_linked(error, link))
                break
            outcome.done.append(link)
        with workspace.catalogue.writing() as connection:
            repairs.forget(connection, folder, safe[len(outcome.done) :])
    return outcome


def remove_links(
    workspace: Workspace, folder: Path, only: Collection[RepairLink] | None = None
) -> LinkResult:
    """Remove each journalled name that is still a second name of its source."""
    outcome, settled = LinkResult(), []
    with _turn(workspace):
        with workspace.catalogue.reading() as connection:
            links = [link for link in repairs.in_folder(connection, folder) if only is None or link in only]
        for link in links:
            try:
                if _is_second_name(folder, link):
                    (folder / link.name).unlink()
                    outcome.done.append(link)
                elif os.path.lexists(folder / link.name):
                    outcome.refusals.append(
                        f"{link.name} was kept, because it is no longer a second name of {link.source}."
                    )
                    continue
                settled.append(link)
            except OSError as error:
                outcome.refusals.append(f"{link.name} cannot be removed: {error.strerror}.")
        with workspace.catalogue.writing() as connection:
            repairs.forget(connection, folder, settled)
    return outcome


def _turn(workspace: Workspace) -> FileLock:
    return FileLock(workspace.home / "repair.lock")


def _objection(folder: Path, link: RepairLink) -> str | None:
    source = folder / link.source
    if not _is_inside(folder, link):
        return f"{link.source} is reached through a link or lies outside the game's folder: look at it."
    if os.path.islink(source):  # noqa: PTH114 (never raises)
        return f"{link.source} is a symbolic link, so it is left alone: name it {link.name} yourself."
    if not os.path.isfile(source):  # noqa: PTH113
        return f"{link.source} is not a plain file, so it is left alone."
    if os.path.lexists(folder / link.name):
        return f"Something called {link.name} is there already, so it is left alone."
    return None


def _is_inside(folder: Path, link: RepairLink) -> bool:
    parent = PurePosixPath(link.source).parent
    if parent != PurePosixPath(link.name).parent or parent.is_absolute():
        return False
    return Path(os.path.realpath(folder / parent)) == Path(os.path.realpath(folder), parent)


def _is_second_name(folder: Path, link: RepairLink) -> bool:
    try:
        source, name = (folder / link.source).lstat(), (folder / link.name).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    # Some shares give every file the number 0, which would make any two look the same.
    same = name.st_ino != 0 and os.path.samestat(source, name)
    return same and stat.S_ISREG(name.st_mode) and name.st_nlink > 1 and _is_inside(folder, link)


def _why_not_linked(error: OSError, link: RepairLink) -> str:
    if error.errno in _NO_HARD_LINKS:
        return (
            f"This file system has no hard links, or allows you none ({error.strerror}). "
            f"Move the game to one that has, such as ext4 or NTFS, or copy {link.source} to {link.name}."
        )
    return f"{link.name} cannot be made: {error.strerror}. Repair needs to write in the game's folder."
