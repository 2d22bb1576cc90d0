"""A program that behaves as emulators do, on demand: `stand_in.py STEP...`, each step as `name=value`."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import xcffib
from xcffib import xproto


def show(colour, size):
    """A window that turns white at a key, and says so."""
    connection = xcffib.connect()
    core, screen, window = connection.core, connection.get_setup().roots[0], connection.generate_id()
    style = xproto.CW.BackPixel | xproto.CW.EventMask
    core.CreateWindow(0, window, screen.root, 20, 20, size, size, 0, 1, 0, style, [colour, 1])
    core.MapWindow(window, is_checked=True).check()
    print("window", window, flush=True)
    while True:
        if isinstance(connection.wait_for_event(), xproto.KeyPressEvent):
            core.ChangeWindowAttributes(window, xproto.CW.BackPixel, [0xFFFFFF])
            core.ClearArea(False, window, 0, 0, 0, 0, is_checked=True).check()
            print("key", flush=True)


def start_daemon(words):
    """It ignores SIGTERM, leaves the session and loses its parent."""
    if not os.fork():
        os.setsid()
        if not os.fork():
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            print(words, flush=True)
            time.sleep(120)
        os._exit(0)


STEPS = {
    "window": lambda colour: show(int(colour, 16), 200),
    "small": lambda colour: show(int(colour, 16), 100),
    "sleep": lambda seconds: time.sleep(float(seconds)),
    "say": lambda words: print(words, flush=True),
    "exit": lambda status: sys.exit(int(status)),
    "signal": lambda name: os.kill(os.getpid(), signal.Signals[name]),
    "daemon": start_daemon,
    "farewell": lambda file: signal.signal(
        signal.SIGTERM, lambda *_: (Path(file).write_text("last words"), sys.exit())
    ),
    "run": lambda program: subprocess.run([program]),
}

if __name__ == "__main__":
    for step in sys.argv[1:]:
        name, _, value = step.partition("=")
        STEPS[name](value)
