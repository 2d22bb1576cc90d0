"""From paths to imports: which files make one game, and whether they have been here before."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import imports
from bootproof.media.clutter import is_clutter, is_clutter_folder
from bootproof.media.discs.locating import is_present
from bootproof.media.folder_names import folded, names_in
from bootproof.media.folders.companions import companions_in
from bootproof.media.folders.finding import Finder, listing
from bootproof.media.folders.programs import is_program_name
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.game_files import GameFiles, parts_of
from bootproof.media.walk import stamp_of, walk
from bootproof.model.imports import UNDER_WAY, Import, ImportOrigin, ImportState, Order
from bootproof.model.media import Entry, absolute
from bootproof.model.moves import Files
from bootproof.model.problems import MediumError
from bootproof.model.replacing import replace
from bootproof.services.importing.numbered_floppies import floppies_with
from bootproof.services.shelves.names import shared_parts
from bootproof.services.shelves.transfer import STAGING
from bootproof.services.workspace import Workspace

NOT_REMOVED = "The original could not be removed."
_BATCH = 200
_OPEN = (*UNDER_WAY, ImportState.BLOCKED, ImportState.PASSED_OVER, ImportState.DUPLICATE)


def own_folder(workspace: Workspace) -> Path:
    return workspace.home / "imports"


def arrivals(workspace: Workspace, roots: Sequence[Path], order: Order) -> Iterator[Import]:
    """A new import, not yet stored, for each thing under `roots`. Shelves within a root are left out."""
    listed, game_files = cache(names_in), GameFiles()
    named = [game_files.main_file_of(root) for root in roots if os.path.isfile(root)]  # noqa: PTH113
    roots = [*roots, *(floppies_with(main)[0] for main in named)]
    fenced = [
        folder
        for folder in (order.shelves, own_folder(workspace))
        if not any(root.is_relative_to(folder) for root in roots)
    ]
    real = {root: (root if root.is_dir() else root.parent).resolve() for root in roots}
    if order.origin is ImportOrigin.INBOX:
        # The inbox itself is no game's folder, whatever is dropped into it.
        roots = [
            Path(each)
            for root in roots
            for each in listing(root)
            if not (is_clutter_folder if each.is_dir() else is_clutter)(each.name)
        ]
    found = list(walk(roots, workspace.systems, signatures=load_signatures(workspace.home)))
    # A file goes before the links to it, or it would be the duplicate of a copy with a link's name.
    found.sort(key=lambda entry: os.path.islink(entry.path))  # noqa: PTH114 (never raises)
    # A sheet or a playlist may name a file in another folder, where Bootproof does not look but emulators do.
    missed = {folded(part.name) for entry in found for part in entry.parts if not is_present(part)}
    for entry in found:
        if STAGING in entry.path.parts or any(map(entry.path.is_relative_to, fenced)):
            continue
        if floppies_with(entry.path)[0] != entry.path:
            continue
        files = files_of(workspace, entry)
        # What a link leads to elsewhere is not ours to take away, nor is data that programs may share.
        bounds = [real[each] for each in (entry.path, *entry.path.parents) if each in real]
        folders = {path.parent for path in files.paths}
        inside = all(any(map(folder.resolve().is_relative_to, bounds)) for folder in folders)
        shared = is_program_name(entry.path.name) and len(files.names) > 1
        shared = shared or folded(files.main) in missed
        move = order.move and inside and not shared and not shared_parts(files, listed)
        yield new_import(files, replace(order, move=move), entry.named)


def new_import(files: Files, order: Order, named: bool = False) -> Import:
    return Import(secrets.token_hex(8), order, files, files, stamp(files), datetime.now(UTC), named=named)


def entry_at(workspace: Workspace, path: Path) -> Entry:
    """Of a dead link or a pipe, the walk knows what is wrong without opening it."""
    found_there = () if path.is_file() or path.is_dir() else walk([path], workspace.systems)
    problem = next((each.problem for each in found_there), None)
    return Entry(path, "", parts_of(path) if path.is_file() else (), problem=problem)


def files_of(workspace: Workspace, entry: Entry) -> Files:
    path, folder = entry.path, entry.path.parent
    if path.is_dir():
        finder, inside = Finder(workspace.systems, load_signatures(workspace.home)), []
        with suppress(OSError, MediumError):
            game = finder.game_in(path, listing(path), workspace.systems.shelf_of(path), named=True)
            inside = sorted(game.contents.files) if game else []
        return Files(folder, tuple(f"{path.name}/{name}" for name in inside), path.name)
    parts = [part for part in map(absolute, entry.parts) if part.is_relative_to(folder) and part.is_file()]
    names = [part.relative_to(folder).as_posix() for part in reversed(parts)]
    first, *later = floppies_with(path)
    names += [disk.name for disk in later if first == path]
    if is_program_name(path.name):
        names += companions_in(folder).files
    return Files(folder, (*dict.fromkeys(names), path.name), path.name)


def stamp(files: Files) -> str:
    return hashlib.sha1(ascii([files.names, *map(stamp_of, files.paths)]).encode()).hexdigest()


def has_changed(item: Import) -> bool:
    """Since it was examined, as far as sizes and times tell."""
    if not os.path.exists(item.files.path):  # noqa: PTH110 (never raises)
        return True
    return item.files == item.source and stamp(item.source) != item.stamp


def arrival_mark(files: Files) -> str:
    """Changes when the game is taken away and put there again, even with its old size and time."""
    try:
        return str(files.path.lstat().st_ctime_ns)
    except OSError:
        return ""


def take_in(workspace: Workspace, new: Import) -> Import:
    """The import that these files have already, or else the new one."""
    return take_in_all(workspace, [new])[0]


def take_in_all(workspace: Workspace, arrived: Iterable[Import], *, store: bool = True) -> list[Import]:
    taken: list[Import] = []
    waiting = iter(arrived)
    while batch := list(islice(waiting, _BATCH)):
        with workspace.catalogue.reading() as connection:
            chosen = [_earlier_or_new(connection, each) for each in batch]
        if store and any(is_new for _, is_new in chosen):
            with workspace.catalogue.writing() as connection:
                taken += [imports.save(connection, each) if is_new else each for each, is_new in chosen]
        else:
            taken += [each for each, _ in chosen]
    return taken


def _earlier_or_new(connection: Connection, new: Import) -> tuple[Import, bool]:
    """With whether it is the new one."""
    earlier = imports.from_source(connection, new.source.path)
    earlier = [each for each in earlier if each.order.shelves == new.order.shelves]
    if earlier and _stands(earlier[-1], new) and not _lacks_a_game(connection, earlier[-1], new):
        return earlier[-1], False
    if earlier and earlier[-1].state in _OPEN and earlier[-1].files == earlier[-1].source:
        return replace(new, id=earlier[-1].id), True
    return new, True


def _stands(old: Import, new: Import) -> bool:
    if old.transfer:
        return True
    if old.stamp != new.stamp:
        return False
    if old.order.move and old.files != old.source:
        # Those files were taken away, so these are others; unless they could not be removed.
        return new.order.origin is not ImportOrigin.COMMAND and old.sentence.endswith(NOT_REMOVED)
    if new.order.origin is not ImportOrigin.COMMAND:
        # What was undone is left alone by the server, until it is put there anew.
        return old.state is not ImportState.UNDONE or old.put_back in ("", arrival_mark(new.source))
    if old.state in (ImportState.UNDONE, ImportState.BLOCKED, ImportState.PASSED_OVER, ImportState.DUPLICATE):
        return False
    return old.order == new.order and all(path.exists() for path in old.files.paths)


def _lacks_a_game(connection: Connection, old: Import, new: Import) -> bool:
    """Whether something that came out of an archive has to come out of it again."""
    if old.state is not ImportState.UNPACKED or new.order.origin is not ImportOrigin.COMMAND:
        return False
    contents = imports.all_out_of(connection, old.id)
    due = (
        each
        for each in contents
        if each.state in (ImportState.UNDONE, ImportState.SHELVED, ImportState.BLOCKED)
    )
    return any(not each.files.path.exists() for each in due)
