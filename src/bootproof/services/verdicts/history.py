"""History: each test of a game and each step of its repairs."""

from dataclasses import replace

from bootproof.catalogue import history
from bootproof.catalogue.history import Event
from bootproof.model.games import Game
from bootproof.services.workspace import Workspace


def history_of(workspace: Workspace, game: Game) -> list[Event]:
    """The oldest first. A past test gives no general advice, which a later step may have overtaken."""
    with workspace.catalogue.reading() as connection:
        events = history.of_game(connection, game.id)
    return [replace(event, sentence=event.test.ruling.facts) if event.test else event for event in events]
