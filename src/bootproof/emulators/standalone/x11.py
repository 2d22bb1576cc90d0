"""Pictures of an emulator's X11 windows, and keys for them."""

import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import xcffib
from PIL import Image
from xcffib import composite, res, xproto, xtest

from bootproof.emulators.standalone.command import SetupError
from bootproof.emulators.standalone.desktop import SMALLEST_WINDOW, Box, Window, WindowRole, canvas_among
from bootproof.emulators.standalone.keys import HOLD_SECONDS, Key
from bootproof.plumbing.launcher.view import Access

_KEY_PRESS, _KEY_RELEASE, _MOTION = 2, 3, 6
_NOW = 0
_ALL_PLANES = 0xFFFFFFFF
# Window managers wrap a program's window in up to two of their own.
_FRAME_DEPTH = 3
_CANVAS_DEPTH = 4
_POPUP_TYPES = (
    "MENU",
    "DROPDOWN_MENU",
    "POPUP_MENU",
    "TOOLTIP",
    "NOTIFICATION",
    "SPLASH",
    "TOOLBAR",
    "COMBO",
)


class _XWindow(NamedTuple):
    id: int
    x: int
    y: int
    width: int
    height: int
    border: int


class _Display:
    def __init__(
        self,
        access: Access,
        cookie: bytes | None = None,
        socket: int = -1,
        needed: tuple[str, ...] = ("Composite", "XTEST"),
    ) -> None:
        """It connects by the display's name, unless it is given a connected socket."""
        self.access, name = access, access.environment["DISPLAY"]
        try:
            self._connection = xcffib.connect(name, fd=socket, auth=cookie)
        except xcffib.ConnectionException as error:
            raise SetupError(f"The display {name} cannot be opened.") from error
        self._core = self._connection.core
        self._setup = self._connection.get_setup()
        self._screen = self._setup.roots[self._connection.pref_screen]
        self._atoms: dict[str, int] = {}
        for extension in needed:
            if not self._core.QueryExtension(len(extension), extension).reply().present:
                self.close()
                raise SetupError(f"The display lacks the {extension} extension. Set `display` to private.")
        self._composite = self._connection(composite.key)
        self._composite.QueryVersion(0, 4).reply()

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

    def _shown_children(self, parent: int) -> Iterator[_XWindow]:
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
                        yield _XWindow(child, box.x, box.y, box.width, box.height, box.border_width)

    def _captured(self, window: _XWindow) -> Window:
        """The window must have been given a buffer of its own."""
        pixmap = self._connection.generate_id()
        self._composite.NameWindowPixmap(window.id, pixmap, is_checked=True).check()
        try:
            area = (window.border, window.border, window.width, window.height)
            image = self._core.GetImage(xproto.ImageFormat.ZPixmap, pixmap, *area, _ALL_PLANES).reply()
        finally:
            self._core.FreePixmap(pixmap)
        if image.depth not in (24, 32):
            raise SetupError(f"A display of {image.depth} bits cannot be captured. Set `display` to private.")
        picture = Image.frombytes("RGB", (window.width, window.height), image.data.buf(), "raw", "BGRX")
        title = self._property(window.id, "_NET_WM_NAME") or self._property(window.id, "WM_NAME")
        canvas = canvas_among(self._inner_boxes(window.id, 0, 0, _CANVAS_DEPTH), window.width, window.height)
        place = self._core.TranslateCoordinates(window.id, self._screen.root, 0, 0).reply()
        return Window(
            picture, self._role(window.id), title.decode(errors="replace"), canvas, place.dst_x, place.dst_y
        )

    def _inner_boxes(self, parent: int, x: int, y: int, depth: int) -> Iterator[Box]:
        for child in self._shown_children(parent) if depth else ():
            left, top = x + child.x + child.border, y + child.y + child.border
            yield left, top, left + child.width, top + child.height
            yield from self._inner_boxes(child.id, left, top, depth - 1)

    def _role(self, window: int) -> WindowRole:
        """By the properties of the ICCCM and of the Extended Window Manager Hints."""
        hints = self._property(window, "_NET_WM_WINDOW_TYPE") + self._property(window, "_NET_WM_STATE")
        atoms = set(memoryview(hints[: len(hints) // 4 * 4]).cast("I"))
        if atoms & {self._atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in _POPUP_TYPES}:
            return WindowRole.POPUP
        if atoms & {self._atom("_NET_WM_WINDOW_TYPE_DIALOG"), self._atom("_NET_WM_STATE_MODAL")}:
            return WindowRole.DIALOG
        # SDL may tie any window to the root, and other toolkits a full-screen one to their main one.
        owner = int.from_bytes(self._property(window, "WM_TRANSIENT_FOR")[:4], sys.byteorder)
        tied = owner not in (0, self._screen.root)
        return (
            WindowRole.DIALOG
            if tied and self._atom("_NET_WM_STATE_FULLSCREEN") not in atoms
            else WindowRole.PLAIN
        )

    def _topmost_dialog(self, windows: list[_XWindow]) -> _XWindow | None:
        return next(
            (window for window in reversed(windows) if self._role(window.id) is WindowRole.DIALOG), None
        )

    def _property(self, window: int, name: str) -> bytes:
        asked = self._core.GetProperty(False, window, self._atom(name), xproto.GetPropertyType.Any, 0, 256)
        return bytes(asked.reply().value.buf())

    def _atom(self, name: str) -> int:
        if name not in self._atoms:
            self._atoms[name] = self._core.InternAtom(False, len(name), name).reply().atom
        return self._atoms[name]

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

    def __init__(self, access: Access, cookie: bytes, socket: int) -> None:
        super().__init__(access, cookie, socket)
        self._focused: _XWindow | None = None
        # Each window then has a buffer of its own, which no other covers.
        self._composite.RedirectSubwindows(
            self._screen.root, composite.Redirect.Manual, is_checked=True
        ).check()

    def capture(self, pids: set[int]) -> list[Window] | None:
        with self._tolerantly():
            windows = list(self._shown_children(self._screen.root))
            if asked := [window for window in windows if self._role(window.id) is not WindowRole.POPUP]:
                self._focus(self._topmost_dialog(asked) or asked[-1])
            return list(map(self._captured, windows))
        return None

    def press(self, pids: set[int], key: Key) -> None:
        with self._tolerantly():
            if code := self._keycode(key):
                self._fake(_KEY_PRESS, code)
                time.sleep(HOLD_SECONDS)
                self._fake(_KEY_RELEASE, code)

    def _focus(self, window: _XWindow) -> None:
        if window == self._focused:
            return
        if not self._fits(window):
            # A window that asks for the place it had on the user's second monitor would be out of sight.
            place = xproto.ConfigWindow.X | xproto.ConfigWindow.Y
            self._core.ConfigureWindow(window.id, place, [0, 0], is_checked=True).check()
        self._core.SetInputFocus(xproto.InputFocus.PointerRoot, window.id, _NOW, is_checked=True).check()
        self._fake(_MOTION, 0, window.x + window.width // 2, window.y + window.height // 2)
        self._focused = window

    def _fits(self, window: _XWindow) -> bool:
        return bool(
            0 <= window.x <= self._screen.width_in_pixels - window.width
            and 0 <= window.y <= self._screen.height_in_pixels - window.height
        )


class SharedDisplay(_Display):
    """A person's display. The X server itself says which process owns a window."""

    def __init__(self, access: Access) -> None:
        super().__init__(access, needed=("Composite", "X-Resource", "XTEST"))
        self._wiped: set[tuple[int, int, int]] = set()
        self._redirected: set[int] = set()

    def capture(self, pids: set[int]) -> list[Window] | None:
        with self._tolerantly():
            windows = {(window.id, window.width, window.height): window for window in self._windows_of(pids)}
            fresh = windows.keys() - self._wiped
            for each in fresh:
                self._wipe(windows[each])
            self._wiped = set(windows)
            return None if fresh else list(map(self._captured, windows.values()))
        return None

    def press(self, pids: set[int], key: Key) -> None:
        with self._tolerantly():
            if not (windows := self._windows_of(pids)) or not (code := self._keycode(key)):
                return
            window = self._topmost_dialog(windows) or max(windows, key=lambda each: each.width * each.height)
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

    def _windows_of(self, pids: set[int]) -> list[_XWindow]:
        level, found = [self._screen.root], []
        for _ in range(_FRAME_DEPTH):
            windows: list[_XWindow] = []
            for parent in level:
                with suppress(xcffib.Error):
                    windows += self._shown_children(parent)
            own = [window for window in windows if self._owner(window.id) in pids]
            found += own
            level = [window.id for window in windows if window not in own]
        return found

    def _owner(self, window: int) -> int | None:
        wanted = res.ClientIdSpec.synthetic(window, res.ClientIdMask.LocalClientPID)
        ids = self._connection(res.key).QueryClientIds(1, [wanted]).reply().ids
        return next((int(pid) for each in ids for pid in each.value), None)

    def _wipe(self, window: _XWindow) -> None:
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

    def _has_keyboard(self, pids: set[int]) -> bool:
        focus = self._core.GetInputFocus().reply().focus
        if focus <= xproto.InputFocus.PointerRoot or self._owner(focus) not in pids:
            return False
        # A menu or a screen lock takes all keys without taking the focus. Only a grab can tell.
        grab = self._core.GrabKeyboard(False, focus, _NOW, xproto.GrabMode.Async, xproto.GrabMode.Async)
        free = grab.reply().status == xproto.GrabStatus.Success
        self._core.UngrabKeyboard(_NOW)
        return bool(free)

    def _send(self, window: _XWindow, kind: int, code: int) -> None:
        """An event for this window alone. Programs that poll the keyboard do not see it."""
        event = struct.pack(
            "=BBHIIII4hHBx", kind, code, 0, _NOW, self._screen.root, window.id, 0, 1, 1, 1, 1, 0, 1
        )
        self._core.SendEvent(False, window.id, xproto.EventMask.NoEvent, event, is_checked=True).check()
