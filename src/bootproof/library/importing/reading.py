"""The steps that read an import's files: intact, and safe."""

import shutil
import threading
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from bootproof.library.describe import describe
from bootproof.library.importing.intake import arrivals
from bootproof.library.recognition.recognising import keep_fingerprint
from bootproof.library.safety import clearance, is_threat, needs_scan, with_threat
from bootproof.library.workspace import Workspace
from bootproof.media.archives.destination import Allowance, Destination
from bootproof.media.archives.formats import unpack
from bootproof.media.discs import sheet_parts
from bootproof.media.examine import examine
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.launch import launchable
from bootproof.media.walk import walk
from bootproof.model.games import Game
from bootproof.model.imports import Action, Import, Mark, State, Step
from bootproof.model.media import Entry, Kind, absolute
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.systems import Systems

_NOT_THE_COPY = (Code.UNREADABLE, Code.UNSUPPORTED, Code.TOO_LARGE, Code.MISSING_TRACK)
_DAMAGE = (Code.DAMAGED_ARCHIVE, Code.TRUNCATED)
_OUTSIDE = "It names a file outside its own folder. Put that file beside it, and correct the name."


def passed(item: Import, step: Step, sentence: str) -> Import:
    return item.noting(step, Mark.PASSED, sentence)


def failed(item: Import, step: Step, sentence: str, state: State = State.SET_ASIDE) -> Import:
    if step in item.waived:
        return item.noting(step, Mark.DOUBTFUL, sentence)
    return item.noting(step, Mark.FAILED, sentence).now(state, sentence)


def blocked(item: Import, step: Step, sentence: str, remedy: Action, *, ask: bool = False) -> Import:
    if step in item.waived and remedy is Action.SHELVE:
        return item.noting(step, Mark.DOUBTFUL, sentence)
    return item.noting(step, Mark.BLOCKED, sentence).now(State.BLOCKED, sentence, remedy, ask)


def read(workspace: Workspace, item: Import) -> Import:
    """With its games, which are not entered in the catalogue."""
    path = item.files.path
    # Of a dead link or a pipe, the walk knows what is wrong without opening it.
    found_there = () if path.is_file() or path.is_dir() else walk([path], workspace.systems)
    problem = next((each.problem for each in found_there), None)
    entry = Entry(path, item.stamp, sheet_parts(path), item.named, problem)
    media = examine(entry, workspace.systems, workspace.scratch, load_signatures(workspace.home))
    with workspace.catalogue.writing() as connection:
        found = tuple(Game(token_hex(8), keep_fingerprint(connection, medium)) for medium in media)
    return described(workspace, replace(item, games=found))


def described(workspace: Workspace, item: Import) -> Import:
    """By today's lists. Files that are no game drop out, unless there is nothing else."""
    with workspace.catalogue.reading() as connection:
        found = [describe(connection, workspace, game) for game in item.games]
    # Whether it is a duplicate is for its own step to say, against the shelves alone.
    found = [
        replace(game, problems=tuple(each for each in game.problems if each.code is not Code.DUPLICATE))
        for game in found
    ]
    return replace(item, games=tuple([game for game in found if game.listed] or found))


def holds_several(item: Import) -> bool:
    """Whether it is an archive of more than the discs of one game."""
    sets = {game.identity.disc_set or game.medium.playlist or game.id for game in item.games if game.listed}
    return len(sets) > 1 and any(game.medium.member for game in item.games)


def unpacked(workspace: Workspace, item: Import, folder: Path) -> list[Import]:
    """An import for each thing in the archive. Raises MediumError or OSError."""
    shutil.rmtree(folder, ignore_errors=True)
    if shelf := workspace.systems.shelf_of(item.files.path):
        folder /= shelf.id
    if not all(game.medium.member for game in item.games):
        # The archive's top is itself a game's folder, which needs a name.
        folder /= item.files.path.stem.removesuffix(".tar").strip(". ") or "game"
    folder.mkdir(parents=True)
    unpack(item.files.path, Destination(folder, Allowance.for_archive(item.files.path)))
    found = arrivals(workspace, [folder], replace(item.order, move=True))
    return [replace(each, archive=item.id, named=False, state=State.WORKING) for each in found]


def name_inside(systems: Systems, archive: Import, item: Import) -> str:
    """What the archive calls a thing that `unpacked` took out of it."""
    parts = item.source.path.parts
    inside = parts[parts.index(archive.id) + 1 :] if archive.id in parts else parts[-1:]
    return "/".join(inside[1:] if systems.shelf_of(archive.source.path) and inside[1:] else inside)


def intact(item: Import) -> Import:
    if not all(absolute(part).is_relative_to(item.files.folder) for part in sheet_parts(item.files.path)):
        return blocked(item, Step.INTACT, _OUTSIDE, Action.RETRY, ask=True)
    faults = [problem for game in item.games for problem in game.problems if _is_a_fault(game, problem)]
    if hindrance := next((problem for problem in faults if problem.code in _NOT_THE_COPY), None):
        ask = hindrance.code is not Code.UNSUPPORTED
        return blocked(item, Step.INTACT, hindrance.message, Action.RETRY, ask=ask)
    if faults and not (item.files.path.is_file() or item.files.path.is_dir()):
        return blocked(item, Step.INTACT, faults[0].message, Action.RETRY, ask=True)
    if faults and all(map(is_only_short, item.games)):
        return item.noting(Step.INTACT, Mark.DOUBTFUL, faults[0].message)
    if faults:
        return failed(item, Step.INTACT, faults[0].message)
    return passed(item, Step.INTACT, "It was read to its end, and nothing is missing.")


def safe(workspace: Workspace, item: Import) -> Import:
    sentence, mark = "It is no DOS or Windows program, so it needs no virus scan.", Mark.PASSED
    for game in filter(needs_scan, item.games):
        try:
            with launchable(game.medium, workspace.systems, workspace.scratch) as file:
                cleared = clearance(game, file, workspace.settings, threading.Event())
        except MediumError as error:
            return blocked(item, Step.SAFE, error.problem.message, Action.RETRY, ask=True)
        if cleared.refusal and is_threat(cleared.refusal):
            flagged = (with_threat(replace(each, boot=cleared.refusal)) for each in item.games)
            return quarantined(replace(item, games=tuple(flagged)), cleared.refusal.ruling.reason)
        if cleared.refusal:
            return blocked(item, Step.SAFE, cleared.refusal.ruling.reason, Action.RETRY)
        sentence = cleared.caveat or "The virus scan found nothing."
        mark = Mark.DOUBTFUL if cleared.caveat else Mark.PASSED
    return item.noting(Step.SAFE, mark, sentence)


def quarantined(item: Import, sentence: str) -> Import:
    return item.noting(Step.SAFE, Mark.FAILED, sentence).now(State.QUARANTINED, sentence)


def is_only_short(game: Game) -> bool:
    """Some homebrew is built shorter than its header says, so only a test tells it from a cut-off copy."""
    faults = {problem.code for problem in game.problems if _is_a_fault(game, problem)}
    return game.medium.kind is Kind.CARTRIDGE and faults == {Code.TRUNCATED}


def _is_a_fault(game: Game, problem: Problem) -> bool:
    broken = game.medium.kind is Kind.BROKEN and problem in game.medium.problems
    return broken or problem.code in (*_DAMAGE, Code.MISSING_TRACK)
