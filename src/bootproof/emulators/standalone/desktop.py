"""Where an emulator's window appears."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from bootproof.emulators.launcher.view import Access
from bootproof.emulators.standalone.keys import Key

if TYPE_CHECKING:
    from PIL import Image

DESKTOP_LOCK = "desktop.lock"
"""In Bootproof's home. A test on the real display holds it."""
SMALLEST_WINDOW = 48
"""Pixels a side. Toolkits map tiny helper windows."""


class Desktop(Protocol):
    """`pids` are the emulator's processes; no other program's window is seen or typed into."""

    @property
    def access(self) -> Access:
        """What sends a program's window here."""

    def capture(self, pids: set[int]) -> "Image.Image | None":
        """None while the emulator has no window."""

    def press(self, pids: set[int], key: Key) -> None: ...


def open_desktop(folder: Path, hidden: tuple[Path, ...], *, real: bool) -> AbstractContextManager[Desktop]:
    """Raises SetupError."""
    if sys.platform == "win32":
        from bootproof.emulators.standalone.windows.desktop import windows_desktop

        return windows_desktop()
    from bootproof.emulators.standalone.displays import private_display, real_display

    return real_display() if real else private_display(folder, hidden)
