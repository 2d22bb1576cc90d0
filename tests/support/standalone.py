"""Running standalone emulators in tests, and tiny programs for them."""

import hashlib
import json
import os
import shutil
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from bootproof.emulators.standalone.installed import Standalones
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems
from bootproof.plumbing.launcher.bubblewrap import confinement

STAND_IN = Path(__file__).with_name("stand_in.py")


def needs(*programs):
    search_path = f"{os.environ['PATH']}:/usr/games"
    absent = [name for name in ("Xvfb", *programs) if not shutil.which(name, path=search_path)]
    return pytest.mark.skipif(bool(absent), reason=f"needs {', '.join(absent)}")


def needs_confinement():
    return pytest.mark.skipif(not confinement().command, reason=confinement().obstacle)


def without_bubblewrap(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, *a, **k: None if name == "bwrap" else which(name, *a, **k)
    )


@contextmanager
def persons_display(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            yield
        finally:
            server.terminate()


def write_profile(home, name, **keys):
    import tomlkit

    home.mkdir(exist_ok=True)
    (home / "emulators.toml").write_text(tomlkit.dumps({name: keys}))


def add_stand_in(home, *steps, **keys):
    arguments = [str(STAND_IN), *steps]
    write_profile(
        home, "mine", **{"systems": "nes", "programs": sys.executable, "arguments": arguments} | keys
    )


def standalones(home, **settings):
    home.mkdir(exist_ok=True)
    return Standalones(home, Settings(**settings), Systems.load(), home / "firmware", None)


def game_for(system, kind=Kind.CARTRIDGE, name="game.bin", **facts):
    return Game("id", Medium(Path(name), kind, system=system, **facts), system)


def ready(home, name="mine", game=None, **settings):
    table = standalones(home, **settings)
    lineup = table.lineup(table.profiles[name], game or game_for("nes"))
    assert lineup.ready, lineup.remedy
    return lineup.ready[0]


def watch(session, until, button=None, seconds=30):
    """The snapshots up to the first that satisfies `until`."""
    seen = [session.advance(0.3, button)]
    while not until(seen[-1]):
        assert seen[-1].at < seconds and not seen[-1].ending, (seen[-1], session.log())
        seen.append(session.advance(0.3, None))
    return seen


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def check(*arguments):
    """What `bootproof check` says, by file name."""
    command = [sys.executable, "-m", "bootproof", "check", "--json", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
    return {Path(game["path"]).name: game for game in map(json.loads, done.stdout.splitlines())}


def contents(folder):
    return {
        path: path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.rglob("*")
    }


def dos_program(words, *, stays):
    """Creates SAVE.DAT beside itself and prints the words."""
    create = bytes.fromhex("b43c 31c9 ba2001 cd21")
    say = bytes.fromhex("b409 ba2901 cd21")
    end = bytes.fromhex("31c0 cd16 ebfa" if stays else "b8004c cd21")
    return (create + say + end).ljust(0x20, b"\0") + b"SAVE.DAT\0" + words.encode() + b"\r\n$"


def gamecube_disc(dol):
    """A disc whose apploader loads the program's sections."""
    header = struct.unpack(">64I", dol[:256])
    base, dol_at, table_at = 0x81200000, 0x10000, 0x100
    sections = [(header[18 + n], header[36 + n], dol_at + header[n]) for n in range(18) if header[36 + n]]

    def load(register, value):
        return [0x3C000000 | register << 21 | value >> 16, 0x60000000 | register * 0x210000 | value & 0xFFFF]

    blr = [0x4E800020]
    entry = [
        word
        for register, offset in ((3, 0x40), (4, 0x60), (5, 0xC0))
        for word in (*load(6, base + offset), 0x90C00000 | register << 16)
    ]
    # Hands out the next row of address, size and offset, and answers with the size: zero ends the loading.
    step = [*load(6, base + table_at), 0x80E60000, 0x81070000, 0x91030000, 0x81070008, 0x91050000]
    step += [0x80670004, 0x90640000, 0x38E7000C, 0x90E60000]
    table = [base + table_at + 4, *(word for row in sections for word in row), 0, 0, 0]
    parts = {0: entry + blr, 0x40: blr, 0x60: step + blr, 0xC0: load(3, header[56]) + blr, table_at: table}
    pieces = {0x2460 + at: struct.pack(f">{len(words)}I", *words) for at, words in parts.items()}
    pieces |= {
        0: b"GTSE01",
        0x1C: bytes.fromhex("c2339f3d") + b"Test Cube",
        0x420: struct.pack(">4I", dol_at, 0x4000, 12, 12),
        0x458: struct.pack(">I", 1),
        0x2450: struct.pack(">3I", base, 0x200, 0),
        0x4000: struct.pack(">3I", 1 << 24, 0, 1),
        dol_at: dol,
    }
    disc = bytearray(dol_at + len(dol) + 0x8000 - len(dol) % 0x8000)
    for at, piece in pieces.items():
        disc[at : at + len(piece)] = piece
    return bytes(disc)
