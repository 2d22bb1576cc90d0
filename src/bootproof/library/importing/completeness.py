"""Whether a game folder holds more than another of its release. Their index files alone cannot tell."""

import os
from contextlib import suppress
from pathlib import Path

from bootproof.model.media import Kind, Medium

_NO_GAME_DATA = (".txt", ".nfo", ".diz", ".url", ".sav", ".scummvm", ".ds_store", "thumbs.db", "desktop.ini")


def holds_more(one: Medium, other: Medium) -> bool:
    if one.kind is not Kind.FOLDER or not one.hashes or not other.hashes or one.hashes == other.hashes:
        return False
    if not (one.path.is_dir() and other.path.is_dir()):
        return one.hashes.size > other.hashes.size
    ours, theirs = _sizes(one.path), _sizes(other.path)
    # A repair may have given a file another name.
    spare = [size for name, size in theirs.items() if name not in ours]
    for name, size in ours.items():
        if name not in theirs and size in spare:
            spare.remove(size)
        elif size > theirs.get(name, -1):
            return True
    return False


def _sizes(folder: Path) -> dict[str, int]:
    sizes = {}
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names if not name.lower().endswith(_NO_GAME_DATA)):
            with suppress(OSError):
                sizes[path.relative_to(folder).as_posix().casefold()] = path.stat().st_size
    return sizes
