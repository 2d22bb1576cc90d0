"""What a person can do with an import."""

from bootproof.model.errors import BootproofError
from bootproof.model.imports import Import, ImportAction, ImportState, ImportStep
from bootproof.model.media import Kind
from bootproof.model.replacing import replace
from bootproof.services.importing import journal, places
from bootproof.services.importing.listing import known_import
from bootproof.services.importing.pipeline import ImportPipeline
from bootproof.services.importing.undoing import undo_locked
from bootproof.services.workspace import Workspace

_ENDS = {ImportState.UNDONE: ImportAction.UNDO, ImportState.SHELVED: ImportAction.RESTORE}
"""What was asked of an import that an interrupted run has just brought to this state."""


def act(workspace: Workspace, import_id: str, action: ImportAction | None = None) -> Import:
    """Press its button. Give `action`, and a page that is out of date cannot press another."""
    with journal.exclusively(workspace) as resumed:
        item = known_import(workspace, import_id)
        if item.id in [each.id for each in resumed] and action in (
            None,
            ImportAction.RETRY,
            _ENDS.get(item.state),
        ):
            return item
        if action is ImportAction.UNDO or (not action and item.action is ImportAction.UNDO):
            return undo_locked(workspace, item)
        if not item.action or action not in (None, item.action):
            raise BootproofError(f"That cannot be done with {item.title}, which is {item.state} now.")
        match item.action:
            case ImportAction.RESTORE if item.games and item.games[0].medium.kind is Kind.BROKEN:
                return undo_locked(workspace, item, "It is too damaged for a shelf, so it was put back")
            case ImportAction.RESTORE if not places.system_of(item):
                return undo_locked(
                    workspace, item, "Nothing tells which shelf is its own, so it was put back"
                )
            case ImportAction.RESTORE:
                waived = (ImportStep.INTACT, ImportStep.UNIQUE, ImportStep.LANGUAGE, ImportStep.START)
                item = replace(item, waived=waived, keep_both=True)
            case ImportAction.SHELVE if item.stopped_at is ImportStep.INTACT:
                item = replace(item, waived=(*item.waived, ImportStep.INTACT))
            case ImportAction.SHELVE:
                item = replace(item, waived=(*item.waived, ImportStep.START))
            case ImportAction.KEEP_BOTH:
                item = replace(item, keep_both=True)
        return ImportPipeline(workspace).advance_locked(journal.record(workspace, reopened(item)))


def reopened(item: Import) -> Import:
    """Ready to go through the steps again."""
    if item.transfer:
        return item  # Its move is tried again whenever the shelves are locked.
    item = replace(item, games=() if item.stopped_at is ImportStep.INTACT else item.games, results=())
    return replace(item.now(ImportState.WORKING, "It is tried again."), tried_with="")
