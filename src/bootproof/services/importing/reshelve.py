"""Move a game to the right shelf. The move is listed as an import, and undone like one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bootproof.catalogue import games, imports
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.imports import (
    Import,
    ImportAction,
    ImportOrigin,
    ImportState,
    ImportStep,
    Order,
    StepMark,
)
from bootproof.model.media import absolute
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.services.collection.identify import identify
from bootproof.services.importing import journal, places
from bootproof.services.importing.actions import act
from bootproof.services.importing.intake import entry_at, files_of, new_import
from bootproof.services.importing.numbered_floppies import floppies_with
from bootproof.services.importing.sidecars import sidecars_of
from bootproof.services.shelves.planning import plan
from bootproof.services.shelves.watched import watched_folders
from bootproof.services.workspace import Workspace


def reshelve_all(
    workspace: Workspace, paths: Sequence[Path]
) -> Iterator[Import | tuple[Path, BootproofError]]:
    """Yields each move, and each game that is refused with the cause."""
    yield from (resumed := journal.catch_up(workspace))
    gone = {path for item in resumed for path in (item.source.path, *item.source.paths) if not path.exists()}
    found = identify(workspace, [path for path in paths if absolute(path) not in gone])
    misplaced = {floppies_with(e.medium.playlist or e.medium.path)[0]: e for e in found if is_misplaced(e)}
    for path, game in misplaced.items():
        try:
            with journal.exclusively(workspace):
                moved = _reshelve(workspace, game.id)
        except BootproofError as error:
            yield path, error
        else:
            yield moved


def reshelve(workspace: Workspace, game_id: str) -> Import:
    """The game keeps its id, verdict and history."""
    with journal.exclusively(workspace) as resumed:
        finished = [item for item in resumed if item.game_id == game_id]
        return finished[0] if finished else _reshelve(workspace, game_id)


def _reshelve(workspace: Workspace, game_id: str) -> Import:
    systems = workspace.systems
    with workspace.catalogue.reading() as connection:
        game = games.get_shown(connection, game_id)
    if not game or not is_misplaced(game):
        raise BootproofError(f"{game.title if game else 'That game'} is not on a wrong shelf.")
    path, *later = floppies_with(game.medium.playlist or game.medium.path)
    # Another file may have taken its place since the last scan.
    whole = tuple(identify(workspace, [path, *later]))
    if not any(each.id == game.id and each.system == game.system and is_misplaced(each) for each in whole):
        raise BootproofError(f"{path} has changed since it was last read, so it was not moved.")
    if any(each.system != game.system for each in whole):
        raise BootproofError(f"{path} holds games of several systems. Import it, and it is unpacked.")
    files = files_of(workspace, entry_at(workspace, path))
    order = Order(_shelves_for(workspace, game), move=True, origin=ImportOrigin.SHELF)
    item = replace(new_import(files, order), games=whole)
    target = places.on_shelf(systems, item)
    sidecars = sidecars_of(workspace, item, target)
    item, target = sidecars.added_to(item, target)
    if other := places.clash(item.files, target):
        raise BootproofError(f"It was not moved, because something is called {other} already.")
    sentence = f"It was moved from {files.folder} to the {systems.name_of(game.system)} shelf."
    if target.path.name != path.name:
        sentence += (
            f" Its name was changed from {path.name} to {target.path.name}, which front ends look for."
        )
    reason = " ".join((sentence, *sidecars.sentences))
    outcome = item.noting(ImportStep.PLATFORM, StepMark.PASSED, sentence).now(ImportState.SHELVED, reason)
    move = plan(
        workspace,
        journal.COMMAND,
        item.id,
        item.files,
        target,
        listing=whole,
        shelves=order.shelves,
    )
    return journal.transfer(workspace, [(move, outcome)])[0]


def _shelves_for(workspace: Workspace, game: Game) -> Path:
    """The folder above its wrong shelf, unless that would take a watched game out of sight."""
    systems, path, watched = workspace.systems, game.medium.path, watched_folders(workspace)
    wrong = systems.shelf_of(path)
    beside = next(folder for folder in path.parents if systems.named(folder.name) is wrong).parent
    if not any(map(path.is_relative_to, watched)):
        return beside
    own = [each for each in watched if (named := systems.named(each.name)) and named.id == game.system]
    # Front ends would not look for it inside another system's shelf.
    others = [each for each in watched if each.is_dir() and not systems.shelf_of(each / "game")]
    for shelves in (beside, *own, *others):
        if any(map(places.shelf_for(systems, shelves, game.system or "").is_relative_to, watched)):
            return shelves
    raise BootproofError(
        f"It was not moved, because {places.shelf_for(systems, beside, game.system or '')} is in no watched "
        f"folder. Add that folder, or {beside}, to your shelves in the settings."
    )


def is_misplaced(game: Game) -> bool:
    return any(problem.code is Code.WRONG_SHELF for problem in game.problems)


def last_move(workspace: Workspace, game: Game) -> Import | None:
    """The move between shelves that brought the game here, if there is one to undo."""
    with workspace.catalogue.reading() as connection:
        here = imports.now_at(connection, floppies_with(game.medium.playlist or game.medium.path)[0])
    moves = (each for each in reversed(here) if each.order.origin is ImportOrigin.SHELF)
    return next((each for each in moves if each.state is ImportState.SHELVED), None)


def undo_reshelve(workspace: Workspace, game_id: str) -> Import:
    with workspace.catalogue.reading() as connection:
        game = games.get_shown(connection, game_id)
    if not game or not (move := last_move(workspace, game)):
        raise BootproofError("No move of that game is on record.")
    return act(workspace, move.id, ImportAction.UNDO)
