"""The one rule for which games are due for a test."""

from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from bootproof.model.games import Game
from bootproof.model.verdicts import Fault, RulingCode, Verdict

_SLOW_AGAIN_AFTER = timedelta(days=1)


class Due(Enum):
    NOW = auto()
    AFTER_A_CHANGE = auto()
    """A test may go otherwise once the set-up has been mended, or on a machine that is less busy."""
    NO = auto()
    """Its result stands for as long as its bytes and its emulator do."""


def due_of(game: Game) -> Due:
    if game.identity.firmware:
        return Due.NO
    if not (result := game.boot) or result.ruling.code in (RulingCode.CHANGED_IN_TEST, RulingCode.NO_PROOF):
        return Due.NOW
    ruling = result.ruling
    if ruling.verdict is Verdict.TOO_SLOW:
        recent = result.tested_at and datetime.now(UTC) - result.tested_at < _SLOW_AGAIN_AFTER
        return Due.AFTER_A_CHANGE if recent else Due.NOW
    never_ran = ruling.verdict is Verdict.UNTESTED and ruling.fault is Fault.SETUP
    # A home of the first format holds results that were not tied to the bytes that ran.
    untied = result.emulator and game.medium.hashes and not result.sha1
    return Due.AFTER_A_CHANGE if never_ran or untied else Due.NO
