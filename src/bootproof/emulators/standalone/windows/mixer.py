"""The Windows volume mixer."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import comtypes
import psutil
from pycaw.pycaw import AudioUtilities, IAudioSessionControl2, IAudioSessionManager2, ISimpleAudioVolume

from bootproof.emulators.standalone.command import ProcessTree
from bootproof.emulators.standalone.mute_journal import AudioSession, MuteJournal
from bootproof.emulators.standalone.repeating import repeating
from bootproof.plumbing.launcher.view import Access

assert sys.platform == "win32"

_OUTPUTS, _ACTIVE = 0, 1


class WindowsSilencer:
    def __init__(self, home: Path) -> None:
        self._journal = MuteJournal(home)

    @property
    def access(self) -> Access:
        return Access()

    @contextmanager
    def watching(self, tree: ProcessTree, *, mute: bool) -> Iterator[None]:
        def keep_silent() -> None:
            with _mixer() as sessions:
                pids = tree.pids()
                self._journal.mute(session for session in sessions if mute and session.pid in pids)

        try:
            with repeating(keep_silent):
                yield
        finally:
            # Frozen first, so that it makes no sound between the lifting and its end.
            for pid in tree.pids():
                with suppress(psutil.Error):
                    psutil.Process(pid).suspend()
            lift_mutes(self._journal)


def lift_mutes(journal: MuteJournal) -> None:
    if not journal.is_empty:
        with _mixer() as sessions:
            journal.lift(sessions)


class _Session:
    def __init__(self, device: str, control: Any) -> None:
        self.device = device
        self.pid: int = control.QueryInterface(IAudioSessionControl2).GetProcessId()
        self.program = psutil.Process(self.pid).exe().casefold()
        self._volume = control.QueryInterface(ISimpleAudioVolume)

    @property
    def muted(self) -> bool:
        return bool(self._volume.GetMute())

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._volume.SetMute(muted, None)


@contextmanager
def _mixer() -> Iterator[list[AudioSession]]:
    """The sessions on every output device. A device may be unplugged at any moment."""
    comtypes.CoInitialize()
    sessions: list[AudioSession] = []
    with suppress(comtypes.COMError, OSError):
        devices = AudioUtilities.GetDeviceEnumerator().EnumAudioEndpoints(_OUTPUTS, _ACTIVE)
        for number in range(devices.GetCount()):
            with suppress(comtypes.COMError, OSError):
                sessions += _sessions_on(devices.Item(number))
    with suppress(comtypes.COMError):
        yield sessions


def _sessions_on(device: Any) -> Iterator[AudioSession]:
    manager = device.Activate(IAudioSessionManager2._iid_, comtypes.CLSCTX_ALL, None)
    controls = manager.QueryInterface(IAudioSessionManager2).GetSessionEnumerator()
    for number in range(controls.GetCount()):
        with suppress(comtypes.COMError, psutil.Error):
            yield _Session(device.GetId(), controls.GetSession(number))
