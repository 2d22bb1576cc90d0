"""A game is every file that it needs: one entry, whichever of its files is named."""

import os
import shutil
import struct
import subprocess

import pytest
from support import dumps
from support.archives import rar4_volumes, rar5_of, sevenzip_of, zip_of
from support.discs import (
    RAW,
    blocks,
    ccd,
    chd,
    codes,
    cue,
    deflate,
    ecm,
    gamecube,
    iso,
    mds,
    noise,
    pbp,
    ps1_track,
    sfo,
    wbfs,
    wii,
    xbe,
    xdvdfs,
)

from bootproof.media.game_files import main_file_of, parts_of
from bootproof.media.launch import launchable
from bootproof.media.launch_companions import may_be_part_of
from bootproof.media.walk import walk
from bootproof.services.collection.identify import identify
from bootproof.services.workspace import open_workspace

DATA, AUDIO = ("MODE2/2352", 0), ("AUDIO", 0)
TRACK = ps1_track(padding=0)
DVD = iso({"SYSTEM.CNF": b"BOOT2 = cdrom0:\\SLUS_299.99;1", "SLUS_299.99": noise(60_000)}, b"PLAYSTATION")
CHIPS = zip_of({f"u{number}-l1": noise(4096, number) for number in range(4)})
DISK = chd(noise(16384), metadata=((b"GDDD", b"CYLS:1"),))
MUSIC_CHD = chd(bytes(4 * 2448), hunk_size=2448, metadata=((b"CHT2", b"TRACK:1 TYPE:AUDIO FRAMES:4"),))
TOC = 'CD_ROM_XA\n\n// Track 1\nTRACK MODE2_RAW\nNO COPY\nDATAFILE "{}" // length in bytes\n'
RAR_VOLUME = b"Rar!\x1a\x07\0" + struct.pack("<2xBHH6x", 0x73, 1, 13)
RAR5_VOLUME = b"Rar!\x1a\x07\1\0" + bytes(4) + b"\x0b\1\5\7\1"
MSU = {"Hop.msu": b"", "Hop-1.pcm": b"MSU1 one", "Hop-12.pcm": b"MSU1 twelve", "Hop.bml": "board"}
MD_PLUS = {
    "Hop.cue": cue(("01 Title.wav", AUDIO), ("Hop-2.wav", AUDIO)),
    "01 Title.wav": b"a",
    "Hop-2.wav": b"b",
}


