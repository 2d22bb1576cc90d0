import os
import wave

import pytest
from support.discs import (
    PREGAP,
    RAW,
    codes,
    cue,
    examine,
    hashes_of,
    index,
    iso,
    noise,
    ps1_track,
    redump_set,
    saved,
)

from bootproof.media.game_files import parts_of
from bootproof.model.media import Basis, Kind
from bootproof.model.problems import Code

DATA = ("MODE2/2352", 0)


@pytest.fixture
def game(tmp_path):
    return redump_set(tmp_path / "game")


def first_forms(disc):
    return [track.forms[0].hashes for track in disc.tracks]


def test_a_disc_is_its_tracks(game):
    sheet, tracks = game
    disc = examine(sheet)
    assert first_forms(disc) == list(map(hashes_of, tracks))
    assert (disc.kind, disc.hashes, disc.problems) == (Kind.DISC, hashes_of(tracks[0]), ())
    assert parts_of(sheet) == tuple(sorted(sheet.parent.glob("*.bin")))


@pytest.mark.parametrize("layout", ["one bin", "gaps unstated", "gaps left out", "gaps appended", "clonecd"])
def test_a_sheet_written_again_gives_redumps_tracks(game, tmp_path, layout):
    sheet, (data, second, third) = game
    two, three = len(data) // RAW, len(data + second) // RAW
    image = saved(tmp_path / "all.img", data + second + third)
    if layout == "one bin":
        audio = [("AUDIO", index(0, start), start + 150) for start in (two, three)]
        text = cue((image.name, DATA, *audio))
    elif layout == "gaps unstated":
        text = cue((image.name, DATA, ("AUDIO", two + 150), ("AUDIO", three + 150)))
    elif layout == "gaps left out":
        saved(image, data + second[len(PREGAP) :] + third[len(PREGAP) :])
        text = cue((image.name, DATA, *(("AUDIO", "PREGAP 00:02:00", start) for start in (two, three - 150))))
    elif layout == "gaps appended":
        for name, content in zip("abc", (data, second[len(PREGAP) :], third[len(PREGAP) :]), strict=True):
            saved(tmp_path / name, content + (PREGAP if name != "c" else b""))
        text = cue(("a", DATA, ("AUDIO", index(0, two)))) + f'FILE "b" BINARY\n{index(1, 0)}\n'
        text += f'TRACK 03 AUDIO\n{index(0, 160)}\nFILE "c" BINARY\n{index(1, 0)}\n'
    else:
        text = "[CloneCD]\n[TRACK 1]\nMODE=2\nINDEX 1=0\n"
        text += f"[TRACK 2]\nMODE=0\nINDEX 1={two + 150}\n[TRACK 3]\nMODE=0\nINDEX 1={three + 150}\n"
    disc = examine(saved(image.with_suffix(".ccd" if layout == "clonecd" else ".cue"), text))
    assert first_forms(disc) == list(map(hashes_of, (data, second, third)))
    assert (disc.content_key, disc.problems) == (examine(sheet).content_key, ())
    if layout != "gaps appended":
        assert [form.hashes for form in disc.forms] == [hashes_of(image.read_bytes())]


def test_a_pregap_dropped_without_a_word_is_among_the_forms(game):
    sheet, tracks = game
    saved(sheet.parent / "bare.bin", tracks[1][len(PREGAP) :])
    disc = examine(saved(sheet, cue(("Game (Track 1).bin", DATA), ("bare.bin", ("AUDIO", 0)))))
    assert disc.tracks[0].forms[0].hashes == hashes_of(tracks[0])
    assert hashes_of(tracks[1]) in [form.hashes for form in disc.tracks[1].forms]


def test_a_list_may_cut_at_index_one(game):
    sheet, tracks = game
    forms = [form.hashes for form in examine(sheet).tracks[1].forms]
    assert hashes_of(tracks[1][len(PREGAP) :]) in forms
    assert hashes_of(tracks[1][len(PREGAP) :] + PREGAP) in forms


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.lower(),
        lambda text: text.replace('"', ""),
        lambda text: text.replace('"', "'"),
        lambda text: text.replace(" BINARY", ""),
        lambda text: text.replace('"Game', '"C:\\Rips\\Game'),
        lambda text: text.replace('"Game', '"/home/ann/Game'),
        lambda text: text.replace('"Game', '".\\Game'),
        lambda text: text.replace("MODE2/2352", "MODE1/2048"),
        lambda text: 'REM FILE "x" BINARY\nCATALOG 0000000000000\nTITLE "TRACK 9"\n' + text + "\x1a",
    ],
)
def test_a_cue_as_people_save_it(game, resave):
    sheet, _ = game
    clean = examine(sheet)
    assert examine(saved(sheet, resave(sheet.read_text()))) == clean


@pytest.mark.parametrize(
    ("name", "encoding"), [("Pok\xe9.bin", "cp1252"), ("\u30b2\u30fc\u30e0.bin", "cp932")]
)
def test_a_name_in_an_old_encoding(tmp_path, name, encoding):
    saved(tmp_path / name, ps1_track())
    assert examine(saved(tmp_path / "a.cue", cue((name, DATA)).encode(encoding))).serial == "SLUS-99901"


