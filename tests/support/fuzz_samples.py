"""Sound inputs for each fuzz target, built here."""

import gzip
import io
import json
import lzma
import struct
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import av
import inflate64
import numpy as np
import py7zr
from PIL import Image
from support import arcade, archives, discs, dumps, floppies, folders, lists
from support import old_images as old
from support import other_files as other

import bootproof
from bootproof.media.fingerprints.images import of_image
from bootproof.model.fingerprints import Reference, Title
from bootproof.model.media import Kind
from bootproof.services.collection.recognition.files import encoded


@dataclass(frozen=True)
class Sample:
    name: str
    data: bytes
    beside: dict[str, bytes] = field(default_factory=dict)
    """Files that it needs in its folder."""


def named(contents, **beside):
    return [
        Sample(name, data.encode() if isinstance(data, str) else data, **beside)
        for name, data in contents.items()
    ]


def reference_lists():
    games = [
        lists.game("Moon (USA, Europe) (En,Fr) (Rev 1) (Disc 2)", b"a", cloneof="Sun", serial="SLUS-00001"),
        lists.game("Sun v1.1 (1993)(Co)(de)[cr X][b2]", lists.rom("a.nes", b"b", header="4E 45 53 1A"), b"c"),
    ]
    software = """<softwarelist name="gameboy" description="GB"><software name="a" cloneof="b">
<description>A (Japan)</description><year>1990</year><info name="serial" value="DMG-AA"/><part name="cart">
<dataarea name="rom" size="0x10"><rom name="a" size="16" crc="0000000a" offset="0" status="baddump"/>
</dataarea><diskarea name="cd"><disk name="d" sha1="{}"/></diskarea></part></software></softwarelist>"""
    xml = lists.logiqx("Nintendo - Game Boy", *games)
    return named(
        {
            "logiqx.dat": xml,
            "wide.dat": xml.encode("utf-16"),
            "eastern.dat": xml.replace('"1.0"', '"1.0" encoding="Shift_JIS"'),
            "clrmamepro.dat": lists.clrmamepro("Sony - PlayStation", *games),
            "machines.xml": arcade.listxml(
                "0.251",
                arcade.machine("hop", '<biosset name="a"/>', arcade.rom("a.6e", bios="a"), isbios="yes"),
                arcade.machine("a", arcade.rom("a.6e", merge="a.6e"), '<device_ref name="a"/>', romof="hop"),
            ),
            "mame.xml": software.format("a" * 40),
            "smdb.txt": "\t".join(("a" * 64, "NES/1 US/Moon (USA).nes", "b" * 40, "c" * 32, "d" * 8, "16\n")),
        }
    )


def achievement_lists():
    row = {"ID": 1, "ConsoleID": 4, "Title": "A", "NumAchievements": 3, "Hashes": ["a" * 32]}
    row["DateModified"] = "2024-01-02 03:04:05"
    return named({"list.json": json.dumps([row]), "pages.json": json.dumps({"Results": [row]}) * 2})


def play_inputs():
    text = (
        '{"format":"bootproof-inputs","version":1,"title":"Sun","sha1":null,"content_key":"key",'
        '"emulator":"Core","frames":120,"presses":[[30,38,["start"]],[50,95,["right","a"]]]}'
    )
    return named({"inputs.json": text})


def names():
    texts = (
        "[BIOS] Moon, The - Part II (USA, Europe) (En,Fr+De) (Rev 1) (Disc 2) (Beta 3) [SLUS-00001]",
        "Sun v1.1 (demo) (1993-01-02)(Co)(DE)(de-en)(Disk 1 of 2 Side A)[cr X][t +2][b2]",
        "0123 - SLES_123.45.Star (JU) (M3) (V1.1) [T+Eng1.0_Y][!]",
    )
    return named({f"{number}.txt": text for number, text in enumerate(texts)})


