"""Pictures of an emulator's window on the Windows desktop, and keys for it."""

import ctypes
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from typing import NamedTuple

from PIL import Image

from bootproof.emulators.launcher.view import Access
from bootproof.emulators.standalone.desktop import SMALLEST_WINDOW, Desktop
from bootproof.emulators.standalone.keys import HOLD_SECONDS, Key

assert sys.platform == "win32"

_CLIENT_ONLY, _RENDER_FULL_CONTENT = 1, 2
_SOURCE_COPY = 0xCC0020
_KEY_DOWN, _KEY_UP = 0x100, 0x101
_EXTENDED_KEY, _RELEASE = 1, 2
_PER_MONITOR_DPI = -4

_user, _gdi = ctypes.WinDLL("user32"), ctypes.WinDLL("gdi32")
_user.GetForegroundWindow.restype = _user.GetDC.restype = wintypes.HWND
_gdi.CreateCompatibleDC.restype = _gdi.CreateDIBSection.restype = wintypes.HANDLE
_VISITOR = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)


class _Window(NamedTuple):
    handle: wintypes.HWND
    width: int
    height: int


@contextmanager
def windows_desktop() -> Iterator[Desktop]:
    # Otherwise a scaled screen reports smaller windows than it draws.
    before = _user.SetThreadDpiAwarenessContext(wintypes.HANDLE(_PER_MONITOR_DPI))
    try:
        yield _WindowsDesktop()
    finally:
        _user.SetThreadDpiAwarenessContext(wintypes.HANDLE(before))


class _WindowsDesktop:
    @property
    def access(self) -> Access:
        return Access()

    def capture(self, pids: set[int]) -> Image.Image | None:
        """From the window itself; the screen is never read."""
        window = _window_of(pids)
        if not window or _user.IsHungAppWindow(window.handle):
            return None
        header = struct.pack("<IiiHH24x", 40, window.width, -window.height, 1, 32)
        bits = ctypes.c_void_p()
        canvas = wintypes.HANDLE(_gdi.CreateCompatibleDC(None))
        bitmap = wintypes.HANDLE(_gdi.CreateDIBSection(canvas, header, 0, ctypes.byref(bits), None, 0))
        try:
            _gdi.SelectObject(canvas, bitmap)
            if not bits:
                return None
            for draw in (_print_window, _copy_window):
                draw(window, canvas)
                _gdi.GdiFlush()
                pixels = ctypes.string_at(bits, window.width * window.height * 4)
                picture = Image.frombytes("RGB", (window.width, window.height), pixels, "raw", "BGRX")
                if picture.getbbox():
                    break
            return picture
        finally:
            _gdi.DeleteDC(canvas)
            _gdi.DeleteObject(bitmap)

    def press(self, pids: set[int], key: Key) -> None:
        """Typed if the emulator is in front, as polling programs need; else posted to its window alone."""
        if not (window := _window_of(pids)):
            return
        scan_code = _user.MapVirtualKeyW(key.virtual_key, 0)
        if _owner(wintypes.HWND(_user.GetForegroundWindow())) in pids:
            flags = _EXTENDED_KEY if key.extended else 0
            _user.keybd_event(key.virtual_key, scan_code, flags, None)
            time.sleep(HOLD_SECONDS)
            _user.keybd_event(key.virtual_key, scan_code, flags | _RELEASE, None)
            return
        details = 1 | scan_code << 16 | key.extended << 24
        _user.PostMessageW(
            window.handle, _KEY_DOWN, wintypes.WPARAM(key.virtual_key), wintypes.LPARAM(details)
        )
        time.sleep(HOLD_SECONDS)
        released = wintypes.LPARAM(details | 0b11 << 30)
        _user.PostMessageW(window.handle, _KEY_UP, wintypes.WPARAM(key.virtual_key), released)


def _print_window(window: _Window, canvas: wintypes.HANDLE) -> None:
    _user.PrintWindow(window.handle, canvas, _CLIENT_ONLY | _RENDER_FULL_CONTENT)


def _copy_window(window: _Window, canvas: wintypes.HANDLE) -> None:
    """For a window that prints as black. Its own surface holds nothing of the windows above it."""
    surface = wintypes.HANDLE(_user.GetDC(window.handle))
    _gdi.BitBlt(canvas, 0, 0, window.width, window.height, surface, 0, 0, _SOURCE_COPY)
    _user.ReleaseDC(window.handle, surface)


def _owner(window: wintypes.HWND) -> int:
    pid = wintypes.DWORD()
    _user.GetWindowThreadProcessId(window, ctypes.byref(pid))
    return pid.value


def _window_of(pids: set[int]) -> _Window | None:
    found = []

    def visit(number: int, _: int) -> bool:
        handle, box = wintypes.HWND(number), wintypes.RECT()
        if _owner(handle) in pids and _user.IsWindowVisible(handle):
            _user.GetClientRect(handle, ctypes.byref(box))
            if min(box.right, box.bottom) >= SMALLEST_WINDOW:
                found.append(_Window(handle, box.right, box.bottom))
        return True

    _user.EnumWindows(_VISITOR(visit), None)
    return max(found, key=lambda window: window.width * window.height, default=None)
