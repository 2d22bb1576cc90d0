"""What a core sees of its host: the answers to its questions, a gamepad, and a screen."""

import ctypes
import os
import sys
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_void_p, cast, string_at

from bootproof.emulators.libretro.host import interface as c

# Width, height, bytes a row, libretro's pixel format, pixels.
RawFrame = tuple[int, int, int, int, bytes]

_LIBC = ctypes.cdll.msvcrt if sys.platform == "win32" else ctypes.CDLL(None)
# Cores call for each sound sample, and some games poll the gamepad thousands of times a frame. `iswdigit`
# answers without entering Python: 0 for every port number, and it is harmless for any sample.
_NOTHING = cast(_LIBC.iswdigit, c_void_p)
# ctypes cannot receive the variadic log call, but glibc's printf-with-a-flag has its very signature.
# Without glibc, cores fall back on stderr.
_PRINTF = cast(getattr(_LIBC, "__printf_chk", 0), c_void_p).value
_FULLY_BUFFERED, _LINE_BUFFERED = 0, 1
_LOG_BUFFER = ctypes.create_string_buffer(1 << 16)


def flush_log(*, flooding: bool) -> None:
    """Each line is written at once, so that a crash loses none; in a flood that would cost too much."""
    if _PRINTF:
        stdout = c_void_p.in_dll(_LIBC, "stdout")
        _LIBC.fflush(stdout)
        _LIBC.setvbuf(stdout, _LOG_BUFFER, _FULLY_BUFFERED if flooding else _LINE_BUFFERED, len(_LOG_BUFFER))


