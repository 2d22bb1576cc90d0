"""The verdict that a timeline deserves if the test ends now, and its sentence."""

from collections.abc import Sequence
from dataclasses import replace

from bootproof.judge.looks import is_a_speck, is_torn
from bootproof.judge.meaning import Grievance
from bootproof.judge.scenes import SceneKind, is_faint
from bootproof.judge.timeline import MOST_EXTRA_SECONDS, Moment, Timeline
from bootproof.judge.title_picture import title_picture
from bootproof.model.observations import Advice, End, Ending, FrameMetrics, NextMove, Trouble
from bootproof.model.verdicts import TRY_ANOTHER_COPY, TRY_OTHERS, Fault, Ruling, RulingCode, Verdict

_CRASH_LOOKS = 2
_BRIGHT = 0.4
_CRASHES = {
    Trouble.RUNAWAY_STACK: "its stack has run away",
    Trouble.EMPTY_MEMORY: "its processor is running through empty memory",
}
_OTHER_CONSOLE = "Play it in an emulator that is set to the region or model that it asks for."
_DAMAGED = (Verdict.FAILED, Fault.COPY, RulingCode.ERROR_ON_SCREEN, TRY_ANOTHER_COPY)
_GRIEVANCES = {
    Grievance.ERROR: _DAMAGED,
    Grievance.MEDIUM: _DAMAGED,
    # An emulator's shortcomings set these off as often as a bad copy does.
    Grievance.COPY_PROTECTION: (Verdict.FAILED, Fault.UNKNOWN, RulingCode.UNSUITABLE_SETUP, TRY_OTHERS),
    Grievance.HARDWARE: (Verdict.FAILED, Fault.UNKNOWN, RulingCode.UNSUITABLE_SETUP, TRY_OTHERS),
    Grievance.EMULATOR: (Verdict.UNTESTED, Fault.SETUP, RulingCode.UNSUITABLE_SETUP, "Try another emulator."),
    Grievance.REGION: (Verdict.UNTESTED, Fault.SETUP, RulingCode.WRONG_CONSOLE, _OTHER_CONSOLE),
    Grievance.MODEL: (Verdict.UNTESTED, Fault.SETUP, RulingCode.WRONG_CONSOLE, _OTHER_CONSOLE),
}


def stop(ruling: Ruling, step: Moment) -> Advice:
    return Advice(NextMove.STOP, ruling=ruling, proof=step.index)


def crashed(step: Moment, words: str, source: str, *, in_log: bool = True) -> Advice:
    reason = f'At {step.seen.at:.0f} s {source} "{words}". {TRY_ANOTHER_COPY}'
    code = RulingCode.ERROR_IN_LOG if in_log else RulingCode.ERROR_ON_SCREEN
    return stop(
        Ruling(Verdict.FAILED, reason, Fault.COPY, words, reported_by_emulator=in_log, code=code), step
    )


def blamed_on_setup(step: Moment, words: str, source: str) -> Advice:
    reason = f'{source} "{words}", which is no fault of the game. `bootproof doctor` shows the set-up.'
    return stop(Ruling(Verdict.UNTESTED, reason, Fault.SETUP, words, code=RulingCode.SETUP), step)


