"""A process that has imported the host, and forks a fresh one for each game.

Starting Python costs as much as two seconds of a Game Boy game, and forking a tenth of that. No core is
ever loaded here, so no game can affect the next. Its stdin is a socket that carries, in turn: the host's
three streams and its folder; a byte that ends the host; and, the other way, the host's exit status.
"""

import _socket
import os
import sys
from _signal import SIGKILL  # type: ignore[import-not-found]

from bootproof.emulators.libretro.host import serve

_DESCRIPTORS, _INT_BYTES = 4, 4


def main() -> None:
    control = _socket.socket(fileno=0)
    while descriptors := _receive(control):
        if not (host := os.fork()):
            control.detach()
            _become_host(descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        try:
            control.recv(1)
        finally:
            os.kill(host, SIGKILL)
        control.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(host, 0)[1]))


def _receive(control: _socket.socket) -> list[int]:
    _, parts, _, _ = control.recvmsg(1, _socket.CMSG_LEN(_DESCRIPTORS * _INT_BYTES))
    return [descriptor for _, _, data in parts for descriptor in memoryview(data).cast("i")]


def _become_host(descriptors: list[int]) -> None:
    try:
        *streams, folder = descriptors
        os.fchdir(folder)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        for descriptor in descriptors:
            os.close(descriptor)
        serve.main()
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)
