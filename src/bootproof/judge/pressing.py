"""Which buttons to press, and when."""

from collections.abc import Sequence
from itertools import takewhile

from bootproof.judge.scenes import Kind
from bootproof.judge.timeline import Press, Step, Trail
from bootproof.model.observations import Action, Advice, Button

Chord = tuple[Button, ...]

# Start and A go alone, since games test for exactly them; and several of them together reset a console.
_CHORDS: tuple[Chord, ...] = (
    (Button.START,),
    (Button.A,),
    (Button.B, Button.X, Button.R, Button.DOWN, Button.RIGHT),
    (Button.SELECT, Button.Y, Button.L, Button.UP, Button.LEFT),
)
_KEYS: tuple[Chord, ...] = tuple((Button(name),) for name in ("start", "a", "b", "down", "right", "select"))


def untried(trail: Trail, presses: Sequence[Press]) -> list[Chord]:
    """What is left of the gamepad after these presses."""
    return [chord for chord in _gamepad(trail) if all(press.buttons != chord for press in presses)]


def round_again(trail: Trail, presses: Sequence[Press]) -> Chord:
    """Each in turn, and after that only now and then: a screen may take a button only after some time."""
    if not untried(trail, presses) and not trail.has_passed(trail.pace.answer * 1.5, since=presses[-1].at):
        return ()
    return min(_gamepad(trail), key=[press.buttons for press in presses].count)


def press(trail: Trail, buttons: Chord) -> Advice:
    """A run without the buttons costs time, so it is left out where an answer would prove nothing."""
    scene = trail.now.scene
    telling = scene.alarm or scene.kind not in (Kind.GARBLED, Kind.CONSOLE, Kind.DIALOG)
    return Advice(Action.PRESS, buttons, compare=trail.pace.probing and bool(telling))


def press_due(trail: Trail) -> Chord:
    """None, if the game is best left alone for now."""
    pace, scene = trail.pace, trail.now.scene
    if scene.kind is Kind.DIALOG:
        return (scene.button or Button.START,)
    prompts = trail.showing(Kind.PROMPT)
    if prompts and not any(press.before.index >= prompts[0].index for press in trail.presses):
        return () if _is_fading_in(trail) else (prompts[0].scene.button or Button.START,)
    if trail.has_lasted(pace.watch):
        return round_again(trail, [press for press in trail.presses if not trail.is_early(press)])
    # In real time a button may type at a computer's prompt, or open a console's menu.
    if pace.real_time:
        return ()
    if trail.shows_no_game:
        return round_again(trail, trail.presses) if trail.has_lasted(pace.logos - pace.step) else ()
    if not (pace.probing and scene.is_the_games and (start := _waiting_since(trail))):
        return ()
    left = untried(trail, [press for press in trail.presses if press.before.index >= start.index])
    return left[0] if left else ()


def _waiting_since(trail: Trail) -> Step | None:
    """A scene that has stayed, or kept moving, for longer than logos do is likely a title or a menu."""
    pace = trail.pace
    if trail.has_stayed(pace.logos):
        return trail.scene_start(trail.now)
    moving = list(takewhile(lambda step: step.scene.is_the_games and step.seen.motion, reversed(trail.steps)))
    lasts = (
        moving and trail.has_passed(pace.logos, since=moving[-1].seen.at) and trail.has_lasted(2 * pace.logos)
    )
    return moving[-1] if lasts else None


def _gamepad(trail: Trail) -> tuple[Chord, ...]:
    return _KEYS if trail.pace.real_time else _CHORDS


def _is_fading_in(trail: Trail) -> bool:
    """The title is to be seen at its best before it is left."""
    now = trail.now
    before = trail.steps[now.index - 1].seen.contrast if now.index else 0.0
    return (
        not now.seen.settled
        and now.seen.contrast > 1.2 * before
        and not trail.has_lasted(trail.pace.longer_look)
    )
