"""Alarming words convict only at a dead end: where neither a button nor waiting gets the game past them.

A message may blink or move, and a button may redraw it or restart the game. So a game is past its alarm only
when the words stay away for longer than a restart would take, or when it plays on beneath them.
"""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from bootproof.judge import pressing
from bootproof.judge.scenes import SceneKind, clear_lines
from bootproof.judge.timeline import Moment, Press, Timeline
from bootproof.model.observations import Button, ReadingDepth

# Two readings of the same line are at least this alike, out of 100.
_SAME_LINE = 75
# Hexadecimal, and not a score.
_ADDRESS = re.compile(r"\b(?=\d*[A-F])(?=[A-F]*\d)[0-9A-F]{4,8}\b")


def standing_alarm(timeline: Timeline) -> list[Moment]:
    """The steps with alarming words that the game has not got past."""
    standing: list[Moment] = []
    excused: list[str] = []
    for step in timeline.steps:
        alarm = step.scene.alarm if step.scene.kind is not SceneKind.DIALOG else None
        if alarm and not _is_among(alarm.words, excused):
            standing.append(step)
            if _plays_on(timeline, standing):
                standing, excused = [], [*excused, alarm.words]
        elif standing and _repeats(step, standing[0]):
            # The firmware says this without a game too.
            standing = [] if step.seen.firmware else [*standing, step]
        elif standing and _is_past(timeline, standing, step):
            standing = []
    return standing


def untried(timeline: Timeline, alarm: Sequence[Moment]) -> list[pressing.Chord]:
    """The button that the screen asks for comes first."""
    asked = alarm[-1].scene.button
    left = pressing.untried(timeline, _presses_at(timeline, alarm))
    return sorted(left, key=lambda chord: chord != (asked,))


def is_gone(timeline: Timeline, alarm: Sequence[Moment]) -> bool:
    """For now. No button is pressed then, to see whether it comes back by itself."""
    return timeline.now is not alarm[-1] and timeline.now.scene.is_the_games


def is_dead_end(timeline: Timeline, alarm: Sequence[Moment]) -> bool:
    pace = timeline.pace
    if is_gone(timeline, alarm):
        return False
    if timeline.has_passed(2 * pace.longer_look, since=alarm[0].seen.at):
        return True
    if untried(timeline, alarm):
        return False
    if timeline.now is alarm[-1] and (timeline.now.scene.dump or timeline.is_dead()):
        return True
    # Notices leave by themselves, and a story may be told a line at a time.
    waited = timeline.has_passed(min(pace.watch, pace.first_picture), since=_last_news(alarm).seen.at)
    return waited and (timeline.is_stuck() or timeline.has_lasted(min(pace.longer_look, pace.first_picture)))


def says(step: Moment, complaint: str) -> bool:
    return step.scene.alarm is not None and _is_among(step.scene.alarm.words, [complaint])


def unread_restart(timeline: Timeline) -> Moment | None:
    """A prompt whose button led back to the opening. The rest of its screen may say why, so it is awaited."""
    press = next((press for press in timeline.presses if press.before.scene.kind is SceneKind.PROMPT), None)
    if not press or not press.answered or timeline.has_passed(timeline.pace.watch, since=press.at):
        return None
    prompt = press.before
    earlier = timeline.steps[: timeline.scene_start(prompt).index]
    opening = {step.seen.digest for step in earlier if step.scene.is_the_games} - {prompt.seen.digest}
    back = any(step.seen.digest in opening for step in timeline.window(prompt))
    showings = (step.seen for step in timeline.steps if step.seen.digest == prompt.seen.digest)
    return prompt if back and all(seen.reading is not ReadingDepth.FULL for seen in showings) else None


def _presses_at(timeline: Timeline, alarm: Sequence[Moment]) -> list[Press]:
    return [press for press in timeline.presses if press.before.index >= alarm[0].index]


def _is_past(timeline: Timeline, alarm: Sequence[Moment], step: Moment) -> bool:
    pace = timeline.pace
    restart = alarm[0].seen.at + pace.answer
    away = step.seen.at - alarm[-1].seen.at + pace.step / 4
    return step.scene.is_the_games and away >= min(max(pace.logos, restart), pace.watch)


def _repeats(step: Moment, alarm: Moment) -> bool:
    """The same message, though this reading missed its deciding word; or another page of a crash report."""
    if all(any(_ADDRESS.search(line.text) for line in each.seen.lines) for each in (step, alarm)):
        return True
    lines, said = clear_lines(step.seen.lines), clear_lines(alarm.seen.lines)
    return bool(said) and all(_is_among(line, lines) for line in said)


def _plays_on(timeline: Timeline, alarm: Sequence[Moment]) -> bool:
    """The words are a title or a notice that stays, while a button has changed the rest of the screen."""
    now = alarm[-1]
    if now.scene.dump or not now.scene.is_the_games or not now.scene.alarm:
        return False
    for press in _presses_at(timeline, alarm):
        before = press.before
        if not (press.answered and before.scene.alarm and timeline.window(before)[-1] is now):
            continue
        if not _is_among(now.scene.alarm.words, [before.scene.alarm.words]) or not timeline.is_new(
            now, before
        ):
            continue
        lines, were = clear_lines(now.seen.lines), clear_lines(before.seen.lines)
        replaced = _has_news(lines, were) and _has_news(were, lines)
        steered = press.proven and {Button.DOWN, Button.UP} & set(press.buttons)
        if (
            replaced
            or steered
            or (timeline.was_still(before) and now.seen.settled and not _has_news(lines, were))
        ):
            return True
    return False


def _last_news(alarm: Sequence[Moment]) -> Moment:
    """The last step that showed a line for the first time."""
    last, known = alarm[0], clear_lines(alarm[0].seen.lines)
    for step in alarm[1:]:
        if _has_news(lines := clear_lines(step.seen.lines), known):
            last, known = step, known + lines
    return last


def _has_news(lines: Sequence[str], known: Sequence[str]) -> bool:
    return not all(_is_among(line, known) for line in lines)


def _is_among(line: str, lines: Sequence[str]) -> bool:
    return any(fuzz.ratio(line, other) >= _SAME_LINE for other in lines)
