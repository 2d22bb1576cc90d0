"""Boot one game: a test in the user's choice of emulator, and a second opinion if it does not start."""

import hashlib
import platform
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bootproof.catalogue import evidence
from bootproof.emulators.protocol import Emulator
from bootproof.judge.judge import JUDGE_VERSION, Judge
from bootproof.judge.phrases import load_phrase_rows
from bootproof.library.safety import Clearance, clearance
from bootproof.library.trial import CalledOffError, Trial, Watcher, run_trial
from bootproof.library.workspace import Workspace
from bootproof.media.launch import launchable, stored_form
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.observations import Pace
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.text import printable
from bootproof.model.verdicts import BootResult, Fault, Opinion, Ruling, RulingCode, Verdict
from bootproof.screen.reader import ScreenReader

_FAULTS = {Code.UNSUPPORTED: Fault.SETUP, Code.UNREADABLE: Fault.UNKNOWN, Code.TOO_LARGE: Fault.UNKNOWN}
_PROVEN_DAMAGE = (Code.TRUNCATED, Code.MISSING_TRACK)


class Booter:
    """Safe to share between threads: emulators are processes of their own, and reading releases the GIL."""

    def __init__(self, workspace: Workspace, evidence_home: Path | None = None) -> None:
        self._workspace, self._evidence_home = workspace, evidence_home or workspace.home
        self._phrase_rows = load_phrase_rows(workspace.home)
        self._judging = f"{JUDGE_VERSION} {self._phrase_rows}"
        self._reader: ScreenReader | None = None
        self._reader_lock = threading.Lock()
        self.call_off = threading.Event()
        self.watching: dict[str, Watcher] = {}
        """By game id, the trials that `boot` is running now."""

    def conditions(self, game: Game, emulators: Sequence[Emulator]) -> str:
        """Equal whenever a test of the game in these emulators would go the same way."""
        medium = game.medium
        inputs = (
            medium.content_key,
            medium.hashes,
            medium.folder_stamp,
            game.system,
            stored_form(medium),
            [e.conditions for e in emulators],
        )
        return hashlib.sha256(f"{inputs} {self._judging}".encode(errors="backslashreplace")).hexdigest()[:32]

    def boot(self, game: Game, emulators: Sequence[Emulator], *, at_least: float = 0) -> BootResult:
        """`at_least` is how many seconds a game must be watched before it may pass."""
        try:
            return self._boot(game, emulators, at_least)
        except MediumError as error:
            return not_launchable(error.problem)
        except (BootproofError, CalledOffError, OSError):
            raise
        except Exception as error:  # one odd game must not cost the rest of the night's run
            cause = printable(f"{type(error).__name__}: {error}")[:200]
            return untested(
                f"Bootproof itself failed on this game ({cause}). Please report it.",
                Fault.SETUP,
                RulingCode.INTERNAL_ERROR,
            )

    def watcher(
        self, game: Game, emulator_id: str, emulator: str, pace: Pace, firmware_doubt: str
    ) -> Watcher:
        with self._reader_lock:
            self._reader = self._reader or ScreenReader()
        judge = Judge(
            self._phrase_rows, pace, system=game.system or "", emulator_id=emulator_id, emulator=emulator
        )
        return Watcher(judge, self._reader, firmware_doubt)

    def result_of(self, game: Game, trials: list[Trial], cleared: Clearance, machine: str) -> BootResult:
        """Weigh a trial and its second opinion, and keep the evidence."""
        deciding, ruling = _weigh(trials, game)
        result = BootResult(
            cleared.noted_in(ruling),
            emulator=deciding.emulator,
            machine=machine,
            tested_at=datetime.now(UTC),
            opinions=tuple(Opinion(trial.emulator, trial.ruling.verdict) for trial in trials),
        )
        log = "\n\n".join(trial.account() for trial in trials)
        return evidence.keep(self._evidence_home, game.id, result, replace(deciding.evidence(), log=log))

    def _boot(self, game: Game, emulators: Sequence[Emulator], at_least: float) -> BootResult:
        workspace, medium = self._workspace, replace(game.medium, system=game.system)
        with launchable(medium, workspace.systems, workspace.scratch) as file:
            cleared = clearance(game, file, workspace.settings, self.call_off)
            if cleared.refusal:
                return cleared.refusal
            trials = [self._try(game, file, emulators[0], pace_for(0, emulators[0].pace, at_least))]
            if trials[0].ruling.verdict is not Verdict.BOOTED and len(emulators) > 1:
                trials.append(self._try(game, file, emulators[1], pace_for(1, emulators[1].pace, at_least)))
        return self.result_of(game, trials, cleared, platform.node())

    def _try(self, game: Game, file: Path, emulator: Emulator, pace: Pace) -> Trial:
        trial = self._run(game, file, emulator, pace)
        return (
            self._run(game, file, emulator, replace(pace, probing=False)) if trial.repeat_unprobed else trial
        )

    def _run(self, game: Game, file: Path, emulator: Emulator, pace: Pace) -> Trial:
        with tempfile.TemporaryDirectory(dir=self._workspace.scratch, ignore_cleanup_errors=True) as folder:
            watcher = self.watcher(game, emulator.id, emulator.name, pace, emulator.handover.firmware_doubt)
            self.watching[game.id] = watcher
            try:
                return run_trial(emulator, file, Path(folder), watcher, self.call_off)
            finally:
                self.watching.pop(game.id, None)


def untested(reason: str, fault: Fault, code: RulingCode) -> BootResult:
    return BootResult(Ruling(Verdict.UNTESTED, reason, fault, code=code))


def not_launchable(problem: Problem) -> BootResult:
    return untested(problem.message, _FAULTS.get(problem.code, Fault.COPY), RulingCode.NOT_LAUNCHABLE)


def pace_for(trial: int, pace: Pace, at_least: float) -> Pace:
    """The first emulator has already waited out a slow start; the second need only see the game draw."""
    first_picture = pace.logos + 1.5 * pace.answer if trial else pace.first_picture
    return replace(pace, first_picture=first_picture, at_least=at_least)


def _weigh(trials: list[Trial], game: Game) -> tuple[Trial, Ruling]:
    """Which trial speaks for the game, and what it says of the other."""
    first, second = trials[0], trials[-1]
    ruling = first.ruling
    damage = next((problem for problem in game.medium.problems if problem.code in _PROVEN_DAMAGE), None)
    if damage and ruling.fault is Fault.UNKNOWN:
        ruling = replace(ruling.advising(damage.message), fault=Fault.COPY)
    if second is first or second.ruling.verdict is Verdict.UNTESTED:
        return first, ruling
    if ruling.verdict is Verdict.UNTESTED:
        return second, second.ruling
    if second.ruling.verdict is not Verdict.BOOTED:
        return first, ruling.explained(f"It does not start in {second.emulator} either.")
    # A lenient core runs on past a crash or the end of a cut-off file, and may draw leftovers.
    if not second.ruling.certain and not any(seen.motion for seen in second.observations[-8:]):
        return first, ruling.explained(f"{second.emulator} shows only a still, wordless picture.")
    if damage:
        return first, ruling.explained(f"It does start in {second.emulator}.")
    if ruling.verdict is Verdict.FAILED and ruling.words and ruling.fault is not Fault.SETUP:
        ruling = ruling.advising(f"It does start in {second.emulator}, so try it there.")
        return first, replace(ruling, fault=Fault.UNKNOWN)
    advice = f"Play it in {second.emulator}: in {first.emulator} the verdict is {ruling.verdict}."
    return second, second.ruling.advising(advice)
