"""Move a game to the right shelf. The move is journalled as an import, and undone like one."""

from dataclasses import replace

from bootproof.catalogue import games, imports
from bootproof.library.importing import journal, places
from bootproof.library.importing.actions import undo
from bootproof.library.importing.intake import files_of, new_import
from bootproof.library.importing.sidecars import sidecars_of
from bootproof.library.workspace import Workspace
from bootproof.media.discs import sheet_parts
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.imports import Import, Mark, Order, Origin, State, Step
from bootproof.model.media import Entry
from bootproof.model.problems import Code


def reshelve(workspace: Workspace, game_id: str) -> Import:
    """To the shelf beside the one that it lies on. The game keeps its id, verdict and history."""
    systems = workspace.systems
    with journal.exclusively(workspace):
        with workspace.catalogue.reading() as connection:
            game = games.get_shown(connection, game_id)
            if not game or not any(problem.code is Code.WRONG_SHELF for problem in game.problems):
                raise BootproofError(f"{game.title if game else 'That game'} is not on a wrong shelf.")
            path = game.medium.playlist or game.medium.path
            stored = games.of_entries(connection, [path])
        whole = tuple(each.game for each in stored if each.present and each.game.listed)
        if any(each.system != game.system for each in whole):
            raise BootproofError(f"{path} holds games of several systems. Import it, and it is unpacked.")
        wrong = systems.shelf_of(game.medium.path)
        shelf = next(folder for folder in game.medium.path.parents if systems.named(folder.name) is wrong)
        files = files_of(workspace, Entry(path, "", sheet_parts(path)))
        item = replace(new_import(files, Order(shelf.parent, move=True, origin=Origin.SHELF)), games=whole)
        target = places.on_shelf(systems, item)
        sidecars = sidecars_of(workspace, item, target)
        item, target = sidecars.added_to(item, target)
        if other := places.clash(target):
            raise BootproofError(f"It was not moved, because something is called {other} already.")
        sentence = f"It was moved from {files.folder} to the {systems.name_of(game.system)} shelf."
        told = " ".join((sentence, *sidecars.sentences))
        outcome = item.noting(Step.PLATFORM, Mark.PASSED, sentence).now(State.SHELVED, told)
        return journal.transfer(workspace, item, target, outcome, move=True)


def last_move(workspace: Workspace, game: Game) -> Import | None:
    """The move between shelves that brought the game here, if there is one to undo."""
    with workspace.catalogue.reading() as connection:
        here = imports.now_at(connection, game.medium.playlist or game.medium.path)
    moves = (each for each in reversed(here) if each.order.origin is Origin.SHELF)
    return next((each for each in moves if each.state is State.SHELVED), None)


def undo_reshelve(workspace: Workspace, game_id: str) -> Import:
    with workspace.catalogue.reading() as connection:
        game = games.get_shown(connection, game_id)
    if not game or not (move := last_move(workspace, game)):
        raise BootproofError("No move of that game is on record.")
    return undo(workspace, move.id)
