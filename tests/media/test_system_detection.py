"""Which system a file is for, and what is said about files that are no games."""

import re
from pathlib import Path

import pytest
from support import dumps
from support.dumps import BY_SYSTEM, noise

from bootproof.media.examine import examine
from bootproof.model.media import Entry

DAMAGE = {
    "cut": lambda data: data[:200],
    "zeroed": lambda data: bytes(len(data)),
    "dropped": lambda data: data[3:] + bytes(3),
    "crlf": lambda data: (b"\n" + data).replace(b"\n", b"\r\n"),
}


def codes(medium):
    return [problem.code for problem in medium.problems]


@pytest.mark.parametrize("system", BY_SYSTEM)
def test_content_decides_the_system(medium_of, system):
    medium = medium_of("vectrex/game.bin", BY_SYSTEM[system])
    assert (medium.kind, medium.system, medium.basis, codes(medium)) == ("cartridge", system, "content", [])


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("system", BY_SYSTEM)
def test_a_damaged_dump_is_still_a_cartridge_of_its_system(medium_of, systems, system, damage):
    for name in (f"game{systems[system].extensions[0]}", f"{system}/game.bin"):
        medium = medium_of(name, DAMAGE[damage](BY_SYSTEM[system]))
        assert (medium.kind, medium.system) == ("cartridge", system)


@pytest.mark.parametrize(
    ("name", "content", "system", "basis", "problems"),
    [
        ("game.nes", dumps.gb(), "gb", "content", ["wrong-extension"]),
        ("game.gb", dumps.gb(color=True), "gbc", "content", []),
        ("game.gbc", dumps.gb(), "gb", "content", []),
        ("gamegear/game.gg", dumps.sega8(region=4), "gamegear", "extension", []),
        ("mastersystem/game.bin", dumps.sega8(region=6), "mastersystem", "folder", []),
        ("snes/game.gg", dumps.sega8(region=4), "gamegear", "content", []),
        ("mastersystem/game.gg", dumps.sega8(region=6), "gamegear", "content", []),
        ("pcenginecd/syscard3.pce", dumps.pcengine(), "pcengine", "extension", []),
        ("nes/game.sfc", noise(65536), "snes", "extension", []),
        ("nes/Super Game Bros. 3", noise(65536), "nes", "folder", []),
        ("nes/game.xyz", noise(65536), None, None, []),
        ("psx/game.bin", noise(65536), None, None, []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_extension_and_folder_are_hints(medium_of, name, content, system, basis, problems):
    medium = medium_of(name, content)
    assert (medium.system, medium.basis, codes(medium)) == (system, basis, problems)


def test_noise_is_no_game_but_has_hashes_for_a_list_to_claim(medium_of):
    for seed in range(200):
        medium = medium_of("data.bin", noise(2048 << seed % 7, seed))
        assert (medium.kind, medium.forms[0].hashes) == ("other", medium.hashes)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("game.nes", b"", "empty"),
        ("game.nes", b"\xef\xbb\xbf\n<!DOCTYPE html><title>404</title>", "web page"),
        ("game.md", "<html><body>Log in".encode("utf-16"), "web page"),
        ("game.zip", b"<html>", "web page"),
        ("game.gba", b"version https://git-lfs.github.com/spec/v1\n", "LFS"),
    ],
)
def test_a_failed_download_is_named_for_what_it_is(put, media_at, name, content, words):
    (medium,) = media_at(put(name, content).parent)
    assert (medium.kind, codes(medium)) == ("broken", ["not-a-game"])
    assert words in medium.problems[0].message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_notes_called_md_are_passed_over(put, media_at, encoding):
    put("megadrive/README.md", b"")
    assert media_at(put("megadrive/Notes.md", "# Café\r\n\r\nGames.".encode(encoding)).parent) == []


def test_a_file_that_vanishes_is_unreadable(systems, scratch, tmp_path):
    (medium,) = examine(Entry(tmp_path / "gone.nes", ""), systems, scratch)
    assert (medium.kind, medium.system, codes(medium)) == ("broken", "nes", ["unreadable"])


def test_a_file_larger_than_any_cartridge_is_not_loaded(put, media_at):
    path = put("game.gba", b"\0")
    with path.open("r+b") as file:
        file.truncate(65 << 20)
    (medium,) = media_at(path)
    assert (medium.kind, codes(medium), medium.hashes.size) == ("broken", ["too-large"], 65 << 20)


@pytest.mark.parametrize(
    ("path", "system"),
    [
        ("nes/P-S/game", "nes"),
        ("nes/Arcade/game", "nes"),
        ("Arcade/game", "arcade"),
        ("Sega - Mega Drive - Genesis/game", "megadrive"),
        ("neo-geo-pocket-color/game", "ngpc"),
    ],
)
def test_shelves(systems, path, system):
    assert systems.shelf_of(Path(path)).id == system


def test_no_two_systems_answer_to_one_name(systems):
    for system in systems.values():
        assert {systems.named(name) for name in (system.id, system.name, *system.folders)} == {system}
        assert set(system.shares_shelf_with) <= systems.keys()
        assert all(re.fullmatch(r"\.[a-z0-9]+", extension) for extension in system.extensions)


def test_a_32x_game_is_known_by_its_start_up_code_whatever_its_header_says(medium_of):
    start_up = bytes.fromhex("287cffffffc023fc0000000000a15128")
    rom = dumps.patched(dumps.megadrive(console=b"SEGA SSF        "), {0x3F0: start_up})
    assert medium_of("game.bin", rom).system == "sega32x"
