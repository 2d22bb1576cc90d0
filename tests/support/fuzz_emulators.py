"""Fuzz targets for what emulators print and save, and for what is read in order to start them."""

import io
import os
import platform
import struct
import tempfile
import threading
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

from support import arcade, discs, machines, other_files
from support import fuzz_samples as samples
from support.archives import zip_of
from support.fuzz_samples import Sample, named
from support.saved_states import CASES, state_of

from bootproof.emulators.arcade import mame_listing
from bootproof.emulators.firmware import FirmwareCheck, faults_of
from bootproof.emulators.libretro import build_server, retroarch_on_windows
from bootproof.emulators.libretro.host.processors import memory_in, trouble_in
from bootproof.emulators.standalone.load_options import load_options
from bootproof.emulators.standalone.profiles import FolderSetting, load_profiles
from bootproof.emulators.standalone.program_files import program_files
from bootproof.emulators.standalone.settings_values import named_folder
from bootproof.identity.lists.fields import ListError
from bootproof.identity.lists.reader import read_list
from bootproof.judge.meaning import complaint_in
from bootproof.judge.play_hints import buttons_for
from bootproof.media.arcade import disk_header
from bootproof.media.disc_conversion import NoFormError, has_new_codec, in_form
from bootproof.media.discs import is_audio_cd
from bootproof.media.discs.program_disc import on_disc
from bootproof.media.folders import scummvm
from bootproof.model.problems import MediumError
from bootproof.model.text import decode_text
from bootproof.plumbing.distribution import this_distribution
from bootproof.plumbing.launcher.game_files import game_files

_PROFILE = load_profiles(None)["scummvm"]
_FIRMWARE = FirmwareCheck(None)


@cache
def saved_states():
    """Named after their core."""
    with tempfile.TemporaryDirectory() as folder:
        return [
            Sample(f"{core}{suffix}", state_of(core, Path(folder, f"a{suffix}"), roms[None]))
            for core, suffix, roms in CASES
        ]


def read_state(path):
    trouble_in(path.stem, state := path.read_bytes())
    memory_in(path.stem, state)


def atari_media():
    """In a folder that is named after their loader."""
    floppy = machines.atari_st_floppy((b"README  TOS", b"ZAP     PRG"))[:20000]
    packed = struct.pack(">6H", 0x0E0F, 9, 1, 0, 79, 36) + floppy[:32] + b"\xe5\0\x11\xe0"
    return named(
        {
            "atari-st/a.st": floppy,
            "atari-st/a.msa": packed,
            "atari-5200/a.a52": machines.atari_5200_cartridge(),
            "atari-computer/a.rom": discs.noise(2048),
        }
    )


def choose_options(path):
    assert not any("\0" in word for word in load_options(path.parent.name, path))


def firmware():
    """In a folder that is named after their system."""
    return named(
        {
            "fds/disksys.rom": (discs.noise(99) * 99)[:8188] + b"\0\xe0\0\0",
            "gb/gb_bios.bin": discs.noise(256),
            "gba/gba_bios.bin": b"<!DOCTYPE html><html>Not found</html>",
            "lynx/lynxboot.img": b"ab" * 256,
        }
    )


def inspect_firmware(path):
    faults_of([_FIRMWARE._inspect(path, path.parent.name, path.name)])


def starter_scripts():
    return named(
        {"bin/scummvm": "#!/usr/bin/env sh\nA='/opt/a b/c.so.1'\nexec \"/opt/a/run\" /opt/a.jar $@\n"}
    )


def follow_script(path):
    list(program_files(_PROFILE, path))


def scummvm_answers():
    table = "ID  Name  Path\n------ ---\nsky:sky  Sky (v0.0372 (a)/CD/DOS)  /g\nagi:x  X  /g/in\n"
    return named({"answer.txt": table})


def read_scummvm_answer(path):
    with patch.object(scummvm, "_detect", lambda *_: os.fsdecode(path.read_bytes())):
        if found := scummvm.Detector(None)._ask(path, Path("/g"), [path.parent]):
            (found.title + found.variant).encode()


