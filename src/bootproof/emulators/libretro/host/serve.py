"""The host's side of the conversation: marshalled requests on stdin, one answer to each on stdout."""

import _thread
import marshal
import os
import sys
import time
from _queue import SimpleQueue
from io import BufferedReader
from zlib import compress, crc32, decompress

from bootproof.emulators.libretro.host.controllers import Controllers
from bootproof.emulators.libretro.host.frontend import Frontend, RawFrame, flush_log
from bootproof.emulators.libretro.host.gambatte_state import program_state
from bootproof.emulators.libretro.host.processors import has_reader, memory_in, trouble_in

if sys.platform == "win32":
    from bootproof.emulators.libretro.host import windows
else:
    import resource

# A core may repeat a frame, or blend two, so it draws a few before each one that is kept.
_DRAWN_BEFORE_KEEPING = 2
# So much of the time in which a run waits for a processor, or sleeps, is not counted as its work.
_WAITING_SECONDS = 0.2


def main() -> None:
    requests, answers = _take_streams()
    inbox: SimpleQueue[tuple[str, dict[str, object]]] = SimpleQueue()
    _thread.start_new_thread(_listen, (requests, inbox))
    host = _CoreServer()
    with os.fdopen(answers, "wb") as out:
        while True:
            name, arguments = inbox.get()
            answer = marshal.dumps(getattr(host, name)(**arguments))
            if sys.platform == "win32":
                windows.flush_output()
            out.write(len(answer).to_bytes(4, "little") + answer)
            out.flush()


def _take_streams() -> tuple[BufferedReader, int]:
    """Move the conversation out of the cores' way: what they print to stdout joins the log."""
    requests, answers = os.dup(0), os.dup(1)
    if sys.platform == "win32":
        windows.prepare_host()
    else:
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    flush_log(flooding=False)
    return os.fdopen(requests, "rb"), answers


def _listen(requests: BufferedReader, inbox: "SimpleQueue[tuple[str, dict[str, object]]]") -> None:
    """A thread of its own, so that the process ends with its parent even while the core hangs."""
    while size := requests.read(4):
        inbox.put(marshal.loads(requests.read(int.from_bytes(size, "little"))))
    os._exit(0)


