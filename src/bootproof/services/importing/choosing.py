"""Which imports a person means by an id, the start of one, or a path."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from bootproof.catalogue import imports
from bootproof.model.errors import BootproofError
from bootproof.model.imports import UNDER_WAY, Import, ImportOrigin, ImportState
from bootproof.model.media import absolute
from bootproof.model.text import printable
from bootproof.services.workspace import Workspace

# With fewer digits, a slip of the finger would too often be some import's id.
_START_OF_ID = re.compile(r"[0-9a-f]{4,}")
_SEE_LIST = "`bootproof imports list` shows them."


def meant_import(workspace: Workspace, typed: str) -> Import:
    if item := _by_id(workspace, typed):
        return item
    raise BootproofError(
        f"There is no import {printable(typed)}. Give at least four characters of an id; {_SEE_LIST}"
    )


def meant_for_undo(workspace: Workspace, typed: Iterable[str], just_undone: Iterable[Import]) -> list[Import]:
    """A path may well mean only those whose interrupted undo has just been finished."""
    ids = {item.id for item in just_undone}
    return list({item.id: item for each in typed for item in _by_id_or_path(workspace, each, ids)}.values())


def _by_id_or_path(workspace: Workspace, typed: str, just_undone: set[str]) -> list[Import]:
    """A path means every import from or to it, the newest first."""
    is_path = os.path.lexists(typed) or Path(typed).name != typed
    if not is_path:
        return [meant_import(workspace, typed)]
    if item := _by_id(workspace, typed):
        if item.id == typed:
            return [item]
        raise BootproofError(f"{typed} is both a path and the start of an id. Give ./{typed} or {item.id}.")
    path = absolute(Path(typed))
    with workspace.catalogue.reading() as connection:
        there = reversed(imports.from_or_to(connection, path))
        found = [each for each in there if _moved(each) or each.transfer or each.id in just_undone]
        found += [each for each in imports.in_states(connection, *UNDER_WAY) if _waits_for(each, path)]
        if not found:
            undone = filter(None, (imports.get(connection, each) for each in just_undone))
            found = [each for each in undone if path.is_relative_to(each.order.shelves)]
    if not found:
        raise BootproofError(f"No import from or to {printable(str(path))} can be undone. {_SEE_LIST}")
    return found


def _by_id(workspace: Workspace, typed: str) -> Import | None:
    if not _START_OF_ID.fullmatch(typed):
        return None
    with workspace.catalogue.reading() as connection:
        found = imports.with_id_starting(connection, typed)
    if found[1:]:
        raise BootproofError(f"Several ids start with {typed}: {', '.join(each.id for each in found)}.")
    return next(iter(found), None)


def _waits_for(item: Import, path: Path) -> bool:
    """A command that was killed has left it, and a server would go on with it."""
    is_meant = item.source.path.is_relative_to(path) or item.order.shelves.is_relative_to(path)
    return is_meant and item.order.origin is ImportOrigin.COMMAND and not item.archive


def _moved(item: Import) -> bool:
    """A threat is let out only by its id, and a replaced copy returns when its replacement leaves."""
    if item.state in (ImportState.SET_ASIDE, ImportState.DUPLICATE):
        return item.files != item.source and item.order.origin is not ImportOrigin.SHELF
    return item.state in (ImportState.SHELVED, ImportState.UNPACKED)
