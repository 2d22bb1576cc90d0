"""Finding cores, and surviving those that misbehave."""

import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import psutil
import pytest
from PIL import Image
from support.cartridges import blank, title_screen
from support.cli import bootproof as run
from support.cli import by_name, put

import bootproof
from bootproof.emulators.libretro.installed_cores import InstalledCores
from bootproof.emulators.libretro.retroarch import RetroArch
from bootproof.emulators.libretro.starting import start_afresh
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems


def installed(core, system="gb"):
    states = InstalledCores(Path("/nowhere"), Settings(), Systems.load()).states(system)
    return next(state.core.path for state in states if state.core.row.id == core)


@pytest.fixture(scope="module")
def misbehaving(tmp_path_factory):
    core = tmp_path_factory.mktemp("core") / "misbehaving_libretro.so"
    source = Path(__file__).parents[1] / "support/misbehaving_core.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", core, source], check=True)
    return core


@pytest.fixture
def toy_system(home, misbehaving):
    put(home / "systems.toml", '[toy]\nname = "Toy"\nextensions = [".toy"]')
    put(home / "cores.toml", f'[misbehaving]\nsystems = ["toy"]\nfile = "{misbehaving}"')


@pytest.fixture
def retroarch(home):
    folder = home.parent / ".config/retroarch"
    put(folder / "retroarch.cfg", 'libretro_directory = "~/my cores"\r\nsystem_directory = "default"\r\n')
    (home.parent / "my cores").mkdir()
    return folder


def toy_games(folder, *modes):
    return [put(folder / f"{mode}.toy", mode.encode() + bytes(range(256)) * 64) for mode in modes]


def test_a_misbehaving_core_costs_only_its_own_test(tmp_path, toy_system):
    toy_games(tmp_path / "shelf", "crash", "flood", "runaway", "astray", "refuse", "opengl")
    put(tmp_path / "shelf/good.gb", title_screen())
    games = by_name(bootproof.check(tmp_path / "shelf"))
    assert {name: (game["verdict"], game["fault"]) for name, game in games.items()} == {
        "crash.toy": ("failed", "unknown"),
        "flood.toy": ("black", "unknown"),
        "runaway.toy": ("failed", "copy"),
        "astray.toy": ("failed", "copy"),
        "refuse.toy": ("failed", "copy"),
        "opengl.toy": ("untested", "setup"),
        "good.gb": ("booted", None),
    }
    assert "SIGSEGV" in games["crash.toy"]["reason"]
    log = Path(games["crash.toy"]["log"]).read_text()
    assert "loading a game, number 7 of 8.5" in log
    assert "my last words" in log
    flood = Path(games["flood.toy"]["log"])
    assert flood.stat().st_size < 20_000
    assert "chatter 299" in flood.read_text()


def test_a_host_that_is_started_afresh_gives_the_same_verdicts(tmp_path, toy_system, monkeypatch):
    monkeypatch.setattr("bootproof.emulators.libretro.process.start_host", start_afresh)
    games = by_name(bootproof.check(*toy_games(tmp_path, "crash"), put(tmp_path / "a.gb", title_screen())))
    assert "SIGSEGV" in games["crash.toy"]["reason"]
    assert games["a.gb"]["verdict"] == "booted"


def test_a_killed_forker_is_replaced(tmp_path):
    list(bootproof.check(put(tmp_path / "a.gb", title_screen())))
    forkers = [
        child
        for child in psutil.Process().children()
        if child.status() != psutil.STATUS_ZOMBIE and "host.forker" in " ".join(child.cmdline())
    ]
    assert forkers
    for forker in forkers:
        forker.kill()
        os.waitid(os.P_PID, forker.pid, os.WEXITED | os.WNOWAIT)
    (game,) = bootproof.check(tmp_path / "a.gb", again=True)
    assert game["verdict"] == "booted"


def test_a_fault_of_our_own_costs_one_game_and_is_not_kept(tmp_path, monkeypatch):
    files = put(tmp_path / "a.gb", title_screen()), put(tmp_path / "b.gb", blank())
    with monkeypatch.context() as patch:
        patch.setattr("bootproof.judge.pictures._not_booted", lambda _: 1 / 0)
        games = by_name(bootproof.check(*files))
    assert games["a.gb"]["verdict"] == "booted"
    assert (games["b.gb"]["verdict"], games["b.gb"]["fault"]) == ("untested", "setup")
    assert "ZeroDivisionError" in games["b.gb"]["reason"]
    assert by_name(bootproof.check(*files))["b.gb"]["verdict"] == "black"


def test_a_core_that_hangs_or_crawls_is_too_slow(tmp_path, home, toy_system):
    put(home / "settings.toml", "time_limit = 1")
    games = by_name(bootproof.check(*toy_games(tmp_path, "hang", "crawl")))
    assert [game["verdict"] for game in games.values()] == ["too-slow", "too-slow"]
    assert "stopped responding" in games["hang.toy"]["reason"]
    assert "time_limit" in games["crawl.toy"]["reason"]


def test_a_frame_that_floods_the_log_without_end_is_not_waited_out(tmp_path, home, toy_system, monkeypatch):
    # Only the flood can end this test.
    monkeypatch.setattr("bootproof.emulators.libretro.session._HANG_SECONDS", 3600)
    put(home / "settings.toml", "time_limit = 3600")
    (game,) = bootproof.check(*toy_games(tmp_path, "endless"))
    assert game["verdict"] == "too-slow"
    assert "stopped responding" in game["reason"]


