"""Importing from the command line, with real cores."""

import json
import os
import shutil
import sqlite3
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.archives import zip_of
from support.cartridges import title_screen
from support.cli import put
from support.discs import cue, ps1_track
from support.folders import exe
from support.importing import contents, drop, good_nes, refused_nes, without_emulators
from support.lists import game, logiqx
from support.postgres import postgres_server, postgres_url  # noqa: F401

from bootproof.catalogue import machines
from bootproof.demo import nes
from bootproof.demo.scenes import DemoScene
from bootproof.model.machines import InstalledEmulator, Setup, Standing, Trust
from bootproof.services.importing.retrying import due_again
from bootproof.services.verdicts.machines import report_machine
from bootproof.services.workspace import open_workspace

NES = "Nintendo - Nintendo Entertainment System"


class Desk:
    def __init__(self, collector):
        self.collector, self.new, self.roms = collector, collector.folder / "new", collector.folder / "roms"

    def imports(self, files=None, *options):
        drop(self.new, files or {})
        found = self.collector.json("import", self.new, "--to", self.roms, *options)
        return {Path(each["import"]["source"]).name: each["import"] | {"game": each} for each in found}

    def press(self, command, item):
        return self.collector.json("imports", command, item["id"])[0]["import"]

    def wanted(self):
        return {each["name"]: each["why"] for each in self.collector.json("wanted", "list")}


@pytest.fixture
def desk(collector):
    return Desk(collector)


def states(found):
    return {name: each["state"] for name, each in found.items()}


def disc(name, serial, track=None):
    track = track or f"{name}.bin"
    return {f"{name}.cue": cue((track, ("MODE2/2352", 0))), track: ps1_track(serial)}


def test_a_short_cartridge_is_shelved_only_if_it_starts(desk):
    short = bytearray(title_screen())
    short[0x148] = 2  # the header claims 128 KiB
    short[0x14D] = (short[0x14D] - 2) % 256  # and its checksum agrees
    found = desk.imports({"Short.gb": bytes(short), "Cut.nes": good_nes()[:9000]})
    assert states(found) == {"Short.gb": "shelved", "Cut.nes": "set-aside"}
    assert [problem["code"] for problem in found["Short.gb"]["game"]["problems"]] == ["truncated"]


def test_a_game_is_copied_once_and_the_copy_can_be_undone(desk):
    files = {"Good.nes": good_nes(), "Twin.nes": good_nes(), "notes.txt": b"hello"}
    assert states(desk.imports(files, "--dry-run")) == {"Good.nes": "planned", "Twin.nes": "duplicate"}
    assert not desk.roms.exists()
    assert desk.collector.json("imports", "list") == []

    found = desk.imports()
    good = found["Good.nes"]
    assert states(found) == {"Good.nes": "shelved", "Twin.nes": "duplicate"}
    assert desk.collector.status == 0
    assert len(good["steps"]) == 8
    assert all(step["reason"] for step in good["steps"])
    (listed,) = desk.collector.json("list")
    assert (listed["path"], listed["verdict"]) == (str(desk.roms / "nes/Good.nes"), "booted")
    assert (listed["id"], listed["problems"]) == (good["game"]["id"], [])

    assert desk.imports()["Good.nes"] == good
    assert contents(desk.roms) == {"nes/Good.nes": good_nes()}
    assert desk.press("undo", good)["state"] == "undone"
    assert (contents(desk.roms), contents(desk.new)) == ({}, files)
    assert desk.collector.json("list") == []


def test_undoing_a_copy_never_deletes_the_last_one(desk, monkeypatch):
    without_emulators(monkeypatch)
    files = disc("One", "SLUS_000.01") | disc("Two", "SLUS_000.02")
    found = desk.imports(files, "--allow-untested")
    (desk.new / "One.bin").unlink()
    put(desk.new / "Two.bin", b"something else")
    desk.press("undo", found["One.cue"])
    desk.collector.run("imports", "undo", found["Two.cue"]["id"])
    assert (desk.collector.status, "another file is at" in desk.collector.err) == (2, True)
    assert (desk.new / "One.bin").read_bytes() == files["One.bin"]
    assert (desk.roms / "psx/Two.bin").read_bytes() == files["Two.bin"]
    assert (desk.new / "Two.bin").read_bytes() == b"something else"


