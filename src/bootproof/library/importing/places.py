"""Where an import's files go, and whether that name is free."""

import os
import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from bootproof.library.importing.intake import own_folder
from bootproof.library.importing.naming import shelf_name
from bootproof.library.workspace import Workspace
from bootproof.model.imports import Files, Import, State
from bootproof.model.systems import Systems

_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def system_of(item: Import) -> str | None:
    return next((game.system for game in item.games if game.system), None)


def shelf_for(systems: Systems, shelves: Path, system: str) -> Path:
    """The folder that the collection has for the system, by any of its names; else ES-DE's."""
    for folder in (shelves, *(shelves / name for name in sorted(_names(shelves), key=system.__ne__))):
        if (named := systems.named(folder.name)) and named.id == system and not folder.is_file():
            return folder
    return shelves / system


def is_shelved(systems: Systems, shelves: Path, path: Path) -> bool:
    return path.is_relative_to(shelves) and systems.shelf_of(path) is not None and path.exists()


def on_shelf(systems: Systems, item: Import) -> Files:
    files, system, main = item.files, system_of(item), PurePosixPath(item.files.main)
    assert system
    placed = replace(files, folder=shelf_for(systems, item.order.shelves, system))
    if files.names == (files.main,):
        return _renamed(placed, shelf_name(systems, item.games[0], files.path))
    title = main.stem.partition(" (")[0].casefold()
    if files.path.is_dir() or all(name.casefold().startswith(title) for name in files.names):
        return placed
    # Tracks called `track01.bin` would clash with those of the next game.
    name = main.stem if item.title == item.source.path.name else item.title
    return _in_folder(placed, _NOT_IN_NAMES.sub("_", name)[:120].strip(". ") or "game")


def under_free_name(target: Files, taken: Collection[Path] = ()) -> Files:
    """A sheet names its tracks, so a set keeps its names and gets a folder of its own."""
    main = PurePosixPath(target.main)
    tops = {name.partition("/")[0] for name in target.names}
    candidate = target
    for number in count(2):
        if not clash(candidate, taken):
            break
        if target.names == (target.main,):
            candidate = _renamed(target, f"{main.stem} ({number}){main.suffix}")
        elif len(tops) == 1:
            candidate = _renamed(target, f"{main.parts[0]} ({number})")
        else:
            candidate = _in_folder(target, f"{main.stem} ({number})")
    return candidate


def clash(target: Files, taken: Collection[Path] = (), leaving: Collection[Path] = ()) -> Path | None:
    """What has one of these names already, in any letter case. `taken` will be there, `leaving` will not."""
    wanted = {_folded(path.name) for path in tops_of(target)}
    there = [target.folder / name for name in _names(target.folder) if _folded(name) in wanted]
    there += [path for path in taken if _folded(path.name) in wanted and path.parent == target.folder]
    return next((path for path in there if path not in leaving), None)


def tops_of(files: Files) -> set[Path]:
    return {files.folder / name.partition("/")[0] for name in files.names}


def kept_aside(workspace: Workspace, item: Import, state: State) -> Files:
    kind = "quarantine" if state is State.QUARANTINED else "set-aside"
    return replace(item.files, folder=own_folder(workspace) / kind / item.id)


def _renamed(files: Files, top: str) -> Files:
    def rename(name: str) -> str:
        return "".join((top, *name.partition("/")[1:]))

    return Files(files.folder, tuple(map(rename, files.names)), rename(files.main))


def _in_folder(files: Files, name: str) -> Files:
    return Files(files.folder, tuple(f"{name}/{each}" for each in files.names), f"{name}/{files.main}")


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (a shelf has thousands)
    except OSError:
        return []


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
