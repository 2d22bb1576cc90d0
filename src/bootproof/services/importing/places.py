"""Where an import's files go, and whether that name is free."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import Path, PurePosixPath

from bootproof.media.folder_names import names_in
from bootproof.media.game_files import companion_stems
from bootproof.model.imports import Import, ImportState
from bootproof.model.media import Kind
from bootproof.model.moves import Files
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.services.importing.intake import own_folder
from bootproof.services.importing.listed_names import with_listed_names
from bootproof.services.shelves.extensions import shelf_name
from bootproof.services.shelves.names import clashes
from bootproof.services.shelves.same_file import same_bytes
from bootproof.services.workspace import Workspace

_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def system_of(item: Import) -> str | None:
    return next((game.system for game in item.games if game.system), None)


def shelf_for(systems: Systems, shelves: Path, system: str, separate: str | None = None) -> Path:
    """The folder that the collection has for the system, by any of its names; else ES-DE's.

    A game from a `separate` shelf, such as `fbneo`, is for that shelf's emulator and no other.
    """
    if separate:
        own = (shelves, *(shelves / name for name in names_in(shelves)))
        found = (e for e in own if systems.named(e.name) and systems.separate_shelf(e / "game") == separate)
        return next(found, shelves / separate)

    def is_its_name(name: str) -> bool:
        return (named := systems.named(name)) is not None and named.id == system

    names = sorted(filter(is_its_name, names_in(shelves)), key=system.__ne__)
    folders = [shelves] * is_its_name(shelves.name) + [shelves / name for name in names]
    return next((folder for folder in folders if not folder.is_file()), shelves / system)


def is_shelved(systems: Systems, shelves: Path, path: Path) -> bool:
    return path.is_relative_to(shelves) and systems.shelf_of(path) is not None and path.exists()


def on_shelf(systems: Systems, item: Import) -> Files:
    files, system, main = item.files, system_of(item), PurePosixPath(item.files.main)
    assert system
    came_from = systems.shelf_of(item.source.path)
    separate = systems.separate_shelf(item.source.path) if came_from and came_from.id == system else None
    placed = replace(files, folder=shelf_for(systems, item.order.shelves, system, separate))
    if item.order.rename and (listed := with_listed_names(systems, item)) != files:
        placed = replace(listed, folder=placed.folder)
        start = PurePosixPath(listed.main).stem.partition(" (")[0].casefold()
        is_tidy = all(name.casefold().startswith(start) for name in listed.names)
        return placed if is_tidy else _in_folder(placed, PurePosixPath(listed.main).stem.rstrip(". "))
    if files.names == (files.main,):
        return _renamed(placed, shelf_name(systems, item.games[0], files.path))
    if (
        (medium := item.games[0].medium).kind is Kind.CARTRIDGE
        and not medium.member
        and medium.path == files.path
    ):
        # Its companions go by its name without the extension, which alone may change.
        new = shelf_name(systems, item.games[0], files.path)
        if PurePosixPath(new).stem == main.stem and new not in files.names:
            placed = Files(placed.folder, tuple(new if e == files.main else e for e in files.names), new)
    title = companion_stems(files.path)[-1].partition(" (")[0].casefold()
    if files.path.is_dir() or all(name.casefold().startswith(title) for name in files.names):
        return placed
    # Tracks called `track01.bin` would clash with those of the next game.
    name = main.stem if item.title == item.source.path.name else item.title
    return _in_folder(placed, _NOT_IN_NAMES.sub("_", name)[:120].strip(". ") or "game")


def under_free_name(
    source: Files, target: Files, leaving: Collection[Path] = (), *, keeps_name: bool = False
) -> Files:
    """A sheet names its tracks, so a set keeps its names and gets a folder of its own."""
    main = PurePosixPath(target.main)
    tops = {name.partition("/")[0] for name in target.names}
    candidate = target
    for number in count(2):
        if not clash(source, candidate, leaving=leaving):
            break
        if keeps_name:
            candidate = _in_folder(target, f"{main.stem} ({number})")
        elif target.names == (target.main,):
            candidate = _renamed(target, f"{main.stem} ({number}){main.suffix}")
        elif len(tops) == 1:
            candidate = _renamed(target, f"{main.parts[0]} ({number})")
        else:
            candidate = _in_folder(target, f"{main.stem} ({number})")
    return candidate


def clash(
    source: Files,
    target: Files,
    taken: Collection[Path] = (),
    leaving: Collection[Path] = (),
) -> Path | None:
    """What has one of these names already, in any letter case. `taken` will be there, `leaving` will not.

    A companion that is there already for another game, byte for byte, can serve both.
    """
    parts = {
        there: here for here, there in zip(source.paths, target.paths, strict=True) if there != target.path
    }
    others = (path for path in clashes(target, taken) if path not in leaving)
    return next((path for path in others if not (path in parts and same_bytes(parts[path], path))), None)


def kept_aside(workspace: Workspace, item: Import, state: ImportState) -> Files:
    kind = "quarantine" if state is ImportState.QUARANTINED else "set-aside"
    return replace(item.files, folder=own_folder(workspace) / kind / item.id)


def _renamed(files: Files, top: str) -> Files:
    def rename(name: str) -> str:
        return "".join((top, *name.partition("/")[1:]))

    return Files(files.folder, tuple(map(rename, files.names)), rename(files.main))


def _in_folder(files: Files, name: str) -> Files:
    return Files(files.folder, tuple(f"{name}/{each}" for each in files.names), f"{name}/{files.main}")
