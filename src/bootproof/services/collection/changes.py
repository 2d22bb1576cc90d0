"""Changes: which games are not as they were, and why."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import Connection

from bootproof.catalogue import changes
from bootproof.model.changes import Cause, ChangeKind, Condition, GameChange
from bootproof.model.comparing import change_at_boot, change_in_play
from bootproof.model.games import Game, Selection
from bootproof.model.replacing import replace
from bootproof.model.verdicts import Verdict
from bootproof.services.workspace import Workspace


def list_changes(
    workspace: Workspace,
    selection: Selection,
    since: datetime | None = None,
    *,
    kind: ChangeKind | None = None,
    skip: int = 0,
    most: int | None = None,
) -> Iterator[tuple[Game, GameChange]]:
    with workspace.catalogue.reading() as connection:
        yield from changes.selected(connection, selection, since, kind=kind, skip=skip, most=most)


def count_changes(workspace: Workspace) -> dict[ChangeKind, int]:
    with workspace.catalogue.reading() as connection:
        return changes.count_by_kind(connection)


def change_of(workspace: Workspace, game: Game) -> GameChange | None:
    with workspace.catalogue.reading() as connection:
        return changes.get(connection, game.id)


def note_change(connection: Connection, old: Game, new: Game) -> Game:
    """`new` has other bytes or another boot result. It is returned with the emulator to go back to."""
    latest, after = changes.get(connection, old.id), Condition.at_boot(new)
    # A game that was not tested for a while is compared with how it last did.
    unsettled = latest if latest and latest.after.is_open else None
    before = unsettled.before if unsettled else Condition.at_boot(old)
    if latest and latest.kind is ChangeKind.BROKEN and latest.after.has_bytes_of(after):
        # It stays listed as broken while it cannot be tested.
        if after.is_open:
            return new
        before = latest.after if before.is_open else before
    change = change_at_boot(before, after)
    if (change or unsettled) and not (change and latest and replace(change, at=latest.at) == latest):
        changes.save(connection, old.id, change)
    if after.verdict is Verdict.BOOTED:
        return replace(new, last_worked_in=None)
    if change and change.is_broken_by_an_update:
        return replace(new, last_worked_in=before.emulator)
    return new


def note_play(connection: Connection, old: Game, new: Game) -> None:
    """`new` has another play result."""
    before, latest = Condition.in_play(old), changes.get(connection, old.id)
    if not before.play and latest and latest.cause is Cause.CONTENT:
        before = latest.before
    if change := change_in_play(before, Condition.in_play(new)):
        changes.save(connection, old.id, change)


def note_new_bytes(connection: Connection, earlier: Sequence[Game], read: Game) -> None:
    """`earlier` is what the last reading of its file found."""
    old = next((game for game in earlier if game.id == read.id), None)
    if old and old.listed and not Condition.at_boot(old).has_bytes_of(Condition.at_boot(read)):
        note_change(connection, old, read)