def test_only_an_emulators_own_report_sets_a_copy_aside(desk):
    crash = nes.cartridge([DemoScene(["FATAL ERROR", "", "ILLEGAL OPCODE", "", "SYSTEM HALTED"])])
    files = {"Refused.nes": refused_nes(), "Black.nes": nes.cartridge([DemoScene()]), "Crash.nes": crash}
    found = desk.imports(files, "--move")
    assert states(found) == {"Refused.nes": "set-aside", "Black.nes": "shelved", "Crash.nes": "blocked"}
    assert "refuses the file" in found["Refused.nes"]["reason"]
    assert "was not seen to start" in found["Black.nes"]["reason"]
    assert (found["Crash.nes"]["needs_person"], found["Crash.nes"]["action"]) == (True, "shelve")
    assert desk.wanted() == {"Refused": "set-aside"}

    again = desk.imports({"Again.nes": refused_nes()})["Again.nes"]
    assert again["reason"].startswith("This very copy was refused before.")
    assert desk.press("restore", found["Refused.nes"])["state"] == "shelved"
    assert desk.press("unblock", desk.imports()["Crash.nes"])["state"] == "shelved"
    assert contents(desk.roms) == {f"nes/{name}": data for name, data in files.items()}


def test_a_held_machine_sets_nothing_aside(desk):
    first = desk.imports({"One.nes": refused_nes()}, "--move")["One.nes"]
    assert first["state"] == "set-aside"
    with open_workspace() as workspace, workspace.catalogue.writing() as connection:
        machines.save_standing(connection, first["game"]["machine"], "nes", Standing(Trust.HELD))
    assert states(desk.imports({"Two.nes": refused_nes("TWO")})) == {"Two.nes": "blocked"}
    (retried,) = desk.collector.json("imports", "retry")
    assert (retried["import"]["id"], retried["import"]["state"]) == (first["id"], "blocked")


def test_a_wrong_language_is_not_booted_and_the_right_one_is_wanted(desk, home):
    put(home / "settings.toml", "languages = ['en']")
    desk.collector.adds(logiqx(NES, game("Quest (Japan)", good_nes("JP")), game("Quest (USA)", good_nes())))
    found = desk.imports({"q.nes": good_nes("JP")})["q.nes"]
    assert (found["state"], found["steps"][-1]["state"]) == ("set-aside", "not-reached")
    assert "Quest (USA) is the better release" in found["reason"]
    assert not (home / "evidence").exists()
    desk.collector.run("wanted", "list", "--fixdat", fixdat := desk.new.with_name("fix.dat"))
    assert [each.get("name") for each in ElementTree.parse(fixdat).iter("game")] == ["Quest (USA)"]
    desk.imports({"u.nes": good_nes()})
    assert desk.wanted() == {}


def test_a_clash_in_letter_case_is_found_before_the_test(desk, home):
    drop(desk.roms, {"NES/GAME.NES": good_nes("OTHER")})
    found = desk.imports({"Game.nes": good_nes()})["Game.nes"]
    assert (found["state"], found["action"]) == ("blocked", "keep-both")
    assert not (home / "evidence").exists()
    desk.press("unblock", found)
    assert contents(desk.roms) == {"NES/GAME.NES": good_nes("OTHER"), "NES/Game (2).nes": good_nes()}


def test_discs_sets_and_folders_move_whole_and_come_back(desk, monkeypatch):
    without_emulators(monkeypatch)
    two = disc("Saga (Disc 1)", "SLUS_000.01") | disc("Saga (Disc 2)", "SLUS_000.02")
    two["Saga.m3u"] = "Saga (Disc 1).cue\nSaga (Disc 2).cue\n"
    plain = disc("Racer", "SLUS_000.03", "track01.bin")
    folder = {"Tale/tale.scummvm": "no-such-game", "Tale/data/room.1": "room"}
    before = contents(drop(desk.new, two | plain | folder))
    found = desk.imports({}, "--move", "--allow-untested")
    expected = [
        *(f"psx/{n}" for n in two),
        *(f"psx/Racer/{n}" for n in plain),
        *(f"scummvm/{n}" for n in folder),
    ]
    assert sorted(contents(desk.roms)) == sorted(expected)
    assert list(desk.new.iterdir()) == []
    assert len(desk.collector.json("list")) == 4
    for item in found.values():
        desk.press("undo", item)
    assert (contents(desk.new), contents(desk.roms)) == (before, {})


