"""Moving files: the journal by itself, shares that are away, and one file that is seen by two paths."""

import errno
import json
import os
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine
from support.cli import COMMAND, put
from support.importing import contents, drop, good_nes, killed_at, without_emulators, without_mame

from bootproof.catalogue import moves
from bootproof.catalogue.database import MIGRATIONS
from bootproof.model.moves import Files, MoveState
from bootproof.services.collection.identify import identify
from bootproof.services.shelves import journal, mounts, planning, same_file, transfer
from bootproof.services.shelves.planning import NotMovedError
from bootproof.services.workspace import open_workspace


def one(path):
    return Files(path.parent, (path.name,), path.name)


def rename(old, new):
    """As a command that knows nothing of imports would."""
    with open_workspace() as workspace, journal.locked(workspace):
        games = list(identify(workspace, [old]))
        move = planning.plan(workspace, "rename", "mine", one(old), one(new), listing=games)
        return journal.apply(workspace, [move])


def test_any_command_can_move_a_game_and_undo_that(collector):
    roms = drop(collector.folder / "nes", {"a.nes": good_nes()})
    (before,) = collector.json("identify", roms)
    (move,) = rename(roms / "a.nes", roms / "b.nes")
    assert (move.state, contents(roms)) == (MoveState.DONE, {"b.nes": good_nes()})
    assert [(e["id"], e["path"]) for e in collector.json("list")] == [(before["id"], str(roms / "b.nes"))]
    with open_workspace() as workspace, journal.locked(workspace):
        back, _ = planning.undo(workspace, "mine")
        journal.apply(workspace, [back])
        assert planning.undo(workspace, "mine") == (None, [])
    assert collector.json("list") == [before]
    assert collector.json("imports", "list") == []


@pytest.mark.parametrize(
    "next_run", ["imports retry", "reshelve .", "wanted search . --to .", "imports undo ."]
)
def test_the_next_run_of_any_command_finishes_a_killed_move(collector, monkeypatch, next_run):
    roms = drop(collector.folder / "nes", {"a.nes": good_nes()})
    assert killed_at(0, lambda: rename(roms / "a.nes", roms / "b.nes"), only="os.link")
    monkeypatch.chdir(roms)
    collector.run(*next_run.split())
    assert contents(roms) == {"b.nes": good_nes()}
    assert [each["path"] for each in collector.json("list")] == [str(roms / "b.nes")]


def test_a_killed_move_is_dropped_if_its_file_has_changed_since(collector):
    roms = drop(collector.folder / "nes", {"a.nes": good_nes()})
    assert killed_at(1, lambda: rename(roms / "a.nes", roms / "b.nes"), only="os.link")
    (roms / "a.nes").unlink()
    put(roms / "a.nes", good_nes("OTHER"))
    collector.run("imports", "retry")
    assert contents(roms) == {"a.nes": good_nes("OTHER")}


def test_a_plan_that_fails_half_way_is_taken_back_whole(collector, monkeypatch):
    def publish(staged, folder, name, real=transfer.publish):
        if name.name == "last":
            raise OSError(errno.ENOSPC, "No space left on device")
        real(staged, folder, name)

    here = drop(collector.folder / "nes", {"a.nes": good_nes(), "first": b"1", "last": b"2"})
    before, listed, there = contents(here), collector.json("identify", here / "a.nes"), here.with_name("else")
    monkeypatch.setattr(transfer, "publish", publish)
    with open_workspace() as workspace, journal.locked(workspace):
        pair = [Files(folder, ("first", "last"), "last") for folder in (here, there)]
        plan = [
            planning.plan(workspace, "test", "a", one(here / "a.nes"), one(there / "a.nes")),
            planning.plan(workspace, "test", "b", *pair),
        ]
        ended = journal.apply(workspace, plan)
        with workspace.catalogue.reading() as connection:
            assert moves.unfinished(connection) == moves.done_for(connection, "a") == []
    assert {move.state for move in ended} == {MoveState.DROPPED}
    assert "No space left on device" in ended[1].failure
    assert (contents(here), contents(there), collector.json("list")) == (before, {}, listed)


@pytest.fixture
def mounted_twice(collector, monkeypatch):
    """A folder and a view of it that neither a link nor a device or inode number gives away."""
    roms = drop(collector.folder / "roms", {"nes/A.nes": good_nes(), "nes/sub/B.nes": good_nes("B")})
    drop(roms, {"gb/C.nes": good_nes("C")})
    (view := roms.with_name("view")).symlink_to(roms)
    monkeypatch.setattr(same_file, "_has_one_inode", lambda *_: False)
    monkeypatch.setattr(os.path, "realpath", lambda path, **_: os.fspath(path))
    without_emulators(monkeypatch)
    return roms, view


def test_a_share_that_is_mounted_twice_makes_no_file_its_own_duplicate(collector, home, mounted_twice):
    roms, view = mounted_twice
    found = collector.json("import", view, "--to", roms, "--move", "--allow-untested")
    assert sum(each["import"]["reason"] == "It is on its shelf already." for each in found) == 2
    assert sorted(contents(roms)) == ["nes/A.nes", "nes/C.nes", "nes/sub/B.nes"]
    assert contents(home / "imports") == {}
    with pytest.raises(NotMovedError, match="this very file by another path"):
        rename(view / "nes/A.nes", roms / "nes/A.nes")


