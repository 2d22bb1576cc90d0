"""When a test with no alarm standing has seen enough."""

from bootproof.judge import pressing
from bootproof.judge.rulings import lasting_words
from bootproof.judge.scenes import Kind
from bootproof.judge.timeline import Trail
from bootproof.model.observations import Trouble

_DISMISSALS = 3


def has_seen_enough(trail: Trail) -> bool:
    pace, now = trail.pace, trail.now
    if trail.awaits_answer or not trail.has_passed(pace.at_least, since=trail.extra_time):
        return False
    if now.scene.final or _box_stays(trail):
        return True
    if trail.has_lasted(pace.longer_look):
        return not _is_between_scenes(trail) or trail.has_lasted(pace.longer_look + pace.logos)
    if now.seen.trouble not in (None, Trouble.HALTED):
        return False
    if prompts := trail.showing(Kind.PROMPT):
        return any(press.before.index >= prompts[0].index for press in trail.presses)
    if trail.shows_no_game:
        return trail.has_lasted(pace.first_picture) or trail.is_dead()
    all_ignored = not pressing.untried(trail, trail.ignored_presses())
    if went_on(trail) or (all_ignored and trail.is_dead()):
        return True
    if not trail.has_lasted(pace.watch + pace.answer):
        return False
    if pace.real_time and lasting_words(trail):
        return len(trail.presses) >= 2 or (now.scene.is_the_games and not trail.ignored_presses())
    # A game that has never answered may still be showing its logos, unless nothing in it counts time.
    return all_ignored and trail.is_stuck()


def went_on(trail: Trail) -> bool:
    """A screen of the game's own answered a button, and what followed is the game's own too, and new."""
    now, pace = trail.now, trail.pace
    answers = [
        press
        for press in trail.answers
        if press.before.scene.is_the_games or press.at >= trail.extra_time + pace.watch - pace.step
    ]
    if not answers or not now.scene.is_the_games or not trail.is_new(now, answers[0].before):
        return False
    return trail.is_alive or (not pace.real_time and lasting_words(trail) is not None)


def _is_between_scenes(trail: Trail) -> bool:
    lately = trail.since(trail.now.seen.at - trail.pace.logos)
    return trail.now.scene.kind is Kind.BLANK and any(step.scene.is_the_games for step in lately)


def _box_stays(trail: Trail) -> bool:
    last = trail.steps[-_DISMISSALS:]
    pressed = [step for step in last if step.seen.pressed and step.seen.dialog == trail.now.seen.dialog]
    return (
        trail.now.seen.dialog is not None
        and len(pressed) == _DISMISSALS
        and trail.now.seen.at >= trail.pace.watch
    )
