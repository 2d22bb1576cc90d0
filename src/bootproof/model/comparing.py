"""What two conditions of one game say: how it has changed, and why."""

from datetime import UTC, datetime

from bootproof.model.changes import Cause, ChangeKind, Condition, GameChange
from bootproof.model.play import PlayVerdict
from bootproof.model.verdicts import Verdict

_PLAY = {
    PlayVerdict.PLAYS: ("played", "plays"),
    PlayVerdict.BREAKS: ("broke in play", "breaks in play"),
    PlayVerdict.NO_ANSWER: ("answered no button", "answers no button"),
}


def change_at_boot(before: Condition, after: Condition) -> GameChange | None:
    if before.has_bytes_of(after) and (before.is_open or before.verdict is after.verdict):
        return None
    worked, works = (each.verdict is Verdict.BOOTED for each in (before, after))
    flipped = worked != works and not (before.is_open or after.is_open)
    if not before.verdict or not after.verdict:
        outcome = ""
    elif before.verdict is after.verdict:
        outcome = f"Its verdict is still {after.verdict}."
    else:
        outcome = f"Its verdict has changed from {before.verdict} to {after.verdict}."
    return _change(before, after, outcome, works if flipped else None)


def change_in_play(before: Condition, after: Condition) -> GameChange | None:
    if not before.play or not after.play or before.play is after.play:
        return None
    flipped = PlayVerdict.BREAKS in (before.play, after.play)
    outcome = f"It {_PLAY[before.play][0]} before, and {_PLAY[after.play][1]} now."
    return _change(before, after, outcome, after.play is not PlayVerdict.BREAKS if flipped else None)


def _change(before: Condition, after: Condition, outcome: str, works_now: bool | None) -> GameChange:
    cause, why = _cause(before, after)
    if works_now is None:
        kind = ChangeKind.ON_DISK if cause is Cause.CONTENT else ChangeKind.OTHER
    else:
        kind = ChangeKind.MENDED if works_now else ChangeKind.BROKEN
    return GameChange(kind, cause, f"{outcome} {why}".strip(), datetime.now(UTC), before, after)


def _cause(before: Condition, after: Condition) -> tuple[Cause, str]:
    if not before.has_bytes_of(after):
        was = f" It used to be {before.name}." if before.name and before.name != after.name else ""
        if before.sha1 and before.sha1 == after.sha1:
            return Cause.CONTENT, f"A patch or another file that belongs to it has changed.{was}"
        return Cause.CONTENT, f"Its bytes have changed.{was}"
    same = "Its bytes are the same"
    if after.is_open:
        return Cause.SETUP if after.verdict is Verdict.UNTESTED else Cause.UNKNOWN, f"{same}. {after.reason}"
    if before.emulator and after.emulator and before.emulator != after.emulator:
        return Cause.EMULATOR, f"{same}, but the emulator was {before.emulator} and is {after.emulator}."
    if before.machine and after.machine and before.machine != after.machine:
        return Cause.MACHINE, f"{same}, but it ran on {before.machine} then and on {after.machine} now."
    if before.setup and after.setup and before.setup != after.setup:
        return Cause.SETUP, f"{same}, but the build, options or firmware of {after.emulator} have changed."
    if before.judge != after.judge:
        return Cause.BOOTPROOF, f"{same}, and so is the emulator, but Bootproof's test has changed."
    return Cause.UNKNOWN, f"{same}, and so is the emulator. Only the tests differ."
