"""Changed copies, through `learn`, `identify` and `settle`."""

import gzip
import io
import os
import shutil
import subprocess
import sys
import wave

import pytest
from support.discs import iso, raw, saved
from support.dumps import gb, noise
from support.floppies import TENTH, adf, d64, inserted, overwritten, rp9, spoilt, tap, with_amiga_file
from support.lists import game, logiqx, problems

from bootproof.services.collection import describe

DISK = adf()
needs_xdms = pytest.mark.skipif(not shutil.which("xdms"), reason="needs xdms")


def learns(collector, **files):
    paths = [saved(collector.folder / "good" / n.replace("_", "."), data) for n, data in files.items()]
    return collector.json("learn", *paths)


def found(collector, file, content=None):
    return collector.identifies(file, content)["identity"]


def outcome(identity):
    return identity["status"], identity["name"], identity["score"]


def names(identity):
    return [candidate["name"] for candidate in identity["candidates"]]


def test_a_saved_file_costs_one_slice_and_is_named(collector):
    learns(collector, Game_adf=DISK)
    identity = found(collector, "a.adz", gzip.compress(with_amiga_file(DISK, b"scores", b"AAA 100")))
    assert outcome(identity) == ("near", "Game", 9 * 9 + 7)
    assert "file added: scores" in identity["reason"]


def test_a_changed_boot_block_is_reported_at_100_and_is_no_duplicate(collector):
    learns(collector, Game_adf=DISK)
    record = collector.identifies("a.adf", overwritten(DISK, 40, b"Something wonderful has happened"))
    assert outcome(record["identity"]) == ("exact", "Game", 100)
    assert not record["problems"]
    assert "may be a virus" in collector.run("identify", collector.folder / "a.adf")


def test_a_disk_without_a_file_system_keeps_its_middle_in_the_slices(collector):
    learns(collector, Game_adf=noise(10 * TENTH))
    assert found(collector, "a.adf", overwritten(noise(10 * TENTH), 880 * 512, b"saved"))["score"] < 100


def test_a_d64_names_the_files_that_changed(collector):
    learns(collector, Game_d64=d64({b"MAIN": noise(30000), b"SCORES": b"none", b"OLD": b"x"}))
    identity = found(collector, "a.d64", d64({b"MAIN": noise(30000), b"SCORES": b"AAA", b"NEW": b"x"}))
    assert identity["status"] == "ask"
    assert identity["candidates"][0]["differences"][:3] == [
        "file added: NEW",
        "file changed: SCORES",
        "file removed: OLD",
    ]


