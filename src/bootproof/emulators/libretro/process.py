"""Talking to a core's host process, and ending it when it hangs."""

import marshal
import math
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from bootproof.emulators.libretro.host.frontend import WANTS_GRAPHICS
from bootproof.emulators.libretro.starting import start_host
from bootproof.emulators.log_tail import LogTail
from bootproof.model.observations import End, Ending
from bootproof.plumbing.awake_clock import awake_time
from bootproof.plumbing.launcher.bubblewrap import sandbox_fault
from bootproof.plumbing.launcher.exit_status import describe_status
from bootproof.plumbing.launcher.game_files import game_files, with_link_targets
from bootproof.plumbing.launcher.view import View, library_files, with_graphics

_WATCH_SECONDS = 0.25
# A lost program may keep a frame from ever ending. No other frame both takes as long and logs as much.
_ENDLESS_FRAME_SECONDS, _ENDLESS_FRAME_BYTES = 1, 3 << 20
# Links are looked for this deep. A firmware folder may hold thousands of a core's own files further down.
_FIRMWARE_DEPTH = 2


class CoreGoneError(Exception):
    """The process ended without answering."""

    def __init__(self, how: str, *, hung: bool, never_started: bool = False) -> None:
        super().__init__(how)
        self.hung, self.never_started = hung, never_started

    @property
    def ending(self) -> Ending:
        if self.never_started:
            return Ending(End.SETUP, str(self))
        return Ending(End.HUNG) if self.hung else Ending(End.CRASHED, str(self))


class CoreProcess:
    def __init__(
        self,
        folder: Path | None = None,
        *,
        core: Path,
        game: Path | None = None,
        firmware: Path | None = None,
        hidden: tuple[Path, ...] = (),
        shader_cache: Path | None = None,
    ) -> None:
        """It can write only in `folder`, and read only the core, the game and the firmware.

        With a `shader_cache`, it also gets the graphics card and its drivers.
        """
        shown = [*library_files(), core, *core.parent.glob("lib*.so*")]
        shown += game_files(game, folder) if game and folder else []
        shown += with_link_targets(firmware, _FIRMWARE_DEPTH) if firmware else []
        view = View(folder, tuple(shown), hidden)
        self.sees_graphics = shader_cache is not None
        self._process = start_host(with_graphics(view, shader_cache) if shader_cache else view)
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self.log = LogTail(self._process.stderr)
        self._deadline, self._hung, self._closed = math.inf, False, threading.Event()
        self._running_since: tuple[float, int] | None = None
        """The time and the log's size when the run that is under way was asked for."""
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(self, name: str, patience: float, /, **arguments: Any) -> dict[str, Any]:
        """Call a method of the host. After `patience` seconds without an answer, the process is killed."""
        self._deadline = awake_time() + patience
        self._running_since = (awake_time(), self.log.size) if name == "run" else None
        request = marshal.dumps((name, arguments))
        with suppress(OSError):
            os.write(self._requests.fileno(), len(request).to_bytes(4, "little") + request)
        size = int.from_bytes(self._answers.read(4), "little")
        if not size or len(answer := self._answers.read(size)) != size:
            raise self._gone()
        self._deadline, self._running_since = math.inf, None
        result: dict[str, Any] = marshal.loads(answer)
        return result

    def _gone(self) -> CoreGoneError:
        status = self._process.wait()
        self.log.wait_for_end()
        fault = sandbox_fault(self.log.text())
        return CoreGoneError(fault or describe_status(status), hung=self._hung, never_started=bool(fault))

    @property
    def wants_graphics(self) -> bool:
        """Of a process that has ended: whether that was because its core asked for OpenGL."""
        return not self.sees_graphics and self._process.wait() == WANTS_GRAPHICS

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            if awake_time() > self._deadline or self._is_in_an_endless_frame():
                self._hung = True
                self._process.kill()

    def _is_in_an_endless_frame(self) -> bool:
        now, size = awake_time(), self.log.size
        began, size_before = self._running_since or (now, size)
        return now - began > _ENDLESS_FRAME_SECONDS and size - size_before > _ENDLESS_FRAME_BYTES

    def close(self) -> None:
        self._closed.set()
        self._process.kill()
        self._process.wait()
        self._requests.close()
        self._answers.close()
        self.log.wait_for_end()
