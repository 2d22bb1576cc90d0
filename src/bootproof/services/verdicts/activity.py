"""What has happened: the fleet's activity log, and each game's history."""

import threading
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from bootproof.catalogue import activity, history
from bootproof.catalogue.activity import Happening
from bootproof.catalogue.history import Event
from bootproof.model.games import Game
from bootproof.services.workspace import Workspace

_POLL_SECONDS = 0.25


def log_activity(
    workspace: Workspace, kind: str, sentence: str, *, machine: str | None = None, game_id: str | None = None
) -> None:
    """`kind` is a word for programs to filter by, such as `gave-way`."""
    with workspace.catalogue.writing() as connection:
        activity.add(connection, kind, sentence, machine, game_id)


def read_activity(
    workspace: Workspace,
    most: int = 50,
    *,
    before: int | None = None,
    after: int | None = None,
    machine: str | None = None,
) -> list[Happening]:
    """The newest first; with `after`, the oldest first."""
    with workspace.catalogue.reading() as connection:
        return activity.read(connection, most, before=before, after=after, machine=machine)


def activity_record(happening: Happening) -> dict[str, Any]:
    return asdict(happening) | {"at": happening.at.isoformat(timespec="seconds")}


def follow_activity(
    workspace: Workspace, after: int, stop: threading.Event, machine: str | None = None
) -> Iterator[Happening]:
    """Each later event as it happens, in whichever process, until `stop` is set."""
    while True:
        last_round = stop.wait(_POLL_SECONDS)
        while found := read_activity(workspace, 500, after=after, machine=machine):
            yield from found
            after = found[-1].number
        if last_round:
            return


def history_of(workspace: Workspace, game: Game) -> list[Event]:
    """The oldest first. A past test gives no general advice, which a later step may have overtaken."""
    with workspace.catalogue.reading() as connection:
        events = history.of_game(connection, game.id)
    return [replace(event, sentence=event.test.ruling.facts) if event.test else event for event in events]