def after_ending(timeline: Timeline, ending: Ending, emulator: str, *, may_pass: bool) -> Advice:
    now = timeline.now
    if ending.kind is End.SETUP:
        return stop(Ruling(Verdict.UNTESTED, ending.detail, Fault.SETUP, code=RulingCode.SETUP), now)
    if ending.kind is End.REFUSED:
        reason = f"{emulator} refuses the file. {TRY_ANOTHER_COPY}"
        return stop(
            Ruling(Verdict.FAILED, reason, Fault.COPY, reported_by_emulator=True, code=RulingCode.REFUSED),
            now,
        )
    if box := _unanswered_box(timeline):
        return _stopped_by(box)
    asked = [
        press.before
        for press in timeline.presses
        if press.before.scene.kind in (SceneKind.WORDS, SceneKind.PROMPT)
    ]
    if ending.kind is End.EXITED and asked:  # a button may well mean "quit"
        reason = f'It draws its own screen, which says "{asked[0].scene.words}", and ends at a button.'
        return _booted(timeline, asked[0], reason, RulingCode.WORDS)
    if ending.kind in (End.CRASHED, End.EXITED):
        what = f"crashed ({ending.detail})" if ending.kind is End.CRASHED else "shut down"
        reason = f"{emulator} {what} after {now.seen.at:.0f} s of the game. {TRY_OTHERS}"
        return stop(Ruling(Verdict.FAILED, reason, Fault.UNKNOWN, code=RulingCode.EMULATOR_ENDED), now)
    advice = by_pictures(timeline)
    assert advice.ruling
    past_logos = timeline.has_lasted(timeline.pace.logos) and advice.ruling.verdict is Verdict.BOOTED
    if (
        ending.kind is End.OUT_OF_TIME
        and may_pass
        and (past_logos or timeline.has_lasted(timeline.pace.watch))
    ):
        return advice
    if ending.kind is End.HUNG:
        reason = f"{emulator} stopped responding after {now.seen.at:.0f} s of the game. {TRY_OTHERS}"
    else:
        reason = (
            f"{emulator} managed only {now.seen.at:.0f} s of the game in {ending.detail}. "
            "Raise the setting `time_limit`, or use a faster machine."
        )
    code = RulingCode.HUNG if ending.kind is End.HUNG else RulingCode.OUT_OF_TIME
    return stop(Ruling(Verdict.TOO_SLOW, reason, Fault.UNKNOWN, code=code), now)


def at_dead_end(timeline: Timeline, alarm: Sequence[Moment]) -> Advice:
    step = next(step for step in reversed(alarm) if step.scene.alarm)
    complaint = step.scene.alarm
    assert complaint
    said = f'At {alarm[0].seen.at:.0f} s the screen says "{complaint.words}", and the game goes no further.'
    verdict, fault, code, advice = _GRIEVANCES[complaint.kind]
    ruling = Ruling(verdict, f"{said} {advice}", fault, complaint.words, code=code)
    wanted = complaint.region or complaint.model or ("" if code is RulingCode.WRONG_CONSOLE else None)
    return replace(stop(ruling, step), wants_console=wanted)


def processor_crash(timeline: Timeline) -> Trouble | None:
    """Seen in several looks running, in which no button was answered."""
    recent = [step.seen for step in timeline.steps[-_CRASH_LOOKS:]]
    crashed = [seen for seen in recent if seen.trouble in _CRASHES and not seen.answered]
    return recent[-1].trouble if len(crashed) == _CRASH_LOOKS else None


def ran_away(timeline: Timeline, trouble: Trouble) -> Advice:
    at = timeline.steps[-_CRASH_LOOKS].seen.at
    reason = f"By {at:.0f} s the game has crashed: {_CRASHES[trouble]}. {TRY_OTHERS}"
    return stop(Ruling(Verdict.FAILED, reason, Fault.UNKNOWN, code=RulingCode.PROCESSOR_CRASH), timeline.now)


def by_pictures(timeline: Timeline) -> Advice:
    now = timeline.now
    if box := _unanswered_box(timeline):
        return _stopped_by(box)
    if invited := timeline.showing(SceneKind.PROMPT):
        reason = f'It reaches its title screen, which says "{invited[0].scene.words}".'
        return _booted(timeline, invited[0], reason, RulingCode.PROMPT)
    if installing := timeline.showing(SceneKind.INSTALLING):
        reason = f'It starts its installer, which says "{installing[-1].scene.words}".'
        return _booted(timeline, installing[-1], reason, RulingCode.INSTALLER)
    if now.scene.kind is SceneKind.PREPARING:
        reason = (
            f'After {MOST_EXTRA_SECONDS // 60} extra minutes the emulator still says "{now.scene.words}". '
            "Let it finish once by hand, then test again."
        )
        return stop(
            Ruling(Verdict.TOO_SLOW, reason, Fault.UNKNOWN, now.scene.words, code=RulingCode.OUT_OF_TIME), now
        )
    if worded := lasting_words(timeline):
        answers = ", and answers the buttons" if timeline.is_alive else ""
        return _booted(
            timeline,
            worded,
            f'It draws its own screen, which says "{worded.scene.words}"{answers}.',
            RulingCode.WORDS,
        )
    if drawn := _lasting_picture(timeline):
        return _by_picture(timeline, drawn)
    return replace(_not_booted(timeline), repeat_unprobed=any(map(timeline.is_early, timeline.answers)))


