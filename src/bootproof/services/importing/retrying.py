"""Imports that go through the steps again without being asked."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bootproof.catalogue import imports, wanted
from bootproof.model.imports import Import, ImportOrigin, ImportState, ImportStep, Order, WantedState
from bootproof.services.importing import journal
from bootproof.services.importing.actions import reopened
from bootproof.services.importing.conditions import Conditions
from bootproof.services.importing.intake import arrivals, take_in
from bootproof.services.importing.refusals import from_held_machine
from bootproof.services.importing.wanted import offered_by, sought_by
from bootproof.services.workspace import Workspace


def due_again(workspace: Workspace) -> list[Import]:
    """Blocked imports whose conditions have changed, and those set aside by a machine that is now held."""
    conditions = Conditions(workspace)
    with workspace.catalogue.reading() as connection:
        waiting = imports.in_states(connection, ImportState.BLOCKED)
        waiting += imports.passed_over(connection, ImportOrigin.INBOX)
        wronged = [
            item
            for item in imports.in_states(connection, ImportState.SET_ASIDE)
            if item.stopped_at is ImportStep.START
            and any(from_held_machine(connection, each) for each in item.games)
        ]
    changed = [
        item
        for item in waiting
        if not item.transfer and item.files.path.exists() and item.tried_with != conditions.of(item)
    ]
    return changed + wronged


def search_sources(
    workspace: Workspace, sources: Sequence[Path], shelves: Path, *, also_undone: bool = False
) -> Iterator[Import]:
    """What is new in the sources, and what was passed over but may be wanted now. Nothing is read twice.

    The server leaves alone what a person has undone; a person who searches again means it too.
    """
    with workspace.catalogue.reading() as connection:
        if not (entries := wanted.in_state(connection, WantedState.WANTED)):
            return
    reachable = [source for source in sources if source.exists()]
    for new in arrivals(workspace, reachable, Order(shelves, origin=ImportOrigin.SOURCE)):
        if (item := take_in(workspace, new)).state is ImportState.SETTLING:
            yield item
        elif item.state is ImportState.UNDONE and also_undone:
            yield journal.record(workspace, new)
    conditions, sought = Conditions(workspace), {key for entry in entries for key in sought_by(entry)}
    with workspace.catalogue.reading() as connection:
        unwanted = imports.passed_over(connection, ImportOrigin.SOURCE)
    for item in unwanted:
        is_wanted = any(not sought.isdisjoint(offered_by(game)) for game in item.games)
        if item.games and item.files.path.exists() and (is_wanted or item.tried_with != conditions.of(item)):
            yield reopen(workspace, item)


def reopen(workspace: Workspace, item: Import) -> Import:
    with journal.exclusively(workspace):
        with workspace.catalogue.reading() as connection:
            current = imports.get(connection, item.id) or item
        return journal.record(workspace, reopened(item)) if current.state is item.state else current
