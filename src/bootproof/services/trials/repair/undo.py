"""Undo: take back every name that a repair has added under some paths."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bootproof.catalogue import games, history, repairs
from bootproof.model.games import Game
from bootproof.model.media import Kind
from bootproof.model.text import counted
from bootproof.services.collection.identify import identify
from bootproof.services.trials.repair.links import remove_links
from bootproof.services.workspace import Workspace


@dataclass(frozen=True)
class Undone:
    game: Game
    removed: int
    refusals: tuple[str, ...]


def undo(workspace: Workspace, paths: Sequence[Path]) -> list[Undone]:
    catalogue = workspace.catalogue
    found = [game for game in identify(workspace, paths) if game.medium.kind is Kind.FOLDER]
    with catalogue.writing() as connection:
        for game in found:
            repairs.follow(connection, game.id, game.medium.path)
        repaired = repairs.folders(connection)
    # By their real paths, since a folder may be reached through a link today and was not then.
    roots = [Path(os.path.realpath(path)) for path in paths]
    outcomes = {}
    for folder, game_id in repaired.items():
        # An unmounted share is an empty folder; its journal must wait for it.
        if any(map(Path(os.path.realpath(folder)).is_relative_to, roots)) and any(folder.glob("*")):
            outcome = outcomes[game_id] = remove_links(workspace, folder)
            with catalogue.writing() as connection:
                sentence = f"Removed {counted(len(outcome.done), 'name')} that a repair had added."
                history.add(connection, game_id, history.EventKind.UNDONE, sentence)
                for refusal in outcome.refusals:
                    history.add(connection, game_id, history.EventKind.LEFT, refusal)
    now = {game.id: game for game in identify(workspace, paths) if game.id in outcomes}
    with catalogue.reading() as connection:
        return [
            Undone(known, len(outcome.done), tuple(outcome.refusals))
            for game_id, outcome in outcomes.items()
            if (known := now.get(game_id) or games.get(connection, game_id))
        ]
