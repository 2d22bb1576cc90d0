"""What a collector is told about copies that are not stored as their list has them."""

import pytest
from support.archives import sevenzip_of, zip_of
from support.discs import RAW, cue, iso, noise, ps1_track, raw, saved
from support.dumps import gb, gba, nes, snes
from support.lists import game, logiqx, problems, rom

from bootproof.media.launch import launchable
from bootproof.model.problems import Code, MediumError
from bootproof.services.collection.identify import identify
from bootproof.services.workspace import open_workspace

GB, NES, PS1 = "Nintendo - Game Boy", "Nintendo - Nintendo Entertainment System", "Sony - PlayStation"


def headered_list(**changes):
    header = nes()[:16].hex(" ").upper()
    return logiqx(f"{NES} (Headered)", game("Owl (USA)", rom("Owl.nes", nes(), header=header, **changes)))


def launched(path):
    with open_workspace() as workspace:
        (found,) = identify(workspace, [path])
        with launchable(found.medium, workspace.systems, workspace.scratch) as file:
            return file.read_bytes()


def disc(collector, file, track):
    path = collector.folder / file
    saved(path.with_suffix(".bin"), track)
    return saved(path, cue((f"{path.stem}.bin", ("MODE2/2352", 0))))


@pytest.mark.parametrize("header", [b"", nes()[:7] + b"DiskDude!"], ids=["none", "other"])
@pytest.mark.parametrize("list_first", [True, False])
def test_a_stated_header_finds_the_body_under_any_other(collector, header, list_first):
    path = saved(collector.folder / "a.7z", sevenzip_of({"a.nes": header + nes()[16:]}))
    if not list_first:
        collector.run("identify", path)
    collector.adds(headered_list())
    (record,) = collector.json("identify", path) if list_first else collector.json("list")
    assert (record["identity"]["status"], record["identity"]["name"]) == ("exact", "Owl (USA)")
    assert "with the listed iNES header 4E 45 53 1A" in record["reason"]
    assert "files" not in record["reason"]
    assert launched(path) == (header or nes()[:16]) + nes()[16:]


def test_the_crc_of_a_body_is_no_proof(collector):
    collector.adds(headered_list(sha1="1" * 40))
    assert collector.identifies("a.nes", nes()[16:])["identity"]["status"] == "unknown"


def test_a_headerless_dump_without_a_stated_header_is_not_blamed(collector):
    collector.adds(logiqx(f"{NES} (Headerless)", game("Owl (USA)", nes()[16:])))
    path = saved(collector.folder / "a.unh", nes()[16:])
    with pytest.raises(MediumError, match="no iNES header") as refusal:
        launched(path)
    assert refusal.value.problem.code is Code.UNSUPPORTED
    collector.adds(headered_list())
    assert launched(path) == nes()


def test_a_list_may_hold_the_hash_of_the_archive_but_the_content_comes_first(collector):
    packed = zip_of({"a.gb": gb(), "readme.txt": b"notes"})
    collector.adds(logiqx("Zips", game("A", packed)))
    record = collector.identifies("a.zip", packed)
    assert record["identity"]["name"] == "A"
    assert "as the whole archive" in record["reason"]
    collector.adds(logiqx("Games", game("Moth (World)", gb())))
    assert collector.identifies("a.zip")["identity"]["name"] == "Moth (World)"


def test_a_short_track_is_not_hidden_by_a_pregap_that_could_be_added(collector):
    data, audio = ps1_track(), noise(400 * RAW)
    tracks = rom("G (Track 1).bin", data), rom("G (Track 2).bin", audio)
    collector.adds(logiqx(PS1, game("G", rom("G.cue", b"sheet"), *tracks)))
    saved(collector.folder / "1.bin", data)
    saved(collector.folder / "2.bin", audio[: 390 * RAW])
    record = collector.identifies("g.cue", cue(("1.bin", ("MODE2/2352", 0)), ("2.bin", ("AUDIO", 0))))
    assert f"short, {390 * RAW:,} of {400 * RAW:,}" in problems(record)["truncated"]