def test_a_second_opinion_names_the_core_that_runs_the_game(tmp_path, home, misbehaving):
    put(home / "cores.toml", f'[misbehaving]\nsystems = ["gb"]\nfile = "{misbehaving}"')
    games = by_name(bootproof.check(put(tmp_path / "a.gb", title_screen()), put(tmp_path / "b.gb", blank())))
    assert games["a.gb"]["verdict"] == "booted"
    assert games["a.gb"]["emulator"].startswith("Gambatte")
    assert "Play it in Gambatte" in games["a.gb"]["reason"]
    assert [opinion["verdict"] for opinion in games["a.gb"]["opinions"]] == ["black", "booted"]
    assert [opinion["verdict"] for opinion in games["b.gb"]["opinions"]] == ["black", "black"]


def test_a_super_game_boy_border_is_not_taken_for_the_game(tmp_path):
    rom = bytearray(blank())
    rom[0x146], rom[0x14B] = 0x03, 0x33  # the two marks of a Super Game Boy game
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    (game,) = bootproof.check(put(tmp_path / "a.gb", bytes(rom)))
    assert [opinion["verdict"] for opinion in game["opinions"]] == ["black", "black"]


def test_the_users_own_core_and_its_options_come_first(tmp_path, home, retroarch):
    game = put(tmp_path / "a.gb", title_screen())
    shutil.copy(installed("mgba"), home.parent / "my cores")
    (plain,) = bootproof.check(game)
    assert plain["emulator"].startswith("mGBA")

    put(retroarch / "config/mGBA/mGBA.opt", 'mgba_gb_colors = "DMG Green"')
    (green,) = bootproof.check(game)
    red, green_part, blue = Image.open(green["picture"]).convert("RGB").getpixel((0, 0))
    assert green["picture"] != plain["picture"]
    assert green_part > red > blue


def test_a_playlists_core_is_the_first_choice(tmp_path, retroarch):
    playlist = {"version": "1.5", "default_core_path": "C:\\RetroArch\\cores\\mgba_libretro.dll", "items": []}
    put(retroarch / "playlists/Nintendo - Game Boy.lpl", json.dumps(playlist))
    (game,) = bootproof.check(put(tmp_path / "a.gb", title_screen()))
    assert game["emulator"].startswith("mGBA")


def test_core_options_are_looked_up_as_retroarch_does(retroarch):
    def options():
        return RetroArch.find("").core_options("Core", Path("/roms/gb/Game.zip"), "Game")["from"]

    for file in (
        "retroarch-core-options.cfg",
        *(f"config/Core/{name}.opt" for name in ("Core", "gb", "Game")),
    ):
        put(retroarch / file, f'# a comment\nfrom = "{file}"')
        assert options() == file


def test_an_unloadable_core_is_passed_over(tmp_path, home, retroarch):
    put(home.parent / "my cores/gambatte_libretro.so", "not a library")
    (game,) = bootproof.check(put(tmp_path / "a.gb", title_screen()))
    assert game["verdict"] == "booted"
    assert "gambatte_libretro.so, which cannot be loaded" in run("doctor").stdout


def test_with_only_an_unloadable_core_the_game_is_untested(tmp_path, home, toy_system):
    broken = put(tmp_path / "broken.so", "not a library")
    put(home / "cores.toml", f'[broken]\nsystems = ["toy"]\nfile = "{broken}"')
    (game,) = bootproof.check(*toy_games(tmp_path, "fine"))
    assert (game["verdict"], game["fault"]) == ("untested", "setup")
    assert "broken.so cannot be loaded" in game["reason"]


def test_missing_firmware_is_the_set_ups_fault_and_is_named(tmp_path, home, retroarch):
    disk = put(tmp_path / "disk.fds", b"\x01*NINTENDO-HVC*".ljust(65500, b"\0"))
    (game,) = bootproof.check(disk)
    assert (game["verdict"], game["fault"]) == ("untested", "setup")
    assert f"disksys.rom to {retroarch / 'system'}" in game["reason"]


def test_doctor_shows_a_core_for_each_main_system_and_a_remedy_for_the_rest():
    done = run("doctor", "--json")
    found = {
        row["subject"]: row for row in map(json.loads, done.stdout.splitlines()) if row["topic"] == "system"
    }
    main = "nes snes gb gbc gba megadrive mastersystem gamegear atari2600 pcengine"
    assert done.returncode == 0
    assert [system for system in main.split() if not found[system]["ready"]] == []
    assert "the distribution" in found["gb"]["found"][0]
    assert "disksys.rom" in found["fds"]["remedy"]
    assert all(row["remedy"] for row in found.values() if not row["ready"])


def test_the_remedy_for_a_missing_core_is_a_command(monkeypatch):
    monkeypatch.setattr("bootproof.emulators.libretro.installed_cores.installed_cores", lambda *_: [])
    bench = InstalledCores(Path("/nowhere"), Settings(), Systems.load())
    assert bench.remedy("gb").endswith("libretro-gambatte")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    (extra,) = project["project"]["optional-dependencies"]["cores"]
    assert bench.remedy("megadrive").endswith(f"-m pip install '{extra.partition(';')[0]}'")
