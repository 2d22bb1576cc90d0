"""Forgetting the imports that a person has stopped before any of their files was moved."""

from collections.abc import Iterable

from bootproof.catalogue import imports
from bootproof.model.imports import UNDER_WAY, Import, ImportOrigin
from bootproof.services.importing import journal
from bootproof.services.importing.staging import end_test
from bootproof.services.workspace import Workspace


def call_off(workspace: Workspace, items: Iterable[Import]) -> list[Import]:
    """Otherwise a server would go on with them. The results of their tests are kept for the next try.

    Returns those for which it is too late, as they have ended.
    """
    with journal.exclusively(workspace), workspace.catalogue.writing() as connection:
        stored = list(filter(None, (imports.get(connection, each.id) for each in items)))
        for item in stored:
            is_untouched = item.state in UNDER_WAY and item.files == item.source and not item.transfer
            is_ours = item.order.origin is ImportOrigin.COMMAND
            if is_untouched and is_ours and not imports.out_of(connection, item.id):
                end_test(connection, item)
                imports.forget(connection, item.id)
    return [item for item in stored if item.state not in UNDER_WAY]
