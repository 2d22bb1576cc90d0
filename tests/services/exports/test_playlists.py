import json
import struct
import zlib
from dataclasses import replace

import pytest
from support.archives import tar_of, zip_of
from support.discs import ps1_track, saved
from support.dumps import atari2600
from support.exports import cartridge, files_in, shelve, stamps
from support.lists import game, logiqx

from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code, Problem
from bootproof.model.systems import Systems
from bootproof.services.exports.retroarch import export_retroarch

GAME_BOY = "playlists/Nintendo - Game Boy.lpl"


@pytest.fixture
def retroarch(tmp_path):
    return tmp_path / "retroarch"


def items(file):
    return json.loads(file.read_bytes())["items"]


def rzip(data):
    chunks = [zlib.compress(data[start : start + 64]) for start in range(0, len(data), 64)]
    body = b"".join(struct.pack("<I", len(chunk)) + chunk for chunk in chunks)
    return b"#RZIPv\1#" + struct.pack("<IQ", 64, len(data)) + body


def test_entries_and_thumbnails_are_as_retroarch_looks_for_them(collector, retroarch):
    name = '../Q*bert & Co: "Why?" <a|b\\c`> (USA)'
    collector.adds(logiqx("Nintendo - Game Boy", game(name, cartridge(1))))
    files = {"gb/q.zip": zip_of({"in/q.gb": cartridge(1)}), "gb/Bad.gb": cartridge(2), "A.a26": atari2600()}
    roms = shelve(collector, files, failing=["Bad.gb"])
    before = stamps(roms)
    collector.run("export", "retroarch", "--to", retroarch, "--booted")
    assert items(retroarch / GAME_BOY) == [
        {
            "path": f"{roms}/gb/q.zip#in/q.gb",
            "label": name,
            "core_path": "DETECT",
            "core_name": "DETECT",
            "crc32": f"{zlib.crc32(cartridge(1)):08X}|crc",
            "db_name": "Nintendo - Game Boy.lpl",
        }
    ]
    assert files_in(retroarch / "thumbnails") == [
        "Atari - 2600/Named_Titles/A.png",
        "Nintendo - Game Boy/Named_Titles/.._Q_bert _ Co_ _Why__ _a_b_c__ (USA).png",
    ]
    assert stamps(roms) == before
    before = stamps(retroarch)
    collector.run("export", "retroarch", "--to", retroarch, "--booted")
    assert stamps(retroarch) == before


@pytest.mark.parametrize("saved_as", [bytes, rzip, lambda data: b"\xef\xbb\xbf" + data])
def test_entries_and_settings_survive(collector, retroarch, saved_as):
    roms = shelve(collector, {"gb/Old.zip": zip_of({"o.gb": cartridge(1)}), "gb/New.gb": cartridge(2)})
    mine = {"path": f"{roms}/gb/Old.zip", "label": "Mine", "db_name": "Other.lpl", "entry_slot": 3}
    old = {"version": "1.5", "default_core_path": "/c.so", "odd": [1], "items": [{"path": "/gone"}, mine]}
    file = saved(retroarch / GAME_BOY, saved_as(json.dumps(old).encode()))
    collector.run("export", "retroarch", "--to", retroarch)
    new = json.loads(file.read_bytes())
    assert new["items"].pop()["label"] == "New"
    assert new == old
    assert (retroarch / "thumbnails/Other/Named_Titles/Mine.png").is_file()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("settings", [[], ['default_core_path = "/c.so"', 'default_core_name = "C"']])
def test_a_six_line_playlist_keeps_its_form(collector, retroarch, ending, settings):
    roms = shelve(collector, {"gb/Old.gb": cartridge(1), "gb/New.gb": cartridge(2)})
    old = [f"{roms}/gb/Old.gb", "Mine", "/c.so", "C", "", ""]
    file = saved(retroarch / GAME_BOY, ending.join([*old, *settings, ""]))
    for _ in range(2):
        collector.run("export", "retroarch", "--to", retroarch)
    new = [f"{roms}/gb/New.gb", "New", "DETECT", "DETECT", f"{zlib.crc32(cartridge(2)):08X}|crc", file.name]
    assert file.read_bytes().decode().split(ending) == [*old, *new, *settings, ""]


