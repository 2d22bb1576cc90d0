"""What a core sees of its host: the answers to its questions, its controllers, and a screen."""

import ctypes
import os
import sys
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_void_p, cast, string_at
from itertools import count, takewhile

from bootproof.emulators.libretro.host import interface as c
from bootproof.emulators.libretro.host.controllers import Controllers
from bootproof.emulators.libretro.host.gambatte_sound import CLICK_BYTES, sound_switch
from bootproof.emulators.libretro.host.opengl import OpenGl, is_opengl
from bootproof.emulators.libretro.host.rotation import turned
from bootproof.emulators.libretro.host.unwatched import Attention

# Width, height, bytes a row, libretro's pixel format, pixels.
RawFrame = tuple[int, int, int, int, bytes]

_LIBC = ctypes.cdll.msvcrt if sys.platform == "win32" else ctypes.CDLL(None)
# Cores call for each sound sample, and some games poll the gamepad thousands of times a frame. `iswdigit`
# answers without entering Python: 0 for every port number, and it is harmless for any sample.
_NOTHING = cast(_LIBC.iswdigit, c_void_p)
# ctypes cannot receive the variadic log call, but glibc's printf-with-a-flag has its very signature.
_PRINTF = cast(getattr(_LIBC, "__printf_chk", 0), c_void_p).value
_FULLY_BUFFERED, _LINE_BUFFERED = 0, 1
WANTS_GRAPHICS = 79
"""The exit status of a host that must be started again, with the graphics drivers in its sight."""
_COUNT_BYTES = 4
# These send a whole picture with every frame. Others may send one only when it has changed.
_ALWAYS_DRAWING = (b"Gambatte", b"mGBA", b"Nestopia", b"FCEUmm")
_LOG_BUFFER = ctypes.create_string_buffer(1 << 16)


def flush_log(*, flooding: bool) -> None:
    """Each line is written at once, so that a crash loses none; in a flood that would cost too much."""
    if _PRINTF:
        stdout = c_void_p.in_dll(_LIBC, "stdout")
        _LIBC.fflush(stdout)
        _LIBC.setvbuf(stdout, _LOG_BUFFER, _FULLY_BUFFERED if flooding else _LINE_BUFFERED, len(_LOG_BUFFER))


def _portable_logger() -> int | None:
    from bootproof.emulators.libretro.host.core_log import LOGGER

    return LOGGER


