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

from bootproof.emulators.standalone.desktop import (
    SMALLEST_WINDOW,
    Box,
    Desktop,
    Window,
    WindowRole,
    canvas_among,
)
from bootproof.emulators.standalone.keys import HOLD_SECONDS, Key
from bootproof.plumbing.launcher.view import Access

assert sys.platform == "win32"

_CLIENT_ONLY, _RENDER_FULL_CONTENT = 1, 2
_SOURCE_COPY = 0xCC0020
_KEY_DOWN, _KEY_UP = 0x100, 0x101
_EXTENDED_KEY, _RELEASE = 1, 2
_PER_MONITOR_DPI = -4
_STYLE, _EXTENDED_STYLE = -16, -20
_CAPTION, _MINIMISE_BUTTON, _MAXIMISE_BUTTON = 0xC00000, 0x20000, 0x10000
_MODAL_FRAME, _TOOL_WINDOW = 0x1, 0x80
_DIALOG_CLASS = "#32770"
_LONGEST_TEXT = 256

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

    def capture(self, pids: set[int]) -> list[Window] | None:
        """From the windows themselves; the screen is never read."""
        captured = []
        for window in _windows_of(pids):
            if _user.IsHungAppWindow(window.handle) or not (picture := _picture_of(window)):
                return None
            title, corner = ctypes.create_unicode_buffer(_LONGEST_TEXT), wintypes.POINT()
            _user.GetWindowTextW(window.handle, title, len(title))
            _user.ClientToScreen(window.handle, ctypes.byref(corner))
            canvas = canvas_among(_inner_boxes(window, corner), window.width, window.height)
            captured.append(Window(picture, _role(window), title.value, canvas, corner.x, corner.y))
        return captured

    def press(self, pids: set[int], key: Key) -> None:
        """Typed if the emulator is in front, as polling programs need; else posted to its window alone."""
        if not (windows := _windows_of(pids)):
            return
        dialogs = [each for each in windows if _role(each) is WindowRole.DIALOG]
        window = dialogs[-1] if dialogs else max(windows, key=lambda each: each.width * each.height)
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


def _picture_of(window: _Window) -> Image.Image | None:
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


def _windows_of(pids: set[int]) -> list[_Window]:
    """From the bottom to the top."""
    found = []

    def visit(number: int, _: int) -> bool:
        handle, box = wintypes.HWND(number), wintypes.RECT()
        if _owner(handle) in pids and _user.IsWindowVisible(handle):
            _user.GetClientRect(handle, ctypes.byref(box))
            if min(box.right, box.bottom) >= SMALLEST_WINDOW:
                found.append(_Window(handle, box.right, box.bottom))
        return True

    _user.EnumWindows(_VISITOR(visit), None)
    return found[::-1]


def _inner_boxes(window: _Window, corner: wintypes.POINT) -> list[Box]:
    boxes = []

    def visit(number: int, _: int) -> bool:
        handle, box = wintypes.HWND(number), wintypes.RECT()
        if _user.IsWindowVisible(handle) and _user.GetWindowRect(handle, ctypes.byref(box)):
            boxes.append(
                (box.left - corner.x, box.top - corner.y, box.right - corner.x, box.bottom - corner.y)
            )
        return True

    _user.EnumChildWindows(window.handle, _VISITOR(visit), None)
    return boxes


def _role(window: _Window) -> WindowRole:
    kind = ctypes.create_unicode_buffer(_LONGEST_TEXT)
    _user.GetClassNameW(window.handle, kind, len(kind))
    style, more = (_user.GetWindowLongW(window.handle, which) for which in (_STYLE, _EXTENDED_STYLE))
    if kind.value == _DIALOG_CLASS or more & _MODAL_FRAME:
        return WindowRole.DIALOG
    if more & _TOOL_WINDOW:
        return WindowRole.POPUP
    # Qt's boxes are of its own class. They have a title bar, but none of a game window's buttons in it.
    boxlike = style & _CAPTION == _CAPTION and not style & (_MINIMISE_BUTTON | _MAXIMISE_BUTTON)
    return WindowRole.DIALOG if boxlike else WindowRole.PLAIN
