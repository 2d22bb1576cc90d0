"""Where an emulator's window appears."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from bootproof.emulators.standalone.keys import Key
from bootproof.plumbing.launcher.view import Access

if TYPE_CHECKING:
    from PIL import Image

DESKTOP_LOCK = "desktop.lock"
"""In Bootproof's home. A test on the real display holds it."""
SMALLEST_WINDOW = 48
"""Pixels a side. Toolkits map tiny helper windows."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class WindowRole(Enum):
    """What a window's own toolkit says that it is."""

    PLAIN = auto()
    DIALOG = auto()
    POPUP = auto()
    """A menu, a tooltip, a notification or a splash screen: nothing that waits for an answer."""


@dataclass(frozen=True)
class Window:
    picture: "Image.Image"
    """All of it, whatever covers it."""
    role: WindowRole = WindowRole.PLAIN
    title: str = ""
    canvas: Box | None = None
    """Where the game is drawn, if that part is a window of its own between the bars."""
    x: int = 0
    y: int = 0


def canvas_among(children: Iterable[Box], width: int, height: int) -> Box | None:
    """The smallest of the inner windows that fill most of a window, but not all."""

    def area(box: Box) -> int:
        return max(0, box[2] - box[0]) * max(0, box[3] - box[1])

    clipped = (
        (max(0, left), max(0, top), min(width, right), min(height, bottom))
        for left, top, right, bottom in children
    )
    return min(
        (box for box in clipped if width * height / 2 < area(box) < width * height), key=area, default=None
    )


class Desktop(Protocol):
    """`pids` are the emulator's processes; no other program's window is seen or typed into."""

    @property
    def access(self) -> Access:
        """What sends a program's window here."""

    def capture(self, pids: set[int]) -> list[Window] | None:
        """From the bottom to the top. None while they are changing and cannot be seen."""

    def press(self, pids: set[int], key: Key) -> None:
        """In its topmost dialog, or else in its largest window."""