def test_an_inbox_cannot_be_a_shelf_that_is_mounted_twice(collector, mounted_twice):
    roms, view = mounted_twice
    collector.run("settings", "shelves", roms)
    collector.run("settings", "inbox", view / "nes")
    assert (collector.status, "lies within the shelf" in " ".join(collector.err.split())) == (2, True)


def with_mounts(folder, script):
    """The script's mounts are its own, and end with it."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], check=False).returncode:
        pytest.skip("needs user namespaces, to mount a folder")
    put(folder / "script.sh", script)
    command = ["unshare", "-rm", "bash", "script.sh"]
    environment = os.environ | {"B": shlex.join(COMMAND)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    return " ".join((done.stdout + done.stderr).split())


def test_nothing_goes_into_the_mount_point_of_a_share_that_is_away(tmp_path, home):
    without_mame(home)
    drop(tmp_path, {"old.a78": os.urandom(16384), "new/game.a78": (game := os.urandom(16384))})
    said = with_mounts(
        tmp_path,
        """mkdir disk nas; mount -t tmpfs x disk; mkdir -p disk/roms/atari7800; cp old.a78 disk/roms/atari7800
        mount --bind disk nas; $B identify nas/roms; umount nas
        $B import new --to nas/elsewhere --move --allow-untested; echo "away: $? $(ls nas new | xargs)"
        mount --bind disk nas; $B imports retry; cp disk/elsewhere/atari7800/game.a78 shelved
        mkdir view; mount --bind nas/roms view; $B import view --to nas/roms --move
        echo "twice: $(ls disk/roms/atari7800)"
        """,
    )
    assert f"The games that were under {tmp_path}/nas cannot be reached" in said
    assert "away: 1 nas: new: game.a78" in said
    assert (tmp_path / "shelved").read_bytes() == game
    assert "twice: old.a78" in said


def test_an_undo_waits_for_the_share_that_the_game_came_from(collector, monkeypatch):
    without_emulators(monkeypatch)
    nas, roms = drop(collector.folder / "nas", {"new/A.nes": good_nes()}), collector.folder / "roms"
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "ismount", lambda path: path == nas)
        collector.run("import", nas, "--to", roms, "--move", "--allow-untested")
    shutil.rmtree(nas / "new")
    collector.run("imports", "undo", roms)
    assert f"{nas} is not mounted" in " ".join(collector.err.split())
    assert (collector.status, contents(nas), list(contents(roms))) == (2, {}, ["nes/A.nes"])


def test_a_mount_point_in_fstab_is_known_without_any_scan(collector, monkeypatch):
    new, nas = drop(collector.folder / "new", {"A.nes": good_nes()}), collector.folder / "my nas"
    nas.mkdir()
    line = "//nas/roms {} cifs nofail 0 0\n".format(str(nas).replace(" ", "\\040"))
    monkeypatch.setattr(mounts, "FSTAB", put(collector.folder / "fstab", f"# comment\n{line}"))
    (found,) = collector.json("import", new, "--to", nas / "roms", "--move")
    assert (found["import"]["state"], "is not mounted" in found["import"]["reason"]) == ("blocked", True)
    assert (list(nas.iterdir()), list(contents(new))) == ([], ["A.nes"])


@pytest.mark.parametrize("arrived", [(), ("roms/nes",), ("roms/nes", "gone")], ids=len)
def test_a_transfer_that_the_first_format_left_unfinished_is_finished_and_undone(collector, home, arrived):
    def files(folder):
        return {"folder": str(collector.folder / folder), "names": ["A.nes"], "main": "A.nes"}

    home.mkdir()
    engine = create_engine(f"sqlite:///{home}/catalogue.sqlite")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
    engine.dispose()
    new, roms, source, key = collector.folder / "new", collector.folder / "roms", files("new"), "a" * 16
    planned = {
        "source": source,
        "target": files("roms/nes"),
        "move": True,
        "state": "shelved",
        "sentence": "Ok.",
    }
    item = {"id": key, "order": {"shelves": str(roms), "move": True}, "source": source, "files": source}
    item |= {"stamp": "", "changed_at": "2026-01-01T00:00:00+00:00", "state": "working", "transfer": planned}
    with closing(sqlite3.connect(home / "catalogue.sqlite")) as database, database:
        row = key, bytes(new / "A.nes"), bytes(new / "A.nes"), json.dumps(item)
        database.execute("INSERT INTO imports VALUES (1, ?, ?, ?, NULL, NULL, 'working', 0, ?)", row)
    drop(roms, {f"{transfer.STAGING}/{key}/A.nes": b"half"} | ({"nes/A.nes": good_nes()} if arrived else {}))
    drop(new, {"notes.txt": b""} | ({} if "gone" in arrived else {"A.nes": good_nes()}))

    (found,) = collector.json("imports", "retry")
    assert (found["import"]["state"], Path(found["path"])) == ("shelved", roms / "nes/A.nes")
    assert (contents(roms), list(contents(new))) == ({"nes/A.nes": good_nes()}, ["notes.txt"])
    collector.run("imports", "undo", key)
    assert (contents(roms), contents(new)["A.nes"]) == ({}, good_nes())
