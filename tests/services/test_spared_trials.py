"""A second core is asked only as far as its answer can change what is said of the game."""

import re
from pathlib import Path

from support.behaviours import Then, cartridge
from support.cli import by_name, put

import bootproof


def doubted(rom):
    """With a checksum that does not add up."""
    return rom[:-1] + bytes([rom[-1] ^ 1])


def checked(folder, **roms):
    for name, rom in roms.items():
        put(folder / f"{name}.gb", rom)
    return {name.removesuffix(".gb"): game for name, game in by_name(bootproof.check(folder)).items()}


def opinions(game):
    return [opinion["verdict"] for opinion in game["opinions"]]


def test_a_doubted_copy_that_crashes_gets_no_second_opinion_and_is_not_tested_again(tmp_path):
    rom = cartridge("HELLO", Then.RUNAWAY_STACK)
    games = checked(tmp_path / "shelf", intact=rom, doubted=doubted(rom))
    assert opinions(games["intact"]) == ["failed", "failed"]
    assert opinions(games["doubted"]) == ["failed"]
    assert checked(tmp_path / "shelf")["doubted"]["log"] == games["doubted"]["log"]


def test_a_cut_off_file_gets_a_second_opinion_only_if_the_first_core_refuses_it(tmp_path):
    rom = bytearray(cartridge())
    rom[0x147:0x149] = 1, 1  # its header now asks for 64 KiB
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    games = checked(tmp_path / "shelf", runs=bytes(rom), refused=bytes(rom[:0x2000]))
    assert (opinions(games["runs"]), games["runs"]["fault"]) == (["black"], "copy")
    assert "refuses" in games["refused"]["reason"]
    assert len(opinions(games["refused"])) == 2


def test_an_error_that_stopped_a_doubted_copy_is_not_tried_out_again(tmp_path):
    rom = cartridge("FATAL ERROR")
    games = checked(tmp_path / "shelf", intact=rom, doubted=doubted(rom))
    for name, game in games.items():
        _, first, second = re.split(r"(?m)^== .* ==$", Path(game["log"]).read_text())
        assert (opinions(game), game["fault"]) == (["failed", "failed"], "copy")
        assert ("pressed" in first, "pressed" in second) == (True, name == "intact")
