"""The judge: what to do after each picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from operator import is_not

from bootproof.judge import dead_ends, faults, pressing, reading
from bootproof.judge.endings import after_ending
from bootproof.judge.enough import has_seen_enough
from bootproof.judge.integrity import Integrity
from bootproof.judge.logs import LogPhrases, blaming_the_game
from bootproof.judge.meaning import Grievance
from bootproof.judge.meaning_words import Vocabulary
from bootproof.judge.phrases import Meaning, PhraseRow, ScreenPhrases
from bootproof.judge.pictures import by_pictures
from bootproof.judge.scenes import Scene, SceneKind, dialog_scene, is_faint, scene_of
from bootproof.judge.timeline import MOST_EXTRA_SECONDS, Moment, Timeline
from bootproof.model.observations import Advice, End, Line, NextMove, Observation, ReadingDepth, Timing

# Raise it when a change in `judge` or `screen` can alter a verdict: stored results are then tested again.
JUDGE_VERSION = 5

_FLOOD_LOOKS = 3
_CARRY_ON = Advice(NextMove.CARRY_ON)


class Judge:
    """Its answers depend only on the observations that it is given."""

    def __init__(
        self,
        rows: Iterable[PhraseRow],
        vocabulary: Vocabulary,
        pace: Timing,
        *,
        system: str,
        emulator_id: str,
        emulator: str,
        integrity: Integrity = Integrity.UNKNOWN,
        proven_dead_end: str | None = None,
    ) -> None:
        """`proven_dead_end` is a complaint that nothing got this game past in another emulator."""
        applying = [row for row in rows if row.applies_to(system, emulator_id)]
        on_screen, self._in_log = ScreenPhrases(applying), LogPhrases(applying)
        self._pace, self._emulator, self._on_screen = pace, emulator, on_screen
        self._proven_dead_end = proven_dead_end
        intact = integrity.is_vouched_for
        self._scene_of = cache(
            lambda look, lines: scene_of(look, lines, on_screen, vocabulary, intact=intact)
        )
        self._dialog_scene = cache(lambda lines: dialog_scene(lines, on_screen, vocabulary))
        self._latest = Timeline((), pace, integrity)
        self._says_preparing = cache(self._in_log.says_preparing)

    def reading_wanted(self, observations: Sequence[Observation]) -> ReadingDepth:
        """How much of the latest picture should be read before `advise` is asked."""
        return reading.reading_wanted(self._timeline(observations))

    def is_a_prompt(self, line: Line) -> bool:
        """A glance may end at such a line: what the others say matters only if the game ignores it."""
        return any(match.row.means is Meaning.PROMPT for match in self._on_screen.matches([line.text]))

    def advise(self, observations: Sequence[Observation]) -> Advice:
        timeline = self._timeline(observations)
        now = timeline.now
        if reported := self._reported(timeline):
            return reported
        alarm = dead_ends.standing_alarm(timeline)
        if now.seen.ending:
            stuck = alarm and not dead_ends.is_gone(timeline, alarm)
            # Time that ran out before every button was tried proves no dead end.
            if stuck and not (now.seen.ending.kind is End.OUT_OF_TIME and dead_ends.untried(timeline, alarm)):
                return faults.at_dead_end(timeline, alarm)
            advice = after_ending(timeline, now.seen.ending, self._emulator, may_pass=not stuck)
            # Going back in time may be what ended the core.
            rewound = timeline.presses and not self._pace.real_time
            return replace(
                advice, repeat_unprobed=bool(rewound) and now.seen.ending.kind is not End.OUT_OF_TIME
            )
        if trouble := faults.processor_crash(timeline):
            return faults.at_dead_end(timeline, alarm) if alarm else faults.ran_away(timeline, trouble)
        if now.scene.kind in (SceneKind.INSTALLING, SceneKind.PREPARING):
            within_limit = now.seen.at < MOST_EXTRA_SECONDS + self._pace.watch
            return Advice(NextMove.MORE_TIME) if within_limit else by_pictures(timeline)
        if alarm and self._proven_dead_end and dead_ends.says(alarm[-1], self._proven_dead_end):
            return faults.at_dead_end(timeline, alarm)
        if timeline.awaits_answer:
            return _CARRY_ON
        if alarm:
            return _past_alarm(timeline, alarm)
        if has_seen_enough(timeline):
            return by_pictures(timeline)
        return pressing.press(timeline, buttons) if (buttons := pressing.press_due(timeline)) else _CARRY_ON

    def after_closing(self, observations: Sequence[Observation], advice: Advice, log: str) -> Advice:
        """The last word: an emulator may name a fault only on its way out."""
        lines, now = log.splitlines(), self._timeline(observations).now
        gave_up = now.seen.ending and now.seen.ending.kind is End.GAVE_UP
        if gave_up and (blame := blaming_the_game(lines)):
            advice = faults.crashed(now, blame, f"{self._emulator} reports")
        advice = self._from_log(now, lines) or advice
        assert advice.ruling
        return replace(advice, ruling=replace(advice.ruling, hints=self._in_log.hints(lines)))

    def _reported(self, timeline: Timeline) -> Advice | None:
        """A fault that the log or the screen states outright."""
        now = timeline.now
        if logged := self._from_log(now, now.seen.log):
            return logged
        if now.scene.kind is SceneKind.SETUP:
            return faults.blamed_on_setup(now, now.scene.words or "", "The screen says")
        if now.scene.kind is SceneKind.CRASH:
            return faults.crashed(now, now.scene.words or "", f"{self._emulator} says", in_log=False)
        recent = timeline.steps[-_FLOOD_LOOKS:]
        lifeless = len(recent) == _FLOOD_LOOKS and not any(step.scene.is_the_games for step in recent)
        if lifeless and (flood := self._in_log.fatal_flood([step.seen.log for step in recent])):
            return faults.crashed(now, flood.words, f"{self._emulator} is stuck repeating")
        return None

    def _from_log(self, now: Moment, lines: Sequence[str]) -> Advice | None:
        if not (match := self._in_log.deciding(lines)):
            return None
        rule = faults.blamed_on_setup if match.row.means is Meaning.SETUP else faults.crashed
        return rule(now, match.words, f"{self._emulator} reports")

    def _timeline(self, observations: Sequence[Observation]) -> Timeline:
        """The same observations are asked about more than once."""
        known = self._latest.steps
        if len(known) != len(observations) or any(map(is_not, (step.seen for step in known), observations)):
            self._latest = self._new_timeline(observations)
        return self._latest

    def _new_timeline(self, observations: Sequence[Observation]) -> Timeline:
        steps: list[Moment] = []
        for index, seen in reversed(list(enumerate(observations))):
            # A picture that turns out to be the console's, or alarming, was so before it was read.
            later = steps[-1] if steps else None
            same = (
                later
                and not later.seen.change
                and (later.scene.kind is SceneKind.CONSOLE or later.scene.alarm)
                and later.seen.dialog == seen.dialog
            )
            steps.append(Moment(index, seen, later.scene if later and same else self._scene(seen)))
        return Timeline(steps[::-1], self._pace, self._latest.integrity)

    def _scene(self, seen: Observation) -> Scene:
        if seen.dialog is not None:
            return self._dialog_scene(seen.dialog)
        scene = self._scene_of(None if is_faint(seen) else seen.look, seen.lines)
        if seen.firmware and scene.kind not in (SceneKind.BLANK, SceneKind.CONSOLE):
            return _on_firmware(scene)
        if scene.kind is SceneKind.BLANK and (preparing := self._says_preparing(seen.log)):
            return Scene(SceneKind.PREPARING, preparing.words)
        return scene


def _on_firmware(scene: Scene) -> Scene:
    """From afar, a firmware's refusal looks like its usual screen. Only one with a remedy says more."""
    about_the_console = scene.alarm and scene.alarm.kind in (Grievance.REGION, Grievance.MODEL)
    if about_the_console or scene.kind is SceneKind.SETUP:
        return scene
    return Scene(SceneKind.CONSOLE, scene.alarm.words if scene.alarm else None)


def _past_alarm(timeline: Timeline, alarm: list[Moment]) -> Advice:
    """Try every way to get the game past its alarming words."""
    if dead_ends.is_dead_end(timeline, alarm):
        return faults.at_dead_end(timeline, alarm)
    # In time order, an answer shows only against a picture that was first seen to stand still.
    too_soon = timeline.pace.real_time and not timeline.has_passed(
        timeline.pace.answer, since=alarm[0].seen.at
    )
    if too_soon or dead_ends.is_gone(timeline, alarm):
        return _CARRY_ON
    if untried := dead_ends.untried(timeline, alarm):
        return pressing.press(timeline, untried[0])
    buttons = pressing.round_again(timeline, timeline.presses)
    return pressing.press(timeline, buttons) if buttons else _CARRY_ON
