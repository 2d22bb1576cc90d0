"""Which of a booted game's pictures is kept as its title screen."""

from bootproof.judge.scenes import SceneKind, clear_lines
from bootproof.judge.timeline import Moment, Timeline

# A logo is a line or two on a plain background.
_LOGO_SPREAD = 0.25
_LOGO_LINES = 2


def title_picture(timeline: Timeline, deciding: Moment) -> Moment:
    """The screen with the prompt, or the one that waited for a button, at its brightest.

    After a mere logo, a fuller screen that followed is taken instead.
    """
    if deciding.scene.kind in (SceneKind.WORDS, SceneKind.PICTURE):
        # In time order, an earlier screen may have left by itself.
        waited = [
            press.before for press in timeline.answers if press.proven or press.before.index >= deciding.index
        ]
        deciding = next(filter(_may_be_kept, waited), deciding)
    if deciding.scene.kind is not SceneKind.PROMPT and is_like_a_logo(deciding):
        later = [step for step in timeline.steps[deciding.index :] if _may_be_kept(step)]
        fuller = [step for step in later if _spread(step) > max(_LOGO_SPREAD, 2 * _spread(deciding))]
        deciding = fuller[0] if fuller else deciding
    left = next(
        (press.before for press in timeline.answers if press.before.index >= deciding.index), timeline.now
    )
    views = [step for step in timeline.steps[: left.index + 1] if _is_a_view_of(timeline, step, deciding)]
    return max([deciding, *views], key=lambda step: round(step.seen.contrast, 1))


def _is_a_view_of(timeline: Timeline, step: Moment, deciding: Moment) -> bool:
    """The same scene, or the same before or after its fade."""
    first, last = sorted((step.index, deciding.index))
    unbroken = all(_may_be_kept(each) for each in timeline.steps[first : last + 1])
    alike = abs(_spread(step) - _spread(deciding)) <= 0.2 * _spread(deciding)
    return unbroken and alike


def _may_be_kept(step: Moment) -> bool:
    return step.scene.is_the_games and not step.scene.alarm


def is_like_a_logo(step: Moment) -> bool:
    return _spread(step) < _LOGO_SPREAD and len(clear_lines(step.seen.lines)) <= _LOGO_LINES


def _spread(step: Moment) -> float:
    return step.seen.look.spread if step.seen.look else 0.0
