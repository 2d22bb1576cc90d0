import os

import pytest

from bootproof.media.walk import stamp_of, walk

CUE = b'FILE "%s" BINARY\n  TRACK 01 MODE1/2352\n    INDEX 01 00:00:00\n'
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "roms").mkdir()
    return tmp_path / "roms"


@pytest.fixture
def found(root, systems):
    return lambda *paths: [e.path.relative_to(root).as_posix() for e in walk(paths or [root], systems)]


def test_games_come_in_order_and_clutter_is_passed_over(put, found):
    games = [".hack - Infection.iso", "a.nes", "b.gb", "Sub/deep/c.md"]
    clutter = ["a.srm", "a.state3", "a.state.auto", "a.PNG", "gamelist.xml", "._a.nes", ".DS_Store", "README"]
    for name in [*reversed(games), *clutter, "@eaDir/a.nes/x.bin", "#recycle/d.nes", ".Trash-1000/e.nes"]:
        put(name)
    assert found() == games


def test_overlapping_arguments_repeat_nothing_and_named_files_always_count(put, root, systems):
    game, note = put("nes/a.nes"), put("nes/a.txt")
    put("nes/b.nes")
    entries = walk([game, note, root / "nes", root, root / "nes" / ".." / "nes", game], systems)
    assert [(e.path.name, e.named) for e in entries] == [("a.nes", True), ("a.txt", True), ("b.nes", False)]


def test_a_playlist_claims_its_discs_and_their_tracks(put, root, found):
    put("Game.m3u", b"discs/one.cue\n")
    cue, _ = put("discs/one.cue", CUE % b"one.bin"), put("discs/one.bin")
    assert found() == ["Game.m3u"]
    assert found(*cue.parent.iterdir()) == ["Game.m3u"]
    assert found(root, cue) == ["Game.m3u"]


def test_the_stamp_follows_the_tracks_and_survives_a_rename(put, root, systems):
    cue, track = put("a.cue", CUE % b"a.bin"), put("a.bin")
    (before,) = walk([root], systems)
    assert (before.stamp, before.parts) == (f"{stamp_of(cue)}|{stamp_of(track)}", (track,))
    cue.rename(root / "b.cue")
    assert next(walk([root], systems)).stamp == before.stamp
    track.unlink()
    assert next(walk([root], systems)).stamp != before.stamp


def test_a_remembered_sheet_is_not_read(put, root, systems):
    cue, track = put("a.cue", CUE % b"other.bin"), put("a.bin")
    (entry,) = walk([root], systems, lambda path, stamp: {(cue, stamp_of(cue)): (track,)}[path, stamp])
    assert entry.parts == (track,)


@posix_only
def test_each_thing_that_cannot_be_opened_says_why(root, systems):
    (root / "self.nes").symlink_to("self.nes")
    (root / "up").symlink_to("..")
    (root / "dangling.nes").symlink_to("nowhere")
    os.mkfifo(root / "pipe.cue")
    said = {e.path.name: e.problem.message for e in walk([root, root / "absent"], systems)}
    expected = {"self.nes": "loop", "up": "loop", "dangling.nes": "nowhere", "pipe.cue": "pipe"}
    expected["absent"] = "no such file"
    assert said.keys() == expected.keys()
    assert all(words in said[name] for name, words in expected.items())


def test_an_unreadable_folder_does_not_end_the_walk(put, root, systems, monkeypatch):
    locked, scandir = put("a/x.nes").parent, os.scandir
    put("b/y.nes")

    # Permissions do not bind the root user, as whom tests often run.
    def refusing(path):
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    first, second = walk([root], systems)
    assert (first.path, second.path.name) == (locked, "y.nes")
    assert "Permission denied" in first.problem.message


@posix_only
def test_a_folder_reached_twice_is_walked_once_under_its_real_name(put, root, found, tmp_path):
    put("megadrive/a.md")
    (root / "genesis").symlink_to("megadrive")
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "b.nes").touch()
    (root / "nes").symlink_to(tmp_path / "elsewhere")
    assert found() == ["megadrive/a.md", "nes/b.nes"]
