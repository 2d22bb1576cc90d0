"""A clock that stands still while Bootproof does: after Ctrl-Z, in a paused container, in suspend."""

import threading
import time
from collections.abc import Callable

_TICK_SECONDS = 0.2
# A thread that wakes this much later than it asked to was not running at all.
_LONGEST_TICK = 0.6


class AwakeClock:
    """It must be read every `_TICK_SECONDS`. Of a longer gap, only the start counts."""

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source, self._lock = source, threading.Lock()
        self._last_read, self._awake = source(), 0.0

    def read(self) -> float:
        with self._lock:
            now = self._source()
            self._awake += min(now - self._last_read, _LONGEST_TICK)
            self._last_read = now
            return self._awake


_clock = AwakeClock()
_ticker: threading.Thread | None = None
_starting = threading.Lock()


def awake_time() -> float:
    """Use it in place of `time.monotonic` for whatever can end a test."""
    global _ticker
    with _starting:
        if not _ticker or not _ticker.is_alive():
            _ticker = threading.Thread(target=_tick, daemon=True)
            _ticker.start()
    return _clock.read()


def _tick() -> None:
    never = threading.Event()
    while not never.wait(_TICK_SECONDS):
        _clock.read()
