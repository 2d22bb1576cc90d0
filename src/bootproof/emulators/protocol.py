"""What a test needs from an emulator, of whatever kind."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from bootproof.emulators.handover import Handover
from bootproof.model.observations import Button, Ending, Pace

if TYPE_CHECKING:
    from PIL import Image


@dataclass(frozen=True)
class Snapshot:
    at: float
    """Seconds of game time since switching on."""
    frames: "tuple[tuple[float, Image.Image], ...]" = ()
    """What the screen showed since the last snapshot, and when; none if it has not changed."""
    log: tuple[str, ...] = ()
    idle: bool = False
    ending: Ending | None = None
    halted: bool = False


class Session(Protocol):
    def advance(self, seconds: float, button: Button | None) -> Snapshot:
        """Press the button, if any, and let the game run. It may come back early."""

    def log(self) -> str:
        """The end of the log. After the session has closed, it includes the emulator's last words."""


class Emulator(Protocol):
    """An emulator that is ready for one game."""

    @property
    def id(self) -> str:
        """The key under which phrases name it."""

    @property
    def name(self) -> str:
        """With its version."""

    @property
    def pace(self) -> Pace: ...

    @property
    def conditions(self) -> str:
        """Changes whenever the same game could start differently: build, options, firmware."""

    @property
    def handover(self) -> Handover: ...

    def start(self, game: Path, folder: Path) -> AbstractContextManager[Session]:
        """Switch the game on. `folder` is the only place where the emulator may write."""


@dataclass(frozen=True)
class Lineup:
    """The emulators for a game, the user's choice first."""

    ready: tuple[Emulator, ...]
    remedy: str = ""
    """With none ready: what is missing, and what mends it."""


def file_stamp(file: Path) -> tuple[str, int, int]:
    """Stands for a program or a firmware file in `Emulator.conditions`."""
    status = file.stat()
    return file.name, status.st_size, status.st_mtime_ns