def lasting_words(timeline: Timeline) -> Moment | None:
    """The game's own words, unless the screen then died by itself: a logo before a crash is no start."""
    worded, goes_on = timeline.showing(SceneKind.WORDS), timeline.now.scene.is_the_games
    for press in timeline.answers:
        start = timeline.scene_start(press.before).index
        waiting = [step for step in worded if start <= step.index <= press.before.index]
        if waiting and (goes_on or not timeline.is_early(press)):
            return waiting[-1]
    return worded[-1] if worded and goes_on else None


def _by_picture(timeline: Timeline, drawn: Moment) -> Advice:
    now = timeline.now
    if now.scene.kind is SceneKind.PICTURE and (loading := now.scene.words):
        reason = f'After {now.seen.at:.0f} s it still says "{loading}", so play it to be sure.'
        return stop(
            Ruling(Verdict.BOOTED, reason, words=loading, certain=False, code=RulingCode.PICTURE), now
        )
    moves = any(step.seen.motion for step in timeline.steps[-4:])
    if timeline.is_alive:
        return _booted(
            timeline, drawn, "It draws its own picture and answers the buttons.", RulingCode.PICTURE
        )
    if moves and timeline.plays_a_tune():
        return _booted(
            timeline, drawn, "It draws a moving picture of its own, with music.", RulingCode.PICTURE
        )
    reason = (
        f"It draws a {'moving' if moves else 'still'} picture of its own, but no words could be read "
        "and no answer to a button was seen, so look at the recording to be sure."
    )
    return _booted(timeline, drawn, reason, RulingCode.PICTURE, certain=False)


def _lasting_picture(timeline: Timeline) -> Moment | None:
    """A wordless picture that answered, or that mostly looks like a game's while buttons are tried."""
    if timeline.now.scene.kind in (SceneKind.CONSOLE, SceneKind.DIALOG):
        return None
    if timeline.is_alive and timeline.now.scene.is_the_games:
        waiting = (press.before for press in timeline.answers if press.before.scene.is_the_games)
        return next(waiting, timeline.now)
    for press in timeline.answers:
        if (
            press.before.scene.is_the_games
            and not timeline.is_early(press)
            and timeline.was_still(press.before)
        ):
            return press.before
    late = timeline.since(timeline.extra_time + timeline.pace.watch - timeline.pace.answer) or list(
        timeline.steps[-2:]
    )
    drawn = {step: step.seen.look for step in late if step.scene.is_the_games and step.seen.look}
    if not drawn or _scribbles_over_logo(timeline) or _is_debris(timeline, late, drawn):
        return None
    if not any(step in drawn for step in timeline.steps[-3:]):
        return None
    return max(drawn, key=lambda step: (round(step.seen.contrast, 1), drawn[step].rows))


def _unanswered_box(timeline: Timeline) -> Moment | None:
    """The emulator's box, if it is still up, or if it complained and no game has shown life since."""
    if timeline.now.seen.dialog is not None and timeline.now.scene.kind is SceneKind.DIALOG:
        return timeline.now
    complaints = [step for step in timeline.showing(SceneKind.DIALOG) if step.scene.alarm]
    if not complaints or timeline.is_alive:
        return None
    return (
        None
        if any(step.index > complaints[-1].index for step in timeline.showing(SceneKind.PROMPT))
        else complaints[-1]
    )


