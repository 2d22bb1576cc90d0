"""Identify: read what is new or changed under some paths, and keep the catalogue in step."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from bootproof.identity.file_names import could_share_name
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.media import Entry, Kind, Medium, absolute
from bootproof.model.problems import Code, Problem
from bootproof.model.replacing import replace
from bootproof.plumbing.disk_sort import DiskSort
from bootproof.plumbing.progress import SILENT, Progress
from bootproof.services.collection.arcade.scanning import LateSets
from bootproof.services.collection.recognition.recognising import is_listed
from bootproof.services.collection.reference_index import Index
from bootproof.services.collection.removed import note_what_is_gone, retire_demo
from bootproof.services.collection.scan import Scan
from bootproof.services.workspace import Workspace


def identify(
    workspace: Workspace,
    paths: Sequence[Path],
    progress: Progress = SILENT,
    pass_over: Callable[[Medium], None] = lambda _: None,
    *,
    read_again: bool = False,
) -> Iterator[Game]:
    """Yield each game under `paths`. Each is stored as it is read, so an interrupted run loses nothing.

    With `read_again`, no file is spared for having the size and the time that it had.
    """
    roots = list(map(absolute, paths))
    for root in roots:
        try:
            root.lstat()
        except (FileNotFoundError, NotADirectoryError, ValueError) as error:
            raise BootproofError(f"{root} does not exist.") from error
        except OSError as error:
            raise BootproofError(f"{root} cannot be reached: {error.strerror}.") from error
    with workspace.catalogue.reading() as connection:
        learning = bool(Index(connection, workspace.systems).lists)
    scan = Scan.of(workspace, roots, read_again=read_again)
    progress.begin("Identifying", None)
    any_game, late_sets = False, LateSets(workspace)
    with DiskSort[tuple[Entry, list[Game]]](workspace.scratch) as held:
        for entry, found in scan.run(roots):
            progress.advance(entry.path.name)
            any_game = any_game or any(game.listed for game in found)
            # A file further on may prove to be this one's original, or another game under its name.
            may_change = (learning and any(map(_may_be_a_copy, found))) or any(map(could_share_name, found))
            if late_sets.include(found) or may_change:
                held.add((entry, found))
            else:
                yield from _answers(entry, found, pass_over)
        if late_sets.add_list(progress):
            scan = replace(scan, described_with=Scan.of(workspace).described_with)
        for entry, found in held:
            yield from _answers(entry, scan.caught_up(entry, found), pass_over)
    note_what_is_gone(workspace, roots, scan.started, lambda: scan.walk(roots), progress)
    if any_game:
        retire_demo(workspace, roots)


def _may_be_a_copy(game: Game) -> bool:
    return bool(game.medium.content_key) and game.medium.kind is not Kind.FOLDER and not is_listed(game)


def _answers(entry: Entry, found: Iterable[Game], pass_over: Callable[[Medium], None]) -> list[Game]:
    """A file that is no game is passed over, unless the user asked about that very file."""
    found = list(found)
    if listed := [game for game in found if game.listed]:
        return listed
    if not entry.named:
        if found:
            pass_over(found[0].medium)
        return []
    problem = Problem(Code.NOT_A_GAME, "Neither its content nor its name is that of a game Bootproof knows.")
    stand_in = Game(secrets.token_hex(8), Medium(entry.path, Kind.OTHER))
    return [replace(game, problems=(*game.problems, problem)) for game in found or [stand_in]]
