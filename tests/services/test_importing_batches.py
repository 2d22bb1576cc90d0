"""Small games go to their shelves in batches, with the same results as one by one."""

import os
import shutil
from collections import Counter

import pytest
from sqlalchemy import Engine, event
from support import dumps
from support.importing import contents, drop, fill_disk, killed_at, without_emulators

from bootproof.model.imports import ImportState, Order
from bootproof.services.importing import batches, pipeline
from bootproof.services.importing.run import import_paths
from bootproof.services.shelves import transfer
from bootproof.services.workspace import open_workspace


@pytest.fixture(autouse=True)
def _no_boots(monkeypatch):
    without_emulators(monkeypatch)


def cartridge(seed):
    return dumps.gb()[:0x200] + dumps.noise(len(dumps.gb()) - 0x200, seed)


def cartridges(count):
    return {f"Game {number}.gb": cartridge(number) for number in range(count)}


def run(new, roms, home=None):
    with open_workspace(home) as workspace:
        return list(import_paths(workspace, [new], Order(roms, move=True, allow_untested=True)))


def on_shelf(files):
    return {f"gb/{name}": data for name, data in files.items()}


def test_a_batch_shares_the_commits_of_its_moves(tmp_path, monkeypatch):
    def commits_for(count):
        commits, folder = [], tmp_path / str(count)
        event.listen(Engine, "commit", note := commits.append)
        try:
            run(drop(folder / "new", cartridges(count)), folder / "roms", folder / "home")
        finally:
            event.remove(Engine, "commit", note)
        assert contents(folder / "roms") == on_shelf(cartridges(count))
        return len(commits)

    monkeypatch.setattr(pipeline, "_LOCKED_SECONDS", 3600)
    # Each game has its own for its fingerprint, and for the result of its test.
    assert commits_for(12) - commits_for(2) == 10 * 2


def test_games_that_bear_on_each_other_end_as_they_would_one_by_one(tmp_path, monkeypatch):
    files = cartridges(3) | {
        "Copy.gb": cartridge(1),
        "other/GAME 2.gb": cartridge(7),
        "v1.gb": cartridge(8),
        "v1.1.gb": cartridge(9),
        "v1.srm": b"first",
        "v1.1.srm": b"second",
        "Twin.gb": cartridge(10),
        "Twin.sgb": cartridge(11),
        "Twin.srm": b"whose?",
    }
    endings = []
    for most in (batches.MOST_IN_A_BATCH, 1):
        monkeypatch.setattr(batches, "MOST_IN_A_BATCH", most)
        work = tmp_path / "work"
        ended = run(drop(work / "new", files), work / "roms", tmp_path / f"home {most}")
        endings.append(([(each.source.path, each.state, each.sentence) for each in ended], contents(work)))
        shutil.rmtree(work)
    assert endings[0] == endings[1]
    states = Counter(state for _, state, _ in endings[0][0])
    assert states == {ImportState.SHELVED: 7, ImportState.DUPLICATE: 1, ImportState.BLOCKED: 1}


def test_a_full_disk_stops_only_the_games_that_do_not_fit(tmp_path, monkeypatch):
    new, roms = drop(tmp_path / "new", files := cartridges(5)), tmp_path / "roms"
    fill_disk(monkeypatch, roms, room=2)
    assert [each.state for each in run(new, roms)] == [ImportState.SHELVED] * 2 + [ImportState.BLOCKED] * 3
    assert contents(roms) == on_shelf(cartridges(2))
    assert contents(new) | cartridges(2) == files


def test_nothing_follows_into_the_mount_point_of_a_share_that_leaves_during_a_batch(tmp_path, monkeypatch):
    new, nas = drop(tmp_path / "new", files := cartridges(4)), tmp_path / "nas"
    (nas / "gb").mkdir(parents=True)
    share, deliver = tmp_path / "share", transfer.Delivery.deliver

    def deliver_and_leave(delivery, move):
        deliver(delivery, move)
        nas.rename(share)
        nas.mkdir()

    monkeypatch.setattr(os.path, "ismount", lambda path: path == nas and not share.exists())
    monkeypatch.setattr(transfer.Delivery, "deliver", deliver_and_leave)
    ended = run(new, nas)
    assert [f"{nas} is not mounted" in each.sentence for each in ended] == [False, True, True, True]
    assert (list(nas.iterdir()), contents(share), contents(new)) == ([], on_shelf(cartridges(1)), files)


