"""The verdict that a trail deserves if the test ends now, and its sentence."""

from dataclasses import replace

from bootproof.judge.looks import is_a_speck, is_torn
from bootproof.judge.scenes import Kind
from bootproof.judge.trail import MOST_EXTRA_SECONDS, Step, Trail
from bootproof.model.observations import Action, Advice, End, Ending, Look
from bootproof.model.verdicts import TRY_ANOTHER_COPY, TRY_OTHERS, Fault, Ruling, RulingCode, Verdict


def stop(ruling: Ruling, step: Step) -> Advice:
    return Advice(Action.STOP, ruling=ruling, proof=step.index)


def crashed(step: Step, words: str, source: str, *, in_log: bool = True) -> Advice:
    reason = f'At {step.seen.at:.0f} s {source} "{words}". {TRY_ANOTHER_COPY}'
    code = RulingCode.ERROR_IN_LOG if in_log else RulingCode.ERROR_ON_SCREEN
    return stop(
        Ruling(Verdict.FAILED, reason, Fault.COPY, words, reported_by_emulator=in_log, code=code), step
    )


def blamed_on_setup(step: Step, words: str, source: str) -> Advice:
    reason = f'{source} "{words}", which is no fault of the game. `bootproof doctor` shows the set-up.'
    return stop(Ruling(Verdict.UNTESTED, reason, Fault.SETUP, words, code=RulingCode.SETUP), step)


def after_ending(trail: Trail, ending: Ending, emulator: str) -> Advice:
    now = trail.now
    if ending.kind is End.SETUP:
        return stop(Ruling(Verdict.UNTESTED, ending.detail, Fault.SETUP, code=RulingCode.SETUP), now)
    if ending.kind is End.REFUSED:
        reason = f"{emulator} refuses the file. {TRY_ANOTHER_COPY}"
        return stop(
            Ruling(Verdict.FAILED, reason, Fault.COPY, reported_by_emulator=True, code=RulingCode.REFUSED),
            now,
        )
    if ending.kind is End.EXITED and any(
        step.scene.words and step.scene.is_the_games for step in trail.presses
    ):
        return by_pictures(trail)  # a button may well mean "quit"
    if ending.kind in (End.CRASHED, End.EXITED):
        what = f"crashed ({ending.detail})" if ending.kind is End.CRASHED else "shut down"
        reason = f"{emulator} {what} after {now.seen.at:.0f} s of the game. {TRY_OTHERS}"
        return stop(Ruling(Verdict.FAILED, reason, Fault.UNKNOWN, code=RulingCode.EMULATOR_ENDED), now)
    advice = by_pictures(trail)
    assert advice.ruling
    past_logos = trail.has_lasted(trail.pace.logos) and advice.ruling.verdict is Verdict.BOOTED
    if ending.kind is End.OUT_OF_TIME and (past_logos or trail.has_lasted(trail.pace.watch)):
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


def by_pictures(trail: Trail) -> Advice:
    now = trail.now
    if invited := trail.showing(Kind.PROMPT):
        return _booted(invited[-1], f'It reaches its title screen, which says "{invited[-1].scene.words}".')
    if installing := trail.showing(Kind.INSTALLING):
        return _booted(installing[-1], f'It starts its installer, which says "{installing[-1].scene.words}".')
    if now.scene.kind is Kind.PREPARING:
        reason = (
            f'After {MOST_EXTRA_SECONDS // 60} extra minutes the emulator still says "{now.scene.words}". '
            "Let it finish once by hand, then test again."
        )
        return stop(
            Ruling(Verdict.TOO_SLOW, reason, Fault.UNKNOWN, now.scene.words, code=RulingCode.OUT_OF_TIME), now
        )
    if worded := lasting_words(trail):
        return _booted(worded, f'It draws its own screen, which says "{worded.scene.words}".')
    if drawn := _lasting_picture(trail):
        if now.scene.kind is Kind.PICTURE and (loading := now.scene.words):
            reason = f'After {now.seen.at:.0f} s it still says "{loading}", so play it to be sure.'
            return stop(
                Ruling(Verdict.BOOTED, reason, words=loading, certain=False, code=RulingCode.PICTURE), now
            )
        life = "a still picture of its own"
        if trail.reacted():
            life = "its own picture and answers the buttons"
        elif any(step.seen.motion for step in trail.steps[-4:]):
            life = "a moving picture of its own"
        reason = f"It draws {life}; no words could be read, so look at the recording to be sure."
        return stop(Ruling(Verdict.BOOTED, reason, certain=False, code=RulingCode.PICTURE), drawn)
    return replace(_not_booted(trail), repeat_unprobed=trail.answered_probe())


