"""What a person can do with an import."""

from dataclasses import replace
from pathlib import Path

from bootproof.catalogue import imports
from bootproof.library.importing import journal, places
from bootproof.library.importing.gate import Gate
from bootproof.library.importing.listing import known_import
from bootproof.library.importing.transfer import is_in_the_way
from bootproof.library.workspace import Workspace
from bootproof.media.clutter import is_clutter
from bootproof.media.discs import sheet_parts
from bootproof.model.errors import BootproofError
from bootproof.model.imports import Action, Import, State, Step
from bootproof.model.media import Kind, absolute

_UNDOABLE = (State.SHELVED, State.SET_ASIDE, State.DUPLICATE, State.QUARANTINED, State.UNPACKED)


def act(workspace: Workspace, import_id: str, action: Action | None = None) -> Import:
    """Press its button. Give `action`, and a page that is out of date cannot press another."""
    with journal.exclusively(workspace):
        item = known_import(workspace, import_id)
        if action is Action.UNDO or (not action and item.action is Action.UNDO):
            return _undo(workspace, item)
        if not item.action or action not in (None, item.action):
            raise BootproofError(f"That cannot be done with {item.title}, which is {item.state} now.")
        match item.action:
            case Action.RESTORE if not places.system_of(item) or item.games[0].medium.kind is Kind.BROKEN:
                return _undo(workspace, item)
            case Action.RESTORE:
                waived = (Step.INTACT, Step.UNIQUE, Step.LANGUAGE, Step.START)
                item = replace(item, waived=waived, keep_both=True)
            case Action.SHELVE:
                item = replace(item, waived=(*item.waived, Step.START))
            case Action.KEEP_BOTH:
                item = replace(item, keep_both=True)
        return Gate(workspace).advance_locked(journal.record(workspace, reopened(item)))


def undo(workspace: Workspace, import_id: str) -> Import:
    """Put its files back where they came from, and with them the copy that it replaced."""
    return act(workspace, import_id, Action.UNDO)


def reopened(item: Import) -> Import:
    """Ready to go through the steps again."""
    if not item.transfer:
        item = replace(item, games=() if item.stopped_at is Step.INTACT else item.games, results=())
    return replace(item.now(State.WORKING, "It is tried again."), tried_with="")


def _without_stuck_sidecars(item: Import) -> tuple[Import, list[Path]]:
    """A save that is gone, or whose old place is taken, must not keep its game from going back.

    Also returns those that stay where they are.
    """
    source, files = item.source, item.files
    needed = {files.path, *map(absolute, sheet_parts(files.path))}
    kept, staying = [], []
    for there, here in zip(source.names, files.names, strict=True):
        path = files.folder / here
        if is_clutter(here) and path not in needed and not path.is_relative_to(files.path):
            if not path.exists():
                continue
            if is_in_the_way(replace(files, names=(here,)), replace(source, names=(there,))):
                staying.append(path)
                continue
        kept.append((there, here))
    old, new = (tuple(pair[side] for pair in kept) for side in (0, 1))
    return replace(item, source=replace(source, names=old), files=replace(files, names=new)), staying


def _undo(workspace: Workspace, item: Import) -> Import:
    if item.state not in _UNDOABLE:
        raise BootproofError(f"There is nothing to undo for {item.title}, which is {item.state} now.")
    with workspace.catalogue.reading() as connection:
        contents = imports.out_of(connection, item.id)
        replaced = imports.get(connection, item.replaces or "")
    for each in contents:
        if each.state in _UNDOABLE:
            _undo(workspace, each)
    item, staying = _without_stuck_sidecars(item) if item.order.move else (item, [])
    left = "".join(f" {path} stays, since another file is in its old place." for path in staying)
    outcome = item.now(State.UNDONE, f"It was undone, and is at {item.source.path}.{left}")
    target = item.source
    if item.files == item.source:
        return journal.record(workspace, outcome)
    if gone := [path for path in item.files.paths if not path.exists()]:
        raise BootproofError(f"It cannot be undone, because {gone[0]} is no longer there.")
    if is_in_the_way(item.files, item.source):
        target = places.kept_aside(workspace, item, item.state)
        if target == item.files:
            raise BootproofError(f"It cannot be undone, because another file is at {item.source.path} now.")
        sentence = f"It was undone, and is kept at {target.path}, since another file is in its old place."
        outcome = item.now(State.UNDONE, sentence + left)
    item = journal.transfer(workspace, item, target, outcome, move=True)
    if item.state is State.UNDONE and replaced and replaced.state is State.SET_ASIDE:
        _undo(workspace, replaced)
    return item
