"""Pictures of an emulator's X11 windows, and keys for them."""

import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import xcffib
from PIL import Image
from xcffib import composite, res, xproto, xtest

from bootproof.emulators.launcher.view import Access
from bootproof.emulators.standalone.desktop import SMALLEST_WINDOW
from bootproof.emulators.standalone.keys import HOLD_SECONDS, Key
from bootproof.emulators.standalone.processes import SetupError

_KEY_PRESS, _KEY_RELEASE, _MOTION = 2, 3, 6
_NOW = 0
_ALL_PLANES = 0xFFFFFFFF
# Window managers wrap a program's window in up to two of their own.
_FRAME_DEPTH = 3


class _Window(NamedTuple):
    id: int
    x: int
    y: int
    width: int
    height: int


class _Display:
    def __init__(self, access: Access, cookie: bytes | None = None, socket: int = -1) -> None:
        """It connects by the display's name, unless it is given a connected socket."""
        self.access, name = access, access.environment["DISPLAY"]
        try:
            self._connection = xcffib.connect(name, fd=socket, auth=cookie)
        except xcffib.ConnectionException as error:
            raise SetupError(f"The display {name} cannot be opened.") from error
        self._core = self._connection.core
        self._setup = self._connection.get_setup()
        self._screen = self._setup.roots[self._connection.pref_screen]

    def close(self) -> None:
        with suppress(xcffib.ConnectionException):
            self._connection.disconnect()

    @contextmanager
    def _tolerantly(self) -> Iterator[None]:
        """A window may close between two requests."""
        try:
            with suppress(xcffib.Error):
                yield
        except xcffib.ConnectionException as error:
            raise SetupError("The display closed during the test. Test the game again.") from error

    def _shown_children(self, parent: int) -> Iterator[_Window]:
        """From the bottom of the stack to its top."""
        for child in self._core.QueryTree(parent).reply().children:
            with suppress(xcffib.Error):
                state = self._core.GetWindowAttributes(child).reply()
                if (
                    state.map_state == xproto.MapState.Viewable
                    and state._class != xproto.WindowClass.InputOnly
                ):
                    box = self._core.GetGeometry(child).reply()
                    if min(box.width, box.height) >= SMALLEST_WINDOW:
                        yield _Window(child, box.x, box.y, box.width, box.height)

    def _picture(self, drawable: int, x: int, y: int, width: int, height: int) -> Image.Image | None:
        reply = self._core.GetImage(xproto.ImageFormat.ZPixmap, drawable, x, y, width, height, _ALL_PLANES)
        image = reply.reply()
        if image.depth not in (24, 32):
            raise SetupError(f"A display of {image.depth} bits cannot be captured. Set `display` to private.")
        return Image.frombytes("RGB", (width, height), image.data.buf(), "raw", "BGRX")

    def _keycode(self, key: Key) -> int | None:
        first, last = self._setup.min_keycode, self._setup.max_keycode
        mapping = self._core.GetKeyboardMapping(first, last - first + 1).reply()
        keysyms = list(mapping.keysyms)
        if key.keysym not in keysyms:
            return None
        return int(first + keysyms.index(key.keysym) // mapping.keysyms_per_keycode)

    def _fake(self, event: int, detail: int, x: int = 0, y: int = 0) -> None:
        self._connection(xtest.key).FakeInput(event, detail, _NOW, self._screen.root, x, y, 0, True).check()


class OwnDisplay(_Display):
    """Every window on it is the emulator's, and there is no window manager to hand out the focus."""

    _focused: _Window | None = None

    def capture(self, pids: set[int]) -> Image.Image | None:
        with self._tolerantly():
            if windows := list(self._shown_children(self._screen.root)):
                self._focus(windows[-1])
                left, top = max(0, min(w.x for w in windows)), max(0, min(w.y for w in windows))
                right = min(self._screen.width_in_pixels, max(w.x + w.width for w in windows))
                bottom = min(self._screen.height_in_pixels, max(w.y + w.height for w in windows))
                if right > left and bottom > top:
                    return self._picture(self._screen.root, left, top, right - left, bottom - top)
        return None

    def press(self, pids: set[int], key: Key) -> None:
        with self._tolerantly():
            if code := self._keycode(key):
                self._fake(_KEY_PRESS, code)
                time.sleep(HOLD_SECONDS)
                self._fake(_KEY_RELEASE, code)

    def _focus(self, window: _Window) -> None:
        if window == self._focused:
            return
        if not self._fits(window):
            # A window that asks for the place it had on the user's second monitor would be out of sight.
            place = xproto.ConfigWindow.X | xproto.ConfigWindow.Y
            self._core.ConfigureWindow(window.id, place, [0, 0], is_checked=True).check()
        self._core.SetInputFocus(xproto.InputFocus.PointerRoot, window.id, _NOW, is_checked=True).check()
        self._fake(_MOTION, 0, window.x + window.width // 2, window.y + window.height // 2)
        self._focused = window

    def _fits(self, window: _Window) -> bool:
        return bool(
            0 <= window.x <= self._screen.width_in_pixels - window.width
            and 0 <= window.y <= self._screen.height_in_pixels - window.height
        )


class SharedDisplay(_Display):
    """A person's display. The X server itself says which process owns a window."""

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self._wiped: tuple[int, int, int] | None = None
        self._redirected: set[int] = set()
        for name in ("Composite", "X-Resource", "XTEST"):
            if not self._core.QueryExtension(len(name), name).reply().present:
                self.close()
                raise SetupError(f"The display lacks the {name} extension. Set `display` to private.")
        self._composite = self._connection(composite.key)
        self._composite.QueryVersion(0, 4).reply()

    def capture(self, pids: set[int]) -> Image.Image | None:
        with self._tolerantly():
            if not (window := self._window_of(pids)):
                self._wiped = None
            elif self._wiped != (window.id, window.width, window.height):
                self._wipe(window)
            else:
                pixmap = self._connection.generate_id()
                self._composite.NameWindowPixmap(window.id, pixmap, is_checked=True).check()
                try:
                    return self._picture(pixmap, 0, 0, window.width, window.height)
                finally:
                    self._core.FreePixmap(pixmap)
        return None

    def press(self, pids: set[int], key: Key) -> None:
        with self._tolerantly():
            if not (window := self._window_of(pids)) or not (code := self._keycode(key)):
                return
            # While we hold the server, nobody can move the focus between the look and the press.
            self._core.GrabServer()
            try:
                if typed := self._has_keyboard(pids):
                    self._fake(_KEY_PRESS, code)
                else:
                    self._send(window, _KEY_PRESS, code)
            finally:
                self._core.UngrabServer(is_checked=True).check()
            time.sleep(HOLD_SECONDS)
            if typed:
                self._fake(_KEY_RELEASE, code)
            else:
                self._send(window, _KEY_RELEASE, code)

    def _window_of(self, pids: set[int]) -> _Window | None:
        level, found = [self._screen.root], []
        for _ in range(_FRAME_DEPTH):
            windows: list[_Window] = []
            for parent in level:
                with suppress(xcffib.Error):
                    windows += self._shown_children(parent)
            own = [window for window in windows if self._owner(window.id) in pids]
            found += own
            level = [window.id for window in windows if window not in own]
        return max(found, key=lambda window: window.width * window.height, default=None)

    def _owner(self, window: int) -> int | None:
        wanted = res.ClientIdSpec.synthetic(window, res.ClientIdMask.LocalClientPID)
        ids = self._connection(res.key).QueryClientIds(1, [wanted]).reply().ids
        return next((int(pid) for each in ids for pid in each.value), None)

    def _wipe(self, window: _Window) -> None:
        """Give the window a buffer of its own, and have it redrawn.

        The server starts such a buffer as a copy of the screen, other programs' windows included.
        """
        if window.id not in self._redirected:
            self._composite.RedirectWindow(window.id, composite.Redirect.Automatic, is_checked=True).check()
            self._redirected.add(window.id)
        brush = self._connection.generate_id()
        style = xproto.GC.Foreground | xproto.GC.SubwindowMode
        self._core.CreateGC(brush, window.id, style, [0, xproto.SubwindowMode.IncludeInferiors])
        whole = xproto.RECTANGLE.synthetic(0, 0, window.width, window.height)
        self._core.PolyFillRectangle(window.id, brush, 1, [whole], is_checked=True).check()
        self._core.FreeGC(brush)
        for each in (window, *self._shown_children(window.id)):
            self._core.ClearArea(True, each.id, 0, 0, 0, 0, is_checked=True).check()
        self._wiped = (window.id, window.width, window.height)

    def _has_keyboard(self, pids: set[int]) -> bool:
        focus = self._core.GetInputFocus().reply().focus
        if focus <= xproto.InputFocus.PointerRoot or self._owner(focus) not in pids:
            return False
        # A menu or a screen lock takes all keys without taking the focus. Only a grab can tell.
        grab = self._core.GrabKeyboard(False, focus, _NOW, xproto.GrabMode.Async, xproto.GrabMode.Async)
        free = grab.reply().status == xproto.GrabStatus.Success
        self._core.UngrabKeyboard(_NOW)
        return bool(free)

    def _send(self, window: _Window, kind: int, code: int) -> None:
        """An event for this window alone. Programs that poll the keyboard do not see it."""
        event = struct.pack(
            "=BBHIIII4hHBx", kind, code, 0, _NOW, self._screen.root, window.id, 0, 1, 1, 1, 1, 0, 1
        )
        self._core.SendEvent(False, window.id, xproto.EventMask.NoEvent, event, is_checked=True).check()
