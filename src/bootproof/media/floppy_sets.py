"""The floppies that follow a game's first, by a playlist beside it or by their names."""

import re
from contextlib import suppress
from pathlib import Path

from bootproof.media.discs.locating import is_present
from bootproof.media.discs.sheets import PLAYLIST_EXTENSIONS, read_playlist
from bootproof.model.problems import MediumError

_FIRST_DISK = re.compile(r"\(Dis[ck] (1)(?: of \d+)?\)", re.IGNORECASE)
_MOST_DISKS = 20


def is_first_floppy(name: str) -> bool:
    return bool(_FIRST_DISK.search(name))


def later_floppies(first: Path) -> list[Path]:
    """In order. A later disk has none: starting it together with the first would prove nothing about it."""
    names = sorted(path.name for path in first.parent.iterdir())
    for name in names:
        if name.lower().endswith(PLAYLIST_EXTENSIONS) and is_present(playlist := first.with_name(name)):
            with suppress(MediumError, OSError):
                listed = read_playlist(playlist)
                if listed[:1] == (first,):
                    return list(filter(is_present, listed[1:]))
    if not (mark := _FIRST_DISK.search(first.name)):
        return []
    before, after = first.name[: mark.start(1)], first.name[mark.end(1) :]
    spellings = {name.casefold(): first.with_name(name) for name in names}
    wanted = (f"{before}{number}{after}".casefold() for number in range(2, _MOST_DISKS + 1))
    return [spellings[name] for name in wanted if name in spellings and is_present(spellings[name])]