def test_a_kill_at_any_write_of_a_batch_loses_nothing(tmp_path, home):
    files, work, fatal = cartridges(2), tmp_path / "work", 0
    while True:
        new, roms = drop(work / "new", files), work / "roms"
        if not killed_at(fatal, lambda: run(work / "new", work / "roms")):
            break
        assert set(contents(work).values()) == set(files.values()), fatal
        run(new, roms)
        assert (contents(new), contents(roms)) == ({}, on_shelf(files)), fatal
        shutil.rmtree(work)
        shutil.rmtree(home)
        fatal += 1
    assert fatal > 15


@pytest.mark.parametrize("step", ["advance_some", "advance_together"])
def test_a_file_that_vanishes_during_the_run_is_reported(collector, monkeypatch, step):
    new, advance = drop(collector.folder / "new", cartridges(2)), getattr(pipeline.ImportPipeline, step)

    def after_a_deletion(*arguments):
        (new / "Game 1.gb").unlink(missing_ok=True)
        return advance(*arguments)

    monkeypatch.setattr(pipeline.ImportPipeline, step, after_a_deletion)
    found = collector.json("import", new, "--to", collector.folder / "roms", "--allow-untested")
    assert {each["import"]["source"]: each["import"]["state"] for each in found} == {
        str(new / "Game 0.gb"): "shelved",
        str(new / "Game 1.gb"): "passed-over",
    }


def test_ctrl_c_calls_off_what_has_not_been_reported(collector, monkeypatch):
    new, publish = drop(collector.folder / "new", files := cartridges(4)), transfer.publish
    wrong, right = collector.folder / "wrong", collector.folder / "right"

    def interrupted(staged, folder, name):
        if name.name == "Game 2.gb":
            raise KeyboardInterrupt
        publish(staged, folder, name)

    with monkeypatch.context() as patch:
        patch.setattr(transfer, "publish", interrupted)
        collector.run("import", new, "--to", wrong, "--move", "--allow-untested")
    assert (collector.status, "Stopped." in collector.err) == (130, True)
    assert (collector.json("imports", "list"), collector.json("list")) == ([], [])
    collector.run("import", new, "--to", right, "--allow-untested")
    assert (contents(wrong), contents(new), contents(right)) == ({}, files, on_shelf(files))


def test_ctrl_c_still_reports_the_batch_that_has_left(collector, monkeypatch):
    new, roms = drop(collector.folder / "new", files := cartridges(4)), collector.folder / "roms"
    release = transfer.release

    def interrupted(move, *, compare):
        if move.source.main == "Game 2.gb" and not compare:
            raise KeyboardInterrupt
        return release(move, compare=compare)

    monkeypatch.setattr(transfer, "release", interrupted)
    shown = collector.run("import", new, "--to", roms, "--move", "--allow-untested")
    assert (collector.status, contents(new), contents(roms)) == (130, {}, on_shelf(files))
    assert [shown.count(f"Now at {roms / 'gb' / name}") for name in files] == [1] * 4


def test_an_undo_also_calls_off_what_a_killed_run_left_waiting(collector, monkeypatch):
    monkeypatch.setattr(batches, "MOST_IN_A_BATCH", 2)
    new, roms = drop(collector.folder / "new", files := cartridges(4)), collector.folder / "roms"
    assert killed_at(0, lambda: run(new, roms), only="os.link")
    undone = collector.json("imports", "undo", new)
    assert [each["import"]["state"] for each in undone] == ["undone"] * 4
    assert (contents(new), contents(roms), collector.json("list", roms)) == (files, {}, [])
    assert collector.json("imports", "list", "--state", "testing") == []
