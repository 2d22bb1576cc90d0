"""When a picture is worth reading. On the bench one reading costs as much as several seconds of the game."""

from bootproof.judge.dead_ends import standing_alarm
from bootproof.judge.enough import has_seen_enough, went_on
from bootproof.judge.rulings import lasting_words, processor_crash
from bootproof.judge.scenes import Kind
from bootproof.judge.timeline import Trail
from bootproof.model.observations import Reading


def reading_wanted(trail: Trail) -> Reading:
    now, pace = trail.now, trail.pace
    if (
        now.scene.kind in (Kind.BLANK, Kind.CRASH)
        or now.scene.listed
        or now.seen.firmware
        or now.seen.dialog is not None
    ):
        return Reading.NONE
    if pace.real_time or now.seen.ending or standing_alarm(trail) or processor_crash(trail):
        return Reading.FULL
    if trail.extra_time and not trail.has_lasted(pace.logos):
        return Reading.GLANCE
    if trail.awaits_answer:
        return Reading.NONE
    # A message may stand anywhere, even over the title screen. So a dead end is read in full.
    if has_seen_enough(trail) and not went_on(trail):
        return Reading.FULL
    titled = trail.showing(Kind.PROMPT, Kind.WORDS)
    if trail.answers or trail.has_lasted(pace.watch + pace.step):
        if trail.looks_like_a_message:
            return Reading.SKIM if titled else Reading.GLANCE
        if trail.answers or lasting_words(trail):
            return Reading.NONE
    if trail.showing(Kind.PROMPT):
        return Reading.NONE
    settled = trail.has_lasted(pace.logos) and trail.has_stayed(pace.answer)
    overdue = trail.has_lasted(pace.watch) or (trail.has_lasted(2 * pace.logos) and not titled)
    return Reading.GLANCE if (settled or overdue) and _is_due(trail) else Reading.NONE


def _is_due(trail: Trail) -> bool:
    """Now and then, since a prompt may have been blinking; and always when the watch is over."""
    pace = trail.pace
    # An unchanged picture keeps its words without being read again.
    read = [
        step.seen.at
        for step in trail.steps[:-1]
        if step.seen.reading and (step.seen.change or not trail.steps[step.index - 1].seen.reading)
    ]
    if not read or (trail.has_lasted(pace.watch) and not trail.has_lasted(pace.watch + pace.step)):
        return True
    return trail.has_passed(4 * pace.answer, since=read[-1])
