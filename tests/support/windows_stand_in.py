"""An emulator's windows, on demand: `windows_stand_in.py JSON`, with a list of what `open_window` takes."""

import json
import struct
import sys

import xcffib
from PIL import Image, ImageDraw, ImageFont
from xcffib import xproto

RETURN = 0xFF0D
connection = xcffib.connect()
core, setup = connection.core, connection.get_setup()
root = setup.roots[0].root


def atom(name):
    return core.InternAtom(False, len(name), name).reply().atom


def backdrop(size, colour, words):
    """The server itself redraws a window from this."""
    picture = Image.new("RGB", size, colour)
    for x, y, text in words:
        ImageDraw.Draw(picture).text((x, y), text, "#e08000", ImageFont.load_default(22))
    pixmap, brush = connection.generate_id(), connection.generate_id()
    core.CreatePixmap(24, pixmap, root, *size)
    core.CreateGC(brush, pixmap, 0, [])
    for y in range(size[1]):
        row = picture.crop((0, y, size[0], y + 1)).tobytes("raw", "BGRX")
        core.PutImage(xproto.ImageFormat.ZPixmap, pixmap, brush, size[0], 1, 0, y, 0, 24, len(row), row)
    return pixmap


def open_window(opened, size, colour="black", words=(), at=(0, 0), inside=None, tied_to=None, **hints):
    """`inside` and `tied_to` count the windows before it. The hints are `kind`, `state` and `title`."""
    window, parent = connection.generate_id(), root if inside is None else opened[inside]
    style = [backdrop(size, colour, words), xproto.EventMask.KeyPress]
    core.CreateWindow(
        0, window, parent, *at, *size, 0, 1, 0, xproto.CW.BackPixmap | xproto.CW.EventMask, style
    )
    for key, name in (("kind", "_NET_WM_WINDOW_TYPE"), ("state", "_NET_WM_STATE")):
        if key in hints:
            value = struct.pack("I", atom(f"{name}_{hints[key]}"))
            core.ChangeProperty(0, window, atom(name), xproto.Atom.ATOM, 32, 1, value)
    if tied_to is not None:
        value = struct.pack("I", opened[tied_to])
        core.ChangeProperty(0, window, xproto.Atom.WM_TRANSIENT_FOR, xproto.Atom.WINDOW, 32, 1, value)
    title = hints.get("title", "").encode()
    core.ChangeProperty(0, window, xproto.Atom.WM_NAME, xproto.Atom.STRING, 8, len(title), title)
    return window


def main(wanted):
    """Return closes a window that is marked `closes`."""
    opened = []
    for each in wanted:
        opened.append(open_window(opened, **each))
    for window in opened:
        core.MapWindow(window)
    core.GetInputFocus().reply()
    print("open", flush=True)
    while True:
        if isinstance(event := connection.wait_for_event(), xproto.KeyPressEvent):
            is_return = core.GetKeyboardMapping(event.detail, 1).reply().keysyms[0] == RETURN
            if is_return and wanted[opened.index(event.event)].get("closes"):
                core.UnmapWindow(event.event, is_checked=True).check()


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
