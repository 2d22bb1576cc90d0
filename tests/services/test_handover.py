"""Each emulator gets a form of the disc that it opens. The cores are real; firmware and discs are ours."""

import subprocess
import sys
import threading
import wave
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support import discs
from support.cli import by_name, put
from support.firmware import picture_disc, playstation_bios

import bootproof
from bootproof.emulators.handover import Handover
from bootproof.emulators.libretro.installed_cores import InstalledCores
from bootproof.emulators.lineups import Lineups
from bootproof.media.disc_conversion import ConversionCancelledError, NoFormError, has_new_codec, in_form
from bootproof.media.discs.parity import data_sectors
from bootproof.model.media import Kind, Medium
from bootproof.model.observations import End
from bootproof.model.problems import Code, MediumError
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems
from bootproof.services.collection.identify import identify
from bootproof.services.trials.boot import Booter
from bootproof.services.trials.handover import started
from bootproof.services.workspace import open_workspace

CUE = discs.cue(("Game.bin", ("MODE2/2352", 0)))
SHEETS_ONLY = (".cue", ".ccd", ".toc")


def core(home, system, name):
    medium = Medium(home / "game.cue", Kind.DISC)
    ready = InstalledCores(home, Settings(), Systems.load()).lineup(system, medium, None).ready
    return next((each for each in ready if each.id == name), None) or pytest.skip(f"needs the core {name}")


@pytest.fixture
def beetle(home):
    put(home / "firmware/scph5501.bin", playstation_bios())
    put(home / "settings.toml", 'emulators = "psx=mednafen_psx"')
    return core(home, "psx", "mednafen_psx")


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    """One disc, stored in seven ways."""
    image, shelf = picture_disc("MOTH QUEST", "PRESS START"), tmp_path_factory.mktemp("psx")
    track = data_sectors(0, image, mode=2)
    put(shelf / "sheet/Game.bin", track)
    chd = chd_of(put(shelf / "sheet/Game.cue", CUE), shelf / "Packed.chd")
    files = {
        "Lone.bin": track,
        "Cooked.iso": image,
        "Block.cso": discs.cso(image),
        "Eboot.pbp": discs.pbp(discs.sfo(CATEGORY="ME"), discs.ps1_archive([track])),
        "Misnamed.iso": chd.read_bytes(),
    }
    return [shelf / "sheet/Game.cue", chd, *(put(shelf / name, data) for name, data in files.items())]


def chd_of(sheet, target):
    subprocess.run(["chdman", "createcd", "-i", sheet, "-o", target], check=True, capture_output=True)
    return target


def handed(stored, formats, folder, **options):
    return in_form(stored, formats, folder / "disc", threading.Event(), **options)


def look(emulator, game, folder, seconds):
    folder.mkdir()
    with started(emulator, game, folder, threading.Event()) as session:
        return session.advance(seconds, None)


def test_a_chd_boots_in_a_core_that_opens_only_sheets(forms, beetle):
    (game,) = bootproof.check(forms[1])
    assert game["verdict"] == "booted" and "PRESS START" in game["words"]


def test_every_form_becomes_the_same_track(forms, tmp_path):
    for number, stored in enumerate(forms):
        (folder := tmp_path / str(number)).mkdir()
        assert discs.examine(handed(stored, SHEETS_ONLY, folder)).hashes == discs.examine(forms[0]).hashes


def test_what_an_emulator_opens_is_handed_over_in_place(forms, tmp_path):
    formats = (".cue", ".chd", ".bin", ".iso", ".cso", ".pbp")
    assert [handed(stored, formats, tmp_path) for stored in forms[:-1]] == forms[:-1]
    assert not (tmp_path / "disc").exists()
    assert handed(forms[-1], formats, tmp_path).name == "Misnamed.chd"


def test_a_build_that_declares_a_container_and_cannot_open_it_gets_a_sheet(forms, beetle, tmp_path):
    lying = replace(beetle, handover=Handover((".cue", ".chd")))
    assert look(lying, forms[1], tmp_path / "test", 0.1).ending is None


def test_genesis_plus_gx_is_given_no_chd_which_it_would_run_as_a_cartridge(home):
    put(home / "firmware/bios_CD_U.bin", (bytes(256) + b"SEGA").ljust(128 << 10, b"\0"))
    formats = core(home, "segacd", "genesis_plus_gx").handover.disc_formats
    assert ".cue" in formats and ".chd" not in formats


def test_a_chd_in_a_late_codec_is_told_apart(tmp_path):
    found = [
        has_new_codec(put(tmp_path / "a.chd", discs.chd(bytes(4096), codec))) for codec in (b"zlib", b"cdzs")
    ]
    assert found == [False, True]


def test_no_container_inherits_the_result_of_another(forms, beetle):
    with open_workspace() as workspace:
        games, booter, lineups = list(identify(workspace, forms)), Booter(workspace), Lineups(workspace)
        keys = {booter.conditions(game, lineups.for_game(game).ready[:1]) for game in games}
    assert len(keys) == len(games) == len(forms)