def sheets():
    track, sound = discs.ps1_track(padding=2), discs.noise(8 * discs.RAW)
    audio = ("AUDIO", "PREGAP 00:00:02", discs.index(0, 0), 2)
    cue = discs.cue(("game.bin", ("MODE2/2352", 0)), ("sound.bin", audio, ("AUDIO", "FLAGS DCP", 5)))
    wave = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x44\xac\0\0\x10\xb1\2\0\4\0\x10\0data\x80\x49\0\0" + sound
    beside = {"game.bin": track, "game.img": track + sound, "sound.bin": sound, "sound.wav": wave}
    entry = "[Entry {}]\nSession=1\nPoint={}\nControl={}\nPLBA={}\n"
    contents = {
        "game.cue": f"REM SESSION 01\nCATALOG 0000000000000\n{cue}",
        "wave.cue": cue.replace('"sound.bin" BINARY', "sound.wav WAVE").encode("utf-16"),
        "game.gdi": '3\n1 0 4 2352 game.bin 0\n2 450 0 2352 "sound.bin" 0\n3 45000 4 2352 game.img 0\n',
        "game.ccd": "[CloneCD]\nVersion=3\n[Disc]\nTocEntries=2\n"
        + entry.format(0, "0x01", "0x04", 0)
        + entry.format(1, "0x02", "0x00", 26)
        + "[TRACK 1]\nMODE=2\nINDEX 1=0\n[TRACK 2]\nMODE=0\nINDEX 0=24\nINDEX 1=26\n",
        "old.ccd": "[CloneCD]\nVersion=2\n" + entry.format(0, "0x01", "0x04", 0),
        "subcoded.toc": 'CD_ROM_XA\nTRACK MODE2_RAW RW_RAW\nDATAFILE "subcoded.bin"\n',
        "packed.cue": cue.replace("game.bin", "packed.bin").replace("sound.bin", "coded.bin"),
        "game.mds": discs.mds(26),
        "game.toc": 'CD_ROM_XA\nTRACK MODE2_RAW\nDATAFILE "game.img" 00:00:26\n'
        'TRACK AUDIO\nSILENCE 00:00:01\nFILE "game.img" #61152 0 00:00:08\nSTART 00:00:02\n',
        "game.ecm": discs.ecm(
            (0, 16, track[:16]), (2, 1, bytes(2052)), (1, 2, bytes(4102)), (3, 1, bytes(2328))
        ),
        "game.m3u": '#EXTM3U\ndisc.cue|One\n"C:\\x\\game.bin"\nfile:///a%20b/../gone.chd\n',
    }
    beside |= {
        "old.img": track,
        "subcoded.bin": b"".join(sector + bytes(96) for sector in discs.blocks(track, discs.RAW)),
        "packed.bin.ecm": contents["game.ecm"],
        "coded.flac": b"fLaC",
    }
    return named(contents, beside=beside | {"disc.cue": cue.encode(), "game.mdf": track + sound})


def _psp():
    parameters = discs.sfo(DISC_ID="ULUS10001", TITLE="Moon", CATEGORY="UG")
    files = {"UMD_DATA.BIN": b"ULUS-10001|0|1|G", "PARAM.SFO": parameters, "EBOOT.BIN": b"~PSP"}
    return discs.iso(files, b"PSP GAME"), parameters


def ecm_images():
    return [sample for sample in sheets() if sample.name.endswith(".ecm")]


def disc_images():
    return named(
        {
            "ps1.bin": discs.ps1_track(padding=2),
            "ps2.iso": discs.iso(
                {"SYSTEM.CNF": b"BOOT2 = cdrom0:\\A.ELF;1\n", "A.ELF": b"a"}, b"PLAYSTATION"
            ),
            "psp.iso": _psp()[0],
            "saturn.iso": discs.iso({"A.BIN": b"a"}, head=b"SEGA SEGASATURN ".ljust(256, b"T")),
            "xbox.iso": discs.xdvdfs(b"default.xbe", discs.xbe(0x4D530001, "Moon")),
            "xbox360.iso": discs.xdvdfs(b"default.xex", discs.xex(0x4D530001)),
            "cube.iso": discs.gamecube(),
            "wii.iso": discs.wii(),
            "eboot.pbp": discs.pbp(_psp()[1]),
        }
    )


