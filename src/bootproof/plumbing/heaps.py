"""How many heaps the C library keeps for this process."""

import ctypes
import platform
import sys

_M_ARENA_MAX = -8


def share_heaps() -> None:
    """Call it before threads start.

    glibc gives each thread a heap of its own, which keeps what that thread has freed. Python's threads take
    turns anyway, so they gain little by it.
    """
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
