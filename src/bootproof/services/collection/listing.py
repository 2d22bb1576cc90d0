"""List: what the catalogue holds."""

from collections.abc import Iterator

from bootproof.catalogue import games
from bootproof.catalogue.games import Place
from bootproof.model.games import Game, Selection
from bootproof.services.collection.describe import description_key, refresh
from bootproof.services.workspace import Workspace


def list_games(workspace: Workspace, selection: Selection) -> Iterator[Game]:
    refresh(workspace)
    with workspace.catalogue.reading() as connection:
        yield from games.selected(connection, selection)


def find_game(workspace: Workspace, game_id: str) -> Game | None:
    with workspace.catalogue.reading() as connection:
        return games.get_shown(connection, game_id)


class Pager:
    """`list_games` a page at a time, for a process that stays up."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._described_with = ""

    def page(self, selection: Selection, after: Place | None, most: int) -> tuple[list[Game], Place | None]:
        """The games, and where the next page begins if there is one."""
        with self._workspace.catalogue.reading() as connection:
            key = description_key(connection, self._workspace)
        # Looking for outdated games reads every row, which is too slow for each page.
        if key != self._described_with:
            refresh(self._workspace)
            self._described_with = key
        with self._workspace.catalogue.reading() as connection:
            found = games.page(connection, selection, after, most + 1)
        return list(found.values())[:most], list(found)[most - 1] if len(found) > most else None