def _stopped_by(box: Moment) -> Advice:
    words, complaint = box.scene.words, box.scene.alarm
    said = (
        f'The emulator stops at a box of its own, which says "{words}".'
        if words
        else "The emulator stops at a box of its own."
    )
    if complaint and complaint.kind is Grievance.MEDIUM:
        ruling = Ruling(Verdict.FAILED, f"{said} {TRY_OTHERS}", Fault.UNKNOWN, words)
    else:
        ruling = Ruling(Verdict.UNTESTED, f"{said} Start the game once by hand.", Fault.SETUP, words)
    return stop(replace(ruling, code=RulingCode.EMULATOR_DIALOG), box)


def _scribbles_over_logo(timeline: Timeline) -> bool:
    """A game clears the console's logo within seconds; a crashed one wears it away, buttons or not."""
    logo, pace = (
        [step for step in timeline.showing(SceneKind.CONSOLE) if not step.seen.firmware],
        timeline.pace,
    )
    return bool(logo) and logo[-1].seen.at - logo[0].seen.at >= pace.answer and not pace.real_time


def _is_debris(timeline: Timeline, late: list[Moment], drawn: dict[Moment, FrameMetrics]) -> bool:
    """What a crashed program leaves: noise, part of a frame, or a speck."""
    looks = drawn.values()
    return (
        sum(step.scene.kind is SceneKind.GARBLED for step in late) > len(looks) / 2
        or all(map(is_torn, looks))
        or (
            all(map(is_a_speck, looks))
            and (timeline.is_stuck() or all(step.seen.contrast < _BRIGHT for step in drawn))
        )
    )


def _booted(
    timeline: Timeline, step: Moment, reason: str, code: RulingCode, *, certain: bool = True
) -> Advice:
    ruling = Ruling(Verdict.BOOTED, reason, words=step.scene.words, certain=certain, code=code)
    return stop(ruling, title_picture(timeline, step))


def _not_booted(timeline: Timeline) -> Advice:
    now = timeline.now
    watched = f"in {now.seen.at:.0f} s{', with buttons pressed' if timeline.presses else ''}"
    own = timeline.showing(SceneKind.CONSOLE, SceneKind.DIALOG)
    garbled = [step for step in timeline.steps[-4:] if step.scene.kind is SceneKind.GARBLED]
    if own and now.scene.kind is not SceneKind.BLANK and not garbled:
        words = own[-1].scene.words
        quote = f' ("{words}")' if words else ""
        reason = f"Only the console's or emulator's own screen{quote} appears {watched}. {TRY_OTHERS}"
        return stop(
            Ruling(Verdict.CONSOLE_ONLY, reason, Fault.UNKNOWN, words, code=RulingCode.CONSOLE_SCREEN),
            own[-1],
        )
    if garbled or (now.scene.kind is SceneKind.PICTURE and now.seen.look and not is_a_speck(now.seen.look)):
        reason = f"Only noise, a repeated pattern or a broken frame appears {watched}. {TRY_OTHERS}"
        return stop(
            Ruling(Verdict.GARBLED, reason, Fault.UNKNOWN, code=RulingCode.GARBAGE),
            garbled[-1] if garbled else now,
        )
    if now.seen.look is None:
        reason = f"No picture appears {watched}."
    elif now.scene.kind is not SceneKind.BLANK or (is_faint(now.seen) and now.seen.look.ink):
        reason = f"Nothing but a few stray pixels appears {watched}."
    elif drawn := [step for step in timeline.steps if step.scene.kind is not SceneKind.BLANK]:
        reason = f"The screen goes blank after {drawn[-1].seen.at:.0f} s, and no game appears {watched}."
    else:
        reason = f"Nothing but one flat colour appears {watched}."
    if timeline.plays_a_tune():
        reason += " Music plays all the same."
    return stop(Ruling(Verdict.BLACK, f"{reason} {TRY_OTHERS}", Fault.UNKNOWN, code=RulingCode.BLANK), now)
