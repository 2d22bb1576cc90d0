"""The steps that read an import's files: intact, and safe."""

import threading
from secrets import token_hex

from bootproof.media.complaints import unreadable
from bootproof.media.examine import examine
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.game_files import parts_of
from bootproof.media.launch import launchable
from bootproof.model.games import Game
from bootproof.model.imports import Import, ImportAction, ImportState, ImportStep, StepMark
from bootproof.model.media import Kind, absolute
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.replacing import replace
from bootproof.services.antivirus.clearance import is_threat, needs_scan, scanned, with_threat
from bootproof.services.collection.describe import describe
from bootproof.services.collection.recognition.recognising import save_fingerprint
from bootproof.services.importing.arcade_sets import seen_from_their_shelf
from bootproof.services.importing.examined import Examined, as_examined
from bootproof.services.importing.intake import entry_at
from bootproof.services.importing.numbered_floppies import disks_among
from bootproof.services.importing.programs import scan_packed_programs
from bootproof.services.workspace import Workspace

_NOT_THE_COPY = (Code.UNREADABLE, Code.UNSUPPORTED, Code.TOO_LARGE, Code.MISSING_TRACK)
_DAMAGE = (Code.DAMAGED_ARCHIVE, Code.TRUNCATED)
_MOST_NAMED = 20
_OUTSIDE = "It names a file outside its own folder. Put that file beside it, and correct the name."


def passed(item: Import, step: ImportStep, sentence: str) -> Import:
    return item.noting(step, StepMark.PASSED, sentence)


def failed(
    item: Import, step: ImportStep, sentence: str, state: ImportState = ImportState.SET_ASIDE
) -> Import:
    if step in item.waived:
        return item.noting(step, StepMark.DOUBTFUL, sentence)
    return item.noting(step, StepMark.FAILED, sentence).now(state, sentence)


def blocked(
    item: Import, step: ImportStep, sentence: str, remedy: ImportAction, *, ask: bool = False
) -> Import:
    if step in item.waived and remedy is ImportAction.SHELVE:
        return item.noting(step, StepMark.DOUBTFUL, sentence)
    return item.noting(step, StepMark.BLOCKED, sentence).now(ImportState.BLOCKED, sentence, remedy, ask)


def read(workspace: Workspace, item: Import) -> tuple[Import, Examined | None]:
    """With its games, which are not entered in the catalogue."""
    entries = [replace(entry_at(workspace, path), named=item.named) for path in disks_among(item.files)]
    signatures = load_signatures(workspace.home)
    media = [e for entry in entries for e in examine(entry, workspace.systems, workspace.scratch, signatures)]
    with workspace.catalogue.writing() as connection:
        found = tuple(Game(token_hex(8), save_fingerprint(connection, medium)) for medium in media)
    return described(workspace, replace(item, games=found)), as_examined(entries[0], media)


def described(workspace: Workspace, item: Import) -> Import:
    """By today's lists. Files that are no game drop out, unless there is nothing else."""
    with workspace.catalogue.reading() as connection:
        found = [describe(connection, workspace, game) for game in item.games]
        found = seen_from_their_shelf(connection, workspace, replace(item, games=tuple(found)))
    # Whether it is a duplicate is for its own step to say, against the shelves alone.
    found = [
        replace(game, problems=tuple(each for each in game.problems if each.code is not Code.DUPLICATE))
        for game in found
    ]
    return replace(item, games=tuple([game for game in found if game.listed] or found))


