"""Files on a shelf that nothing recognises, counted by folder and extension."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from bootproof.emulators.firmware import is_firmware_name
from bootproof.media.clutter import is_clutter
from bootproof.media.system_detection import extension_of
from bootproof.model.text import counted, printable
from bootproof.services.collection.stray_firmware import in_a_bios_folder
from bootproof.services.workspace import Workspace

MOST_FOLDERS = 40
MOST_EXTENSIONS = 8
_MOST_NAMES = 2
_NO_EXTENSION = "without an extension"
# A list may know a game that lies in one of these, so the walk enters them. What is left there is no game.
_NO_SHELVES = frozenset(
    (
        *("saves", "save", "savedata", "savefiles", "states", "savestates", "memcards", "cheats", "shaders"),
        *("manuals", "screenshots", "thumbnails", "downloaded_media", "downloaded_images", "gamelists"),
        *("firmware", "nvram", "nvdata", "memcard", "artwork", "covers", "images"),
    )
)
_NO_SHELF_DEPTH = 3
# Memory cards and clocks that end as games do: `vmu_save_A1.bin`, `Game.A1.bin`, `MemoryCardA.USA.raw`.
_MEMORY = re.compile(r"(.+\.|vmu_save_)[a-d][12]\.bin|.*_(nvmem|flash)\.bin|memorycard[ab]\..*raw", re.I)
# `Game.srm.1`, `gamelist.xml.backup`, `gamelist.xml~`.
_KEPT_VERSION = re.compile(r"(\.(backup|orig|copy|new|[\d_-]+)|~)$", re.IGNORECASE)


@dataclass
class FolderCount:
    folder: Path
    """The files lie in it, or in folders inside it."""
    extensions: Counter[str] = field(default_factory=Counter)
    names: list[str] = field(default_factory=list)
    """The first few, by the alphabet."""

    def add(self, extensions: Counter[str], names: list[str]) -> None:
        self.extensions.update(extensions)
        self.names = sorted(self.names + names)[:_MOST_NAMES]

    @property
    def place(self) -> str:
        return printable(str(self.folder))

    @property
    def examples(self) -> str:
        return printable(", ".join(self.names)) + ", ..." * (self.extensions.total() > len(self.names))

    @property
    def described(self) -> str:
        """`12 .nsp, 3 .xci`, the commonest first."""
        ranked = sorted(self.extensions.items(), key=lambda each: (-each[1], each[0]))
        parts = [f"{count:,} {extension or _NO_EXTENSION}" for extension, count in ranked[:MOST_EXTENSIONS]]
        if others := sum(count for _, count in ranked[MOST_EXTENSIONS:]):
            parts.append(f"{others:,} of other kinds")
        return printable(", ".join(parts))


class Unrecognised:
    """Saves, pictures, manuals, firmware and the files of front ends are not counted."""

    advice = (
        "They were not tested. If they are games, add a reference list that knows them, "
        "or add their system to systems.toml in Bootproof's home."
    )

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self._by_folder: dict[Path, FolderCount] = {}
        self.total = 0
        for file in files:
            self.add(file)

    def __bool__(self) -> bool:
        return bool(self.total)

    def add(self, file: Path) -> bool:
        """Whether it counts."""
        if not _may_be_game(file):
            return False
        folder = file.parent
        count = self._by_folder.setdefault(folder, FolderCount(folder))
        count.add(Counter([extension_of(file.name)]), [file.name])
        self.total += 1
        return True

    def folders(self) -> list[FolderCount]:
        """A folder for each game would be too many to read, so the deepest then count as their parents."""
        counts = self._by_folder
        while len(counts) > MOST_FOLDERS and (deepest := max(len(folder.parts) for folder in counts)) > 1:
            merged: dict[Path, FolderCount] = {}
            for folder, count in counts.items():
                above = folder.parent if len(folder.parts) == deepest else folder
                merged.setdefault(above, FolderCount(above)).add(count.extensions, count.names)
            counts = merged
        return [counts[folder] for folder in sorted(counts)]

    @property
    def headline(self) -> str:
        return f"{counted(self.total, 'file')} that nothing recognises"


def unrecognised_under(workspace: Workspace, paths: Sequence[Path] = ()) -> Unrecognised:
    """As the last scans found them; with no paths, in the whole catalogue."""
    from bootproof.catalogue import overview

    with workspace.catalogue.reading() as connection:
        return Unrecognised(overview.unlisted_files(connection, paths))


def _may_be_game(file: Path) -> bool:
    above = map(str.casefold, reversed(file.parts[-1 - _NO_SHELF_DEPTH : -1]))
    if not _NO_SHELVES.isdisjoint(takewhile(lambda name: name != "roms", above)):
        return False
    if in_a_bios_folder(file) or _MEMORY.fullmatch(file.name):
        return False
    earlier = _KEPT_VERSION.sub("", file.name)
    return not (earlier != file.name and is_clutter(earlier)) and not is_firmware_name(file.name)