@pytest.mark.parametrize("fill", [b"\0", b"\xe5", b"DOS\1"])
def test_blank_disks_match_nothing(collector, fill):
    blank = overwritten(fill * (10 * TENTH // len(fill)), 880 * 512, adf()[880 * 512 : 882 * 512])
    (lesson,) = learns(collector, Blank_adf=blank)
    assert "blank" in lesson["refusal"]
    learns(collector, Sparse_adf=with_amiga_file(blank, b"one", noise(500, 1)))
    for content in (blank, with_amiga_file(blank, b"two", noise(500, 2))):
        assert outcome(found(collector, f"{hash(content)}.adf", content)) == ("unknown", None, None)


@pytest.mark.parametrize(
    ("suffix", "build"),
    [("tap", lambda seed: tap(noise(3000, seed))), ("prg", lambda seed: noise(5000, seed)),
     ("gb", lambda seed: gb()[:0x150] + noise(32768 - 0x150, seed + 5))],
)  # fmt: skip
def test_inserted_bytes_are_proposed_but_not_accepted(collector, suffix, build):
    learns(collector, **{f"Game_{suffix}": build(1), f"Other_{suffix}": build(2)})
    identity = found(collector, f"a.{suffix}", inserted(build(1), 400))
    assert (identity["status"], names(identity)) == ("ask", ["Game"])
    assert 90 <= identity["candidates"][0]["resemblance"] < 100
    assert "100 bytes longer" in identity["reason"]


def test_another_recording_of_a_tape_resembles_it(collector):
    learns(collector, Game_tap=tap(noise(3000)))
    assert names(found(collector, "a.tap", tap(noise(3000), jitter=2))) == ["Game"]


def test_the_range_that_differs_holds_the_change(collector):
    rom = gb()[:0x150] + noise((1 << 20) - 0x150, 3)
    learns(collector, Game_gb=rom)
    (told,) = found(collector, "a.gb", overwritten(rom, 700_000, b"hack"))["candidates"][0]["differences"]
    start, end = (int(number, 16) for number in told.split()[-1].split("-"))
    assert start <= 700_000 <= end < start + 30_000
    assert names(found(collector, "cut.gb", rom[:300_000])) == ["Game"]


@pytest.mark.parametrize(
    ("setting", "value", "status"),
    [("accept_score", 71, "near"), ("accept_score", 72, "ask"),
     ("name_below", 71, "near"), ("name_below", 72, "named"), ("name_below", 100, "named")],
)  # fmt: skip
def test_settings_move_the_edges_for_stored_games(collector, setting, value, status):
    learns(collector, Game_adf=DISK)
    assert found(collector, "Mine (1990)(Me).adf", spoilt(DISK, [1, 2, 3]))["score"] == 71
    collector.run("settings", setting, value)
    (identity,) = [each["identity"] for each in collector.json("list") if "Mine" in each["path"]]
    assert (identity["status"], names(identity)) == (status, [] if value == 100 else ["Game"])


def scoring(score, seed=99):
    """A copy of DISK with this score against it; DISK has eight properties."""
    slices = -(-(score - 8) // 9)
    image = spoilt(DISK, range(10 - slices), seed)
    places = [40, *(880 * 512 + at for at in (433, 423, 475, 487)), 881 * 512 + 9]
    for place in places[: 9 * slices + 8 - score]:
        image = overwritten(image, place, bytes([seed]))
    return image


@pytest.mark.parametrize(("score", "status"), [(70, "near"), (69, "ask"), (50, "ask"), (49, "named")])
def test_the_70_and_50_rules(collector, score, status):
    learns(collector, Game_adf=DISK)
    identity = found(collector, "Mine (1990)(Me).adf", scoring(score))
    assert (identity["status"], identity["score"], names(identity)) == (status, score, ["Game"])


@pytest.mark.parametrize(("best", "rival", "status"), [(85, 78, "ask"), (89, 69, "ask"), (89, 68, "near")])
def test_the_20_rule(collector, best, rival, status):
    learns(collector, Best_adf=scoring(best, 98), Rival_adf=scoring(rival))
    identity = found(collector, "a.adf", DISK)
    assert (identity["status"], [each["score"] for each in identity["candidates"]]) == (status, [best, rival])


@pytest.mark.parametrize(
    ("setting", "value"),
    [("accept_score", 0), ("accept_score", 100), ("ask_within", 100), ("name_below", 101)],
)
def test_settings_are_range_checked(collector, setting, value):
    collector.run("settings", setting, value)
    assert collector.status == 2
    assert setting in collector.err


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("Moon Mail v1.1 (1993)(Acme)(AGA)[cr X].adf", ("Moon Mail", "Acme", 1993, {"model": "A1200"})),
        ("Moon Mail (199x)(-)(OCS-AGA).adf", ("Moon Mail", None, None, {"model": "A500"})),
        ("Moon Mail (Acme, Inc., 1986, Amiga).adf", ("Moon Mail", "Acme, Inc.", 1986, {})),
    ],
)
def test_a_name_is_the_last_resort(collector, name, facts):
    identity = found(collector, name, DISK)
    assert identity["status"] == "named"
    assert tuple(identity[key] for key in ("title", "publisher", "year", "configuration")) == facts
    collector.run("settings", "name_below", 0)
    assert found(collector, name)["status"] == "unknown"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_package_gives_its_facts_and_passes_them_on(collector, encoding):
    identity = found(collector, "Moon.rp9", rp9({"b.adf": DISK, "a.adf": adf(1)}, encoding=encoding))
    assert outcome(identity) == ("named", "Moon Mail (Müller & Co, 1993, Amiga)", None)
    collector.run("learn", collector.folder / "Moon.rp9")
    copy = found(collector, "copy.adf", spoilt(DISK, [2]))
    assert outcome(copy) == ("near", "Moon", 89)
    for each in (identity, copy):
        assert (each["title"], each["publisher"], each["year"]) == ("Moon Mail", "Müller & Co", 1993)
        assert each["configuration"] == {"model": "A1200"}


def test_a_package_that_lacks_a_disk_says_so(collector):
    record = collector.identifies("Moon.rp9", rp9({"a.adf": DISK}, listed=["A.ADF", "b.adf"]))
    assert "b.adf" in problems(record)["missing-track"]


def test_an_iso_and_a_raw_image_of_one_disc_are_the_same_medium(collector):
    image = iso({"DATA": noise(1_300_000)})
    learns(collector, Game_iso=image)
    assert outcome(found(collector, "a.bin", raw(image))) == ("exact", "Game", 100)
    patched = found(collector, "b.bin", raw(spoilt(image, [4]), mode=1))
    assert outcome(patched) == ("near", "Game", 9 * 9 + 8)


@pytest.mark.parametrize(("original", "copy"), [("a", "b"), ("b", "a")])
def test_a_listed_file_is_a_reference_whichever_comes_first(collector, original, copy):
    collector.adds(logiqx("Commodore - Amiga", game("Moon Mail (1993)(Acme)", DISK)))
    saved(collector.folder / "shelf" / f"{original}.adf", DISK)
    saved(collector.folder / "shelf" / f"{copy}.adf", spoilt(DISK, [1]))
    records = collector.json("identify", collector.folder / "shelf")
    assert sorted(outcome(each["identity"]) for each in records) == [
        ("exact", "Moon Mail (1993)(Acme)", 100),
        ("near", "Moon Mail (1993)(Acme)", 89),
    ]
    assert {each["identity"]["publisher"] for each in records} == {"Acme"}


def test_a_later_list_matches_stored_games_without_their_files(collector):
    for name, content in (("copy.adf", spoilt(DISK, [1])), ("good.adf", DISK)):
        collector.identifies(name, content)
        (collector.folder / name).unlink()
    collector.adds(logiqx("Commodore - Amiga", game("Moon Mail", DISK)))
    assert sorted(each["identity"]["status"] for each in collector.json("list")) == ["exact", "near"]


def test_learning_from_a_list_leaves_unrelated_games_alone(collector, monkeypatch):
    collector.adds(logiqx("Commodore - Amiga", game("Moon Mail", DISK)))
    collector.identifies("unrelated.adf", adf(5))
    collector.identifies("good.adf", DISK)
    monkeypatch.setattr(describe, "describe", None)
    assert len(collector.json("list")) == 2


def test_an_answer_is_remembered_by_content_and_can_be_taken_back(collector):
    learns(collector, One_adf=spoilt(DISK, [1]), Two_adf=spoilt(DISK, [2, 3]))
    assert found(collector, "a.adf", DISK)["status"] == "ask"
    path = collector.folder / "a.adf"
    assert "2. Two  (score 80" in collector.run("settle", path)
    collector.run("settle", path, 3)
    assert (collector.status, "1: One; 2: Two" in collector.err) == (2, True)
    collector.run("settle", path, 2)
    assert outcome(found(collector, "moved.adz", gzip.compress(DISK))) == ("near", "Two", 80)
    assert collector.json("settle", path, "--none")[0]["identity"]["status"] == "unknown"
    assert collector.json("settle", path, "--forget")[0]["identity"]["status"] == "ask"
    collector.run("learn", "--forget", collector.folder / "good" / "Two.adf")
    assert outcome(found(collector, "a.adf")) == ("near", "One", 89)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_asks(collector):
    learns(collector, One_adf=spoilt(DISK, [1]), Two_adf=spoilt(DISK, [2, 3]))
    ours, theirs = os.openpty()
    os.write(ours, b"7\n2\n")
    command = [sys.executable, "-m", "bootproof", "identify", saved(collector.folder / "a.adf", DISK)]
    subprocess.run(command, stdin=theirs, stdout=theirs, stderr=subprocess.DEVNULL, timeout=60, check=True)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "9 of 10 slices are equal" in shown
    assert outcome(found(collector, "a.adf")) == ("near", "Two", 80)


@pytest.mark.parametrize("surplus", [gb(), b"\xff" * 65536], ids=["repeated", "padded"])
def test_an_overdump_teaches_the_games_own_size(collector, surplus):
    learns(collector, Game_gb=gb() + surplus)
    (candidate,) = found(collector, "hack.gb", overwritten(gb(), 9000, b"a hack"))["candidates"]
    assert [each.split(" 0x")[0] for each in candidate["differences"]] == ["it differs within bytes"]


def test_padding_that_inserted_bytes_have_pushed_out_is_no_overdump(collector):
    padded = gb()[:40000].ljust(65536, b"\xff")
    learns(collector, Game_gb=padded)
    assert "it is 100 bytes longer" in found(collector, "hack.gb", inserted(padded, 400))["reason"]


def test_real_high_score_disks(collector, shared):
    folder = shared / "media/amiga/adf"
    collector.run("learn", *folder.glob("*.adf"), folder / "empty-dd-ofs.adz", folder / "boot-dd-ofs.adz")
    aros = found(collector, folder / "aros-boot-hiscore.adz")
    assert (aros["status"], aros["name"]) == ("near", "aros-20130502-boot")
    assert 82 <= aros["score"] <= 90
    assert "file added: hiscore" in aros["reason"]
    for name in ("test_C1", "ffs-bootable"):
        sparse = found(collector, folder / f"{name}-hiscore.adz")
        assert (sparse["status"], names(sparse)[0]) == ("ask", name)
    for name in ("empty-dd-ffs", "boot-dd-ffs", "boot-hd-ffs"):
        assert not names(found(collector, folder / f"{name}.adz"))


@needs_xdms
def test_real_dms_files_in_every_mode(collector, shared):
    folder = shared / "media/amiga"
    collector.run("learn", folder / "adf/test_C1.adf")
    for mode in ("none", "simple", "quick", "medium", "deep", "heavy1", "heavy2"):
        assert outcome(found(collector, folder / f"dms/test_C1_{mode}.dms")) == ("exact", "test_C1", 100)
    assert "encrypted" in problems(collector.identifies(folder / "dms/test_C1_heavy2_pwd.dms"))["unsupported"]
    rotten = spoilt((folder / "dms/test_C1_deep.dms").read_bytes(), [5])
    assert "damaged-archive" in problems(collector.identifies("-rotten.dms", rotten))


@pytest.mark.parametrize("file", ["c64/hello.tap", "c64/demos.t64", "c64/hello.prg", "roms/tobu.gb"])
def test_real_media_with_inserted_bytes(collector, shared, file):
    path = shared / "media" / file
    collector.run("learn", shared / "media/c64", shared / "media/roms")
    identity = found(collector, f"copy{path.suffix}", inserted(path.read_bytes(), 400))
    assert (identity["status"], names(identity)[0]) == ("ask", path.stem)


@pytest.mark.parametrize("kind", ["WAVE", "MP3"])
def test_a_real_disc_with_other_audio_loses_its_tenth_slice(collector, shared, kind):
    folder = shared / "media/discs/ps1"
    collector.run("learn", folder / "sample-3track.cue")
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes(noise(2352 * 80))
    sheet = 'FILE "data.bin" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00\n'
    shutil.copy(folder / "sample-r2.bin", collector.folder / "data.bin")
    for track in (2, 3):
        name = f"{track}.{kind[:3].lower()}"
        saved(collector.folder / name, sound.getvalue() if kind == "WAVE" else b"ID3" + noise(9001))
        sheet += f'FILE "{name}" {kind}\nTRACK 0{track} AUDIO\nINDEX 01 00:00:00\n'
    identity = found(collector, "rip.cue", sheet.encode())
    assert outcome(identity) == ("near", "sample-3track", 9 * 9 + 8)
    assert identity["candidates"][0]["differences"] == ["the tracks besides its first data track differ"]
