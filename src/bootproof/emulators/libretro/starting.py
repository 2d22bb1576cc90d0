"""Bringing a core's host process into being: forked on Linux, started afresh elsewhere."""

import atexit
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

_PACKAGE_PARENT = str(Path(__file__).parents[3])


class Started(Protocol):
    """As much of `subprocess.Popen` as a host needs."""

    stdin: IO[bytes] | None
    stdout: IO[bytes] | None
    stderr: IO[bytes] | None

    def kill(self) -> None: ...

    def wait(self) -> int: ...


def start_host(folder: Path | None) -> Started:
    # macOS does not allow its system libraries to be used after a fork.
    return _Forked(folder) if sys.platform == "linux" else start_afresh(folder)


def start_afresh(folder: Path | None) -> Started:
    return _run_main_of("serve", folder, subprocess.PIPE, subprocess.PIPE)


def _run_main_of(module: str, folder: Path | None, stdin: int, output: int) -> "subprocess.Popen[bytes]":
    program = (
        "import sys; sys.path.append(sys.argv[1]); "
        f"from bootproof.emulators.libretro.host.{module} import main; main()"
    )
    return subprocess.Popen(
        # Without site-packages (-S) or the user's environment (-I), Python starts several times as fast.
        [sys.executable, "-I", "-S", "-c", program, _PACKAGE_PARENT],
        stdin=stdin,
        stdout=output,
        stderr=output,
        cwd=folder,
        # Ctrl-C is for the run to handle: a core that died of it would look like a crash.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


class _Forker:
    """Our end of `host/forker.py`. It has one host at a time, and ends when its socket is closed."""

    def __init__(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self.process = _run_main_of("forker", Path(os.sep), theirs.fileno(), subprocess.DEVNULL)

    def fork(self, descriptors: list[int]) -> None:
        socket.send_fds(self._control, [b"+"], descriptors)

    def end_host(self) -> int:
        """Its exit status."""
        with suppress(OSError, ValueError):
            self._control.sendall(b"-")
            return int(self._control.recv(16))
        # The forker is gone, and its host leaves when its own input is closed.
        return -signal.SIGKILL

    def close(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        self.process.wait()


_idle_forkers: list[_Forker] = []


def _take_forker() -> _Forker:
    with suppress(IndexError):
        while (forker := _idle_forkers.pop()).process.poll() is not None:
            forker.close()
        return forker
    return _Forker()


@atexit.register
def _close_forkers() -> None:
    while _idle_forkers:
        _idle_forkers.pop().close()


def _widen(pipe: int) -> None:
    """A second's pictures then cross at once, instead of waking both processes for each 64 kB."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)


class _Forked:
    def __init__(self, folder: Path | None) -> None:
        self._status: int | None = None
        self._ending = threading.Lock()
        place = os.open(folder or os.sep, os.O_RDONLY)
        (requests, to_host), (from_host, answers), (log, to_log) = os.pipe(), os.pipe(), os.pipe()
        _widen(answers)
        self.stdin: IO[bytes] | None = os.fdopen(to_host, "wb")
        self.stdout: IO[bytes] | None = os.fdopen(from_host, "rb")
        self.stderr: IO[bytes] | None = os.fdopen(log, "rb")
        theirs = [requests, answers, to_log, place]
        try:
            self._forker = _take_forker()
            self._forker.fork(theirs)
        finally:
            for descriptor in theirs:
                os.close(descriptor)

    def kill(self) -> None:
        self.wait()

    def wait(self) -> int:
        """A host that has already ended keeps its own status."""
        with self._ending:
            if self._status is None:
                self._status = self._forker.end_host()
                _idle_forkers.append(self._forker)
            return self._status
