"""How one trial of a game is set up."""

from dataclasses import dataclass
from enum import IntEnum


class Turn(IntEnum):
    """Which of a game's emulators runs a trial."""

    FIRST = 0
    SECOND = 1
    LAST_RESORT = 2


@dataclass(frozen=True)
class TrialPlan:
    turn: Turn = Turn.FIRST
    console: str = ""
    """The region or model that the emulator is switched to; empty for the user's own set-up."""
    probing: bool = True
    """As in `Timing`."""
    learn_firmware: bool = False
    """The emulator is first started without the game, to see its firmware's screens."""
