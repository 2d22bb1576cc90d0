"""A process that has imported the host, and forks a fresh one for each game, in a sandbox of its own.

Starting Python costs as much as two seconds of a Game Boy game, and forking a tenth of that. No core is
ever loaded here, so no game can affect the next. Its stdin is a socket that carries, in turn: the host's
three streams with an order; a byte that ends the host; and, the other way, the host's exit status.
"""

import _socket
import gc
import marshal
import os
import sys
from _signal import SIGKILL  # type: ignore[import-not-found]

from bootproof.emulators.libretro.host import serve

assert sys.platform == "linux"

from bootproof.emulators.libretro.host.sandbox import Sandbox, adopt_orphans  # noqa: E402

_STREAMS, _INT_BYTES = 3, 4
_MOST_DESCRIPTORS = 64


def main() -> None:
    control = _socket.socket(fileno=0)
    adopt_orphans()
    gc.freeze()  # a collection in a host would make it copy every page of ours
    while True:
        size, parts, _, _ = control.recvmsg(_INT_BYTES, _socket.CMSG_LEN(_STREAMS * _INT_BYTES))
        if not (streams := [stream for _, _, data in parts for stream in memoryview(data).cast("i")]):
            return
        for stream in streams:
            os.set_inheritable(stream, False)
        order = marshal.loads(control.recv(int.from_bytes(size, "little"), _socket.MSG_WAITALL))
        _run_host(control, streams, **order)


def _run_host(
    control: _socket.socket,
    streams: list[int],
    bubblewrap: list[str],
    holder: str,
    folder: str,
    environment: dict[str, str],
) -> None:
    sandbox = Sandbox(bubblewrap, holder, streams[2]) if bubblewrap else None
    pid_reader, pid_writer = os.pipe()
    if not (host := os.fork()):
        control.detach()
        _become_host(streams, sandbox, pid_writer, folder, environment)
    for descriptor in (*streams, pid_writer):
        os.close(descriptor)
    try:
        control.recv(1)
    finally:
        os.kill(host, SIGKILL)
        if sandbox:
            sandbox.close()
    status = os.waitpid(host, 0)[1]
    if inside := os.read(pid_reader, 16):
        os.kill(int(inside), SIGKILL)
        status = os.waitpid(int(inside), 0)[1]
    os.close(pid_reader)
    control.sendall(b"%d" % os.waitstatus_to_exitcode(status))
    while sandbox and _reap():
        pass


def _reap() -> bool:
    try:
        return bool(os.wait())
    except ChildProcessError:
        return False


def _become_host(
    streams: list[int], sandbox: Sandbox | None, pid_writer: int, folder: str, environment: dict[str, str]
) -> None:
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        if sandbox:
            _enter(sandbox, pid_writer)
        os.closerange(_STREAMS, _MOST_DESCRIPTORS)
        os.chdir(folder)
        os.environ.update(environment)
        serve.main()
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)


def _enter(sandbox: Sandbox, pid_writer: int) -> None:
    """It returns in a new process inside the sandbox, which the forker adopts."""
    try:
        sandbox.join()
    except OSError as error:
        os.write(2, f"bwrap: it cannot be joined: {error}\n".encode())
        os._exit(1)
    if inside := os.fork():
        os.write(pid_writer, b"%d" % inside)
        os._exit(0)