def mame_lists():
    """What MAME prints, and the lists of sets that others publish."""
    printed = (
        '<?xml version="1.0"?>\n<mame build="0.251">\n\t<machine name="a" cloneof="b" romof="b">\n'
        "\t\t<description>A</description><year>1980</year><manufacturer>B</manufacturer>\n"
        f'\t\t<biosset name="c" default="yes"/>{arcade.rom("a.6e", merge="b.6e", bios="c")}\n'
        f'\t\t<disk name="d" sha1="{"a" * 40}" status="nodump"/><device_ref name="e"/>\n'
        '\t\t<driver status="preliminary" emulation="good"/>\n\t</machine>\n</mame>\n'
    )
    plain = (
        'clrmamepro ( name "MAME" version 1 )\nresource ( name b rom ( name b.6e size 1 crc 0000000a ) )\n'
        'game ( name a description "A" cloneof b romof b rom ( name a.6e merge b.6e size 1 crc 0000000a ) )'
    )
    return named({"printed.xml": printed, "sets.dat": plain})


def read_mame_list(path):
    def printed(_, arguments, __):
        return io.BytesIO(b"a a.cpp\n" if arguments == ["-listsource"] else path.read_bytes())

    with (
        patch.object(mame_listing, "_printed", printed),
        suppress(OSError),
        mame_listing.whole_list(None, path.parent) as joined,
    ):
        joined.read()
    with path.open("rb") as file, suppress(ListError):
        list(read_list(file)[1])


def screens():
    return named(
        {
            "region.txt": "THIS GAME IS DESIGNED ONLY FOR USE\nWITH NTSC SYSTEMS.\nPRESS 5TART",
            "error.txt": "Fehler: Speicherkarte nicht gefunden\nIF THE DISC IS DIRTY, INSERTDISK2",
            "colour.txt": "このカートリッジは ゲームボーイカラー せんようです\nPUSH A OR B BUTTON",
        }
    )


def read_screen(path):
    # A screen has room for no more.
    lines = [line[:300] for line in decode_text(path.read_bytes()).split("\n")[:60]]
    complaint_in(lines)
    buttons_for(lines)


def discs_to_convert():
    cooked = named({"cooked.cso": discs.cso(discs.iso({"SYSTEM.CNF": b"BOOT = cdrom:A"}, b"PLAYSTATION"))})
    return samples.sheets() + samples.old_images() + samples.packed_discs() + cooked


def convert_disc(path):
    for number, formats in enumerate(([".cue", ".iso"], [".cue"])):
        (folder := path.with_name(f"made {number}")).mkdir()
        with suppress(NoFormError, MediumError):
            assert in_form(path, formats, folder, threading.Event(), plain=not number).exists()


def games_to_hand_over():
    sheets = [Sample(each.name, each.data, {"game.bin": b""}) for each in samples.sheets()]
    others = {"a.exe": other_files.playstation_program(), "disk.chd": arcade.chd_with_sha1("a" * 40)}
    return sheets + named(others) + [each for each in samples.packed_discs() if each.name.endswith(".chd")]


def hand_over(path):
    """The glances at a file that decide what an emulator is given, and what its sandbox shows."""
    (folder := path.with_name("test")).mkdir()
    assert all(file.exists() for file in game_files(path, folder))
    assert on_disc(path, folder).exists()
    has_new_codec(path)
    is_audio_cd(path)
    disk_header(path)


def core_archives():
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return named({f"{each}.zip": zip_of({"a.so": b"\x7fELF" * 9, "b": b""}, each) for each in methods})


def unpack_core(path):
    """Nothing is wrong with the disk, so an OSError would blame it falsely."""
    with suppress(build_server.DownloadError):
        build_server._unpack(path, "a.so", path.with_name("core"), 999)
        assert path.with_name("core").stat().st_size <= 999


def installations():
    return named(
        {
            "etc/os-release": 'NAME="Bazzite \\"A\\""\nID=bazzite\n# a\nID_LIKE=\'rhel fedora\'\n',
            "steamapps/libraryfolders.vdf": '"libraryfolders" { "0" { "path"\t"D:\\\\Steam" } }',
        }
    )


def read_installation(path):
    with patch.multiple(platform, _os_release_candidates=(path,), _os_release_cache=None):
        this_distribution()
    list(retroarch_on_windows.folders_in((), path, path.parents[1], None))


def folder_settings():
    """Named after the key that is read."""
    yaml = '$(EmulatorDir): "/a/b/"\n"hdd": $(EmulatorDir)hdd/\n'
    return named({"Bios": '; a\r\n[Folders]\r\nBios = "..\\\\bios"\r\n', "hdd": yaml})


def read_folder_setting(path):
    setting = FolderSetting(files=(path.name,), section="Folders" * (path.name == "Bios"), key=path.name)
    assert "\0" not in str(named_folder(setting, path.parent)), "no file can have this path"
