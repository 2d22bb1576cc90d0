"""From paths to imports: which files make one game, and whether they have been here before."""

import hashlib
import os
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from bootproof.catalogue import imports
from bootproof.library.importing.transfer import STAGING
from bootproof.library.workspace import Workspace
from bootproof.media.clutter import is_clutter, is_clutter_folder
from bootproof.media.discs import SHEET_EXTENSIONS, sheet_parts
from bootproof.media.folders.companions import companions_in
from bootproof.media.folders.finding import Finder, listing
from bootproof.media.folders.programs import is_program_name
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.walk import stamp_of, walk
from bootproof.model.imports import Files, Import, Order, Origin, State
from bootproof.model.media import Entry, absolute
from bootproof.model.problems import MediumError

NOT_REMOVED = "The original could not be removed."
_OPEN = (State.SETTLING, State.WORKING, State.TESTING, State.BLOCKED, State.PASSED_OVER, State.DUPLICATE)
_Claims = Callable[[Path], dict[Path, list[Path]]]


def own_folder(workspace: Workspace) -> Path:
    return workspace.home / "imports"


def arrivals(workspace: Workspace, roots: Sequence[Path], order: Order) -> Iterator[Import]:
    """A new import, not yet stored, for each thing under `roots`. Shelves within a root are left out."""
    claims = cache(_claims_in)
    roots = _with_their_sheets(roots, claims)
    fenced = [
        folder
        for folder in (order.shelves, own_folder(workspace))
        if not any(root.is_relative_to(folder) for root in roots)
    ]
    real = {root: (root if root.is_dir() else root.parent).resolve() for root in roots}
    if order.origin is Origin.INBOX:
        # The inbox itself is no game's folder, whatever is dropped into it.
        roots = [
            Path(each)
            for root in roots
            for each in listing(root)
            if not (is_clutter_folder if each.is_dir() else is_clutter)(each.name)
        ]
    for entry in walk(roots, workspace.systems, signatures=load_signatures(workspace.home)):
        if STAGING in entry.path.parts or any(map(entry.path.is_relative_to, fenced)):
            continue
        files = files_of(workspace, entry)
        # What a link leads to elsewhere is not ours to take away, nor is data that programs may share.
        bounds = [real[each] for each in (entry.path, *entry.path.parents) if each in real]
        folders = {path.parent for path in files.paths}
        inside = all(any(map(folder.resolve().is_relative_to, bounds)) for folder in folders)
        shared = is_program_name(entry.path.name) and len(files.names) > 1
        move = order.move and inside and not shared and not _is_in_another_set(files, claims)
        yield new_import(files, replace(order, move=move), entry.named)


def _with_their_sheets(roots: Sequence[Path], claims: _Claims) -> list[Path]:
    """A track or a disc stands for its whole set, whose sheet lies beside it or one folder up."""
    found = list(roots)
    for root in roots:
        if not os.path.isdir(root):  # noqa: PTH112 (never raises)
            for folder in root.parents[:2]:
                found += claims(folder).get(root, ())
    return found


def _is_in_another_set(files: Files, claims: _Claims) -> bool:
    """Whether a sheet that does not travel with these files needs one of them."""
    own = set(files.paths)
    folders = {files.folder, files.folder.parent}
    return any(
        sheet not in own for folder in folders for path in own for sheet in claims(folder).get(path, ())
    )


def _claims_in(folder: Path) -> dict[Path, list[Path]]:
    """The sheets there, by each file that they name."""
    claims = defaultdict(list)
    with suppress(OSError):
        for item in listing(folder):
            if item.name.lower().endswith(SHEET_EXTENSIONS) and not is_clutter(item.name) and item.is_file():
                for part in sheet_parts(Path(item)):
                    claims[absolute(part)].append(Path(item))
    return claims


def new_import(files: Files, order: Order, named: bool = False) -> Import:
    return Import(secrets.token_hex(8), order, files, files, stamp(files), datetime.now(UTC), named=named)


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
    if is_program_name(path.name):
        names += companions_in(folder).files
    return Files(folder, (*dict.fromkeys(names), path.name), path.name)


def stamp(files: Files) -> str:
    return hashlib.sha1(ascii([files.names, *map(stamp_of, files.paths)]).encode()).hexdigest()


def take_in(workspace: Workspace, new: Import, *, store: bool = True) -> Import:
    """The import that these files have already, or else the new one."""
    with workspace.catalogue.reading() as connection:
        earlier = imports.from_source(connection, new.source.path)
    earlier = [each for each in earlier if each.order.shelves == new.order.shelves]
    if earlier and _stands(earlier[-1], new):
        return earlier[-1]
    if earlier and earlier[-1].state in _OPEN and earlier[-1].files == earlier[-1].source:
        new = replace(new, id=earlier[-1].id)
    if not store:
        return new
    with workspace.catalogue.writing() as connection:
        return imports.save(connection, new)


def _stands(old: Import, new: Import) -> bool:
    if old.transfer:
        return True
    if old.stamp != new.stamp:
        return False
    if old.order.move and old.files != old.source:
        # Those files were taken away, so these are others; unless they could not be removed.
        return new.order.origin is not Origin.COMMAND and old.sentence.endswith(NOT_REMOVED)
    if new.order.origin is not Origin.COMMAND:
        return True
    if old.state in (State.UNDONE, State.BLOCKED, State.PASSED_OVER, State.DUPLICATE):
        return False
    return old.order == new.order and all(path.exists() for path in old.files.paths)
