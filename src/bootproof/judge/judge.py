"""The judge: what to do after each picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from bootproof.judge import dead_ends, pressing, reading, rulings
from bootproof.judge.enough import has_seen_enough
from bootproof.judge.logs import LogPhrases
from bootproof.judge.meaning_words import Vocabulary
from bootproof.judge.phrases import Meaning, PhraseRow, ScreenPhrases
from bootproof.judge.scenes import Kind, Scene, dialog_scene, is_faint, scene_of
from bootproof.judge.timeline import MOST_EXTRA_SECONDS, Step, Trail
from bootproof.model.observations import Action, Advice, End, Line, Observation, Pace, Reading

# Raise it when a change in `judge` or `screen` can alter a verdict: stored results are then tested again.
JUDGE_VERSION = 2

_FLOOD_LOOKS = 3
_CARRY_ON = Advice(Action.CARRY_ON)


class Judge:
    """Its answers depend only on the observations that it is given."""

    def __init__(
        self,
        rows: Iterable[PhraseRow],
        vocabulary: Vocabulary,
        pace: Pace,
        *,
        system: str,
        emulator_id: str,
        emulator: str,
    ) -> None:
        applying = [row for row in rows if row.applies_to(system, emulator_id)]
        on_screen, self._in_log = ScreenPhrases(applying), LogPhrases(applying)
        self._pace, self._emulator, self._on_screen = pace, emulator, on_screen
        self._scene_of = cache(lambda look, lines: scene_of(look, lines, on_screen, vocabulary))
        self._dialog_scene = cache(lambda lines: dialog_scene(lines, on_screen, vocabulary))
        self._says_preparing = cache(self._in_log.says_preparing)

    def reading_wanted(self, observations: Sequence[Observation]) -> Reading:
        """How much of the latest picture should be read before `advise` is asked."""
        return reading.reading_wanted(self._trail(observations))

    def is_a_prompt(self, line: Line) -> bool:
        """A glance may end at such a line: what the others say matters only if the game ignores it."""
        return any(match.row.means is Meaning.PROMPT for match in self._on_screen.matches([line.text]))

    def advise(self, observations: Sequence[Observation]) -> Advice:
        trail = self._trail(observations)
        now = trail.now
        if reported := self._reported(trail):
            return reported
        alarm = dead_ends.standing_alarm(trail)
        if now.seen.ending:
            stuck = alarm and not dead_ends.is_gone(trail, alarm)
            # Time that ran out before every button was tried proves no dead end.
            if stuck and not (now.seen.ending.kind is End.OUT_OF_TIME and dead_ends.untried(trail, alarm)):
                return rulings.at_dead_end(trail, alarm)
            advice = rulings.after_ending(trail, now.seen.ending, self._emulator, may_pass=not stuck)
            # Going back in time may be what ended the core.
            rewound = trail.presses and not self._pace.real_time
            return replace(
                advice, repeat_unprobed=bool(rewound) and now.seen.ending.kind is not End.OUT_OF_TIME
            )
        if trouble := rulings.processor_crash(trail):
            return rulings.at_dead_end(trail, alarm) if alarm else rulings.ran_away(trail, trouble)
        if now.scene.kind in (Kind.INSTALLING, Kind.PREPARING):
            within_limit = now.seen.at < MOST_EXTRA_SECONDS + self._pace.watch
            return Advice(Action.MORE_TIME) if within_limit else rulings.by_pictures(trail)
        if trail.awaits_answer:
            return _CARRY_ON
        if alarm:
            return _past_alarm(trail, alarm)
        if has_seen_enough(trail):
            return rulings.by_pictures(trail)
        return pressing.press(trail, buttons) if (buttons := pressing.press_due(trail)) else _CARRY_ON

    def after_closing(self, observations: Sequence[Observation], advice: Advice, log: str) -> Advice:
        """The last word: an emulator may name a fault only on its way out."""
        lines = log.splitlines()
        advice = self._from_log(self._trail(observations).now, lines) or advice
        assert advice.ruling
        return replace(advice, ruling=replace(advice.ruling, hints=self._in_log.hints(lines)))

    def _reported(self, trail: Trail) -> Advice | None:
        """A fault that the log or the screen states outright."""
        now = trail.now
        if logged := self._from_log(now, now.seen.log):
            return logged
        if now.scene.kind is Kind.SETUP:
            return rulings.blamed_on_setup(now, now.scene.words or "", "The screen says")
        if now.scene.kind is Kind.CRASH:
            return rulings.crashed(now, now.scene.words or "", f"{self._emulator} says", in_log=False)
        recent = trail.steps[-_FLOOD_LOOKS:]
        lifeless = len(recent) == _FLOOD_LOOKS and not any(step.scene.is_the_games for step in recent)
        if lifeless and (flood := self._in_log.fatal_flood([step.seen.log for step in recent])):
            return rulings.crashed(now, flood.words, f"{self._emulator} is stuck repeating")
        return None

    def _from_log(self, now: Step, lines: Sequence[str]) -> Advice | None:
        if not (match := self._in_log.deciding(lines)):
            return None
        rule = rulings.blamed_on_setup if match.row.means is Meaning.SETUP else rulings.crashed
        return rule(now, match.words, f"{self._emulator} reports")

    def _trail(self, observations: Sequence[Observation]) -> Trail:
        steps: list[Step] = []
        for index, seen in reversed(list(enumerate(observations))):
            # A picture that turns out to be the console's, or alarming, was so before it was read.
            later = steps[-1] if steps else None
            same = (
                later
                and not later.seen.change
                and (later.scene.kind is Kind.CONSOLE or later.scene.alarm)
                and later.seen.dialog == seen.dialog
            )
            steps.append(Step(index, seen, later.scene if later and same else self._scene(seen)))
        return Trail(steps[::-1], self._pace)

    def _scene(self, seen: Observation) -> Scene:
        if seen.dialog is not None:
            return self._dialog_scene(seen.dialog)
        scene = self._scene_of(None if is_faint(seen) else seen.look, seen.lines)
        if seen.firmware and scene.kind not in (Kind.BLANK, Kind.CONSOLE):
            return Scene(Kind.CONSOLE)
        if scene.kind is Kind.BLANK and (preparing := self._says_preparing(seen.log)):
            return Scene(Kind.PREPARING, preparing.words)
        return scene


def _past_alarm(trail: Trail, alarm: list[Step]) -> Advice:
    """Try every way to get the game past its alarming words."""
    if dead_ends.is_dead_end(trail, alarm):
        return rulings.at_dead_end(trail, alarm)
    # In time order, an answer shows only against a picture that was first seen to stand still.
    too_soon = trail.pace.real_time and not trail.has_passed(trail.pace.answer, since=alarm[0].seen.at)
    if too_soon or dead_ends.is_gone(trail, alarm):
        return _CARRY_ON
    if untried := dead_ends.untried(trail, alarm):
        return pressing.press(trail, untried[0])
    buttons = pressing.round_again(trail, trail.presses)
    return pressing.press(trail, buttons) if buttons else _CARRY_ON
