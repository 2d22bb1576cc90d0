"""What an emulator shows of its own is never the game's picture, whatever it says: real X windows."""

import ctypes.util
import json
import sys
from dataclasses import replace

import pytest
from support.cli import put
from support.standalone import (
    STAND_IN,
    check,
    eventually,
    needs,
    persons_display,
    ready,
    watch,
    write_profile,
)

from bootproof.emulators.standalone.game_picture import is_flat
from bootproof.emulators.standalone.profiles import load_profiles
from bootproof.model.observations import Button

pytestmark = needs()
SHIPPED = load_profiles(None)
WINDOWS = str(STAND_IN.with_name("windows_stand_in.py"))
UNLISTED = [[10, 40, "The marmalade declines today"]]
BLACK = {"size": [640, 480]}
TITLE = {"size": [640, 480], "colour": "navy", "words": [[200, 200, "STAR HOP"], [200, 300, "PRESS START"]]}
BOX = {"size": [400, 300], "colour": "white", "words": UNLISTED, "at": [60, 60]}
BARS = {"size": [640, 560], "colour": "white", "words": [[4, 2, "File Edit Help"], [4, 520, "Tape Drive 8"]]}


@pytest.fixture
def start(home, tmp_path_factory):
    """The stand-in, with the window rules of a shipped profile."""

    def start(like, *arguments, **settings):
        write_profile(home, "mine", systems="nes", programs=sys.executable, arguments=arguments)
        emulator = ready(home, **settings)
        profile = replace(emulator.plan.profile, window=SHIPPED[like].window, keys=SHIPPED[like].keys)
        emulator = replace(emulator, plan=replace(emulator.plan, profile=profile))
        return emulator.start(home / "game.nes", tmp_path_factory.mktemp("test"))

    return start


def first_sight(session):
    eventually(lambda: "open" in session.log())
    return watch(session, lambda seen: seen.frames or seen.dialog)[-1]


@pytest.mark.parametrize(
    ("like", "windows"),
    [
        ("duckstation", [BOX | {"kind": "DIALOG"}]),
        ("mednafen", [TITLE, BOX | {"tied_to": 0}]),
        ("rpcs3", [BLACK, BOX | {"state": "MODAL"}]),
        ("pcsx2", [BOX | {"size": [520, 130]}]),
        ("dolphin", [BLACK, BOX | {"size": [380, 110]}]),
        ("cemu", [BOX | {"title": "Cemu 2.6"}]),
        ("ppsspp", [BOX | {"title": "PPSSPP v1.19.3"}]),
    ],
    ids=["marked", "tied", "modal", "unmarked", "unmarked over the game", "game list", "error page"],
)
def test_a_box_is_a_dialog_and_never_a_frame(start, like, windows):
    with start(like, WINDOWS, json.dumps(windows)) as session:
        seen = [first_sight(session), session.advance(0.3, None)]
    assert [(each.frames, list(each.dialog.size)) for each in seen] == [((), windows[-1]["size"])] * 2
    assert not is_flat(seen[0].dialog)


@pytest.mark.parametrize(
    ("like", "windows"),
    [
        ("mednafen", [BARS, BLACK | {"inside": 0, "at": [0, 30]}]),
        ("vice", [BARS | {"colour": "black"}]),
        ("mednafen", [BLACK, BOX | {"kind": "TOOLTIP"}]),
        ("duckstation", [BLACK | {"words": [[10, 10, "Memory card 1 was marmalade"]]}]),
        ("fs-uae", [BLACK | {"words": [[10, 440, "The marmalade is slow"]]}]),
    ],
    ids=["bars around an inner window", "bars by their place", "tooltip", "message above", "message below"],
)
def test_a_black_game_stays_black_beside_the_emulators_words(start, like, windows):
    with start(like, WINDOWS, json.dumps(windows)) as session:
        seen = first_sight(session)
    assert seen.dialog is None and seen.frames[-1][1].getbbox() is None


@pytest.mark.parametrize("display", ["private", "real"])
def test_start_dismisses_a_notice_and_the_game_is_seen_whole(start, monkeypatch, display):
    windows = [TITLE | {"title": "ULUS10001 : Star Hop"}, BOX | {"kind": "DIALOG", "closes": True}]
    with (
        persons_display(monkeypatch),
        start("ppsspp", WINDOWS, json.dumps(windows), display=display) as session,
    ):
        assert first_sight(session).dialog
        seen = watch(session, lambda seen: seen.frames, Button.START)[-1]
    colours = {colour for _, colour in seen.frames[-1][1].getcolors(1 << 16)}
    assert seen.dialog is None and (224, 128, 0) in colours and (255, 255, 255) not in colours


def test_a_windows_games_dialog_is_the_games_own(start):
    with start("wine", WINDOWS, json.dumps([BOX | {"kind": "DIALOG"}])) as session:
        seen = first_sight(session)
    assert seen.dialog is None and seen.frames[-1][1].size == (400, 300)


def test_a_page_after_a_logged_failure_is_the_emulators(start):
    script = "import runpy, sys; print('Boot failed: x'); runpy.run_path(sys.argv[2], run_name='__main__')"
    with start("ppsspp", "-c", script, json.dumps([TITLE]), WINDOWS) as session:
        seen = first_sight(session)
    assert seen.dialog and not seen.frames


@pytest.mark.skipif(not ctypes.util.find_library("gtk-3"), reason="needs GTK 3")
def test_a_real_toolkits_message_box_is_known_by_its_window(start):
    script = """
import ctypes
gtk = ctypes.CDLL("libgtk-3.so.0")
gtk.gtk_init(None, None)
gtk.gtk_message_dialog_new.restype = ctypes.c_void_p
print("open", flush=True)
gtk.gtk_dialog_run(ctypes.c_void_p(gtk.gtk_message_dialog_new(None, 0, 3, 1, b"The marmalade declines.")))
"""
    with start("mednafen", "-c", script) as session:
        seen = first_sight(session)
        assert seen.dialog and not seen.frames
        assert watch(session, lambda seen: seen.ending, Button.START)[-1].dialog


def test_a_box_that_invites_a_press_is_not_booted_and_is_quoted(home, tmp_path):
    box = BOX | {"kind": "DIALOG", "words": [*UNLISTED, [10, 120, "PRESS START"]]}
    pace = {"logos": 1, "watch": 2, "answer": 1, "longer_look": 4, "first_picture": 4}
    arguments = [WINDOWS, json.dumps([box])]
    write_profile(home, "mine", systems="nes", programs=sys.executable, arguments=arguments, pace=pace)
    cartridge = b"NES\x1a\x01\x01" + bytes(10) + bytes(range(256)) * 96
    (game,) = check("--emulator=mine", put(tmp_path / "game.nes", cartridge)).values()
    assert game["verdict"] == "untested" and "marmalade" in game["reason"]
