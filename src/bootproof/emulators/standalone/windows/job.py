"""A process tree in a job object, which Windows ends when our handle closes, however we end."""

import ctypes
import struct
import subprocess
import sys
import time
from ctypes import wintypes

import psutil

from bootproof.emulators.log_tail import LogTail
from bootproof.emulators.standalone.command import KEPT_LOG_BYTES, Command, SetupError
from bootproof.plumbing.launcher.launch import launch

assert sys.platform == "win32"

_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9
_KILL_ON_CLOSE, _DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
_SUSPENDED = 0x4
_SET_QUOTA_AND_TERMINATE = 0x0101
_MOST_PROCESSES = 1024
_END_SECONDS = 15

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _ProcessIds(ctypes.Structure):
    _fields_ = (
        ("assigned", wintypes.DWORD),
        ("listed", wintypes.DWORD),
        ("ids", ctypes.c_size_t * _MOST_PROCESSES),
    )


class JobTree:
    def __init__(self, command: Command) -> None:
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with nothing set but its flags.
        limits = struct.pack(
            "16xI0P2PI0P1P2I0q48x4P", _KILL_ON_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION, *[0] * 10
        )
        try:
            _succeed(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, len(limits)))
            self._process = self._start(command)
        except OSError as error:
            _kernel.CloseHandle(self._job)
            raise SetupError(f"{command.arguments[0]} cannot be started: {error.strerror}.") from error
        assert self._process.stdout
        self.output = LogTail(self._process.stdout, KEPT_LOG_BYTES)

    def status(self) -> int | None:
        status = self._process.poll()
        # A launcher that ends well may have left the game running.
        if status is None or (status == 0 and self.pids()):
            return None
        self.output.wait_for_end()
        return status

    def pids(self) -> set[int]:
        found = _ProcessIds()
        size = ctypes.sizeof(found)
        _kernel.QueryInformationJobObject(self._job, _PROCESS_ID_LIST, ctypes.byref(found), size, None)
        return set(found.ids[: found.listed])

    def close(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)
        deadline = time.monotonic() + _END_SECONDS
        while self.pids() and time.monotonic() < deadline:
            time.sleep(0.05)
        _kernel.CloseHandle(self._job)
        self._process.poll()
        self.output.wait_for_end()

    def _start(self, command: Command) -> "subprocess.Popen[bytes]":
        """Suspended until it is in the job, so that its first child is too."""
        process = launch(
            command.arguments,
            command.view,
            folder=command.folder,
            environment=command.environment,
            streams=(subprocess.DEVNULL, subprocess.PIPE, subprocess.STDOUT),
            windows_flags=_SUSPENDED | subprocess.CREATE_NO_WINDOW,
        )
        handle = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid))
        try:
            _succeed(_kernel.AssignProcessToJobObject(self._job, handle))
            psutil.Process(process.pid).resume()
        except BaseException:
            process.kill()
            raise
        finally:
            _kernel.CloseHandle(handle)
        return process


def _succeed(result: int) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
