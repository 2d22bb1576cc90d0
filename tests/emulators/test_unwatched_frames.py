"""Frames that nobody watches take short cuts, which must change nothing that is seen or heard."""

import ctypes
import json
import subprocess
import sys
from array import array

import pytest
from support.behaviours import Then, cartridge

from bootproof.demo.assembler import assemble, lay_out
from bootproof.emulators.libretro.cores import CoreOrigin, installed_cores, load_core_rows
from bootproof.emulators.libretro.host import interface as c
from bootproof.emulators.libretro.host.machine_code import RUNS_HERE
from bootproof.emulators.libretro.host.serve import _loudness
from bootproof.emulators.libretro.host.unwatched import Attention

pytestmark = pytest.mark.skipif(not RUNS_HERE, reason="there is machine code only for x86-64 Linux")

_RUN = """
import json, os, sys, zlib
from bootproof.emulators.libretro.host.frontend import Frontend
from bootproof.emulators.libretro.host.serve import _loudness
core, game, folder, watched = sys.argv[1:]
frontend, seen = Frontend(core), []
assert frontend.load(game, {}, folder, folder)
for frame in range(120):
    frontend.run_frame(watching=frame % 15 >= 15 - int(watched))
    if frame % 15 == 14:
        width, height, pitch, _, pixels = frontend.frame
        picture = b"".join(pixels[row * pitch :][: 2 * width] for row in range(height))
        seen.append((zlib.crc32(picture + frontend.work_memory()), _loudness(frontend.settled_sound)))
with open(game + ".json", "w") as file:
    json.dump([frontend._sound_switch is not None, *zip(*seen)], file)
os._exit(0)
"""
_DRONE = """
    3E80 E026  3E77 E024  3EFF E025     ; sound on, loud, on both sides
    3E80 E016  3EF0 E017  3E87 E019     ; a square wave that never fades
    again: 18 ~again
"""
GAMBATTES = [core for core in installed_cores(load_core_rows(None), None) if core.row.id == "gambatte"]


def run(core, game, watched):
    command = [sys.executable, "-c", _RUN, core.path, game, game.parent, str(watched)]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return json.loads(game.with_name(f"{game.name}.json").read_text())


@pytest.mark.parametrize("core", GAMBATTES, ids=lambda core: core.source.name)
@pytest.mark.parametrize("drones", [False, True])
def test_gambatte_shows_and_sounds_the_same_as_when_every_frame_is_watched(core, drones, tmp_path):
    game = tmp_path / "game.gb"
    drone = lay_out(0x8000, {0x100: bytes.fromhex("00 C3 5001"), 0x150: assemble(_DRONE, 0x150)})
    game.write_bytes(drone if drones else cartridge("HELLO", Then.STAYS, system="gb"))
    (spared, pictures, loudness), (_, all_pictures, all_loudness) = run(core, game, 1), run(core, game, 15)
    if not spared and core.source is not CoreOrigin.EXTRA:
        pytest.skip("this build is not known")
    assert spared
    assert pictures == all_pictures
    assert loudness[3:] == pytest.approx(all_loudness[3:], rel=0.05, abs=0.002)
    assert (min(loudness[3:]) > 0.05) == drones


def test_the_tail_of_a_click_is_silence():
    tail = [round(9000 * 0.999**step) for step in range(1100)]
    assert _loudness(array("h", tail).tobytes()) == _loudness(b"") == 0
    assert _loudness(array("h", tail[:550] * 2).tobytes()) > 0.05


def test_python_is_entered_only_for_a_watched_frame_or_an_unusual_question():
    attention, calls, answer = Attention(), [], ctypes.c_int(-1)
    hear = c.AudioBatch(lambda _, count: calls.append("sound") or count)
    draw = c.VideoRefresh(lambda *_: calls.append("picture"))
    reply = c.Environment(lambda question, _: calls.append(question) or False)
    sound, picture = c.AudioBatch(attention.sound(hear).value), c.VideoRefresh(attention.picture(draw).value)
    ask = c.Environment(attention.environment(reply).value)

    assert sound(1, 735) == 735
    for pixels in (None, 1):
        picture(pixels, 1, 1, 4)
        assert attention.repeated == (pixels is None)
    assert ask(c.GET_VARIABLE_UPDATE, ctypes.addressof(answer)) and answer.value == -256
    assert ask(c.GET_AUDIO_VIDEO_ENABLE, ctypes.addressof(answer)) and answer.value == 0
    assert not calls
    assert not ask(c.SHUTDOWN, None) and not ask(c.SET_ROTATION, ctypes.addressof(answer))
    attention.watching = True
    assert (sound(1, 735), picture(1, 1, 1, 4), ask(c.GET_VARIABLE_UPDATE, 1)) == (735, None, False)
    assert calls == [c.SHUTDOWN, c.SET_ROTATION, "sound", "picture", c.GET_VARIABLE_UPDATE]
