"""Damaged copies of our own samples, through the targets of benchmarks/fuzz."""

import io
import struct
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.archives import zip_of
from support.discs import chd, examine, hashes_of, saved
from support.fuzz_edits import EDIT, edited
from support.fuzz_samples import flac_silence
from support.fuzz_targets import TARGETS

from bootproof.emulators.libretro import build_server
from bootproof.emulators.libretro.host.core_log import formatted
from bootproof.emulators.libretro.retroarch import RetroArch
from bootproof.emulators.standalone.settings_values import setting_in
from bootproof.identity.lists.reader import read_list
from bootproof.media.discs.sheet_names import files_named_in
from bootproof.media.discs.sheets import read_sheet
from bootproof.model.errors import BootproofError
from bootproof.model.problems import Code
from bootproof.model.tables import read_toml
from bootproof.plumbing.launcher.game_files import game_files
from bootproof.services.exports.es_de_folders import roms_folder
from bootproof.services.exports.gamelist import Gamelist
from bootproof.services.exports.playlist import read_playlist
from bootproof.services.organising.lists import NewPaths


@pytest.mark.parametrize("name", TARGETS)
def test_any_input_gives_a_result_or_a_refusal(name, tmp_path):
    target = TARGETS[name]
    samples = target.samples()

    @settings(max_examples=10 if name in ("stored-dats", "trees") else 40)  # These open a catalogue.
    @given(st.integers(0, len(samples) - 1), st.binary(min_size=EDIT.size, max_size=4 * EDIT.size))
    def survives(number, edits):
        target.run(samples[number], edited(samples[number].data, edits), tmp_path)

    survives()


LONG = 1_000_000


# A pattern that backtracks here shows as a test that never ends.
@pytest.mark.parametrize(
    "text",
    [
        '<datafile><game name="A' + "[b " * LONG + '"><rom name="a" crc="1"/></game></datafile>',
        'game ( name "A"x"' + " " * LONG + "x\nrom ( name a crc 1 ) )",
    ],
    ids=["open tags", "spaces after a stray quote"],
)
def test_a_long_run_in_a_list_is_read_in_one_pass(text):
    (release,) = read_list(io.BytesIO(text.encode()))[1]
    assert release.name.startswith("A") and [dump.bad for dump in release.dumps] == [False]


def test_a_gdi_name_keeps_its_run_of_spaces(tmp_path):
    name = "a" + " " * 1900 + "b"
    sheet = read_sheet(saved(tmp_path / "a.gdi", f"1 0 4 2352 {name}   0\n" * 99))
    assert {file.name for file in sheet.files} == {name}


def test_a_small_image_that_repeats_one_block_without_end_is_refused(tmp_path):
    block, size = 1 << 20, 128 << 30
    head = b"WUX0" + struct.pack("<II4xQ8x", 0x1099D02E, block, size)
    (problem,) = examine(saved(tmp_path / "a.wux", head.ljust(2 * block, b"\0"))).problems
    assert problem.code is Code.TOO_LARGE and "10 GiB" in problem.message


def test_a_chd_may_have_flac_hunks_of_an_odd_size(tmp_path):
    image = chd(bytes(4095), b"flac", lambda _: b"B" + flac_silence(1024), hunk_size=4095)
    assert examine(saved(tmp_path / "a.chd", image)).hashes == hashes_of(bytes(4095))


def test_endless_settings_in_a_six_line_playlist_are_read_in_one_pass():
    assert read_playlist(b'a = ""\n' * LONG).entries == []


def test_a_gamelist_in_an_odd_encoding_is_utf_8_as_it_is_to_es_de():
    gamelist = Gamelist(b'<?xml version="1.0" encoding="idna"?><gameList/>')
    gamelist.add("game", {"path": "./é.gb"})
    assert "./é.gb".encode() in gamelist.to_bytes()


def test_impossible_paths_in_retroarchs_settings_do_no_harm(tmp_path):
    text = f'playlist_directory = "{"a" * 300}"\nsystem_directory = "bi\0os"\n'
    retroarch = RetroArch.find(str(saved(tmp_path / "retroarch.cfg", text)))
    assert (retroarch.playlist_cores(), retroarch.firmware_folder) == ({}, tmp_path / "bios")


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["nesting", "number"])
def test_an_endless_value_in_a_users_table_is_refused(tmp_path, value):
    with pytest.raises(BootproofError, match=r"a\.toml"):
        read_toml(saved(tmp_path / "a.toml", f"a = {value}"))


def test_a_playlist_of_endless_names_is_not_looked_through(tmp_path):
    assert files_named_in(saved(tmp_path / "a.m3u", b"a.bi\xff\n" * 100_000)) == []
    assert files_named_in(saved(tmp_path / "a.m3u", b"a.bin\n" * 999)) == [tmp_path / "a.bin"]


def test_a_folder_with_a_zero_byte_counts_as_not_set(tmp_path):
    saved(tmp_path / "settings/es_settings.xml", '<string name="ROMDirectory" value="~a\0b" />')
    assert roms_folder(tmp_path) == Path.home() / "ROMs"
    assert setting_in(saved(tmp_path / "a.ini", "[Folders]\nBios = /my\0bios\n"), "Folders", "Bios") == ""


def test_a_cores_archive_that_has_lost_its_start_is_called_damaged(tmp_path):
    archive = saved(tmp_path / "a.zip", zip_of({"a.so": b"core"})[3:])
    with pytest.raises(build_server.DownloadError, match="no whole zip archive"):
        build_server._unpack(archive, "a.so", tmp_path / "a.so", 99)


def test_an_endless_path_in_a_list_is_not_followed_on_the_disk():
    assert NewPaths({"/roms/a.gb": "/roms/b.gb"}).find("/a" * LONG, None) is None


def test_a_sandbox_finds_the_tracks_of_a_sheet_with_endless_spaces(tmp_path):
    track = saved(tmp_path / "my track.bin", b"")
    sheet = saved(tmp_path / "a.cue", "FILE my track.bin BINARY\nFILE" + " " * 500_000 + "\n" * 500_000)
    assert track in game_files(sheet, tmp_path / "test")


def test_a_cores_log_line_has_no_field_of_gigabytes():
    assert len(formatted(b"%*d %.*d %999999999d", iter([2**31 - 1, 1] * 3))) < 30_000