class _CoreServer:
    def __init__(self) -> None:
        self._count = 0
        self._last_kept: RawFrame | None = None

    def open(self, core: str) -> dict[str, object]:
        if sys.platform == "win32":
            windows.find_libraries_by(core)
        try:
            self._frontend = Frontend(core)
        except (OSError, AttributeError) as error:
            if sys.platform == "win32":
                return {"error": windows.why_not_loaded(error, core)}
            return {"error": str(error).removeprefix(f"{core}: ")}
        name, version = self._frontend.name_and_version()
        return {"name": name, "version": version, "extensions": self._frontend.extensions()}

    def file_needs(self) -> dict[str, object]:
        return {"opens_itself": self._frontend.opens_itself()}

    def load(
        self,
        game: str,
        options: dict[str, str],
        firmware: str,
        saves: str,
        sees_graphics: bool = False,
        keyboard: bool = False,
        stick: bool = False,
        typed: str = "",
    ) -> dict[str, object]:
        if sys.platform == "win32":
            game = windows.plain_game_path(game)
            firmware, saves = map(windows.plain_path, (firmware, saves))
        controllers = Controllers(keyboard=keyboard, stick=stick, typed=typed)
        timing = self._frontend.load(game, options, firmware, saves, controllers, sees_graphics)
        return {"timing": timing, "graphics_fault": self._frontend.graphics_fault}

    def run(
        self,
        until: int,
        keep_every: int,
        buttons: int,
        release_at: int,
        seconds: float,
        flooding: bool,
        inspecting: tuple[str, bool] | None = None,
    ) -> dict[str, object]:
        """Run up to frame `until`, or for `seconds` of work if that comes first.

        With the arguments of `inspect`, a run that gets there answers that question too.
        """
        frontend = self._frontend
        deadline, worked = time.monotonic() + seconds, time.process_time()

        def has_time() -> bool:
            late = time.monotonic() - deadline
            return late < 0 or (late < _WAITING_SECONDS and time.process_time() - worked < seconds)

        kept: list[tuple[int, RawFrame]] = []
        loudness = 0.0
        drawn = 1 if frontend.needs_no_run_up else _DRAWN_BEFORE_KEEPING
        frontend.hold(buttons if self._count < release_at else 0)
        while self._count < until and not frontend.shut_down and has_time():
            self._count += 1
            until_kept = (until - self._count) % keep_every
            frontend.run_frame(watching=until_kept < drawn)
            if self._count == release_at:
                frontend.hold(0)
            if not until_kept:
                loudness = max(loudness, _loudness(frontend.settled_sound))
            if not until_kept and frontend.frame and frontend.frame != self._last_kept:
                self._last_kept = frontend.frame
                kept.append((self._count, frontend.frame))
        flush_log(flooding=flooding)
        arrived = self._count >= until and not frontend.shut_down
        return {
            "count": self._count,
            "frames": kept,
            "shut_down": frontend.shut_down,
            "worked": time.process_time() - worked,
            "loudness": loudness,
            "inside": self.inspect(*inspecting) if inspecting and arrived else None,
        }

    def inspect(self, core: str, shows_ram: bool) -> dict[str, object]:
        """Checksums of the RAM and of the program's whole state, and the processor's trouble."""
        memory = self._frontend.work_memory() if shows_ram else None
        state = self._frontend.saved_state() if has_reader(core) else b""
        program = program_state(state) if core == "gambatte" else None
        trouble = trouble_in(core, state) if state else None
        return {"memory": memory and crc32(memory), "program": program and crc32(program), "trouble": trouble}

    def save(self) -> dict[str, object]:
        return {"state": self._frontend.saved_state(), "count": self._count, "frame": self._last_kept}

    def restore(self, state: bytes, count: int, frame: RawFrame | None) -> dict[str, object]:
        self._count, self._frontend.frame, self._last_kept = count, frame, frame
        return {"restored": self._frontend.restore(state)}

    def play(self, holds: list[tuple[int, int]], film_every: int) -> dict[str, object]:
        """Each hold is buttons and a count of frames. A frame that repeats the one before is sent as None."""
        frontend, worked = self._frontend, time.process_time()
        left = sum(count for _, count in holds)
        frames: list[RawFrame | None] = []
        sound = []
        for buttons, count in holds:
            frontend.hold(buttons)
            for _ in range(count):
                left -= 1
                frontend.run_frame(watching=film_every > 0 or left < _DRAWN_BEFORE_KEEPING)
                sound.append(frontend.sound)
                if not left or (film_every and not left % film_every):
                    frames.append(frontend.frame if frontend.frame != self._last_kept else None)
                    self._last_kept = frontend.frame
                if frontend.shut_down:
                    return {"shut_down": True}
        flush_log(flooding=True)
        return {"frames": frames, "sound": b"".join(sound), "worked": time.process_time() - worked}

    def vitals(self, core: str) -> dict[str, object]:
        state = self._frontend.saved_state() if has_reader(core) else b""
        memory = memory_in(core, state) or self._frontend.work_memory()
        return {"memory": memory and crc32(memory), "trouble": trouble_in(core, state) if state else None}

    def pack(self) -> dict[str, object]:
        state = self._frontend.saved_state()
        return {"state": state and compress(state, 1)}

    def unpack(self, state: bytes) -> dict[str, object]:
        self._frontend.frame = self._last_kept = None
        return {"restored": self._frontend.restore(decompress(state))}


def _loudness(sound: bytes) -> float:
    """From 0 to 1, by every fifth sample of the left channel. A level that only drifts one way is silence."""
    samples = memoryview(sound).cast("h")[::10].tolist()
    rising = sorted(samples)
    return 0.0 if samples in (rising, rising[::-1]) else (rising[-1] - rising[0]) / 65535
