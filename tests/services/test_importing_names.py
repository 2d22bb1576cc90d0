"""What an import brings along, its name on the shelf, and how it is taken back. Nothing is booted."""

import gzip
import os
import time
from dataclasses import replace

import pytest
from support.archives import tar_of, zip_of
from support.cartridges import title_screen
from support.cli import put
from support.discs import chd, cue, gamecube, ps1_track, sfo
from support.folders import ps3_files
from support.importing import contents, drop, good_nes, without_emulators

from bootproof.catalogue import imports
from bootproof.services.workspace import open_workspace


class Desk:
    def __init__(self, collector):
        self.collector, self.new, self.roms = collector, collector.folder / "new", collector.folder / "roms"

    def imports(self, files, *options, only=""):
        source = drop(self.new, files) / only
        found = self.collector.json("import", source, "--to", self.roms, "--allow-untested", *options)
        return [each["import"] for each in found]

    def undo(self, *what):
        return self.collector.run("imports", "undo", *what)


@pytest.fixture
def desk(collector, monkeypatch):
    without_emulators(monkeypatch)
    return Desk(collector)


def saga(folder=""):
    files = {"Saga.m3u": f"{folder}Saga 1.cue\n{folder}Saga 2.cue\n"}
    for number in (1, 2):
        files[f"{folder}Saga {number}.cue"] = cue((f"Saga {number}.bin", ("MODE2/2352", 0)))
        files[f"{folder}Saga {number}.bin"] = ps1_track(f"SLUS_000.0{number}", 0)
    return files


@pytest.mark.parametrize(("folder", "named"), [("", "Saga 1.bin"), ("", "Saga 2.cue"), ("cd/", "Saga 1.bin")])
def test_a_named_track_or_disc_brings_its_whole_set(desk, folder, named):
    files = saga(folder)
    found = desk.imports(files | {"Other.nes": good_nes()}, "--move", only=folder + named)
    assert [each["source"] for each in found] == [str(desk.new / "Saga.m3u")] * 2
    assert list(contents(desk.new)) == ["Other.nes"]
    assert sorted(contents(desk.roms / "psx" / ("Saga" if folder else ""))) == sorted(files)


def test_a_file_gets_an_extension_that_front_ends_accept(desk):
    names = {
        "One.bin": ("nes/One.nes", good_nes("ONE")),
        "Two v1.1": ("nes/Two v1.1.nes", good_nes("TWO")),
        "Three.zip": ("nes/Three.nes", good_nes("THREE")),
        "Four.nes": ("nes/Four.zip", zip_of({"Four.nes": good_nes("FOUR")})),
        "Five": ("gb/Five.gb", title_screen()),
        "Six.NES": ("nes/Six.NES", good_nes("SIX")),
        "Seven.zip": ("nes/Seven.zip", zip_of({"a/Seven.nes": good_nes("SEVEN")})),
        "Cube.iso": ("gc/Cube.chd", chd(gamecube())),
        "Track": ("psx/Track.bin", ps1_track(padding=0)),
    }
    files = {name: data for name, (_, data) in names.items()}
    desk.imports(files, "--move")
    assert sorted(contents(desk.roms)) == sorted(name for name, _ in names.values())
    assert contents(desk.roms) == dict(names.values())
    desk.undo(desk.new)
    assert (contents(desk.new), contents(desk.roms)) == (files, {})


def test_a_misnamed_game_on_its_shelf_is_renamed_by_a_move_and_never_doubled(desk):
    desk.new = desk.roms
    assert [each["state"] for each in desk.imports({"nes/One.bin": good_nes()})] == ["duplicate"]
    desk.imports({}, "--move")
    assert list(contents(desk.roms)) == ["nes/One.nes"]


def test_a_packing_that_front_ends_cannot_open_is_taken_off(desk):
    inner = zip_of({"One.nes": good_nes("ONE")})
    files = {
        "nested.zip": zip_of({"One.zip": inner}),
        "Two.tar.gz": tar_of({"Two.nes": good_nes("TWO")}, "gz"),
        "Three.zip": zip_of({"Three.bin": good_nes("THREE")}),
        "Four.nes.gz": gzip.compress(good_nes("FOUR")),
    }
    desk.imports(files, "--move")
    loose = {f"nes/{name}.nes": good_nes(name.upper()) for name in ("Two", "Three", "Four")}
    assert contents(desk.roms) == loose | {"nes/One.zip": inner}
    desk.undo(desk.roms)
    assert (contents(desk.new), contents(desk.roms), desk.collector.status) == (files, {}, 0)


def test_a_folder_that_holds_more_is_no_duplicate_of_an_unfinished_copy(desk):
    def game(name, **more):
        return {f"{name}/{path}": data for path, data in (ps3_files() | more).items()}

    drop(desk.roms / "ps3", game("Tale", **{"big.sav": bytes(9000)}))
    (found,) = desk.imports(game("Tale", level=b"data"), "--move")
    assert (found["state"], found["action"]) == ("blocked", "keep-both")
    assert "holds data that is missing there" in found["reason"]
    desk.collector.run("imports", "unblock", found["id"])
    assert (desk.roms / "ps3/Tale (2)/level").read_bytes() == b"data"
    lesser = game("Cut", level=b"da") | game("Noted", level=b"data", **{"read.txt": b"hi"})
    assert [each["state"] for each in desk.imports(lesser)] == ["duplicate"] * 2


