"""Boot one game: a trial in the user's choice of emulator, and further ones if it does not start."""

import hashlib
import platform
import threading
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bootproof.catalogue import evidence
from bootproof.emulators.libretro.consoles import load_consoles
from bootproof.emulators.protocol import Emulator, Lineup
from bootproof.judge.integrity import integrity_of
from bootproof.judge.judge import JUDGE_VERSION, Judge
from bootproof.judge.meaning_words import load_vocabulary
from bootproof.judge.phrases import load_phrase_rows
from bootproof.media.launch import launchable, stored_form
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.tables import read_toml
from bootproof.model.text import printable
from bootproof.model.trial_plans import TrialPlan, Turn
from bootproof.model.verdicts import BootResult, Fault, Opinion, Ruling, RulingCode, Verdict
from bootproof.model.wire import TrialStart
from bootproof.screen.reader import ScreenReader
from bootproof.services.antivirus.clearance import Clearance, clearance
from bootproof.services.trials.arcade import with_arcade_cause
from bootproof.services.trials.giving_up import with_missing_file
from bootproof.services.trials.opinions import (
    needs_no_other_opinion,
    next_plan,
    opinions,
    pace_for,
    proven_dead_end,
    weigh,
)
from bootproof.services.trials.skipped_patches import medium_for, noting_skipped, skips_patches
from bootproof.services.trials.trial import Trial, TrialCancelledError, Watcher, run_trial
from bootproof.services.trials.trial_runner import TrialRunner, emulator_for, runner_for
from bootproof.services.workspace import Workspace

_FAULTS = {Code.UNSUPPORTED: Fault.SETUP, Code.UNREADABLE: Fault.UNKNOWN, Code.TOO_LARGE: Fault.UNKNOWN}


class Booter:
    """Safe to share between threads: emulators are processes of their own, and reading releases the GIL."""

    def __init__(self, workspace: Workspace, evidence_home: Path | None = None) -> None:
        self._workspace, self._evidence_home = workspace, evidence_home or workspace.home
        self._phrase_rows = load_phrase_rows(workspace.home)
        self._vocabulary, self._consoles = load_vocabulary(workspace.home), load_consoles(workspace.home)
        tables = self._phrase_rows, self._consoles, read_toml(workspace.home / "meanings.toml")
        self._judging = hashlib.sha256(f"{JUDGE_VERSION} {tables}".encode()).hexdigest()
        self._reader = ScreenReader()
        self.cancelled = threading.Event()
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
            *("unpatched" for first in emulators[:1] if skips_patches(game, first)),
        )
        return hashlib.sha256(f"{inputs} {self._judging}".encode(errors="backslashreplace")).hexdigest()[:32]

    def boot(self, game: Game, lineup: Lineup, *, at_least: float = 0) -> BootResult:
        """`at_least` is how many seconds a game must be watched before it may pass."""
        try:
            return self._boot(game, lineup, at_least)
        except MediumError as error:
            return not_launchable(error.problem)
        except (BootproofError, TrialCancelledError, OSError):
            raise
        except Exception as error:  # one odd game must not cost the rest of the night's run
            cause = printable(f"{type(error).__name__}: {error}")[:200]
            return untested(
                f"Bootproof itself failed on this game ({cause}). Please report it.",
                Fault.SETUP,
                RulingCode.INTERNAL_ERROR,
            )

    def watcher(
        self, game: Game, plan: TrialPlan, start: TrialStart, at_least: float, earlier: Sequence[Trial] = ()
    ) -> Watcher:
        judge = Judge(
            self._phrase_rows,
            self._vocabulary,
            pace_for(plan, start.pace, at_least),
            system=game.system or "",
            emulator_id=start.id,
            emulator=start.name,
            integrity=integrity_of(game),
            proven_dead_end=proven_dead_end(plan, earlier, game),
        )
        return Watcher(judge, self._reader, plan, start)

    def result_of(self, game: Game, trials: list[Trial], cleared: Clearance, machine: str) -> BootResult:
        """Weigh a game's trials, and keep the evidence."""
        speaking = [with_arcade_cause(trial, game) for trial in opinions(trials)]
        speaking = [with_missing_file(trial, game, self._workspace.home) for trial in speaking]
        deciding, ruling = weigh(speaking, game)
        result = BootResult(
            cleared.noted_in(ruling),
            emulator=deciding.emulator,
            machine=machine,
            tested_at=datetime.now(UTC),
            opinions=tuple(Opinion(trial.emulator, trial.ruling.verdict) for trial in speaking),
            judge=self._judging[:12],
        )
        log = "\n\n".join(trial.account() for trial in speaking)
        return evidence.save(self._evidence_home, game.id, result, replace(deciding.evidence(), log=log))

    def _boot(self, game: Game, lineup: Lineup, at_least: float) -> BootResult:
        workspace, first = self._workspace, lineup.ready[0]
        trials: list[Trial] = []
        with launchable(medium_for(game, first), workspace.systems, workspace.scratch) as file:
            cleared = clearance(game, file, workspace.settings, self.cancelled)
            if cleared.refusal:
                return cleared.refusal
            plan: TrialPlan | None = TrialPlan()
            while plan and (emulator := emulator_for(plan, lineup)):
                runner = runner_for(plan, emulator, game, workspace, self._consoles, self.cancelled)
                start = runner.announced(has_second=len(lineup.ready) > 1, has_last_resort=True)
                watcher = self.watcher(game, plan, start, at_least, trials)
                trials.append(self._run(game, file, runner, watcher))
                plan = next_plan(trials, start)
                if plan and plan.turn is not Turn.FIRST and needs_no_other_opinion(trials, game):
                    break
        result = self.result_of(game, trials, cleared, platform.node())
        return noting_skipped(game, result, first.name, applies_patches=first.handover.applies_patches)

    def _run(self, game: Game, file: Path, runner: TrialRunner, watcher: Watcher) -> Trial:
        self.watching[game.id] = watcher
        try:
            return run_trial(runner.running(file), watcher, self.cancelled)
        finally:
            self.watching.pop(game.id, None)


def untested(reason: str, fault: Fault, code: RulingCode) -> BootResult:
    return BootResult(Ruling(Verdict.UNTESTED, reason, fault, code=code))


def not_launchable(problem: Problem) -> BootResult:
    return untested(problem.message, _FAULTS.get(problem.code, Fault.COPY), RulingCode.NOT_LAUNCHABLE)
