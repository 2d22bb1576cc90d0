"""Whether a person is using this machine."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bootproof.agent.inputs import Sensor
from bootproof.agent.running import RunningEmulators, Sighting

_TICK_SECONDS = 0.1
_EMULATORS_EVERY = 5
# Our own key is told of a little after its release.
_ECHO_SECONDS = 0.15
_MOST_SIGHTINGS = 200


class Presence:
    """Watches from a thread of its own while it is open."""

    def __init__(
        self, sensors: Sequence[Sensor], emulators: RunningEmulators, idle_after: float, *, always: bool
    ) -> None:
        self._sensors, self._emulators = sensors, emulators
        self._idle_after, self._always = idle_after, always
        self._lock = threading.Lock()
        self._last_use = self._ours_until = -math.inf
        self._open: list[Sighting] = []
        self._cancelled: threading.Event | None = None
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.sightings: deque[Sighting] = deque(maxlen=_MOST_SIGHTINGS)
        """Each emulator that people open, and again whenever it has other files open."""

    def __enter__(self) -> "Presence":
        self._feel()
        self._look()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()
        for sensor in self._sensors:
            sensor.close()

    def busy(self) -> str:
        """Why no test may run now; empty if one may."""
        if self._always:
            return ""
        if not self._thread.is_alive():
            return "the agent has stopped watching for people, and must be restarted"
        if opened := self._open:
            return f"{opened[0].title} is running"
        if all(sensor.blind for sensor in self._sensors):
            causes = "; ".join(sensor.blind for sensor in self._sensors) or "not on this system"
            return f"the agent cannot see whether anyone is here: {causes}. To test anyway, pass --always"
        return "someone is using it" if time.monotonic() - self._last_use < self._idle_after else ""

    @contextmanager
    def guarding(self, cancelled: threading.Event) -> Iterator[None]:
        """`cancelled` is set as soon as the machine is busy."""
        self._cancelled = cancelled
        self._alert()
        try:
            yield
        finally:
            self._cancelled = None

    @contextmanager
    def pressing(self) -> Iterator[None]:
        """Around a test's own key press on the real display."""
        self._feel()
        self._ours_until = math.inf
        try:
            yield
        finally:
            self._ours_until = time.monotonic() + _ECHO_SECONDS
            self._feel()

    def _watch(self) -> None:
        ticks = 0
        while not self._over.wait(_TICK_SECONDS):
            ticks += 1
            self._feel()
            if ticks % _EMULATORS_EVERY == 0:
                self._look()
            self._alert()

    def _feel(self) -> None:
        with self._lock:
            for sensor in self._sensors:
                at = sensor.poll()
                if at is not None and not (sensor.feels_our_keys and at <= self._ours_until):
                    self._last_use = max(self._last_use, at)

    def _look(self) -> None:
        found = self._emulators.look()
        self.sightings.extend(sighting for sighting in found if sighting not in self._open)
        if found:
            self._last_use = time.monotonic()
        self._open = found

    def _alert(self) -> None:
        if (cancelled := self._cancelled) and self.busy():
            cancelled.set()