def test_saves_and_patches_move_with_their_game_and_back(desk):
    own = {"One.bin": good_nes(), "One.srm": b"save", "One.state1": b"state", "One.ips": b"PATCHEOF"}
    staying = {"One.nfo": b"hi", "One more.srm": b"other", "One.rtc": b"new"}
    drop(desk.roms, {"nes/One.rtc": b"old"})
    (found,) = desk.imports(own | staying, "--move")
    told = "start. Along with it: One.ips, One.srm, One.state1. Left where it came from: One.rtc. "
    assert told in found["reason"]
    assert contents(desk.new) == staying
    assert sorted(contents(desk.roms / "nes")) == ["One.ips", "One.nes", "One.rtc", "One.srm", "One.state1"]
    (desk.roms / "nes/One.state1").unlink()
    put(desk.roms / "nes/One.srm", b"further")
    desk.undo(found["id"])
    del own["One.state1"]
    assert contents(desk.new) == staying | own | {"One.srm": b"further"}
    assert contents(desk.roms) == {"nes/One.rtc": b"old"}


def test_saves_follow_a_new_name_and_those_of_a_duplicate_are_named(desk):
    drop(desk.roms, {"nes/One.nes": good_nes(), "nes/One.srm": b"first"})
    files = {"One.nes": good_nes("OTHER"), "One.srm": b"second", "Twin.nes": good_nes(), "Twin.srm": b"twin"}
    clashing, twin = desk.imports(files, "--move")
    assert twin["reason"].endswith("Left where it came from: Twin.srm.")
    desk.collector.run("imports", "unblock", clashing["id"][:6])
    assert (desk.roms / "nes/One (2).srm").read_bytes() == b"second"
    assert contents(desk.new) == {"Twin.srm": b"twin"}


@pytest.mark.parametrize("first", ["", "Twin.gb"])
def test_a_save_that_two_games_go_by_moves_with_neither(desk, first):
    files = {"Twin.gb": title_screen(), "Twin.nes": good_nes(), "Twin.sav": b"whose", "Twin.nes.srm": b"own"}
    desk.imports(files, "--move", only=first)
    desk.imports({}, "--move")
    assert contents(desk.new) == {"Twin.sav": b"whose"}
    assert sorted(contents(desk.roms)) == ["gb/Twin.gb", "nes/Twin.nes", "nes/Twin.nes.srm"]


def test_a_save_that_came_after_a_namesake_had_left_moves(desk):
    desk.imports({"Twin.gb": title_screen()}, "--move")
    time.sleep(0.05)  # a file's times lag behind the clock
    desk.imports({"Twin.nes": good_nes(), "Twin.sav": b"own"}, "--move")
    assert (desk.roms / "nes/Twin.sav").exists()


def test_a_title_that_goes_on_after_a_dot_keeps_its_own_saves(desk):
    own = {"Bros.nes": good_nes(), "Bros.srm": b"first", "Bros.state1.auto": b"state"}
    others = {"Bros. 3.srm": b"third", "Bros.2.nes": good_nes("TWO"), "Bros.2.srm": b"second"}
    (found,) = desk.imports(own | others, "--move", only="Bros.nes")
    assert (contents(desk.roms / "nes"), contents(desk.new)) == (own, others)
    assert "Left where" not in found["reason"]


def test_a_game_goes_back_though_a_new_save_is_in_the_old_place(desk):
    (found,) = desk.imports({"One.nes": good_nes(), "One.srm": b"old"}, "--move")
    put(desk.new / "One.srm", b"new")
    assert "One.srm stays" in desk.undo(found["id"])
    assert contents(desk.new) == {"One.nes": good_nes(), "One.srm": b"new"}
    assert contents(desk.roms) == {"nes/One.srm": b"old"}


def test_a_save_comes_out_of_an_archive_with_its_game(desk):
    files = {"One.nes": good_nes(), "One.srm": b"save"}
    desk.imports({"One.tar": tar_of(files)})
    assert contents(desk.roms / "nes") == files


def test_a_game_at_the_top_of_an_unpacked_archive_is_named_after_it(desk):
    bonus = ps3_files("bonus/Demo/PS3_GAME/") | {
        "bonus/Demo/PS3_GAME/PARAM.SFO": sfo(TITLE="Demo", TITLE_ID="BLES99998")
    }
    desk.imports({"Tale.zip": zip_of(ps3_files() | bonus)})
    assert sorted(each.name for each in (desk.roms / "ps3").iterdir()) == ["Demo", "Tale"]