class Frontend:
    def __init__(self, core_path: str) -> None:
        self._core = c.open_core(core_path)
        self._info = c.SystemInfo()
        self._core.retro_get_system_info(byref(self._info))
        self._options: dict[bytes, bytes] = {}
        self._folders: dict[int, bytes] = {}
        self._pixel_format = 0
        self._tick: tuple[int, int] | None = None
        self._watching, self._repeated = True, False
        # Gambatte keeps pace by sitting out a frame, on a count that no saved state holds.
        self._sits_frames_out = self._info.library_name == b"Gambatte"
        self._buttons = 0
        self._state = ctypes.create_string_buffer(0)
        self._gamepad = c.InputState(self._button_state)
        self.frame: RawFrame | None = None
        self.sound = b""
        """The samples of the last watched frame."""
        self.needs_graphics_card = False
        self.shut_down = False

    def name_and_version(self) -> tuple[str, str]:
        name, version = self._info.library_name or b"", self._info.library_version or b""
        return name.decode(errors="replace").strip(), version.decode(errors="replace").strip()

    def extensions(self) -> str:
        return (self._info.valid_extensions or b"").decode(errors="replace")

    def load(
        self, game: str, options: dict[str, str], firmware: str, saves: str
    ) -> tuple[float, float] | None:
        """Switch the game on. Gives the frame rate and the aspect ratio, or None if the core refuses it."""
        self._options = {key.encode(): value.encode() for key, value in options.items()}
        self._folders = {
            c.GET_SYSTEM_DIRECTORY: os.fsencode(firmware),
            c.GET_SAVE_DIRECTORY: os.fsencode(saves),
        }
        self._connect()
        data = None
        if not self._info.need_fullpath:
            with open(game, "rb") as file:  # noqa: PTH123 - pathlib would double the start-up time
                data = file.read()
        self._game = c.GameInfo(os.fsencode(game), data, len(data or b""), None)
        if not self._core.retro_load_game(byref(self._game)):
            return None
        for port in (0, 1):
            self._core.retro_set_controller_port_device(port, c.DEVICE_JOYPAD)
        timing = c.AvInfo()
        self._core.retro_get_system_av_info(byref(timing))
        return timing.fps if 10 <= timing.fps <= 240 else 60.0, timing.geometry.aspect_ratio

    def hold(self, buttons: int) -> None:
        self._buttons = buttons
        self._core.retro_set_input_state(self._gamepad if buttons else _NOTHING)

    def run_frame(self, *, watching: bool) -> None:
        """Cores skip much of their drawing when told that nobody is watching."""
        self._watching, self.sound = watching, b""
        if self._tick:
            c.FrameTimeCallback(self._tick[0])(self._tick[1])
        self._repeated = False
        self._core.retro_run()
        if self._repeated and self._sits_frames_out:
            self._core.retro_run()

    def work_memory(self) -> bytes | None:
        """The machine's RAM, where the core shows it."""
        address = self._core.retro_get_memory_data(c.MEMORY_SYSTEM_RAM)
        size = self._core.retro_get_memory_size(c.MEMORY_SYSTEM_RAM)
        return string_at(address, size) if address and size else None

    def saved_state(self) -> bytes:
        size = self._core.retro_serialize_size()
        if len(self._state) != size:
            self._state = ctypes.create_string_buffer(size)
        return self._state.raw if self._core.retro_serialize(self._state, ctypes.c_size_t(size)) else b""

    def restore(self, state: bytes) -> bool:
        return bool(self._core.retro_unserialize(state, ctypes.c_size_t(len(state))))

    def _connect(self) -> None:
        self._environment = c.Environment(self._answer)
        self._callbacks = {
            "video_refresh": c.VideoRefresh(self._draw),
            "audio_sample": _NOTHING,
            "audio_sample_batch": c.AudioBatch(self._hear),
            "input_poll": _NOTHING,
            "input_state": _NOTHING,
        }
        self._core.retro_set_environment(self._environment)
        for name, callback in self._callbacks.items():
            getattr(self._core, f"retro_set_{name}")(callback)
        self._core.retro_init()

    def _draw(self, pixels: int | None, width: int, height: int, pitch: int) -> None:
        """Unwatched frames are taken too: some cores send a picture only when it has changed."""
        self._repeated = not pixels
        if pixels and width and height:
            # The last row may end with its pixels, short of the pitch.
            size = pitch * (height - 1) + width * (4 if self._pixel_format == 1 else 2)
            self.frame = (width, height, pitch, self._pixel_format, string_at(pixels, size))

    def _hear(self, samples: int | None, frames: int) -> int:
        if self._watching and samples:
            self.sound += string_at(samples, 4 * frames)
        return frames

    def _button_state(self, port: int, device: int, _index: int, button: int) -> int:
        if port or device != c.DEVICE_JOYPAD:
            return 0
        return self._buttons if button == c.JOYPAD_MASK else self._buttons >> button & 1

    def _answer(self, question: int, data: int) -> bool:
        if question == c.GET_VARIABLE_UPDATE:
            c_bool.from_address(data).value = False
        elif question == c.GET_AUDIO_VIDEO_ENABLE:
            if data:
                c_int.from_address(data).value = c.ENABLE_VIDEO_AND_AUDIO if self._watching else 0
        elif question == c.GET_VARIABLE:
            variable = c.Variable.from_address(data)
            variable.value = self._options.get(variable.key)
            return variable.value is not None
        elif question == c.SET_VARIABLES:
            self._take_defaults(data)
        elif question == c.GET_CAN_DUPE:
            c_bool.from_address(data).value = True
        elif question == c.SET_PIXEL_FORMAT:
            self._pixel_format = c_int.from_address(data).value
        elif question in self._folders:
            c_char_p.from_address(data).value = self._folders[question]
        elif question == c.GET_LOG_INTERFACE:
            if not _PRINTF:
                return False  # untouched: some cores put their own logger there first, and ignore the answer
            c_void_p.from_address(data).value = _PRINTF
        elif question == c.SET_MESSAGE:
            os.write(2, (c_char_p.from_address(data).value or b"") + b"\n")
        elif question == c.SET_FRAME_TIME_CALLBACK:
            tick = c.FrameTime.from_address(data)
            self._tick = (tick.callback, tick.reference) if tick.callback else None
        elif question == c.SET_HW_RENDER:
            self.needs_graphics_card = True
            return False
        elif question == c.SHUTDOWN:
            self.shut_down = True
        else:
            return question in c.ACKNOWLEDGED or question == c.GET_INPUT_BITMASKS
        return True

    def _take_defaults(self, data: int) -> None:
        """Each reads `Description; default|other|...`. A value that the core does not offer is dropped."""
        variables = cast(data, POINTER(c.Variable))
        index = 0
        while data and (key := variables[index].key):
            choices = (variables[index].value or b"").partition(b"; ")[2].split(b"|")
            if self._options.get(key) not in choices:
                self._options[key] = choices[0]
            index += 1
