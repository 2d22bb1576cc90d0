"""Alarming words convict only at a dead end: where neither a button nor waiting gets the game past them.

A message may blink or move, and a button may redraw it or restart the game. So a game is past its alarm only
when the words stay away for longer than a restart would take, or when it plays on beneath them.
"""

from collections.abc import Sequence

from rapidfuzz import fuzz

from bootproof.judge import pressing
from bootproof.judge.scenes import Kind, clear_lines
from bootproof.judge.timeline import Press, Step, Trail
from bootproof.model.observations import Button

# Two readings of the same line are at least this alike, out of 100.
_SAME_LINE = 75


def standing_alarm(trail: Trail) -> list[Step]:
    """The steps with alarming words that the game has not got past."""
    standing: list[Step] = []
    excused: list[str] = []
    for step in trail.steps:
        alarm = step.scene.alarm if step.scene.kind is not Kind.DIALOG else None
        if alarm and not _is_among(alarm.words, excused):
            standing.append(step)
            if _plays_on(trail, standing):
                standing, excused = [], [*excused, alarm.words]
        elif standing and _repeats(step, standing[0]):
            standing.append(step)
        elif standing and _is_past(trail, standing, step):
            standing = []
    return standing


def untried(trail: Trail, alarm: Sequence[Step]) -> list[pressing.Chord]:
    """The button that the screen asks for comes first."""
    asked = alarm[-1].scene.button
    left = pressing.untried(trail, _presses_at(trail, alarm))
    return sorted(left, key=lambda chord: chord != (asked,))


def is_gone(trail: Trail, alarm: Sequence[Step]) -> bool:
    """For now. No button is pressed then, to see whether it comes back by itself."""
    return trail.now is not alarm[-1] and trail.now.scene.is_the_games


def is_dead_end(trail: Trail, alarm: Sequence[Step]) -> bool:
    pace = trail.pace
    if is_gone(trail, alarm):
        return False
    if trail.has_passed(2 * pace.longer_look, since=alarm[0].seen.at):
        return True
    if untried(trail, alarm):
        return False
    if trail.now is alarm[-1] and (trail.now.scene.dump or trail.is_dead()):
        return True
    # Notices leave by themselves, and a story may be told a line at a time.
    waited = trail.has_passed(min(pace.watch, pace.first_picture), since=_last_news(alarm).seen.at)
    return waited and (trail.is_stuck() or trail.has_lasted(min(pace.longer_look, pace.first_picture)))


def _presses_at(trail: Trail, alarm: Sequence[Step]) -> list[Press]:
    return [press for press in trail.presses if press.before.index >= alarm[0].index]


def _is_past(trail: Trail, alarm: Sequence[Step], step: Step) -> bool:
    pace = trail.pace
    restart = alarm[0].seen.at + pace.answer
    away = step.seen.at - alarm[-1].seen.at + pace.step / 4
    return step.scene.is_the_games and away >= min(max(pace.logos, restart), pace.watch)


def _repeats(step: Step, alarm: Step) -> bool:
    """The same message, though this reading of it missed the deciding word."""
    lines, said = clear_lines(step.seen.lines), clear_lines(alarm.seen.lines)
    return bool(said) and all(_is_among(line, lines) for line in said)


def _plays_on(trail: Trail, alarm: Sequence[Step]) -> bool:
    """The words are a title or a notice that stays, while a button has changed the rest of the screen."""
    now = alarm[-1]
    if now.scene.dump or not now.scene.is_the_games or not now.scene.alarm:
        return False
    for press in _presses_at(trail, alarm):
        before = press.before
        if not (press.answered and before.scene.alarm and trail.window(before)[-1] is now):
            continue
        if not _is_among(now.scene.alarm.words, [before.scene.alarm.words]) or not trail.is_new(now, before):
            continue
        lines, were = clear_lines(now.seen.lines), clear_lines(before.seen.lines)
        replaced = _has_news(lines, were) and _has_news(were, lines)
        steered = press.proven and {Button.DOWN, Button.UP} & set(press.buttons)
        if (
            replaced
            or steered
            or (trail.was_still(before) and now.seen.settled and not _has_news(lines, were))
        ):
            return True
    return False


def _last_news(alarm: Sequence[Step]) -> Step:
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
