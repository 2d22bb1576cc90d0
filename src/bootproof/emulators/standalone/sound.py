"""Silence during a test, in the system's mixer, that does not outlast the test."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from bootproof.emulators.standalone.command import ProcessTree
from bootproof.emulators.standalone.desktop import DESKTOP_LOCK
from bootproof.emulators.standalone.mute_journal import MuteJournal
from bootproof.emulators.standalone.repeating import repeating
from bootproof.plumbing.launcher.view import Access


class Silencer(Protocol):
    @property
    def access(self) -> Access: ...

    def watching(self, tree: ProcessTree, *, mute: bool) -> AbstractContextManager[None]:
        """Around the time in which the emulator runs. `mute` is false if it is silent by itself."""


def open_silencer(home: Path) -> Silencer:
    if sys.platform == "win32":
        from bootproof.emulators.standalone.windows.mixer import WindowsSilencer

        return WindowsSilencer(home)
    return PulseSilencer()


def lift_leftover_mutes(home: Path) -> bool:
    """Give sound back to emulators that play now and that a killed test left muted. True while any wait."""
    journal = MuteJournal(home)
    if sys.platform == "win32" and not journal.is_empty:
        from bootproof.emulators.standalone.windows.mixer import lift_mutes

        # A test that runs holds this lock, and its own mute is no leftover.
        with suppress(Timeout), FileLock(home / DESKTOP_LOCK, blocking=False):
            lift_mutes(journal)
    return not journal.is_empty


class PulseSilencer:
    """PulseAudio remembers a mute by the program's name, unless a stream brings a key of its own.

    All tests share one such key, so from the second test on a stream is muted before its first sample.
    """

    def __init__(self) -> None:
        token = secrets.token_hex(8)
        self._mark = f'bootproof.test = "{token}"'
        cookie, server = os.environ.get("PULSE_COOKIE") or _users_cookie(), _users_server()
        environment = {
            # WirePlumber goes by the role, and is told not to remember at all.
            "PULSE_PROP": "module-stream-restore.id=bootproof-test state.restore-props=false "
            f"bootproof.test={token}",
            "PULSE_COOKIE": cookie,
            "PULSE_SERVER": f"unix:{server}",
        }
        cards = () if os.path.exists(server) else (Path("/dev/snd"),)  # noqa: PTH110
        self.access = Access(environment, (server, *filter(Path.is_absolute, [Path(cookie)])), cards)

    def watching(self, tree: ProcessTree, *, mute: bool) -> AbstractContextManager[None]:
        return repeating(self._mute_streams) if mute and shutil.which("pactl") else nullcontext()

    def _mute_streams(self) -> None:
        _, *parts = re.split(r"(?m)^Sink Input #([0-9]+)$", _pactl("list", "sink-inputs"))
        for number, stream in zip(parts[::2], parts[1::2], strict=True):
            if self._mark in stream and "\tMute: no" in stream:
                _pactl("set-sink-input-mute", number, "1")


def _users_server() -> Path:
    """PipeWire answers at PulseAudio's socket too."""
    named = re.findall(r"(?:^|[\s}])(?:unix:)?(/\S+)", os.environ.get("PULSE_SERVER", ""))
    user = 0
    if sys.platform != "win32":
        user = os.getuid()
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{user}", "pulse")
    usual = (os.environ.get("PULSE_RUNTIME_PATH") or runtime, "/run/pulse")
    places = [*map(Path, named), *(Path(folder, "native") for folder in usual)]
    return next(filter(os.path.exists, places), places[0])


def _users_cookie() -> str:
    cookie = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "pulse", "cookie")
    return str(cookie) if cookie.is_file() else "cookie"


def _pactl(*arguments: str) -> str:
    with suppress(OSError, subprocess.TimeoutExpired):
        english = os.environ | {"LC_ALL": "C"}
        done = subprocess.run(["pactl", *arguments], env=english, capture_output=True, timeout=5)
        return done.stdout.decode(errors="replace")
    return ""