def intact(item: Import) -> Import:
    if not all(absolute(part).is_relative_to(item.files.folder) for part in parts_of(item.files.path)):
        return blocked(item, ImportStep.INTACT, _OUTSIDE, ImportAction.RETRY, ask=True)
    faults = [problem for game in item.games for problem in game.problems if _is_a_fault(game, problem)]
    if faults:
        faults += [each for game in item.games for each in game.problems if each.code is Code.UNSUPPORTED]
    if hindrance := next((problem for problem in faults if problem.code in _NOT_THE_COPY), None):
        ask = hindrance.code is not Code.UNSUPPORTED
        return blocked(item, ImportStep.INTACT, hindrance.message, ImportAction.RETRY, ask=ask)
    if faults and not (item.files.path.is_file() or item.files.path.is_dir()):
        return blocked(item, ImportStep.INTACT, faults[0].message, ImportAction.RETRY, ask=True)
    if faults and all(map(is_only_short, item.games)):
        return item.noting(ImportStep.INTACT, StepMark.DOUBTFUL, faults[0].message)
    if faults:
        return failed(item, ImportStep.INTACT, faults[0].message)
    return passed(item, ImportStep.INTACT, "It was read to its end, and nothing is missing.")


def safe(workspace: Workspace, item: Import) -> Import:
    sentence, mark = "It is no DOS or Windows program, so it needs no virus scan.", StepMark.PASSED
    for game in filter(needs_scan, item.games):
        try:
            with launchable(game.medium, workspace.systems, workspace.scratch) as file:
                cleared = scanned(game, file, workspace.settings, threading.Event())
        except MediumError as error:
            return blocked(item, ImportStep.SAFE, error.problem.message, ImportAction.RETRY, ask=True)
        if cleared.refusal and is_threat(cleared.refusal):
            flagged = (with_threat(replace(each, boot=cleared.refusal)) for each in item.games)
            return quarantined(replace(item, games=tuple(flagged)), cleared.refusal.ruling.reason)
        if cleared.refusal:
            return blocked(item, ImportStep.SAFE, cleared.refusal.ruling.reason, ImportAction.RETRY)
        sentence = cleared.caveat or "The virus scan found nothing."
        mark = StepMark.DOUBTFUL if cleared.caveat else StepMark.PASSED
    return _with_packed_programs(workspace, item.noting(ImportStep.SAFE, mark, sentence))


def _with_packed_programs(workspace: Workspace, item: Import) -> Import:
    """Bootproof never starts them, so one that cannot be scanned is named, and the game goes on."""
    try:
        programs = scan_packed_programs(workspace, item)
    except OSError as error:
        return blocked(item, ImportStep.SAFE, unreadable(error).message, ImportAction.RETRY, ask=True)
    finding, so_far = programs.finding, item.result(ImportStep.SAFE)
    if finding.threat:
        sentence = (
            f"The virus scan found {finding.threat} in {finding.file}, which is packed with the game. "
            "Do not run it; replace the archive with a clean copy."
        )
        threat = Problem(Code.THREAT, sentence)
        flagged = (replace(each, problems=(threat, *each.problems)) for each in item.games)
        return quarantined(replace(item, games=tuple(flagged)), sentence)
    doubts = [so_far.sentence] * (so_far.mark is StepMark.DOUBTFUL)
    if finding.gap:
        doubts.append(f"It also holds {_some(programs.names)}, not scanned for viruses: {finding.gap}.")
    if programs.unopened:
        doubts.append(f"{_some(programs.unopened)} could not be unpacked, and was not scanned for viruses.")
    if doubts:
        return item.noting(ImportStep.SAFE, StepMark.DOUBTFUL, " ".join(doubts))
    if programs.names:
        return passed(
            item, ImportStep.SAFE, f"It also holds {_some(programs.names)}. The virus scan found nothing."
        )
    return item


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
    return ", ".join(names[:_MOST_NAMED]) + more


def quarantined(item: Import, sentence: str) -> Import:
    return item.noting(ImportStep.SAFE, StepMark.FAILED, sentence).now(ImportState.QUARANTINED, sentence)


def is_only_short(game: Game) -> bool:
    """Some homebrew is built shorter than its header says, so only a test tells it from a cut-off copy."""
    faults = {problem.code for problem in game.problems if _is_a_fault(game, problem)}
    return game.medium.kind is Kind.CARTRIDGE and faults == {Code.TRUNCATED}


def _is_a_fault(game: Game, problem: Problem) -> bool:
    broken = game.medium.kind is Kind.BROKEN and problem in game.medium.problems
    return broken or problem.code in (*_DAMAGE, Code.MISSING_TRACK)