def packed_discs():
    image, parameters = _psp()
    track = discs.ps1_track(padding=2)
    frames = b"".join(sector + bytes(96) for sector in discs.blocks(track, discs.RAW))
    notes = [(b"CHT2", b"TRACK:1 TYPE:MODE2_RAW SUBTYPE:NONE FRAMES:%d PREGAP:0" % (len(track) // discs.RAW))]
    return named(
        {
            "a.cso": discs.cso(image),
            "b.cso": discs.cso(image, version=2, shift=2),
            "a.zso": discs.cso(image, magic=b"ZISO"),
            "a.gcz": discs.gcz(discs.gamecube()),
            "a.wbfs": discs.wbfs(discs.wii()),
            "a.wux": discs.wux(image.ljust(1 << 16, b"\0")),
            "a.pbp": discs.pbp(parameters, discs.ps1_archive([track, bytes(160 * discs.RAW)])),
            "dvd.chd": discs.chd(image),
            "cd.chd": discs.chd(frames, hunk_size=4 * 2448, metadata=notes),
        }
    )


def rare_discs():
    def image(pieces):
        return discs.laid_out(20 * discs.SECTOR, pieces)

    track, parameters = discs.ps1_track(padding=2), _psp()[1]
    several = b"PSTITLEIMG".ljust(0x200, b"\0") + struct.pack("<5I", 0x400, 0x400, 0, 0, 0).ljust(
        0x200, b"\0"
    )
    plain = bytearray(discs.chd(bytes(4096)).ljust(8192, b"\0") + b"a" * 4096)
    plain[16:20], plain[40:48], plain[4096:4100] = bytes(4), (4096).to_bytes(8), (2).to_bytes(4)
    cue = discs.cue(("a.bin", ("AUDIO", 0)), ("b.bin", ("MODE1/2352", "PREGAP 00:00:03", 0)))
    boot = discs.raw(discs.iso({"BOOT.BIN": b"a"}), 1)
    wbfs = discs.wbfs(discs.wii())
    return [
        Sample("express.cue", cue.encode(), {"a.bin": bytes(discs.RAW), "b.bin": boot}),
        Sample("split.wbfs", wbfs[:0x1000], {"split.wbf1": wbfs[0x1000:]}),
        *named(
            {
                "pce.iso": image({2048: b"\0\0\2\1", 2080: b"PC Engine CD-ROM SYSTEM"}),
                "pcfx.iso": image({0: b"PC-FX:Hu_CD-ROM", 2080: b"\2\0\0\0\1"}),
                "neogeo.iso": discs.iso({"IPL.TXT": b"A.PRG,0,0\r\n\x1a", "A.PRG": b"a"}),
                "several.pbp": discs.pbp(parameters, several + discs.ps1_archive([track])),
                "plain.chd": bytes(plain),
            }
        ),
    ]


def old_images():
    track, burnt = discs.ps1_track(padding=0), old.Burnt(discs.noise(discs.RAW), audio=True, pregap=1)
    sessions = (
        [burnt],
        [old.Burnt(old.resized(track, 2336), 11702, size=2336, pregap=1), burnt._replace(address=12000)],
    )
    tracks = [(False, track), (True, burnt.data)]
    return [
        Sample("child.chd", old.old_chd(tracks, 4, tracks[:1]), {"parent.chd": old.old_chd(tracks[:1])}),
        Sample("orphan.chd", old.old_chd(tracks, 4, tracks[:1])),
        *named(
            {
                "a.cdi": old.cdi(*sessions),
                "b.cdi": old.cdi(*sessions, version=4),
                "a.nrg": old.nrg(*sessions),
                "b.nrg": old.nrg(*sessions, wide=False, at_once=False),
                "a.chd": old.old_chd(tracks, 3, table_order="<"),
            }
        ),
    ]


def flac_silence(samples):
    encoder = av.CodecContext.create("flac", "w")
    encoder.sample_rate, encoder.layout, encoder.format = 44100, "stereo", "s16"
    frame = av.AudioFrame.from_ndarray(np.zeros((1, 2 * samples), "int16"), "s16", "stereo")
    frame.sample_rate = 44100
    return b"".join(map(bytes, encoder.encode(frame) + encoder.encode(None)))


def chd_hunks():
    """Named after their codec, and led by the size of a hunk, which in a CHD a checksum guards."""
    sector, subcode = discs.deflate(bytes(discs.RAW)), discs.deflate(bytes(96))
    hunks = {
        "zlib": discs.deflate(bytes(2448)),
        "lzma": lzma.compress(bytes(2448), lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA1}]),
        "zstd": bytes.fromhex("28b52ffd 60 9008 834c00 00"),
        "huff": bytes.fromhex("1c1e") + bytes(32 + 2448),  # Every code has eight bits.
        "flac": b"B" + flac_silence(612),
        "cdzl": b"\1" + len(sector).to_bytes(2) + sector + subcode,
        "cdfl": flac_silence(588) + subcode,
    }
    return named({codec: (2448).to_bytes(2) + hunk for codec, hunk in hunks.items()})


def cartridges():
    plain = {f"{system}/game.bin": data for system, data in dumps.BY_SYSTEM.items()}
    others = {
        "a.smd": dumps.smd(dumps.megadrive()),
        "a.v64": dumps.reordered(dumps.n64(), 2),
        "a.smc": bytes(512) + dumps.snes(),
        "a.fds": b"FDS\x1a\1".ljust(16, b"\0") + b"\1*NINTENDO-HVC*".ljust(65500, b"\0"),
        "a.a78": b"\1ATARI7800".ljust(128, b"\0") + dumps.noise(16384),
        "a.lnx": b"LYNX\0\1".ljust(64, b"\0") + dumps.noise(16384),
        "a.ws": dumps.noise((1 << 17) - 16) + b"\xea".ljust(16, b"\0"),
        "arduboy/a.hex": ":100000000C94\r\n:00000001FF\r\n",
        "scv/a.bin": b"EmuSCV".ljust(32, b"\0") + dumps.noise(8192),
        "a.dol": struct.pack(">I68xI68xI76xI28x", 256, 0x80003100, 64, 0x80003100) + b"\x7c\x13\xfb\xa6" * 16,
        "a.elf": b"\x7fELF\1\2\1".ljust(16, b"\0") + struct.pack(">HHII36x", 2, 20, 1, 0x80003100),
        "dos/A.EXE": b"MZ".ljust(60, b"\0") + b"\x40\0\0\0PE\0\0" + bytes(200),
    }
    return named(plain | others)


def floppies_and_tapes():
    t64 = b"C64S tape image file".ljust(32, b"\0") + b"\1\1\1\0\1\0\0\0" + b"TAPE".ljust(24)
    t64 += b"\1\x82\1\x08\x01\x09\0\0\x60\0\0\0\0\0\0\0" + b"MOON".ljust(16) + dumps.noise(256)
    return named(
        {
            "a.adf": floppies.with_amiga_file(floppies.adf(used=[1]), b"moon", b"mail"),
            "a.d64": floppies.d64({b"MOON": dumps.noise(700), b"SUN": b"a"}),
            "a.t64": t64,
            "a.tap": floppies.tap(dumps.noise(300)),
            "c64/a.p00": b"C64File\0".ljust(26, b"\0") + dumps.noise(300),
        }
    )


def other_files():
    dosz = archives.zip_of({"HOP.EXE": b"MZ" + bytes(99), "base.dosz.parent": b""})
    return [
        Sample("dos/a.dosz", dosz, {"dos/base.dosz": archives.zip_of({"A": b"a"})}),
        *named(
            {
                "amiga/a.lha": other.lha({"Hop/Hop.slave": b"a", "Hop/Disk.1": b"b"}),
                "a.p8": other.PICO_8_TEXT + b"#include a.lua\n",
                "a.p8.png": other.pico_8_picture(b":c:\0\0\6\0\0\x0d\x0e\x3c\x22"),
                "a.exe": other.playstation_program(),
                "msx/a.wav": other.wav(other.tape_sound()[:9000]),
                "a.3ds": other.three_ds_card(),
                "a.cia": other.cia(),
                "wii/a.wad": other.wii_channel(),
                "arduboy/a.arduboy": archives.zip_of({"a.hex": b":00"}),
            }
        ),
    ]


def pico_8_code():
    return named({"old": b":c:\0\0\6\0\0\x0d\x0e\x3c\x22", "new": b"\0pxa\0\x40\0\0" + discs.noise(99)})


def manifests():
    with zipfile.ZipFile(io.BytesIO(floppies.rp9({"a.d64": b"", "b.d64": b""}))) as package:
        return named({"rp9-manifest.xml": package.read("rp9-manifest.xml")})


def packed_files():
    members = {
        "gb/é.gb": dumps.gb()[:600],
        "a.cue": b'FILE "b" BINARY\nTRACK 1 AUDIO\nINDEX 1 0:0:0',
        "b": b"b",
    }
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
    contents = {f"{method}.zip": archives.zip_of(members, method) for method in methods}
    contents |= {
        "nested.zip": archives.zip_of({"in.zip": contents["0.zip"]}, zipfile.ZIP_STORED),
        "a.7z": archives.sevenzip_of(members),
        "a.tar": archives.tar_of(members | {"link": "b", "x" * 120: b"long"}),
        "a.tgz": archives.tar_of(members, "gz"),
        "a.gz": gzip.compress(b"a" * 99, mtime=0),
        "a.xz": lzma.compress(b"a" * 99),
        "5.rar": archives.rar5_of(members),
        "4.rar": archives.rar4_with_noise(29),
    }
    return named(contents)


def volumes():
    """Each volume of a set in turn, beside the others."""
    game, image = dumps.gb()[:600], discs.ps1_track(padding=0)
    packed, zipped = archives.sevenzip_of({"a.gb": game}), archives.zip_of({"a.gb": game})
    sets = [
        {"a.7z.001": packed[:99], "a.7z.002": packed[99:]},
        {"a.z01": b"PK\7\x08" + zipped[:40], "a.zip": zipped[40:]},
        {"a.bin.0": image[:5000], "a.bin.1": image[5000:]},
        dict(zip(("a.rar", "a.r00"), archives.rar4_volumes(game, 2), strict=True)),
        dict(zip(("a.part1.rar", "a.part2.rar"), archives.rar4_volumes(game, 2), strict=True)),
    ]
    return [sample for files in sets for sample in named(files, beside=files)]


def rare_packed_files():
    game, deflater = dumps.gb()[:600], inflate64.Deflater()
    zstd = bytes.fromhex("28b52ffd 60 9008 834c00 00")
    disks = {f"A (Disk {number} of 2).adf": b"DOS\0" + bytes(number) for number in (1, 2)}
    packed = {
        "deflate64.zip": archives.handmade_zip(
            b"a.gb", deflater.deflate(game) + deflater.flush(), content=game, method=9
        ),
        "zstd.zip": archives.handmade_zip(b"a.gb", zstd, content=bytes(2448), method=93),
        "a.gb.zst": zstd,
        "zstd.7z": archives.sevenzip_of({"a.gb": game}, filters=[{"id": py7zr.FILTER_ZSTD}]),
        "arcade/chips.7z": archives.sevenzip_of({"a.6e": b"a\0", "b/a.6f": b"b\0"}),
        "arcade/chips.zip": archives.zip_of({"a.6e": b"a\0", "a.6f": b"b\0"}),
        "locked.zip": archives.handmade_zip(b"a.gb", game, flags=1),
        "a.dms": b"DMS!".ljust(56, b"\0") + b"TR".ljust(20, b"\0"),
    }
    # A tar has no checksum over its files, so edits reach the readers of those.
    unguarded = {
        "disks.tar": disks | {"a.m3u": "\n".join(disks).encode()},
        "folder.tar": {"m/monkey.000": b"a", "m/monkey.001": b"b"},
        "dos/game.tar": {"HOP.COM": folders.COM, "HOP.DAT": b"a"},
    }
    return named(packed | {name: archives.tar_of(members) for name, members in unguarded.items()})


@cache
def references():
    images = {".d64": floppies.d64({b"A": dumps.noise(700)}), ".gb": dumps.noise(3000)}
    title = Title("Moon", "Moon", "Co", 1993, "c64", {"model": "A500"})
    return {
        kind: Reference("a" * 40, title, of_image(data, Kind.OTHER, kind)) for kind, data in images.items()
    }


def libraries():
    return named(
        {f"a{kind}": gzip.decompress(b"".join(encoded([one]))) for kind, one in references().items()}
    )


def core_infos():
    info = (
        'database = "Sega - Dreamcast|Atomiswave"\nsystemname = "Arcade (various)"\nhw_render = "true"\n'
        'supported_extensions = "cue|chd"\nfirmware0_path = "dc/boot.bin"\nfirmware0_opt = "false"\n'
    )
    return [Sample("core_libretro.info", info.encode())]


def retroarch_settings():
    config = '# a\nlibretro_directory = "~/cores"\nsystem_directory = ":\\bios"\nplaylist_directory = .\n'
    config += 'rgui_config_directory = "default"\ncore_options_path = "a.opt"\nglobal_core_options = true\n'
    playlist = b'{"default_core_path": "C:\\\\cores\\\\sameboy_libretro.dll", "items": []}'
    return [
        Sample("retroarch.cfg", config.encode(), {"a.lpl": playlist}),
        Sample("a.lpl", playlist, {"retroarch.cfg": config.encode()}),
    ]


def deck_settings():
    return named(
        {
            "settings.sh": 'top="/run/media/SD Card"/Emulation # a\nroms=${top}/roms\nexport bios=~/bios\n',
            "retrodeck.json": '{"paths": {"roms": "/a/roms", "bios": "/a/bios"}}',
            "metadata": "[Application]\nruntime=a.b.C/x86_64/1\n# a\n[Environment]\nA=b\\sc;d\n",
        }
    )


def front_end_lists():
    entry = {"path": "/a.zip#b.gb", "label": "B", "crc32": "0000000A|crc", "db_name": "A.lpl"}
    playlist = json.dumps({"version": "1.5", "items": [entry]}).encode()
    chunk = zlib.compress(playlist)
    sizes = (1 << 17).to_bytes(4, "little") + len(playlist).to_bytes(8, "little")
    gamelist = """<?xml version="1.0" encoding="UTF-8"?>
<alternativeEmulator><label>A</label></alternativeEmulator>
<gameList><!-- a --><game id="1"><path>./a &amp; b.gb</path></game></gameList>"""
    return named(
        {
            "json.lpl": playlist,
            "six.lpl": '/a.gb\nA\nDETECT\nDETECT\n0000000A|crc\nA.lpl\ndefault_core_path = ""\n',
            "packed.lpl": b"#RZIPv\1#" + sizes + len(chunk).to_bytes(4, "little") + chunk,
            "full.xml": gamelist,
            "empty.xml": "<gameList/>",
        }
    )


def device_files():
    file = ["Roms/GB/a.gb", 3, 7, 9, "/gb/a.gb", "3:1"]
    record = ["key", "game", "onion", "gb", "Roms/GB", "a", file[0], "/gb/a.gb", "recipe", ["id"], [file]]
    lines = [{"version": 1, "device": "0" * 16, "seen_as": "/"}, record, {"run": "1" * 16}, "key", record]
    return named(
        {
            "manifest.log": "\n".join(map(json.dumps, lines)),
            "layouts.toml": '[a]\nbased_on = "onion"\ngames = "{folder}"\nformats = { gb = [".gb"] }',
            "metadata.txt": "collection: A\n# note\ngame: B\nfiles:\n  a.gb\n  .\nx-a: b",
            "notes.cache": '{"id": {"broken": "true"}}',
            "list.csv": 'path,member\n"/a.zip",b.gb\nTetris (World)',
        }
    )


def logs():
    return named(
        {
            "scummvm.txt": "missing game data 96.alg \a!\nError opening sky.dsk!\nCan't load 'a\\..\\b.c'",
            "rpcs3.txt": "E SYS: failed with 0x80010006 : CELL_ENOENT, “/dev_hdd0/game/A/USRDIR/b.txt” [1]",
            "screen.txt": "PRESS 5TART™\nFATAL\nERROR\nWaiting for bootable media\nFailed to load content",
        }
    )


def game_folders():
    """Each is one file of the folder `game`."""
    ps3 = folders.ps3_files("game/PS3_GAME/")
    wii_u = {"game/code/a.rpx": b"a", "game/code/app.xml": b"", "game/content/a": b"a"}
    meta = b'<menu><product_code type="string">WUP-P-ABCD</product_code><longname_en>A &amp; B</longname_en>'
    return [
        Sample("game/PS3_GAME/PARAM.SFO", ps3["game/PS3_GAME/PARAM.SFO"], ps3),
        Sample("game/meta/meta.xml", meta, wii_u),
        Sample("game/sky.scummvm", b"sky\r\n", {"game/data": b"a"}),
        Sample("game/GAME.EXE", folders.exe(b"PE\0\0"), {"game/SETUP.COM": folders.COM}),
    ]


def trees():
    """A file's name on each line."""
    return named(
        {
            "shelves": "roms/gb/Moon (USA) (Rev 1).gb\nroms/psx/A (Disc 1) [SLUS-00001].cue\nnes/._b.zip",
            "folders": "Monkey/MONKEY.000\nMonkey/monkey.001.bin\ndos/Hop/bin/HOP.COM\ndos/Hop/UNINS.EXE",
            "sets": "amiga/A (1990)(B)(Disk 1 of 2).adf\namiga/A (1990)(B)(Disk 2 of 2).adf\na.part1.rar",
        }
    )


def tables():
    """A few sections of each table that a user can extend."""
    contents = {}
    for file in sorted(Path(bootproof.__file__).parent.rglob("*.toml")):
        sections = file.read_text(encoding="utf-8").split("\n\n[")[1:]
        contents[file.name] = "".join(f"[{each}\n" for each in sections[:: len(sections) // 3 + 1])[:4000]
    contents["settings.toml"] = (
        '# Mine\njobs = 2\nlanguages = ["en", "German"]\nshelves = "~/a:/b"\naccept_score = 70\n'
        'achievements_timeout = 1.5\ndatabase_url = "postgresql://a:b@c/d"\n[emulators]\nnes = "retroarch"\n'
    )
    return named(contents)


def emulator_settings():
    return named(
        {
            "a.ini": "; mine\r\n[Main]\r\nConfirmPowerOff = true\r\n[Audio]\r\nBackend=x\r\n[sdl]\r\n",
            "a.yml": "Audio:\n  Renderer: Cubeb\nMiscellaneous:\n  Start games in fullscreen mode: true\n",
            "a.xml": "<content><fullscreen>true</fullscreen><Audio><TVVolume>9</TVVolume></Audio></content>",
        }
    )


def wire_messages():
    """Named after their class."""
    game = {"title": "A", "system": "gb", "kind": "cartridge", "regions": ["USA"], "program": "a/B.EXE"}
    job = {"attempt": "a1", "game": game, "root": "/r", "name": "a.gb", "files": [{"name": "a", "size": 1}]}
    step = {"at": 1.5, "pressed": "start", "log": ["a"], "frames": [{"at": 1, "png": "AAAA"}]}
    contents = {
        "Hello": {"os": "a", "emulators": [{"id": "a", "name": "A", "missing_firmware": {"psx": ["b"]}}]},
        "Claim": {"wait": 1, "played": [{"key": "a", "path": "/a", "name": "\udc80"}]},
        "Offer": {"job": job},
        "Checksums": {"sha256": ["a" * 64]},
        "TrialStep": step,
        "HandBack": {"why": "refused", "reason": "A", "fault": "copy"},
    }
    return named({name: json.dumps(content) for name, content in contents.items()})


def frames():
    samples = []
    for mode in ("RGB", "P", "I;16", "LA"):
        Image.new(mode, (9, 7), 1).save(file := io.BytesIO(), "PNG")
        samples.append(Sample(f"{len(samples)}.png", file.getvalue()))
    return samples


def service_answers():
    row = {"raMd5": "a" * 32, "name": "A (USA).gb", "compatibility": "compatible", "patchUrl": "a"}
    answers = (
        {"Results": [{"MD5": "a" * 32, "Name": "A (USA).gb", "PatchUrl": None}]},
        {"data": [{"attributes": row}], "links": {}},
        {"Success": True, "GameID": 1_000_000_005},
    )
    return named({f"{number}.json": json.dumps(answer) for number, answer in enumerate(answers)})


def headers():
    return named(
        {"prefix": "/games/boot-proof.1/", "seconds": "120", "date": "Wed, 21 Oct 2015 07:28:00 GMT"}
    )


def typed_values():
    return named({"size": "31.5 GiB", "languages": "en, De,zh-Hant,French", "regions": "USA,eu, Hong Kong"})


def command_lines():
    return named({"a": "--config=a\0-c\0a\0-L\0./x.so\0-p./a\0--fullscreen\0{a}\0--path=.\0a"})


def scanner_reports():
    return named(
        {
            "clamav": "/a/B.EXE: Eicar-Signature FOUND\n/c: Heuristics.Limits.Exceeded.MaxFileSize FOUND\n",
            "defender": "Scanning a found 1 threats.\nThreat                  : Virus:DOS/EICAR_Test_File\n",
        }
    )
