"""Start an emulator on a form of the game that it opens, and with no wrong firmware in its sight."""

import threading
from contextlib import AbstractContextManager
from pathlib import Path

from bootproof.emulators.protocol import Emulator, Session


def started(
    emulator: Emulator, game: Path, folder: Path, call_off: threading.Event
) -> AbstractContextManager[Session]:
    return emulator.start(game, folder)
