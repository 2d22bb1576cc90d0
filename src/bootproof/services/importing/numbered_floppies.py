"""Floppies that only their names make a set. Each is a game in the catalogue, and they travel together."""

import re
from pathlib import Path

from bootproof.media.discs.locating import is_present
from bootproof.media.folder_names import names_in
from bootproof.media.system_detection import extension_of, kind_of
from bootproof.model.media import Kind
from bootproof.model.moves import Files

_NUMBER = re.compile(r"\((Dis[ck]) (\d{1,2})(?: of \d+)?\)", re.IGNORECASE)
_MOST_DISKS = 20


def floppies_with(path: Path) -> list[Path]:
    """Its set in order, if the first disk lies beside it; otherwise itself alone."""
    if not (mark := _mark(path.name)):
        return [path]
    before, after, names = path.name[: mark.start(2)], path.name[mark.end(2) :], names_in(path.parent)
    found = [names.find(f"{before}{number}{after}") for number in range(1, _MOST_DISKS + 1)]
    disks = [disk for disk in found if disk and is_present(disk)]
    return disks if path in disks and disks[0] == found[0] else [path]


def disks_among(files: Files) -> list[Path]:
    """The main file, and the later floppies that travel with it."""
    if not (mark := _mark(files.main)):
        return [files.path]
    start = files.main[: mark.start(2)].casefold()
    later = (e for e in files.names if e != files.main and e.casefold().startswith(start) and _mark(e))
    return [files.path, *(files.folder / name for name in later)]


def _mark(name: str) -> re.Match[str] | None:
    """A packed CD is a `Disc`, and can be started without the others."""
    mark, extension = _NUMBER.search(name), extension_of(name)
    is_packed = mark and mark[1].lower() == "disk" and extension in (".zip", ".7z", ".adz")
    return mark if is_packed or kind_of(extension) is Kind.FLOPPY else None