def cut(data, *names):
    return dict(zip(names, blocks(data, -(-len(data) // len(names))), strict=True))


def disc(name="Hop", image="Hop.bin"):
    return {f"{name}.cue": cue((image, DATA)), image: TRACK}


# The main file comes first.
GAMES = {
    "subchannels": ("psx", disc() | {"Hop.sbi": b"SBI\0", "HOP.LSD": b"l", "Hop.m3s": b"m", "Hop.cu2": b"c"}),
    "subchannels by the track": ("psx", disc("Hop", "data.bin") | {"data.sub": b"s"}),
    "subchannels of a chd": ("ps2", {"Hop.chd": chd(DVD), "Hop.sbi": b"SBI\0"}),
    "subchannels of a zip": ("psx", {"Hop.zip": zip_of(disc()), "Hop.sbi": b"SBI\0"}),
    "keys": ("ps2", {"Hop.iso": DVD, "Hop.dkey": "00", "Hop.key": b"k", "Hop.dvd": "LayerBreak=1"}),
    "an eboot's keys": ("psp", {"EBOOT.PBP": pbp(sfo(CATEGORY="MG")), "KEYS.BIN": noise(16)}),
    "ccd and cue": ("psx", disc(image="Hop.img") | {"Hop.ccd": ccd(), "Hop.sub": bytes(96)}),
    "sheets of other names": (
        "psx",
        disc() | {"disc.cue": cue(("HOP.BIN", DATA)), "a.toc": TOC.format("Hop.bin")},
    ),
    "toc": ("psx", {"Hop.toc": TOC.format("data.bin"), "data.bin": TRACK}),
    "a cue for one track too": (
        "psx",
        {"Hop.cue": cue(("Hop (Track 1).bin", DATA), ("Hop (Track 2).bin", AUDIO))}
        | {"Hop (Track 2).bin": noise(RAW)}
        | disc("Hop (Track 1)", "Hop (Track 1).bin"),
    ),
    "gdi and cue": ("psx", disc(image="track01.bin") | {"disc.gdi": "1\n1 0 4 2352 track01.bin 0\n"}),
    "mds": ("psx", {"Hop.mds": mds(), "Hop.mdf": TRACK}),
    "mds of a dvd": ("ps2", {"Hop.mdf": DVD, "Hop.mds": mds(medium=0x10)}),
    "mds of an iso": ("ps2", {"Hop.iso": DVD, "Hop.mds": mds(medium=0x10)}),
    "tracks in a folder": ("psx", disc(image="tracks/one.bin")),
    "ecm": ("psx", {"Hop.cue": cue(("Hop.bin", DATA)), "Hop.bin.ecm": ecm((0, len(TRACK), TRACK))}),
    "a lone ecm": ("psx", {"Hop.bin.ecm": ecm((0, len(TRACK), TRACK)), "Hop.sbi": b"SBI\0"}),
    "msu-1": ("snes", {"Hop.sfc": dumps.snes()} | MSU | {"manifest.bml": "board", "Hop.xml": "<x/>"}),
    "msu-1 beside a zip": ("snes", {"Hop.zip": zip_of({"a.sfc": dumps.snes()})} | MSU),
    "msu-1 for higan": (
        "snes",
        {"program.rom": dumps.snes(), "manifest.bml": "b", "msu1/data.rom": b"d", "msu1/track-1.pcm": b"t"},
    ),
    "md+": ("megadrive", {"Hop.md": dumps.megadrive()} | MD_PLUS),
    "msu-md": (
        "megadrive",
        {"Hop.md": dumps.megadrive(), "Hop.cue": cue(("Hop.bin", AUDIO)), "Hop.bin": b"m"},
    ),
    "msu-md in a chd": ("megadrive", {"Hop.bin": dumps.megadrive(), "Hop.chd": MUSIC_CHD}),
    "a memory map": ("intellivision", {"Hop.int": noise(8192), "Hop.cfg": "[mapping]"}),
    "arcade disks": ("arcade", {"hop.zip": CHIPS, "hop/hop.chd": DISK, "hop/gdl-0001.chd": DISK}),
    "7z volumes": ("snes", cut(sevenzip_of({"a.sfc": dumps.snes()}), "a.7z.001", "a.7z.002", "a.7z.003")),
    "r00": ("snes", dict(zip(("a.rar", "a.r00", "a.r01"), rar4_volumes(dumps.snes(), 3), strict=True))),
    "a cut zip": ("snes", cut(zip_of({"a.sfc": dumps.snes()}), "a.zip.001", "a.zip.002")),
    "bare numbers": ("snes", cut(zip_of({"a.sfc": dumps.snes()}), "a.001", "a.002")),
    "iso.0": ("ps2", cut(DVD, *(f"Hop.iso.{number}" for number in range(12)))),
    "iso.66600": ("ps2", cut(DVD, "Hop.iso.66600", "Hop.iso.66601") | {"Hop.dkey": "00"}),
    "iso.001": ("ps2", cut(DVD, "Hop.iso.001", "Hop.iso.002")),
    "part0.iso": ("gc", cut(gamecube(), "Hop.part0.iso", "Hop.part1.iso")),
    "1.iso": ("xbox", cut(xdvdfs(b"default.xbe", xbe(1, "Hop")) + bytes(9000 * 8), "Hop.1.iso", "Hop.2.iso")),
    "wbf1": ("wii", cut(wbfs(wii()), "Hop.wbfs", "Hop.wbf1", "Hop.wbf2")),
}
UNREAD = {
    "r00": {"Hop.rar": RAR_VOLUME, "Hop.r00": RAR_VOLUME, "Hop.R01": RAR_VOLUME},
    "part1.rar": {"Hop.part1.rar": RAR_VOLUME, "Hop.part2.rar": RAR_VOLUME},
    "part01.rar": {f"Hop.part{number:02}.rar": RAR5_VOLUME for number in range(1, 12)},
    "part1.exe": {"Hop.part1.exe": b"MZ" + bytes(99) + RAR_VOLUME, "Hop.part2.rar": RAR_VOLUME},
    "arj": {"Hop.arj": b"\x60\xea", "Hop.a01": b"\x60\xea"},
    "blindwrite": {"Hop.b6i": noise(9000), "Hop.b6t": b"BWT5"},
    "ape": {"Hop.cue": cue(("1.bin", DATA), ("2.bin", AUDIO)), "1.bin": TRACK, "2.ape": b"MAC "},
    "gz": {"Hop.cue": cue(("Hop.bin", DATA)), "Hop.bin.gz": b"\x1f\x8b\x08\0" + deflate(TRACK)},
}


@pytest.fixture
def lay_out(put):
    return lambda files, folder="": [
        put(f"{folder}{name}", data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
    ]


def assert_one_entry(paths, systems):
    main, *parts = paths
    (entry,) = walk([main.parent], systems)
    assert (entry.path, set(filter(os.path.exists, entry.parts))) == (main, set(parts))
    assert parts_of(main) == entry.parts
    for named in [*([path] for path in paths), paths, sorted(main.parent.iterdir())]:
        assert [(e.path, e.stamp, e.parts, e.named) for e in walk(named, systems)] == [
            (main, entry.stamp, entry.parts, True)
        ]


@pytest.mark.parametrize("kind", GAMES)
def test_it_is_one_whole_game(lay_out, media_at, systems, kind):
    system, files = GAMES[kind]
    paths = lay_out(files)
    assert_one_entry(paths, systems)
    assert [(m.path, m.system, codes(m)) for m in media_at(paths[0].parent)] == [(paths[0], system, [])]


@pytest.mark.parametrize("kind", UNREAD)
def test_a_set_that_cannot_be_read_is_one_unsupported_game(lay_out, media_at, systems, kind):
    paths = lay_out(UNREAD[kind], "psx/")
    assert_one_entry(paths, systems)
    assert [(m.system, codes(m)) for m in media_at(paths[0].parent)] == [("psx", ["unsupported"])]


@pytest.mark.parametrize(
    "files",
    [
        {"Hop.zip": zip_of({"a.nes": dumps.nes()}), "Hop.z64": dumps.n64(), "Hop.z80": noise(999)},
        {"Hop.1.iso": DVD, "Hop.2.iso": DVD},
        {"Hop.iso": DVD, "Hop.iso.1": DVD, "Hop.iso.2": DVD},
        {f"Hop.part{number}.rar": rar5_of({"a.nes": dumps.nes()}) for number in (1, 2)},
        {"chip.001": noise(4096), "chip.002": noise(4096, 1), "chip.c00": noise(4096), "chip.r00": noise(64)},
        {"Hop.md": dumps.megadrive(), "Hop.chd": chd(DVD)},
        {"Hop.sfc": dumps.snes(), "Hop 2-1.pcm": b"MSU1", "Hop-1.sfc": dumps.snes()},
    ],
    ids=[
        "z64",
        "two discs",
        "downloaded again",
        "two rars",
        "chips",
        "a cartridge and a disc",
        "another's pack",
    ],
)
def test_files_that_are_only_named_alike_stay_apart(lay_out, systems, files):
    paths = lay_out(files)
    assert {(e.path, e.parts) for e in walk([paths[0].parent], systems)} == {(path, ()) for path in paths}
    assert list(map(main_file_of, paths)) == paths


def test_two_discs_that_share_their_music_are_two_games(lay_out, media_at):
    files = {f"{name}.cue": cue((f"{name}.bin", DATA), ("music.bin", AUDIO)) for name in ("Hop", "Hop T-En")}
    first, second, *_ = lay_out(files | {"Hop.bin": TRACK, "Hop T-En.bin": TRACK, "music.bin": noise(RAW)})
    assert [medium.path for medium in media_at(first.parent)] == [first, second]


def test_a_sheet_that_lacks_a_file_gives_way_to_one_that_is_whole(lay_out, media_at):
    files = {"Hop.cue": cue(("Hop.img", DATA), ("gone.bin", AUDIO)), "Hop.ccd": ccd(), "Hop.img": TRACK}
    assert [(m.path.name, codes(m)) for m in media_at(lay_out(files)[0].parent)] == [("Hop.ccd", [])]


def test_a_disc_in_the_folder_of_a_zip_that_is_no_arcade_game_is_not_hidden(lay_out, media_at):
    archive, _ = lay_out({"doom.zip": zip_of({"doom.sfc": dumps.snes()}), "doom/doom.chd": chd(DVD)})
    assert [medium.system for medium in media_at(archive.parent)] == ["snes", "ps2"]


def test_a_damaged_disk_is_its_arcade_games_problem(lay_out, media_at):
    (medium,) = media_at(lay_out({"hop.zip": CHIPS, "hop/hop.chd": DISK[:9000]}, "mame/")[0].parent)
    assert (medium.system, codes(medium)) == ("arcade", ["truncated"])
    assert medium.problems[0].message.startswith("hop.chd: ")


@pytest.mark.parametrize(("kind", "gone"), [("7z volumes", 0), ("7z volumes", 1), ("r00", 0), ("r00", 2)])
def test_a_missing_volume_is_named(lay_out, media_at, kind, gone):
    paths = lay_out(GAMES[kind][1])
    paths[gone].unlink()
    (medium,) = media_at(paths[0].parent)
    assert codes(medium) == ["missing-track"]
    assert paths[gone].name in medium.problems[0].message


@pytest.mark.skipif(not shutil.which("zip"), reason="needs Info-ZIP's zip")
def test_a_spanned_zip_is_read(lay_out, media_at, systems, scratch):
    games = {"a.sfc": dumps.snes(), "b.gb": dumps.gb(), "c.nes": dumps.nes()}
    folder = lay_out(games)[0].parent
    subprocess.run(["zip", "-qm", "-s", "64k", "set.zip", *games], cwd=folder, check=True)
    assert_one_entry([folder / "set.zip", *sorted(folder.glob("*.z0?"))], systems)
    media = media_at(folder)
    assert [(m.member, m.hashes.size, codes(m)) for m in media] == [(n, len(d), []) for n, d in games.items()]
    with launchable(media[1], systems, scratch) as path:
        assert path.read_bytes() == dumps.gb()
    os.truncate(folder / "set.z01", 1000)
    assert codes(media_at(folder)[-1]) == ["damaged-archive"]
    (folder / "set.z01").unlink()
    assert [codes(medium) for medium in media_at(folder)] == [["missing-track"]]


def test_a_spanned_zip_whose_member_lies_in_no_volume_is_damaged(lay_out, media_at):
    zipped = bytearray(zip_of({"a.gb": dumps.gb()}))
    zipped[zipped.rindex(b"PK\1\2") + 34] = 9
    zipped[zipped.rindex(b"PK\5\6") + 4] = 1
    (medium,) = media_at(lay_out({"a.z01": b"PK\7\x08" + zipped[:40], "a.zip": zipped[40:]})[0].parent)
    assert codes(medium) == ["damaged-archive"]
    assert "names a volume after its last" in medium.problems[0].message


@pytest.mark.parametrize("kind", ["7z volumes", "bare numbers", "r00"])
def test_volumes_inside_an_archive_are_joined_and_launched(medium_of, systems, scratch, kind):
    medium = medium_of("outer.zip", zip_of(GAMES[kind][1]))
    with launchable(medium, systems, scratch) as path:
        assert path.read_bytes() == dumps.snes()


def test_floppies_under_a_playlist(lay_out, media_at, systems):
    text = (
        "#EXTM3U\n#SAVEDISK:Save\n#LABEL:One\none.d64:LOADER\ndisks/TWO.d64|Scores\nthree.zip#3.d64\n4.tap\n"
    )
    floppies = {"one.d64": noise(174848), "disks/two.d64": noise(174848, 1)}
    others = {"three.zip": zip_of({"3.d64": noise(174848, 2)}), "4.tap": b"C64-TAPE-RAW" + bytes(99)}
    playlist, *listed = lay_out({"Hop.m3u8": text} | floppies | others, "c64/")
    assert_one_entry([playlist, *listed], systems)
    found = [(m.path, m.system, m.playlist, codes(m)) for m in media_at(playlist.parent)]
    assert found == [(path, "c64", playlist, []) for path in listed]


def test_the_floppies_of_a_playlist_in_an_archive_are_launched_together(put, media_at, systems, scratch):
    floppies = {"one.d64": noise(174848), "two.d64": noise(174848, 1)}
    first, _ = media_at(put("Hop.zip", zip_of({"Hop.m3u": "one.d64\ntwo.d64"} | floppies)))
    with launchable(first, systems, scratch) as path:
        names = path.with_suffix(".m3u").read_text().split("\n")
        assert [path.with_name(name).read_bytes() for name in names] == list(floppies.values())


def test_a_playlist_claims_what_each_of_its_discs_needs(lay_out, systems):
    discs = disc("1", "1.img") | {"1.ccd": ccd(), "1.sub": b"s", "2.chd": chd(DVD), "2.sbi": b"SBI\0"}
    assert_one_entry(lay_out({"Hop.m3u": "1.ccd\n2.chd\n"} | discs), systems)


def test_lists_of_music_or_of_favourites_make_no_game(lay_out, media_at):
    files = {"a.nes": dumps.nes(), "best.m3u": "a.nes\n", "music.m3u": "1.mp3\ngone.ogg\n", "1.mp3": b"ID3"}
    assert [(m.path.name, m.playlist) for m in media_at(lay_out(files)[0].parent)] == [("a.nes", None)]


@pytest.mark.parametrize("packed", [False, True], ids=["loose", "in an archive"])
@pytest.mark.parametrize(
    ("name", "rom", "pack"),
    [("Hop.smc", dumps.snes(), MSU), ("Hop.gen", dumps.megadrive(), MD_PLUS)],
    ids=["snes", "md"],
)
def test_a_sound_pack_is_launched_with_its_cartridge(
    lay_out, media_at, systems, scratch, packed, name, rom, pack
):
    files = {name: rom, "Hop.srm": b"a save"} | pack
    (medium,) = media_at(lay_out({"pack.zip": zip_of(files)} if packed else files)[0].parent)
    with launchable(medium, systems, scratch) as path:
        beside = {each.name: each.read_bytes() for each in path.parent.iterdir() if each != path}
    assert beside == {key: data.encode() if isinstance(data, str) else data for key, data in pack.items()}


def test_of_an_archive_of_many_games_only_ones_own_parts_are_unpacked():
    own = ["snes/Hop.msu", "snes/HOP-3.pcm", "snes/manifest.bml"]
    others = ["snes/Hop 2.sfc", "snes/Moth.zip", "snes/Moth.bin", "n64/Hop.z64", "md/Hop-1.pcm"]
    assert [name for name in own + others if may_be_part_of("snes/Hop.sfc", name)] == own
    assert may_be_part_of("a.part1.rar/Hop.sfc", "a.part2.rar")


def test_an_arcade_game_is_launched_with_its_disks_folder(lay_out, media_at, systems, scratch):
    (medium,) = media_at(lay_out({"hop.zip": CHIPS, "hop/hop.chd": DISK})[0])
    with launchable(medium, systems, scratch) as path:
        assert (path.name, (path.parent / "hop/hop.chd").read_bytes()) == ("hop.zip", DISK)


@pytest.mark.parametrize(
    ("files", "later"),
    [
        (disc(), {"Hop.sbi": b"SBI\0"}),
        ({"Hop.m3u": "Hop.cue"} | disc(), {"Hop.lsd": b"l"}),
        ({"Hop.sfc": dumps.snes(), "Hop.msu": b""}, {"Hop-1.pcm": b"MSU1"}),
    ],
    ids=["sheet", "playlist", "cartridge"],
)
def test_a_companion_that_comes_or_goes_is_noticed(lay_out, tmp_path, files, later):
    folder = lay_out(files)[0].parent
    with open_workspace(tmp_path / "home") as workspace:
        (before,) = identify(workspace, [folder])
        (companion,) = lay_out(later)
        (with_it,) = identify(workspace, [folder])
        (named,) = identify(workspace, [companion])
        companion.unlink()
        (after,) = identify(workspace, [folder])
    assert before.id == with_it.id == named.id == after.id
    assert before.content == after.content != with_it.content == named.content
