"""Which trial of a game comes next, and what all of them together say."""

from collections.abc import Sequence
from dataclasses import replace

from bootproof.judge.integrity import Integrity, integrity_of, proven_damage
from bootproof.judge.scrambling import SUSPECT, garbage_in
from bootproof.model.games import Game
from bootproof.model.observations import Timing
from bootproof.model.trial_plans import TrialPlan, Turn
from bootproof.model.verdicts import Fault, Ruling, RulingCode, Verdict
from bootproof.model.wire import TrialStart
from bootproof.services.trials.trial import Trial

_REGIONS = ("USA", "Europe", "Japan")
_MOST_CONSOLES = 3
# What a firmware's own screens can be mistaken for.
_MAY_BE_FIRMWARE = (
    RulingCode.PICTURE,
    RulingCode.WORDS,
    RulingCode.GARBAGE,
    RulingCode.ERROR_ON_SCREEN,
    RulingCode.UNSUITABLE_SETUP,
)
# Another emulator shows the same frozen screen, and may not be able to tell.
_NEEDS_AN_ANSWER = (RulingCode.WRONG_CONSOLE, RulingCode.UNSUITABLE_SETUP, RulingCode.PROCESSOR_CRASH)


def pace_for(plan: TrialPlan, pace: Timing, at_least: float) -> Timing:
    """The first emulator has already waited out a slow start; the others need only see the game draw."""
    first_picture = pace.first_picture if plan.turn is Turn.FIRST else pace.logos + 1.5 * pace.answer
    return replace(pace, first_picture=first_picture, at_least=at_least, probing=plan.probing)


def next_plan(trials: Sequence[Trial], start: TrialStart) -> TrialPlan | None:
    """`start` is the last trial's, and says what else the machine could try."""
    last, plan = trials[-1], trials[-1].plan
    if last.repeat_unprobed and plan.probing and not _boots(last):
        return replace(plan, probing=False)
    if start.can_learn_firmware and _may_be_firmware(last, start) and not plan.learn_firmware:
        return replace(plan, learn_firmware=True)
    if _boots(last):
        return None
    if console := _next_console([trial for trial in trials if trial.plan.turn is plan.turn], start):
        return TrialPlan(plan.turn, console)
    if plan.turn is Turn.FIRST and start.has_second:
        return TrialPlan(Turn.SECOND)
    if plan.turn is not Turn.LAST_RESORT and start.has_last_resort and _cores_gave_up(opinions(trials)):
        return TrialPlan(Turn.LAST_RESORT)
    return None


def needs_no_other_opinion(trials: Sequence[Trial], game: Game) -> bool:
    """Whether the game has run in the first emulator, and has failed so that no other could clear it."""
    first = opinions(trials)[0]
    ran = first.ruling.code not in (RulingCode.REFUSED, RulingCode.EMULATOR_ENDED)
    judged = first.ruling.verdict not in (Verdict.UNTESTED, Verdict.TOO_SLOW)
    return ran and judged and _stands(first.ruling, game)


def proven_dead_end(plan: TrialPlan, trials: Sequence[Trial], game: Game) -> str | None:
    """The error that stopped a doubted copy in the first emulator. A second one need only show it too."""
    if plan.turn is Turn.FIRST or not trials or integrity_of(game) is not Integrity.DOUBTED:
        return None
    first = opinions(trials)[0].ruling
    return first.words if first.code is RulingCode.ERROR_ON_SCREEN else None


def opinions(trials: Sequence[Trial]) -> list[Trial]:
    """For each emulator, the trial that speaks for it."""
    turns = ([trial for trial in trials if trial.plan.turn is turn] for turn in Turn)
    return [_opinion(own) for own in turns if own]


def weigh(trials: Sequence[Trial], game: Game) -> tuple[Trial, Ruling]:
    """Of the emulators' opinions: which speaks for the game, and what it says of the others."""
    first, ruling = trials[0], trials[0].ruling
    damage = proven_damage(game)
    if damage and ruling.fault is Fault.UNKNOWN:
        ruling = replace(ruling.advising(damage.message), fault=Fault.COPY)
    if damage and ruling.code is RulingCode.PICTURE and ruling.certain:
        ruling = replace(
            ruling.explained("The file is incomplete, so look at the recording to be sure."), certain=False
        )
    if not (others := [trial for trial in trials[1:] if trial.ruling.verdict is not Verdict.UNTESTED]):
        return first, ruling
    if ruling.verdict is Verdict.UNTESTED and ruling.code not in _NEEDS_AN_ANSWER:
        return others[-1], others[-1].ruling
    if not _boots(others[-1]):
        names = " or ".join(trial.emulator for trial in others)
        return first, ruling.explained(f"It does not start in {names} either.")
    return _against_a_start(first, ruling, others[-1], game)


