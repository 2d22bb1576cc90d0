"""Seeing people, their emulators and the games that they play."""

import os
import struct
import subprocess
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from support.cli import put
from support.standalone import eventually, needs, persons_display

from bootproof.agent.inputs.devices import Devices
from bootproof.agent.inputs.x11 import Display
from bootproof.agent.played import PlayedGames
from bootproof.agent.presence import Presence
from bootproof.agent.running import RunningEmulators, Sighting
from bootproof.agent.shares import Shares
from bootproof.emulators.standalone.command import Command
from bootproof.emulators.standalone.processes import start_tree
from bootproof.emulators.standalone.profiles import Profile, load_profiles
from bootproof.model.systems import Systems
from bootproof.plumbing.launcher.view import View, desktop_files

NO_EMULATORS = SimpleNamespace(look=list)


@needs("xdotool")
def test_a_key_calls_the_test_off_unless_it_is_our_own(tmp_path, monkeypatch):
    with persons_display(monkeypatch), Presence([Display()], NO_EMULATORS, 0.5, always=False) as presence:
        eventually(lambda: not presence.busy())
        with presence.guarding(cancelled := threading.Event()):
            with presence.pressing():
                subprocess.run(["xdotool", "key", "a"], check=True)
            assert not cancelled.wait(0.5)
            subprocess.run(["xdotool", "key", "a"], check=True)
            assert cancelled.wait(5)


def test_a_pad_counts_but_not_the_jitter_of_its_stick(tmp_path):
    os.mkfifo(tmp_path / "event3")
    with closing(Devices(tmp_path)) as devices:
        devices.poll()
        with (tmp_path / "event3").open("wb", buffering=0) as pad:

            def felt(kind, code, value):
                pad.write(struct.pack("llHHi", 0, 0, kind, code, value))
                return devices.poll() is not None

            assert [felt(3, 0, value) for value in (0, 300, -300, 30000)] == [False, False, False, True]
            assert felt(1, 0x130, 1)


def test_a_machine_that_cannot_see_people_says_so_and_stays_busy(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with Presence([Display(), Devices(tmp_path)], NO_EMULATORS, 0, always=False) as presence:
        assert all(words in presence.busy() for words in ("DISPLAY is not set", "no devices", "--always"))


def test_their_emulator_is_seen_and_ours_is_not(tmp_path):
    program = put(tmp_path / "my-emulator", "#!/bin/sh\nwhile :; do sleep 0.2; done\n")
    program.chmod(0o755)
    running = RunningEmulators({"mine": Profile("mine", ("nes",), ("my-emulator",))})
    with closing(
        start_tree(Command((str(program), "ours.nes"), tmp_path, {}, View(tmp_path, desktop_files())))
    ):
        theirs = subprocess.Popen([program, "theirs.nes"], cwd=tmp_path)
        try:
            time.sleep(1)
            seen = {(each.program, each.arguments) for each in running.look() if each.profile}
        finally:
            theirs.kill()
            theirs.wait()
    assert seen == {(program, ("theirs.nes",))}


@pytest.fixture
def played(home, tmp_path):
    home.mkdir()
    machine = SimpleNamespace(home=home, systems=Systems.load(), scratch=tmp_path / "scratch")
    return lambda *shares: PlayedGames(home / "played.json", machine, Shares(shares))


def test_a_line_is_kept_here_without_its_saves_and_only_the_game_is_reported(played, tmp_path):
    put(tmp_path / "roms/a {x}.nes", b"NES\x1a\x01\x01".ljust(24592, b"\0"))
    settings, core = put(tmp_path / "my.cfg", ""), put(tmp_path / "core.so", "")
    line = ("-L", "./core.so", "-c", "my.cfg", "--save=/real/saves", "--nick={me}", "roms/a {x}.nes")
    played().notice(Sighting(1, "RetroArch", load_profiles(None)["retroarch"], core, line, tmp_path))

    later = played()
    assert later.unreported(may_read=False) == ()
    (report,) = later.unreported(may_read=True)
    assert report.content_key and b"nick" not in report.encode()
    assert played(f"/srv={tmp_path}").unreported(may_read=False)[0].path == "/srv/roms/a {x}.nes"
    kept = later.line_for(report.key)
    assert kept.settings_file == str(settings)
    assert kept.arguments[2:] == ("{settings}/retroarch.cfg", "-L", str(core), "--nick={brace}me}", "{game}")
    later.mark_reported([report])
    assert played().unreported(may_read=True) == ()


def test_a_game_chosen_from_a_menu_is_found_by_its_open_file(played, tmp_path):
    files = frozenset({put(tmp_path / "psx/Game.chd", "x"), put(tmp_path / "bios/scph5501.bin", "x")})
    games = played(f"/srv={tmp_path / 'psx'}")
    games.notice(Sighting(1, "DuckStation", load_profiles(None)["duckstation"], open_files=files))
    (report,) = games.unreported(may_read=False)
    assert (report.path, games.line_for(report.key)) == ("/srv/Game.chd", None)