def test_an_archive_of_several_games_is_unpacked_and_kept(desk, home):
    pack = zip_of({"a/One.nes": good_nes(), "Two.gb": good_nes("TWO"), "read.txt": b"hi"})
    assert states(desk.imports({"Pack.zip": pack}, "--dry-run")) == {
        "One.nes": "planned",
        "Two.gb": "planned",
    }
    desk.imports({}, "--move")
    assert contents(desk.roms) == {"nes/One.nes": good_nes(), "nes/Two.nes": good_nes("TWO")}
    assert list(contents(home / "imports/set-aside").values()) == [pack]


def test_a_threat_is_quarantined_and_stays_out_of_the_catalogue(desk, home):
    if not shutil.which("clamscan"):
        pytest.skip("needs ClamAV")
    signatures = put(home / "own.ndb", f"Test.Mark:0:*:{b'a harmless mark'.hex()}\n")
    put(home / "settings.toml", f"virus_signatures = '{signatures}'")
    found = desk.imports({"dos/Bad/BAD.EXE": exe(body=b"a harmless mark")}, "--move")["Bad"]
    assert (found["state"], found["action"], found["game_id"]) == ("quarantined", None, None)
    assert found["game"]["problems"][0]["code"] == "threat"
    assert Path(found["path"]).is_relative_to(home / "imports/quarantine")
    assert (contents(desk.new), desk.collector.json("list")) == ({}, [])
    desk.collector.run("imports", "restore", found["id"])
    assert desk.collector.status == 2


def test_a_file_that_is_still_growing_is_left_alone(desk):
    path, done = put(desk.new / "Slow.nes", good_nes()[:100]), threading.Event()

    def grow():
        while not done.wait(0.2):
            path.write_bytes(path.read_bytes() + b"\0")

    (writer := threading.Thread(target=grow)).start()
    found = desk.imports({}, "--move")
    done.set()
    writer.join()
    assert states(found) == {"Slow.nes": "settling"}
    assert path.exists()


def test_a_sheet_cannot_take_files_from_elsewhere(desk):
    outside = put(desk.new.with_name("own.bin"), ps1_track())
    found = desk.imports({"Grab.cue": cue(("../own.bin", ("MODE2/2352", 0)))}, "--move", "--allow-untested")
    assert states(found) == {"Grab.cue": "blocked"}
    assert outside.exists()


def test_a_blocked_import_goes_on_after_a_new_list(desk, monkeypatch):
    without_emulators(monkeypatch)
    track = os.urandom(2048 * 64)
    found = desk.imports(
        {"Odd.cue": cue(("Odd.bin", ("MODE1/2048", 0))), "Odd.bin": track}, "--allow-untested"
    )
    assert states(found) == {"Odd.cue": "blocked"}
    assert desk.collector.json("imports", "retry") == []
    desk.collector.adds(logiqx("Sega - Saturn", game("Odd (USA)", track)))
    (retried,) = desk.collector.json("imports", "retry")
    assert retried["path"] == str(desk.roms / "saturn/Odd.cue")


def test_a_game_that_nothing_can_start_waits_for_a_machine_or_a_core(desk, monkeypatch):
    with monkeypatch.context() as patch:
        without_emulators(patch)
        found = desk.imports({"Good.nes": good_nes()})["Good.nes"]
        assert (found["state"], found["needs_person"]) == ("blocked", False)
        with open_workspace() as workspace:
            assert due_again(workspace) == []
            report_machine(workspace, "den", Setup((InstalledEmulator("Mesen", "1", ("nes",)),)))
            assert [item.id for item in due_again(workspace)] == [found["id"]]
        assert len(desk.collector.json("imports", "retry")) == 1
        assert desk.collector.json("imports", "retry") == []
    (retried,) = desk.collector.json("imports", "retry")
    assert (retried["verdict"], retried["import"]["state"]) == ("booted", "shelved")