def test_undoing_the_last_game_of_an_archive_brings_the_archive_back(desk):
    files = {"pack.tar": tar_of({"One.nes": good_nes("ONE"), "Two.nes": good_nes("TWO")})}
    one, two = desk.imports(files, "--move")
    desk.undo(one["id"])
    assert (contents(desk.new), len(contents(desk.roms))) == ({}, 1)
    desk.undo(two["id"])
    assert (contents(desk.new), contents(desk.roms), desk.collector.status) == (files, {}, 0)
    desk.undo(*(each["id"] for each in desk.imports({}, "--move")))
    assert (contents(desk.new), contents(desk.roms), desk.collector.status) == (files, {}, 0)


@pytest.mark.parametrize("named", ["", "Saga.m3u", "Saga 1.bin"])
def test_a_track_that_two_sets_share_is_copied_and_never_moved(desk, named):
    files = saga() | {"Demo.cue": cue(("Demo.bin", ("MODE2/2352", 0)), ("Saga 1.bin", ("AUDIO", 0)))}
    files["Demo.bin"] = ps1_track("SLUS_000.09", 0)
    found = desk.imports(files, "--move", only=named)
    assert "settling" not in [each["state"] for each in found]
    assert sorted(contents(desk.new)) == sorted(files)
    assert "psx/Saga.m3u" in contents(desk.roms)


def test_the_start_of_an_id_must_be_unambiguous(desk):
    (found,) = desk.imports({"One.nes": good_nes()})
    with open_workspace() as workspace, workspace.catalogue.writing() as connection:
        imports.save(connection, replace(imports.get(connection, found["id"]), id=found["id"][:5] + "x"))
    for start, answer in ((found["id"][:3], "at least four"), (found["id"][:5], "Several ids")):
        desk.undo(start)
        assert (desk.collector.status, answer in desk.collector.err) == (2, True)
    desk.undo(found["id"][:6])
    assert contents(desk.roms) == {}


def test_undoing_a_path_spares_other_imports_and_goes_on_past_a_lost_file(desk):
    desk.imports({f"{name}.nes": good_nes(name[-1]) for name in ("a/A", "a/B", "a/C", "ab/D")}, "--move")
    (desk.roms / "nes/B.nes").unlink()
    desk.undo(desk.new / "a")
    assert (desk.collector.status, "B.nes is no longer there" in desk.collector.err) == (2, True)
    assert (sorted(contents(desk.new)), list(contents(desk.roms))) == (["a/A.nes", "a/C.nes"], ["nes/D.nes"])
    desk.undo(desk.new / "elsewhere")
    assert "No import from or to" in desk.collector.err


@pytest.mark.parametrize("options", [("--dry-run",), ()])
def test_what_is_unpacked_is_shown_under_its_archive(desk, home, options):
    inner = zip_of({"Two.nes": good_nes("TWO"), "Three.nes": good_nes("THREE")})
    pack = (
        drop(desk.new, {"nes/pack.zip": zip_of({"a/One.nes": good_nes(), "in.zip": inner})}) / "nes/pack.zip"
    )
    shown = desk.collector.run("import", pack, "--to", desk.roms, "--allow-untested", *options)
    assert f"{pack} > a/One.nes\n" in shown
    assert f"{pack} > in.zip > Two.nes\n" in shown
    assert str(home) not in shown.replace(str(home / "imports/set-aside"), "")
    assert " moved " not in shown


@pytest.mark.parametrize("can_start", [True, False])
def test_a_dead_link_is_called_one(desk, monkeypatch, can_start):
    if not can_start:
        without_emulators(monkeypatch)  # The second game is then tested only after the first has moved.
    drop(desk.new, {"A.nes": good_nes()})
    (desk.new / "Dead.nes").symlink_to("nowhere.nes")
    (desk.new / "Dying.nes").symlink_to("A.nes")
    found = {each["title"]: each for each in desk.imports({}, "--move", "--allow-untested")}
    for name, target in (("Dead.nes", "nowhere.nes"), ("Dying.nes", "A.nes")):
        assert found[name]["state"] == "blocked"
        assert f"This link points to {target}, which does not exist" in found[name]["reason"]


@pytest.mark.parametrize(("options", "of_link"), [((), "duplicate"), (("--move",), "blocked")])
def test_a_file_is_shelved_before_a_link_to_it(desk, monkeypatch, options, of_link):
    without_emulators(monkeypatch)
    (drop(desk.new, {"all/Real.nes": good_nes()}) / "Favourite.nes").symlink_to("all/Real.nes")
    found = {each["title"]: each["state"] for each in desk.imports({}, "--allow-untested", *options)}
    assert found == {"Real.nes": "shelved", "Favourite.nes": of_link}
    assert (contents(desk.roms), (desk.new / "Favourite.nes").is_symlink()) == (
        {"nes/Real.nes": good_nes()},
        True,
    )


def test_a_pipe_is_not_opened(desk):
    os.mkfifo(drop(desk.new, {"notes.txt": b""}) / "Pipe.nes")
    os.utime(desk.new / "Pipe.nes", (0, 0))
    (found,) = desk.imports({})
    assert ("is a pipe" in found["reason"], found["state"]) == (True, "blocked")
