"""One game's repair: link what the log misses, test again, and then restore all that is like it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bootproof.catalogue import history
from bootproof.media.folders.finding import Finder, listing
from bootproof.media.folders.signatures import load_signatures
from bootproof.model.games import Game
from bootproof.model.media import Kind
from bootproof.model.problems import MediumError
from bootproof.model.repairs import RepairLink
from bootproof.model.text import counted, decode_text
from bootproof.model.verdicts import BootResult, Verdict
from bootproof.services.trials.repair.links import add_links, remove_links
from bootproof.services.trials.repair.missing import Missing, load_patterns, missing_in
from bootproof.services.trials.repair.plan import Pattern, Planner, RepairPlan, pattern_of
from bootproof.services.workspace import Workspace

Retest = Callable[[Game, float], BootResult]
"""Tests a game whose folder has changed, on any machine, and watches it for at least so many seconds."""

MAX_RETESTS = 20
_SENTENCES_SHOWN = 3
_NOT_FAILURES = (Verdict.BOOTED, Verdict.UNTESTED)


class Repairer:
    """Needs the game's folder and a test's log, but no emulator."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._patterns = load_patterns(workspace.home)
        self._finder = Finder(workspace.systems, load_signatures(workspace.home))

    def seconds_to_watch(self, game: Game) -> float:
        """A game with some files still renamed can play its logos before it misses one."""
        return self._workspace.settings.repair_watch if self._planner(game).suspects else 0

    def plan(self, game: Game, result: BootResult) -> RepairPlan:
        if game.medium.kind is not Kind.FOLDER or result.ruling.verdict in _NOT_FAILURES:
            return RepairPlan()
        return self._planner(game).for_names([*self._missed(result), *self._needed(game)])

    def may_help(self, game: Game, result: BootResult) -> bool:
        """Also where the log has been deleted, since another test would write one."""
        if result.ruling.verdict in _NOT_FAILURES:
            return False
        lost_log = result.log is not None and not result.log.is_file() and bool(self._planner(game).suspects)
        return lost_log or self.plan(game, result) != RepairPlan()

    def advised(self, game: Game, result: BootResult) -> BootResult:
        """A failure's reason, with the offer of a repair or with what a person should look at."""
        if game.medium.kind is not Kind.FOLDER or result.ruling.verdict in _NOT_FAILURES:
            return result
        plan = self.plan(game, result)
        if plan.links:
            link = plan.links[0]
            offer = f"{link.name} seems to have been renamed to {link.source}: run `bootproof repair` on it."
            return _adding(result, [offer])
        return _adding(result, plan.doubts or self._hints(game, result))

    def repair(self, game: Game, result: BootResult, retest: Retest) -> BootResult:
        """From a failed test to the last one that speaks for the folder as it is left."""
        proven: set[Pattern] = set()
        notes: list[str] = []
        restored = 0
        plan = self.plan(game, result)
        for _ in range(MAX_RETESTS):
            on_trial = not proven
            made = self._link(game, plan, notes)
            if not made:
                break
            before, result = result, retest(game, self._workspace.settings.repair_watch)
            if on_trial and not self._helped(game, made, before, result):
                result = before
                notes.append(self._take_back(game, made))
                break
            restored += len(made)
            named = self.plan(game, result)
            proven |= set(map(pattern_of, (*made, *named.links)))
            alike = self._planner(game).for_patterns(proven)
            plan = RepairPlan(
                tuple(dict.fromkeys((*named.links, *alike.links))), (*named.doubts, *alike.doubts)
            )
        if not notes and result.ruling.verdict not in _NOT_FAILURES:
            notes += self._hints(game, result)
        if restored:
            notes.insert(0, f"Repair restored {counted(restored, 'name')}; `repair --undo` takes that back.")
        return _adding(result, notes)

    def _link(self, game: Game, plan: RepairPlan, notes: list[str]) -> list[RepairLink]:
        outcome = add_links(self._workspace, game.id, game.medium.path, plan.links) if plan.links else None
        made, refusals = (outcome.done, outcome.refusals) if outcome else ([], [])
        left = [sentence for sentence in dict.fromkeys((*plan.doubts, *refusals)) if sentence not in notes]
        notes += left
        if made:
            example = f"{made[0].source} as {made[0].name}"
            others = f" and {counted(len(made) - 1, 'more file')}" if made[1:] else ""
            self._note(game, history.EventKind.LINKED, f"Linked {example}{others}.")
        for sentence in left:
            self._note(game, history.EventKind.LEFT, sentence)
        return made

    def _helped(self, game: Game, made: list[RepairLink], before: BootResult, after: BootResult) -> bool:
        """It boots, or has got further. Healthy games miss files too, so a link may do nothing."""
        if after.ruling.verdict in _NOT_FAILURES:
            return after.ruling.verdict is Verdict.BOOTED
        missed = self._missed(after)
        if Planner([link.source for link in made], game.medium.program).for_names(missed).links:
            return False
        return self.plan(game, after) != RepairPlan() or not set(missed) <= set(self._missed(before))

    def _take_back(self, game: Game, made: list[RepairLink]) -> str:
        outcome = remove_links(self._workspace, game.medium.path, set(made))
        sentence = f"Linking {made[0].source} as {made[0].name} was not shown to help, so it was taken back."
        sentence = " ".join((sentence, *outcome.refusals[:_SENTENCES_SHOWN]))
        self._note(game, history.EventKind.UNDONE, sentence)
        return sentence

    def _hints(self, game: Game, result: BootResult) -> list[str]:
        if not game.medium.path.is_dir():
            missed = self._missed(result)
            return [f"It misses {missed[0].path}; unpack it, and a repair can be tried."] if missed else []
        suspects = self._planner(game).suspects
        if not suspects:
            return []
        return [
            f"Look at {suspects[0].source}: {counted(len(suspects), 'file has', 'files have')} "
            "two extensions, as if renamed, but the log names none, so nothing is certain."
        ]

    def _missed(self, result: BootResult) -> list[Missing]:
        with suppress(OSError):
            return missing_in(decode_text(result.log.read_bytes()), self._patterns) if result.log else []
        return []

    def _needed(self, game: Game) -> list[Missing]:
        """Without its index ScummVM does not know the game, and names no file; the signature does."""
        own = (row for row in self._finder.signatures if (row.target or row.id) == game.medium.target)
        return [Missing(name) for row in own for name in row.needed]

    def _planner(self, game: Game) -> Planner:
        folder, found = game.medium.path, None
        if game.medium.kind is Kind.FOLDER:
            with suppress(OSError, MediumError):
                found = self._finder.game_in(
                    folder, listing(folder), self._finder.systems.shelf_of(folder), True
                )
        return Planner(found.contents.files if found else (), game.medium.program)

    def _note(self, game: Game, step: history.EventKind, sentence: str) -> None:
        with self._workspace.catalogue.writing() as connection:
            history.add(connection, game.id, step, sentence)


def _adding(result: BootResult, sentences: Sequence[str]) -> BootResult:
    shown = list(sentences[:_SENTENCES_SHOWN])
    if sentences[_SENTENCES_SHOWN:]:
        shown.append(f"There are {len(sentences) - _SENTENCES_SHOWN} more like that.")
    return replace(result, ruling=result.ruling.advising(" ".join(shown))) if shown else result