def _against_a_start(first: Trial, ruling: Ruling, other: Trial, game: Game) -> tuple[Trial, Ruling]:
    doubted = integrity_of(game) is Integrity.DOUBTED
    unproven = not other.ruling.certain or (doubted and not any(seen.answered for seen in other.observations))
    still = unproven and not any(seen.motion for seen in other.observations[-8:])
    # The last resort is asked only when no core has shown anything to weigh against its picture.
    if still and other.plan.turn is not Turn.LAST_RESORT:
        words = other.ruling.words
        shown = f'a still screen, which says "{words}"' if words else "a still, wordless picture"
        return first, ruling.explained(f"{other.emulator} shows only {shown}.")
    if ruling.code in _NEEDS_AN_ANSWER and all(seen.answered is not True for seen in other.observations):
        return first, ruling.explained(f"In {other.emulator} it answers no button either.")
    if ruling.code is RulingCode.GARBAGE and garbage_in(other.observations[-3:]) >= SUSPECT:
        return first, ruling.explained(f"Its picture looks little better in {other.emulator}.")
    if _stands(ruling, game):
        return first, ruling.explained(f"It does start in {other.emulator}.")
    reported = ruling.code in (RulingCode.ERROR_ON_SCREEN, RulingCode.ERROR_IN_LOG)
    if reported and ruling.fault is not Fault.SETUP:
        ruling = ruling.advising(f"It does start in {other.emulator}, so try it there.")
        return first, replace(ruling, fault=Fault.UNKNOWN)
    advice = f"Play it in {other.emulator}: in {first.emulator} the verdict is {ruling.verdict}."
    return other, replace(other.ruling.advising(advice), certain=other.ruling.certain and not doubted)


def _stands(failure: Ruling, game: Game) -> bool:
    """A lenient core runs on past a crash or the end of a cut-off file, and may draw leftovers."""
    broke_down = failure.code in (RulingCode.PROCESSOR_CRASH, RulingCode.GARBAGE)
    return bool(proven_damage(game)) or (broke_down and integrity_of(game) is Integrity.DOUBTED)


def _may_be_firmware(trial: Trial, start: TrialStart) -> bool:
    """The firmware of a CD drive, which cores run, may even ask for Start."""
    code = trial.ruling.code
    return code in _MAY_BE_FIRMWARE or (code is RulingCode.PROMPT and not start.pace.real_time)


def _boots(trial: Trial) -> bool:
    return trial.ruling.verdict is Verdict.BOOTED


def _as_set_up(own: Sequence[Trial]) -> Trial:
    return next(trial for trial in reversed(own) if not trial.plan.console)


def _opinion(own: Sequence[Trial]) -> Trial:
    usual, last = _as_set_up(own), own[-1]
    if last is usual:
        return usual
    if not _boots(last):
        tried = " or ".join(dict.fromkeys(f"`{trial.setting}`" for trial in own if trial.plan.console))
        return replace(usual, ruling=usual.ruling.explained(f"It does not start with {tried} either."))
    advice = (
        f'It needs the core option `{last.setting}`. Without that, the screen says "{usual.ruling.words}".'
    )
    ruling = replace(last.ruling.advising(advice), code=RulingCode.OTHER_CONSOLE, console=last.plan.console)
    return replace(last, ruling=ruling)


def _next_console(own: Sequence[Trial], start: TrialStart) -> str | None:
    """The one that the game names comes first. Notices about regions are too varied to stop at that."""
    wanted, tried = _as_set_up(own).wants_console, {trial.plan.console for trial in own} - {""}
    if wanted is None or len(tried) >= _MOST_CONSOLES:
        return None
    fitting = [
        console
        for console in start.consoles
        if wanted in ("", console) or (wanted in _REGIONS and console in _REGIONS)
    ]
    left = sorted((console for console in fitting if console not in tried), key=wanted.__ne__)
    return left[0] if left else None


def _cores_gave_up(trials: Sequence[Trial]) -> bool:
    """The first crashed, and no other showed anything: that may well be the cores' fault."""
    first, *others = (trial.ruling.code for trial in trials)
    return first is RulingCode.EMULATOR_ENDED and set(others) <= {RulingCode.EMULATOR_ENDED, RulingCode.BLANK}