@pytest.mark.parametrize(
    "content",
    [b'{"items": [{"pa', b'{"items": 3}', b"[1]", b"some notes\n" * 6, rzip(b'{"items": []}' * 9)[:-30]],
)
def test_a_playlist_that_cannot_be_read_is_left_alone(collector, retroarch, content):
    shelve(collector, {"gb/A.gb": cartridge(1)})
    file = saved(retroarch / GAME_BOY, content)
    collector.run("export", "retroarch", "--to", retroarch)
    assert (collector.status, file.read_bytes()) == (2, content)
    assert f"{file} is left alone" in collector.err


def test_the_installed_retroarch_is_found_with_its_folders(collector, home):
    shelve(collector, {"gb/A.gb": cartridge(1)})
    collector.run("export", "retroarch")
    assert collector.status == 2 and "--to" in collector.err
    config = 'playlist_directory = "~/lists"\nthumbnails_directory = ":/art"\n'
    folder = saved(home.parent / ".config/retroarch/retroarch.cfg", config).parent
    collector.run("export", "retroarch")
    assert files_in(home.parent / "lists") == ["Nintendo - Game Boy.lpl"]
    assert files_in(folder / "art") == ["Nintendo - Game Boy/Named_Titles/A.png"]


def test_games_of_one_name_get_their_own_pictures(collector, retroarch):
    shelve(collector, {"gb/a/game.gb": cartridge(1), "gb/b/game.gb": cartridge(2)})
    collector.run("export", "retroarch", "--to", retroarch)
    assert [item["label"] for item in items(retroarch / GAME_BOY)] == ["game", "game (2)"]
    assert len({path.read_bytes() for path in retroarch.rglob("*.png")}) == 2


def test_what_retroarch_cannot_open_is_named_and_left_out(collector, retroarch):
    nested = zip_of({"in.zip": zip_of({"b.gb": cartridge(2)})})
    shelve(collector, {"gb/a.tar": tar_of({"a.gb": cartridge(1)}), "gb/b.zip": nested})
    collector.run("export", "retroarch", "--to", retroarch)
    assert "only zip and 7z archives: a.tar" in collector.err and "inside another: b.zip" in collector.err
    assert not retroarch.exists()


def test_a_threat_is_never_offered(retroarch, tmp_path):
    clean = Game("1", Medium(tmp_path / "CLEAN.COM", Kind.PROGRAM), "dos")
    threat = replace(clean, medium=Medium(tmp_path / "BAD.COM", Kind.PROGRAM))
    threat = replace(threat, problems=(Problem(Code.THREAT, "Found."),))
    export_retroarch([clean, threat], Systems.load(), retroarch, chosen_config="", only_booted=False)
    assert [item["label"] for item in items(retroarch / "playlists/DOS.lpl")] == ["CLEAN"]


def test_discs_with_an_exported_m3u_are_one_entry(collector, retroarch):
    discs = {f"psx/Saga (Disc {number}).bin": ps1_track(f"SLUS_999.0{number}", 0) for number in (1, 2)}
    roms = shelve(collector, discs, failing=["Saga (Disc 2).bin"])
    collector.run("export", "retroarch", "--to", retroarch / "apart", "--booted")
    assert len(items(retroarch / "apart/playlists/Sony - PlayStation.lpl")) == 2
    collector.run("export", "m3u", "--to", roms / "psx")
    collector.run("export", "retroarch", "--to", retroarch, "--booted")
    (item,) = items(retroarch / "playlists/Sony - PlayStation.lpl")
    assert (item["path"], item["label"], item["crc32"]) == (f"{roms}/psx/Saga.m3u", "Saga", "DETECT")