class Frontend:
    def __init__(self, core_path: str) -> None:
        self._core = c.open_core(core_path)
        self._info = c.SystemInfo()
        self._core.retro_get_system_info(byref(self._info))
        self._options: dict[bytes, bytes] = {}
        self._folders: dict[int, bytes] = {}
        self._pixel_format = self._turns = 0
        self._tick: tuple[int, int] | None = None
        self._attention = Attention(watching=True)
        # Gambatte keeps pace by sitting out a frame, on a count that no saved state holds.
        self._sits_frames_out = self._info.library_name == b"Gambatte"
        self._sound_switch = sound_switch(self._core) if self._sits_frames_out else None
        self._state = ctypes.create_string_buffer(0)
        self._controllers = Controllers()
        self._sees_graphics = False
        self._opengl: OpenGl | None = None
        self._unread: tuple[int, int] | None = None
        """The size of a picture that OpenGL holds, and that nobody has wanted yet."""
        self.frame: RawFrame | None = None
        self.sound = b""
        """The samples of the last watched frame."""
        self.graphics_fault = ""
        """Why the core did not get the graphics that it asked for."""
        self.shut_down = False

    @property
    def needs_no_run_up(self) -> bool:
        """Whether a frame can be watched right after one that was not. Sound is dear in these builds."""
        return self._sound_switch is not None

    @property
    def settled_sound(self) -> bytes:
        """Without the click with which a resampler takes up its work again."""
        return self.sound[CLICK_BYTES:] if self._sound_switch else self.sound

    def name_and_version(self) -> tuple[str, str]:
        name, version = self._info.library_name or b"", self._info.library_version or b""
        return name.decode(errors="replace").strip(), version.decode(errors="replace").strip()

    def extensions(self) -> str:
        return (self._info.valid_extensions or b"").decode(errors="replace")

    def opens_itself(self) -> dict[str, bool]:
        """By extension, whether it wants a file's path and not its bytes. The key "" is for all others."""
        found = {"": bool(self._info.need_fullpath)}

        def note(command: int, data: int | None) -> bool:
            if command == c.SET_CONTENT_INFO_OVERRIDE and data:
                rows = map(cast(data, POINTER(c.ContentOverride)).__getitem__, count())
                for row in takewhile(lambda row: row.extensions, rows):
                    for extension in row.extensions.decode(errors="replace").lower().split("|"):
                        found.setdefault(f".{extension}", bool(row.need_fullpath))
            return command == c.SET_CONTENT_INFO_OVERRIDE

        self._environment = c.Environment(note)
        self._core.retro_set_environment(self._environment)
        return found

    def load(
        self,
        game: str,
        options: dict[str, str],
        firmware: str,
        saves: str,
        controllers: Controllers | None = None,
        sees_graphics: bool = True,
    ) -> tuple[float, float] | None:
        """Switch the game on. Gives the frame rate and the aspect ratio, or None if the core refuses it."""
        self._controllers, self._sees_graphics = controllers or Controllers(), sees_graphics
        self._input = self._controllers.callback()
        self._options = {key.encode(): value.encode() for key, value in options.items()}
        self._folders = {
            c.GET_SYSTEM_DIRECTORY: os.fsencode(firmware),
            c.GET_SAVE_DIRECTORY: os.fsencode(saves),
        }
        self._connect()
        data = None
        if game and not self._info.need_fullpath:
            with open(game, "rb") as file:  # noqa: PTH123 - pathlib would double the start-up time
                data = file.read()
        self._game = c.GameInfo(os.fsencode(game), data, len(data or b""), None)
        if not self._core.retro_load_game(byref(self._game) if game else None):
            return None
        for port in (0, 1):
            self._core.retro_set_controller_port_device(port, c.DEVICE_JOYPAD)
        timing = c.AvInfo()
        self._core.retro_get_system_av_info(byref(timing))
        if self._opengl:
            self._opengl.start(*timing.geometry.sizes[2:])
        return timing.fps if 10 <= timing.fps <= 240 else 60.0, timing.geometry.aspect_ratio

    def hold(self, buttons: int) -> None:
        self._controllers.hold(buttons)
        self._connect_controllers()

    def run_frame(self, *, watching: bool) -> None:
        """Cores skip much of their drawing when told that nobody is watching."""
        attention, self.sound = self._attention, b""
        if self._sound_switch and watching != attention.watching:
            self._sound_switch.turn(on=watching)
        attention.watching = watching
        if self._tick:
            c.FrameTimeCallback(self._tick[0])(self._tick[1])
        if self._controllers.has_keys:
            self._controllers.next_frame()
            self._connect_controllers()
        attention.repeated = False
        self._core.retro_run()
        if watching:
            self._read_opengl()
        if self._sits_frames_out and attention.repeated:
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
        if not size or not self._core.retro_serialize(self._state, ctypes.c_size_t(size)):
            return b""
        if self._controllers.has_keys:
            # A command that was being typed goes on from the same letter.
            return self._state.raw + self._controllers.frames.to_bytes(_COUNT_BYTES, "little")
        return self._state.raw

    def restore(self, state: bytes) -> bool:
        self._unread = None
        if self._controllers.has_keys:
            state, count = state[:-_COUNT_BYTES], state[-_COUNT_BYTES:]
            self._controllers.frames = int.from_bytes(count, "little")
        return bool(self._core.retro_unserialize(state, ctypes.c_size_t(len(state))))

    def _connect_controllers(self) -> None:
        self._core.retro_set_input_state(_NOTHING if self._controllers.is_idle else self._input)

    def _connect(self) -> None:
        attention, drops_pictures = self._attention, self._info.library_name in _ALWAYS_DRAWING
        self._kept_alive = c.Environment(self._answer), c.VideoRefresh(self._draw), c.AudioBatch(self._hear)
        answer, draw, hear = self._kept_alive
        callbacks = {
            "environment": attention.environment(answer),
            "video_refresh": attention.picture(draw) if drops_pictures else draw,
            "audio_sample": _NOTHING,
            "audio_sample_batch": attention.sound(hear),
            "input_poll": _NOTHING,
            "input_state": _NOTHING,
        }
        for name, callback in callbacks.items():
            getattr(self._core, f"retro_set_{name}")(callback)
        self._core.retro_init()

    def _draw(self, pixels: int | None, width: int, height: int, pitch: int) -> None:
        """Unwatched frames are taken too: some cores send a picture only when it has changed."""
        self._attention.repeated = not pixels
        if pixels == c.DRAWN_WITH_OPENGL:
            self._unread = (width, height) if width and height else None
            if self._attention.watching:
                self._read_opengl()
        elif pixels and width and height:
            self._unread = None
            # The last row may end with its pixels, short of the pitch.
            size = pitch * (height - 1) + width * (4 if self._pixel_format == c.XRGB8888 else 2)
            self._keep((width, height, pitch, self._pixel_format, string_at(pixels, size)))

    def _keep(self, frame: RawFrame) -> None:
        if self._turns:
            width, height, pitch, pixel_format, data = frame
            depth = 4 if pixel_format == c.XRGB8888 else 2
            width, height, data = turned(data, width, height, pitch, depth, self._turns)
            frame = (width, height, width * depth, pixel_format, data)
        self.frame = frame

    def _hear(self, samples: int | None, frames: int) -> int:
        if self._attention.watching and samples:
            self.sound += string_at(samples, 4 * frames)
        return frames

    def _read_opengl(self) -> None:
        if self._opengl and self._unread:
            self._keep(self._opengl.read(*self._unread))
            self._unread = None

    def _open_graphics(self, request: c.HwRender) -> bool:
        if not is_opengl(request):
            self.graphics_fault = self.graphics_fault or "it asks for Vulkan or Direct3D"
            return False
        if self._opengl:
            self._opengl.answer(request)  # Cores ask again while they run, and must keep their context.
            return True
        if not self._sees_graphics:
            os._exit(WANTS_GRAPHICS)
        try:
            self._opengl = OpenGl(request)
        except OSError as error:
            self.graphics_fault = str(error)
            return False
        self.graphics_fault = ""
        os.write(2, f"OpenGL runs on {self._opengl.renderer}\n".encode())
        return True

    def _answer(self, question: int, data: int) -> bool:
        if question == c.GET_VARIABLE_UPDATE:
            c_bool.from_address(data).value = False
        elif question == c.GET_AUDIO_VIDEO_ENABLE:
            if data:
                c_int.from_address(data).value = c.ENABLE_VIDEO_AND_AUDIO if self._attention.watching else 0
        elif question == c.GET_VARIABLE:
            variable = c.Variable.from_address(data)
            variable.value = self._options.get(variable.key)
            return variable.value is not None
        elif question == c.SET_VARIABLES:
            self._take_defaults(data)
        elif question == c.GET_CAN_DUPE:
            c_bool.from_address(data).value = True
        elif question == c.SET_ROTATION:
            self._turns = c_int.from_address(data).value % 4
        elif question == c.SET_PIXEL_FORMAT:
            self._pixel_format = c_int.from_address(data).value
        elif question in self._folders:
            c_char_p.from_address(data).value = self._folders[question]
        elif question == c.GET_LOG_INTERFACE:
            c_void_p.from_address(data).value = _PRINTF or _portable_logger()
        elif question == c.SET_MESSAGE:
            os.write(2, (c_char_p.from_address(data).value or b"") + b"\n")
        elif question == c.SET_FRAME_TIME_CALLBACK:
            tick = c.FrameTime.from_address(data)
            self._tick = (tick.callback, tick.reference) if tick.callback else None
        elif question == c.SET_HW_RENDER:
            return self._open_graphics(c.HwRender.from_address(data))
        elif question == c.GET_PREFERRED_HW_RENDER:
            c_int.from_address(data).value = c.OPENGL_CORE
        elif question == c.SET_SYSTEM_AV_INFO:
            if self._opengl:
                self._opengl.make_room(*c.AvInfo.from_address(data).geometry.sizes[2:])
        elif question == c.SET_KEYBOARD_CALLBACK:
            self._controllers.key_event = c_void_p.from_address(data).value or 0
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
