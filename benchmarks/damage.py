"""Damaging a cartridge as copying does, and playing it in a bare core, away from the judge."""

import math
import os
import random
import resource
import signal
import tempfile
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image

from bootproof.emulators.libretro.cores import CoreFile, installed_cores, load_core_rows
from bootproof.emulators.libretro.host.frontend import Frontend
from bootproof.emulators.libretro.pixels import to_picture

_BLOCK = 256
_FAST_CORES = ("fceumm", "snes9x")


def games_in(folder: Path) -> list[Path]:
    """The folder holds SYSTEM/AUTHOR/GAME."""
    return sorted(path for path in folder.glob("*/*/*") if path.is_file())


def system_of(game: Path) -> str:
    return game.parts[-3]


def choose_damage(data: bytes, chance: random.Random) -> str:
    """A recipe for `damage`. Padding is passed over, and the start, which holds the opening, is favoured."""
    used = [at for at in range(0, len(data), _BLOCK) if len(set(data[at : at + _BLOCK])) > 2] or [0]
    at = min(used[int(len(used) * chance.random() ** 1.5)] + chance.randrange(_BLOCK), len(data) - 1)
    size = round(math.exp(chance.uniform(math.log(32), math.log(max(64, len(used) * _BLOCK / 3)))))
    kind = chance.choices(("zero", "ones", "noise", "drop", "cut"), (4, 1, 3, 4, 1))[0]
    if kind == "cut":
        return f"cut:{max(at // 1024, 1) * 1024}"
    return f"{kind}:{at}:{chance.choice((1, 1, 2, 2, 3, 16)) if kind == 'drop' else size}"


def damage(data: bytes, recipe: str) -> bytes:
    """Apply `cut:SIZE`, or `zero`, `ones`, `noise` or `drop` with `:AT:SIZE`, or the empty recipe."""
    if not recipe:
        return data
    kind, *numbers = recipe.split(":")
    at, size = int(numbers[0]), int(numbers[-1])
    if kind == "cut":
        return data[:size]
    if kind == "drop":
        return data[:at] + data[at + size :] + bytes(size)
    size = min(size, len(data) - at)
    fill = {"zero": bytes(size), "ones": b"\xff" * size, "noise": random.Random(at).randbytes(size)}[kind]
    return data[:at] + fill + data[at + size :]


@cache
def core_for(system: str) -> CoreFile:
    cores = [core for core in installed_cores(load_core_rows(None), None) if system in core.row.systems]
    if not cores:
        raise SystemExit(f"No core for {system} is installed.")
    return min(cores, key=lambda core: core.row.id not in _FAST_CORES)


class Console:
    """Use it inside `apart`: a core loads once in a process, and damage crashes it."""

    def __init__(self, game: Path, recipe: str = "") -> None:
        core = core_for(system_of(game))
        copy = Path(f"game{game.suffix}").absolute()
        copy.write_bytes(damage(game.read_bytes(), recipe))
        self.frontend = Frontend(str(core.path))
        folder = str(copy.parent)
        timing = self.frontend.load(str(copy), core.row.options | core.row.forced, folder, folder)
        if not timing:
            os._exit(0)
        self._aspect_ratio = timing[1]

    def play(self, frames: int, buttons: int = 0) -> Image.Image:
        self.frontend.hold(buttons)
        for left in reversed(range(frames)):
            self.frontend.run_frame(watching=left < 2)
        frame = self.frontend.frame
        return to_picture(frame, self._aspect_ratio) if frame else Image.new("RGB", (160, 144))


def apart(work: Callable[[], object], cpu_seconds: int) -> None:
    """Do the work in a forked process with an empty working folder, and without the core's chatter."""
    with tempfile.TemporaryDirectory() as folder:
        if child := os.fork():
            os.waitpid(child, 0)
            return
        errors = os.fdopen(os.dup(2), "w")
        try:
            os.chdir(folder)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
            signal.alarm(60 * cpu_seconds)
            work()
        except Exception:
            traceback.print_exc(file=errors)
            errors.flush()
        finally:
            os._exit(0)