def lasting_words(trail: Trail) -> Step | None:
    """The game's own words, unless the screen then died by itself: a logo before a crash is no start."""
    worded = trail.showing(Kind.WORDS)
    if trail.answered_probe() and trail.now.scene.is_the_games:
        return next((step for step in reversed(worded) if step.index <= trail.probes[-1].index), None)
    before_press = [step for step in worded if step in trail.presses]
    if before_press:
        return before_press[0]
    return worded[-1] if worded and trail.now.scene.is_the_games else None


def _lasting_picture(trail: Trail) -> Step | None:
    """A wordless picture that looks like a game's for most of the time in which buttons were tried."""
    since = trail.extra_time + trail.pace.watch - trail.pace.answer
    late = [step for step in trail.steps if step.seen.at >= since] or list(trail.steps[-2:])
    drawn = {step: step.seen.look for step in late if step.scene.is_the_games and step.seen.look}
    if not drawn or trail.now.scene.kind in (Kind.CONSOLE, Kind.DIALOG):
        return None
    # Noise that a button turns into other noise is no sign of a game.
    alive = trail.reacted() and trail.presses[0].scene.kind is not Kind.GARBLED
    if _scribbles_over_logo(trail) or (not alive and _is_debris(trail, late, list(drawn.values()))):
        return None
    if not any(step in drawn for step in (*trail.steps[-3:], *trail.presses)):
        return None
    return max(drawn, key=lambda step: drawn[step].rows)


def _scribbles_over_logo(trail: Trail) -> bool:
    """A game clears the console's logo within seconds; a crashed one wears it away, buttons or not."""
    logo, pace = trail.showing(Kind.CONSOLE), trail.pace
    return bool(logo) and logo[-1].seen.at - logo[0].seen.at >= pace.answer and not pace.real_time


def _is_debris(trail: Trail, late: list[Step], looks: list[Look]) -> bool:
    """What a crashed program leaves: noise, part of a frame, or a speck."""
    return (
        sum(step.scene.kind is Kind.GARBLED for step in late) > len(looks) / 2
        or all(map(is_torn, looks))
        or (all(map(is_a_speck, looks)) and trail.is_stuck())
    )


def _booted(step: Step, reason: str) -> Advice:
    code = {Kind.PROMPT: RulingCode.PROMPT, Kind.INSTALLING: RulingCode.INSTALLER}.get(
        step.scene.kind, RulingCode.WORDS
    )
    return stop(Ruling(Verdict.BOOTED, reason, words=step.scene.words, code=code), step)


def _not_booted(trail: Trail) -> Advice:
    now = trail.now
    watched = f"in {now.seen.at:.0f} s{', with buttons pressed' if trail.presses else ''}"
    own = trail.showing(Kind.CONSOLE, Kind.DIALOG)
    garbled = [step for step in trail.steps[-4:] if step.scene.kind is Kind.GARBLED]
    if own and now.scene.kind is not Kind.BLANK and not garbled:
        words = own[-1].scene.words
        reason = f"Only the console's or emulator's own screen (\"{words}\") appears {watched}. {TRY_OTHERS}"
        return stop(
            Ruling(Verdict.CONSOLE_ONLY, reason, Fault.UNKNOWN, words, code=RulingCode.CONSOLE_SCREEN),
            own[-1],
        )
    if garbled or (now.scene.kind is Kind.PICTURE and now.seen.look and not is_a_speck(now.seen.look)):
        reason = f"Only noise, a repeated pattern or a broken frame appears {watched}. {TRY_OTHERS}"
        return stop(
            Ruling(Verdict.GARBLED, reason, Fault.UNKNOWN, code=RulingCode.GARBAGE),
            garbled[-1] if garbled else now,
        )
    if now.seen.look is None:
        reason = f"No picture appears {watched}."
    elif now.scene.kind is not Kind.BLANK:
        reason = f"Nothing but a few stray pixels appears {watched}."
    elif drawn := [step for step in trail.steps if step.scene.kind is not Kind.BLANK]:
        reason = f"The screen goes blank after {drawn[-1].seen.at:.0f} s, and no game appears {watched}."
    else:
        reason = f"Nothing but one flat colour appears {watched}."
    return stop(Ruling(Verdict.BLACK, f"{reason} {TRY_OTHERS}", Fault.UNKNOWN, code=RulingCode.BLANK), now)