def test_a_reason_is_printed_for_unknown_games_but_not_for_each(collector):
    collector.adds(logiqx(GB, game("Moth", gb())))
    saved(collector.folder / "roms/a.gba", gba())
    for number in range(5):
        saved(collector.folder / f"roms/{number}.sfc", snes()[:-1] + bytes([number + 1]))
    text = " ".join(collector.run("identify", collector.folder / "roms").split())
    assert text.count("no reference list for Game Boy Advance") == 1
    assert text.count("no reference list for SNES") == 2
    assert "5 unknown games, each for this reason" in text
    assert "it is overdumped" in collector.run("identify", saved(collector.folder / "over.gb", gb() * 2))


def test_namesakes_are_all_found_as_soon_as_a_list_is_added(collector):
    one, other = gb(), gb()[:-1] + b"x"
    path = saved(collector.folder / "all.zip", zip_of({"a/Same.gb": one, "b/Same.gb": other}))
    collector.run("identify", path)
    collector.adds(logiqx(GB, game("Moth", one), game("Owl", other)))
    told = {record["member"]: problems(record)["shared-name"] for record in collector.json("list")}
    assert "b/Same.gb in" in told["a/Same.gb"]
    assert "a/Same.gb in" in told["b/Same.gb"]


def test_discs_without_a_serial_are_told_apart_by_label_in_the_first_run(collector):
    for label in (b"MOTH", b"OWL"):
        image = iso({"PSX.EXE": b"PS-X EXE" + label}, b"PLAYSTATION", label)
        disc(collector, f"roms/{label.decode()}/Quest.cue", raw(image))
    records = collector.json("identify", collector.folder / "roms")
    assert ["shared-name" in problems(record) for record in records] == [True, True]


def test_unlisted_discs_are_grouped_by_playlist_or_name(collector):
    for number, name in enumerate(("Saga (USA) (Disc 1)", "Saga (USA) (Disc 2)", "x/first", "x/second")):
        disc(collector, f"roms/{name}.cue", ps1_track(f"SLUS_999.0{number}"))
    saved(collector.folder / "roms/Tale.m3u", b"x/first.cue\nx/second.cue\n")
    found = (record["identity"] for record in collector.json("identify", collector.folder / "roms"))
    sets = sorted((identity["disc_set"], identity["disc"] or 0) for identity in found)
    assert sets == [("Saga (USA)", 1), ("Saga (USA)", 2), ("Tale", 0), ("Tale", 0)]


def test_xml_under_a_games_extension_is_no_game(collector):
    for file in ("themes/modern.stx", "snes/lost.sfc"):
        saved(collector.folder / "roms" / file, b'<?xml version = "1.0"?>\n<render_info/>\n')
    (record,) = collector.json("identify", collector.folder / "roms")
    assert record["path"].endswith("lost.sfc")
    assert "XML document" in problems(record)["not-a-game"]


@pytest.mark.parametrize("shelf", ["snesh", "snes-msu1", "satellaview"])
def test_a_shelf_of_hacks_is_its_systems(collector, shelf):
    assert not problems(collector.identifies(f"{shelf}/a.sfc", snes()))
    assert "wrong-shelf" in problems(collector.identifies(f"{shelf}/b.gba", gba()))


def test_a_name_that_an_archive_holds_twice_is_reported_in_every_run(collector):
    path = saved(collector.folder / "a.zip", zip_of({"Same.gb": gb(), "same.GB": gb()[:-1] + b"x"}))
    for _ in range(2):
        told = [problems(record).get("shared-name", "") for record in collector.json("identify", path)]
        assert sorted("The archive calls it same.GB" in message for message in told) == [False, True]


def test_a_game_under_the_name_of_one_for_a_sister_system_is_misnamed(collector):
    collector.adds(logiqx(GB, game("Moth (World)", b"other")))
    collector.adds(logiqx(f"{GB} Color", game("Owl (World)", gb(color=True))))
    record = collector.identifies("gb/Moth (World).gb", gb(color=True))
    assert "It is named Moth, but it is Owl (World)" in problems(record)["wrong-name"]


def test_files_that_nothing_shows_to_be_games_are_counted(collector):
    saved(collector.folder / "roms/a.zip", zip_of({"a.rom": bytes(range(99))}))
    saved(collector.folder / "roms/b.rom", bytes(range(77)))
    assert "Passed over 2 files" in collector.run("identify", collector.folder / "roms")
