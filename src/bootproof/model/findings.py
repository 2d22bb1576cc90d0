"""What one machine found when it tested one game."""

from dataclasses import dataclass
from enum import StrEnum

from bootproof.model.verdicts import BootResult, Verdict


class Agreement(StrEnum):
    """What a test says about the machine that ran it. A failure that nobody contradicts says nothing."""

    AGREED = "agreed"
    """It booted a game that another machine boots."""
    ALONE = "alone"
    """It booted a game that no other machine has."""
    MISSED = "missed"
    """It failed on a game that is known to boot."""


@dataclass(frozen=True)
class MachineResult:
    number: int
    """Rises with each test."""
    machine: str
    game_id: str
    result: BootResult
    held: bool = False
    mark: Agreement | None = None

    @property
    def booted(self) -> bool:
        return self.result.ruling.verdict is Verdict.BOOTED