def test_a_missing_track_is_named_and_the_rest_is_read(game):
    sheet, tracks = game
    gone = sheet.parent / "Game (Track 2).bin"
    gone.unlink()
    disc = examine(sheet)
    assert codes(disc) == [Code.MISSING_TRACK]
    assert gone.name in disc.problems[0].message
    assert (disc.serial, disc.hashes, disc.content_key) == ("SLUS-99901", hashes_of(tracks[0]), None)
    assert disc.tracks[1].forms == ()
    assert gone in parts_of(sheet)


@pytest.mark.parametrize(("number", "size"), [(3, 200 * RAW + 7), (2, 0), (2, 100 * RAW), (1, 20 * RAW + 1)])
def test_a_short_track_is_named(game, number, size):
    sheet, _ = game
    os.truncate(sheet.parent / f"Game (Track {number}).bin", size)
    disc = examine(sheet)
    assert codes(disc) == [Code.TRUNCATED]
    assert f"Game (Track {number}).bin" in disc.problems[0].message


def test_one_bin_that_ends_before_its_last_track(tmp_path):
    saved(tmp_path / "a.bin", ps1_track())
    disc = examine(saved(tmp_path / "a.cue", cue(("a.bin", DATA, ("AUDIO", 5000)))))
    assert codes(disc) == [Code.TRUNCATED]


def test_wave_and_mp3_tracks(game):
    sheet, tracks = game
    with wave.open(str(sheet.parent / "two.wav"), "wb") as sound:
        sound.setparams((2, 2, 44100, 0, "NONE", ""))
        sound.writeframes(tracks[1])
    saved(sheet.parent / "three.mp3", b"ID3" + noise(999))
    files = (
        ("Game (Track 1).bin", DATA),
        ("two.wav", ("AUDIO", index(0, 0), 150)),
        ("three.mp3", ("AUDIO", 0)),
    )
    disc = examine(saved(sheet, cue(*files)))
    assert (first_forms(disc)[1], disc.problems) == (hashes_of(tracks[1]), ())


@pytest.mark.parametrize("line", ["../secret.iso", "..\\secret.iso", "sub/../../secret.iso", "{outside}"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.cue", cue(("@", DATA))), ("a.gdi", '1\n1 0 4 2352 "@" 0\n'), ("a.m3u", "@\n")]
)
def test_no_line_reaches_outside_the_folder(tmp_path, media_at, line, name, text):
    outside = saved(tmp_path / "secret.iso", ps1_track())
    sheet = saved(tmp_path / "game" / name, text.replace("@", line.format(outside=outside)))
    (disc,) = media_at(sheet)
    assert (codes(disc), disc.hashes) == ([Code.MISSING_TRACK], None)
    assert parts_of(sheet) == (sheet.parent / "secret.iso",)


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.cue", "", Code.TRUNCATED),
        ("a.cue", "Dear diary", Code.UNREADABLE),
        ("a.cue", cue(("a.bin", ("MODE9/17", 0))), Code.UNREADABLE),
        ("a.cue", cue(("a.bin", ("AUDIO",))), Code.UNREADABLE),
        ("a.cue", cue(("a.bin", ("AUDIO", 500), ("AUDIO", 100))), Code.UNREADABLE),
        ("a.cue", cue(*[("a.bin", DATA)] * 100), Code.UNREADABLE),
        ("a.cue", "REM\n" * 300_000, Code.TOO_LARGE),
        ("a.gdi", "3\n1 0 4 2352 a.bin 0\n", Code.UNREADABLE),
    ],
    ids=range(8),
)
def test_an_unusable_sheet_says_why(tmp_path, name, text, code):
    sheet = saved(tmp_path / name, text)
    assert (codes(examine(sheet)), parts_of(sheet)) == ([code], ())


def test_a_playlist_groups_discs_in_folders_of_their_own(tmp_path, media_at):
    first, _ = redump_set(tmp_path / ".hidden" / "Disc 1")
    second = saved(tmp_path / "Disc 2.bin", ps1_track("SLUS_999.02"))
    text = "#EXTM3U\r\n.hidden\\disc 1\\GAME.CUE|One\r\n\r\nDisc 2.bin\r\nDisc 3.chd\r\nall.m3u\r\n"
    playlist = saved(tmp_path / "all.m3u", text.encode("utf-16"))
    one, two, absent = media_at(playlist)
    assert [(disc.path, disc.serial) for disc in (one, two)] == [
        (first, "SLUS-99901"),
        (second, "SLUS-99902"),
    ]
    assert one.playlist == two.playlist == playlist
    assert codes(absent) == [Code.MISSING_TRACK]
    assert "Disc 3.chd" in absent.problems[0].message
    assert set(parts_of(playlist)) == {*first.parent.iterdir(), second, tmp_path / "Disc 3.chd"}


def test_the_folder_names_the_system_only_when_the_content_does_not(tmp_path):
    plain = examine(saved(tmp_path / "saturn/Title/a.iso", iso({"A.TXT": b"a"})))
    assert (plain.system, plain.basis, plain.label) == ("saturn", Basis.FOLDER, "TESTDISC")
    known = examine(redump_set(tmp_path / "saturn/Title")[0])
    assert (known.system, known.basis) == ("psx", Basis.CONTENT)