@pytest.mark.parametrize("database", ["sqlite", "postgres_url"])
def test_a_better_copy_replaces_the_refused_one_and_all_starts_afresh(desk, database, request, home):
    if database != "sqlite":
        request.getfixturevalue(database)
    desk.collector.run("check", drop(desk.roms, {"nes/Quest.nes": refused_nes()}))
    assert desk.wanted() == {"Quest": "refused"}
    source = drop(desk.new, {"old/Quest.nes": good_nes(), "Other.nes": good_nes("OTHER")})
    (found,) = desk.collector.json("wanted", "search", source, "--to", desk.roms)
    assert "replaces a refused copy" in found["import"]["reason"]
    assert contents(desk.roms) == {"nes/Quest.nes": good_nes()}
    assert list(contents(home / "imports/set-aside").values()) == [refused_nes()]
    assert (desk.wanted(), len(contents(source))) == ({}, 2)

    (fresh,) = desk.collector.json("afresh")
    assert fresh["picture"] not in (None, found["picture"])
    assert "Tested 1 game from nothing: 1 booted." in desk.collector.err
    (backup,) = (home / "backups").glob("*/catalogue.sqlite")
    assert sqlite3.connect(backup).execute("SELECT count(*) FROM boots").fetchone() == (2,)

    desk.press("undo", found["import"])
    assert contents(desk.roms) == {"nes/Quest.nes": refused_nes()}


def test_a_monitored_release_is_announced_once_and_then_found(desk, home):
    heard = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    desk.collector.adds(logiqx(NES, game("Quest (USA)", good_nes())))
    desk.collector.run("wanted", "add", "nes", "Unlisted")
    assert desk.collector.status == 2
    desk.collector.run("wanted", "add", "nes", "quest (usa)")
    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        put(home / "settings.toml", f"wanted_webhook = 'http://127.0.0.1:{server.server_port}/hook'")
        for files in ({"x.nes": good_nes("OTHER")}, {}, {"y.nes": good_nes()}):
            desk.collector.run("wanted", "search", drop(desk.new, files), "--to", desk.roms)
        server.shutdown()
    assert [[each["name"] for each in call["items"]] for call in heard] == [["Quest (USA)"], []]
    assert list(contents(desk.roms)) == ["nes/y.nes"]


def test_a_game_moves_to_the_right_shelf_and_back_with_its_id(desk):
    name = os.fsdecode(b"Caf\xe9.nes")
    (before,) = desk.collector.json("check", drop(desk.roms, {f"gb/{name}": good_nes()}))
    (moved,) = desk.collector.json("reshelve", desk.roms)
    assert (moved["id"], moved["verdict"]) == (before["id"], "booted")
    assert list(contents(desk.roms)) == [f"nes/{name}"]
    desk.press("undo", moved["import"])
    assert desk.collector.json("list") == [before]


def test_saves_move_with_their_game_unless_another_goes_by_the_same_name(desk):
    own = {"One.gb": good_nes("ONE"), "One.srm": b"save", "One.state1": b"state"}
    shared = {"Two.gb": title_screen(), "Two.srm": b"whose?", "One more.srm": b"other"}
    drop(desk.roms / "gb", own | shared | {"Two.nes": good_nes("TWO")})
    before = contents(desk.roms)
    one, _ = desk.collector.json("reshelve", desk.roms)
    assert sorted(contents(desk.roms / "nes")) == ["One.nes", "One.srm", "One.state1", "Two.nes"]
    (desk.roms / "nes/One.state1").unlink()
    put(desk.roms / "nes/One.srm", b"further")
    desk.press("undo", one["import"])
    assert contents(desk.roms / "gb") == shared | {"One.gb": before["gb/One.gb"], "One.srm": b"further"}
