"""Firmware that is wrong counts as absent, and a failure under unknown firmware is not the copy's."""

import json
import os
import zlib

import pytest
from support import dumps
from support.cartridges import title_screen
from support.cli import put
from support.discs import noise
from support.firmware import disk_system_bios, playstation_bios
from support.in_process import command
from support.lists import clrmamepro, game, rom

import bootproof
from bootproof.emulators.firmware import FirmwareCheck
from bootproof.emulators.libretro.cores import CoreOrigin
from bootproof.emulators.libretro.installed_cores import InstalledCores
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems
from bootproof.services.trials.local_runner import lineups_of
from bootproof.services.workspace import open_workspace

FAMICOM_DISK = b"\x01*NINTENDO-HVC*".ljust(65500, b"\1")
WRONG = {
    "is empty": b"",
    "is blank: every byte is 0xFF": b"\xff" * 8192,
    "has the wrong size: 8,191 bytes": disk_system_bios()[1:],
    "is the page of a failed download": b"<!DOCTYPE html><title>404</title>".ljust(8192),
    "it holds text": b"Put your BIOS here. ".ljust(8192),
    "it holds random or packed data": noise(8188) + b"\0\xe0\0\xe0",
    "it holds one pattern": bytes(range(256)) * 32,
    "its content is that of something else": title_screen()[:8188] + bytes(4),
}


def lineup(path, system, kind=Kind.CARTRIDGE, emulator=""):
    with open_workspace() as workspace:
        return lineups_of(workspace, emulator).for_game(Game("", Medium(path, kind), system))


@pytest.fixture
def disk(tmp_path):
    path = put(tmp_path / "new/Moth.fds", FAMICOM_DISK)
    os.utime(path, (1e9, 1e9))
    return path


@pytest.mark.parametrize("cause", WRONG)
def test_each_kind_of_wrong_file_is_named_with_its_cause(tmp_path, cause):
    fault = FirmwareCheck(None).inspect(put(tmp_path / "DISKSYS.ROM", WRONG[cause]), "fds").fault
    assert cause in fault


def test_wrong_firmware_is_absent_for_check_import_and_doctor(home, disk, tmp_path):
    bios = put(home / "firmware/disksys.rom", b"")
    (found,) = bootproof.check(disk)
    assert (found["verdict"], found["fault"]) == ("untested", "setup")
    assert found["reason"].startswith(f"{bios} is empty. ")
    assert command("import", disk, "--move", "--to", tmp_path / "roms").stdout.startswith("blocked")
    assert disk.is_file()
    rows = {
        (row["topic"], row["subject"]): row
        for row in map(json.loads, command("doctor", "--json").stdout.splitlines())
    }
    for key in (("system", "fds"), ("firmware", "disksys.rom"), ("games", "fds")):
        assert not rows[key]["ready"] and f"{bios} is empty" in rows[key]["remedy"]


def test_a_standalone_emulator_is_not_given_wrong_firmware(home, tmp_path):
    put(home / "emulators.toml", '[mednafen]\nprograms = "true"\nversion_arguments = []')
    bios = put(home.parent / ".mednafen/firmware/scph5501.bin", dumps.gb().ljust(512 << 10, b"\0"))
    refused = lineup(tmp_path / "a.cue", "psx", Kind.DISC, "mednafen")
    assert not refused.ready and f"{bios} is not a PlayStation BIOS" in refused.remedy
    put(home / "firmware/scph5501.bin", playstation_bios())
    (mednafen,) = lineup(tmp_path / "a.cue", "psx", Kind.DISC, "mednafen").ready
    assert mednafen.plan.firmware == {"scph5501.bin": home / "firmware/scph5501.bin"}
    assert "scph5501.bin" in mednafen.handover.firmware_doubt
    assert f"{bios} is not a PlayStation BIOS" in command("doctor").stdout


def test_under_unknown_firmware_no_copy_is_blamed_and_no_result_outlives_it(home, disk, tmp_path):
    bios = put(home / "firmware/disksys.rom", disk_system_bios())
    (found,) = bootproof.check(disk)
    assert found["emulator"] and found["verdict"] != "booted" and found["fault"] == "setup"
    assert "disksys.rom" in found["reason"]
    assert command("import", disk, "--move", "--to", tmp_path / "roms").stdout.startswith("blocked")
    bios.write_bytes(bytes(8192))
    assert "is blank" in command("import", disk, "--move", "--to", tmp_path / "roms").stdout
    (found,) = bootproof.check(disk)
    assert (found["verdict"], found["picture"]) == ("untested", None)


def test_firmware_is_told_apart_by_its_content_and_not_by_its_date(home, disk):
    seen = set()
    for content in (disk_system_bios(), b"\xea" + disk_system_bios()[1:]):
        os.utime(put(home / "firmware/disksys.rom", content), (1e9, 1e9))
        seen.add(lineup(disk, "fds").ready[0].conditions)
    assert len(seen) == 2


def test_a_list_or_the_users_table_vouches_for_a_dump(home, disk, tmp_path):
    put(home / "firmware/disksys.rom", content := disk_system_bios())
    assert lineup(disk, "fds").ready[0].handover.firmware_doubt
    table = put(home / "firmware.toml", f'[disk-system]\ngood = "{zlib.crc32(content):08X}"')
    assert not lineup(disk, "fds").ready[0].handover.firmware_doubt
    table.write_text("[disk-system]\nmark = '('")
    with pytest.raises(BootproofError, match=r"firmware\.toml, \[disk-system\]: `mark`"):
        lineup(disk, "fds")
    table.unlink()
    listed = clrmamepro("System", game("System", rom("disksys.rom", content), comment="Famicom Disk System"))
    command("dats", "add", put(tmp_path / "System.dat", listed))
    assert not lineup(disk, "fds").ready[0].handover.firmware_doubt


def test_a_core_does_not_see_a_wrong_boot_rom_that_it_can_do_without(home, tmp_path):
    cartridge = put(tmp_path / "Moth.gb", title_screen())
    # Debian's build loads no boot ROM.
    builds = InstalledCores(home, Settings(), Systems.load()).states("gb")
    core = next(each.core.path for each in builds if each.core.source is CoreOrigin.EXTRA)
    row = f'file = "{core}"\noptions = {{ gambatte_gb_bootloader = "enabled" }}'
    put(home / "cores.toml", f"[gambatte]\n{row}")
    put(home / "firmware/gb_bios.bin", b"\x18\xfe".ljust(256, b"\0"))  # It would wait for ever.
    (found,) = bootproof.check(cartridge)
    assert (
        found["verdict"] == "booted"
        and found["emulator"].startswith("Gambatte")
        and "Play it in" not in found["reason"]
    )


def test_a_process_that_stays_up_notices_firmware_that_goes_wrong(home, monkeypatch):
    bios = put(home / "firmware/disksys.rom", disk_system_bios())
    bench = InstalledCores(home, Settings(), Systems.load())
    assert bench.states("fds")[0].ready
    bios.write_bytes(b"")
    monkeypatch.setattr("bootproof.emulators.libretro.installed_cores._FRESH_SECONDS", 1e-9)
    assert not bench.states("fds")[0].ready