def test_sound_tracks_pregaps_and_subchannel_data_are_kept(tmp_path):
    sheet, tracks = discs.redump_set(tmp_path / "set")
    chd = chd_of(sheet, tmp_path / "Game.chd")
    put(tmp_path / "Game.sbi", b"SBI\0")
    made = handed(chd, SHEETS_ONLY, tmp_path)
    assert [file.read_bytes() for file in sorted(made.parent.glob("*.bin"))] == tracks
    assert made.read_text().count("AUDIO\n    INDEX 00 00:00:00\n    INDEX 01 00:02:00") == 2
    assert made.with_suffix(".sbi").read_bytes() == b"SBI\0"


def test_a_sheet_that_only_bootproof_can_follow_is_written_anew_and_large_tracks_are_linked(tmp_path):
    track = put(tmp_path / "game.BIN", discs.ps1_track(padding=500))
    made = handed(put(tmp_path / "Game.cue", CUE), SHEETS_ONLY, tmp_path)
    assert made.with_name("track01.bin").samefile(track) and '"track01.bin"' in made.read_text()


def test_an_emulator_of_images_gets_one(tmp_path):
    image = discs.iso({"SYSTEM.CNF": b"BOOT2 = cdrom0:\\SLUS_299.99;1"}, b"PLAYSTATION")
    track = put(tmp_path / "Game.bin", discs.raw(image))
    sheet, packed = put(tmp_path / "Game.cue", CUE), put(tmp_path / "Packed.cso", discs.cso(image))
    assert handed(sheet, (".iso", ".bin"), tmp_path).read_bytes() == track.read_bytes()
    assert handed(sheet, (".iso",), tmp_path).read_bytes() == image
    assert handed(packed, (".iso",), tmp_path).read_bytes() == image


def test_xemu_gets_the_game_partition_alone(tmp_path, home):
    partition = discs.xdvdfs(b"default.xbe", discs.xbe(0x5A5A0007, "Moth"))
    with (whole := tmp_path / "Redump.iso").open("wb") as file:
        file.seek(0x30600 * discs.SECTOR)
        file.write(partition)
    put(home / "emulators.toml", f'[xemu]\nprograms = "{sys.executable}"')
    with open_workspace() as workspace:
        (game,) = identify(workspace, [alone := put(tmp_path / "Alone.iso", partition)])
        formats = Lineups(workspace).for_game(game).ready[0].handover.disc_formats
    assert handed(whole, formats, tmp_path).read_bytes() == partition
    assert handed(alone, formats, tmp_path) == alone


def test_with_no_form_to_give_the_set_up_is_at_fault(forms, beetle, tmp_path, monkeypatch):
    program = put(tmp_path / "EBOOT.PBP", discs.pbp(discs.sfo(CATEGORY="MG")))
    with pytest.raises(NoFormError):
        handed(program, (".iso",), tmp_path)
    ending = look(beetle, program, tmp_path / "none", 1).ending
    assert ending.kind is End.SETUP and "opens only .cue" in ending.detail
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    game = by_name(bootproof.check(forms[1]))["Packed.chd"]
    assert (game["verdict"], game["fault"]) == ("untested", "setup") and "MB free" in game["reason"]


def test_unpacking_stops_for_damage_and_when_cancelled(forms, tmp_path):
    with pytest.raises(MediumError) as raised:
        handed(put(tmp_path / "Cut.chd", forms[1].read_bytes()[:-40]), SHEETS_ONLY, tmp_path)
    assert raised.value.problem.code is Code.TRUNCATED
    (cancelled := threading.Event()).set()
    with pytest.raises(ConversionCancelledError):
        in_form(forms[1], SHEETS_ONLY, tmp_path / "other", cancelled)


def test_a_confined_core_reaches_a_lone_image_through_its_link(beetle, tmp_path):
    image = picture_disc("MOTH") + bytes(1 << 20)
    lone = put(tmp_path / "shelf/Lone.bin", data_sectors(0, image, mode=2))
    assert look(beetle, lone, tmp_path / "test", 0.1).ending is None
    assert (tmp_path / "test/disc/track01.bin").is_symlink()


def test_a_track_is_converted_though_its_name_in_the_sheet_is_too_long_for_any_file(tmp_path):
    put(tmp_path / "game.bin", discs.ps1_track())
    sound = b"\1" * 4 * 2352
    with wave.open(str(tmp_path / "sound.wav"), "wb") as file:  # It stands in for a track with its stem.
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes(sound)
    lines = ("2", "1 0 4 2352 game.bin 0", f"2 450 0 2352 sound.{'x' * 300} 0")
    sheet = put(tmp_path / "game.gdi", "\n".join(lines))
    (made := tmp_path / "made").mkdir()
    assert in_form(sheet, [".cue"], made, threading.Event()).read_text().count("TRACK") == 2
    assert any(file.read_bytes().endswith(sound) for file in made.iterdir())
