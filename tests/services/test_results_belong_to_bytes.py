"""A result is filed under the bytes that ran, and an id stays with its own file."""

import ast
import hashlib
import os
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from support.cartridges import blank, title_screen
from support.cli import by_name, put
from support.trust import Household

import bootproof
from bootproof.model.verdicts import Opinion, RulingCode, Verdict
from bootproof.services.admin.prune import prune
from bootproof.services.collection.identify import identify
from bootproof.services.collection.rereading import GameGoneError, read_again
from bootproof.services.trials import local_runner
from bootproof.services.trials.boot import Booter
from bootproof.services.verdicts.overrule import overrule
from bootproof.services.verdicts.results import record_result
from bootproof.services.workspace import open_workspace


@pytest.fixture
def workspace():
    with open_workspace() as workspace:
        yield workspace


def run_test(workspace, game):
    tested = local_runner.LocalRunner(workspace).test(game)
    with workspace.catalogue.writing() as connection:
        return record_result(connection, workspace.systems, tested).game


def store(path, content):
    """In place, and with the time that it had."""
    before = path.stat() if path.exists() else None
    if path.suffix == ".zip":
        with zipfile.ZipFile(put(path, b""), "w") as archive:
            archive.writestr("game.gb", content)
    else:
        put(path, content)
    if before:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return path


def sha1(content):
    return hashlib.sha1(content).hexdigest()


@pytest.mark.parametrize("name", ["game.gb", "game.zip"])
def test_a_replaced_file_lends_its_proof_to_no_other(workspace, tmp_path, name):
    path = store(tmp_path / "gb" / name, blank())
    (bad,) = identify(workspace, [path.parent])
    overrule(workspace, run_test(workspace, bad).id, Verdict.FAILED, "ada")
    shutil.copy2(path, path.with_stem("old"))
    store(path, title_screen())

    now = run_test(workspace, bad)
    assert (now.verdict, now.overrule) == ("booted", None)
    assert now.boot.sha1 == now.medium.hashes.sha1 == sha1(title_screen())
    old = by_name(bootproof.check(path.parent))[path.with_stem("old").name]
    assert (old["verdict"], old["problems"], old["hashes"]["sha1"]) == ("black", [], sha1(blank()))


@pytest.mark.parametrize(("swaps", "verdict"), [(1, "black"), (2, "untested")])
def test_a_file_that_is_replaced_between_its_reading_and_its_start(
    workspace, tmp_path, monkeypatch, swaps, verdict
):
    path, boot = put(tmp_path / "game.gb", title_screen("ONE")), Booter.boot
    coming = [title_screen("TWO"), blank()][-swaps:]

    def swapping(*arguments, **options):
        if coming:
            store(path, coming.pop(0))
        return boot(*arguments, **options)

    monkeypatch.setattr(Booter, "boot", swapping)
    (game,) = bootproof.check(path)
    assert (game["verdict"], game["hashes"]["sha1"]) == (verdict, sha1(blank()))
    coming.clear()
    store(path, title_screen("ONE"))
    assert [each["verdict"] for each in bootproof.check(path, again=True)] == ["booted"]


def test_a_late_result_does_not_stand_for_other_bytes(workspace, tmp_path):
    house, path = Household(workspace), put(tmp_path / "game.gb", title_screen())
    (before,) = identify(workspace, [path])
    (after,) = identify(workspace, [put(path, blank())])
    result = replace(house.result("den", before, "booted"), sha1=before.medium.hashes.sha1)
    for claimed in (before, after):
        assert house.record(claimed, result).game.verdict is None
    assert house.test("attic", [after], "black")[0].game.verdict == "black"


def test_a_file_that_is_gone_says_so_and_leaves_the_list(workspace, tmp_path):
    path = put(tmp_path / "gb/game.gb", title_screen())
    (game,) = identify(workspace, [path.parent])
    path.unlink()
    with pytest.raises(GameGoneError, match="Its file is gone: "):
        run_test(workspace, game)
    assert list(bootproof.list_games()) == []


def test_a_file_whose_share_is_away_says_so_and_stays(workspace, tmp_path):
    (game,) = identify(workspace, [put(tmp_path / "share/game.gb", title_screen()).parent])
    (tmp_path / "share").rename(tmp_path / "away")
    (tmp_path / "share").mkdir()
    with pytest.raises(GameGoneError, match="not mounted"):
        run_test(workspace, game)
    assert [each["id"] for each in bootproof.list_games()] == [game.id]


def test_too_slow_is_tested_again(tmp_path, monkeypatch):
    path, boot = put(tmp_path / "game.gb", title_screen()), Booter.boot

    def held_up(*arguments, **options):
        result = boot(*arguments, **options)
        ruling = replace(result.ruling, verdict=Verdict.TOO_SLOW, code=RulingCode.HUNG)
        return replace(result, ruling=ruling, opinions=(Opinion("one", Verdict.TOO_SLOW),) * 2)

    with monkeypatch.context() as paused:
        paused.setattr(Booter, "boot", held_up)
        assert [game["verdict"] for game in bootproof.check(path)] == ["too-slow"]
    assert [game["verdict"] for game in bootproof.check(path)] == ["booted"]


@pytest.fixture
def original(workspace, tmp_path):
    (game,) = identify(workspace, [put(tmp_path / "share/gb/game.gb", title_screen()).parents[1]])
    Household(workspace).test("den", [game])
    return overrule(workspace, game.id, Verdict.FAILED, "ada")


def words(*paths):
    list(bootproof.identify(*paths))
    return [(game["id"], bool(game["overruled"])) for game in bootproof.list_games(*paths)]


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_a_copy_does_not_take_the_place_of_a_game_that_is_away(original, tmp_path, mount_point_stays):
    share, other = tmp_path / "share", tmp_path / "other"
    shutil.copytree(share, other)
    share.rename(tmp_path / "away")
    if mount_point_stays:
        share.mkdir()
    ((copy_id, overruled),) = words(other)
    assert copy_id != original.id and not overruled
    (tmp_path / "away").rename(share)
    assert words(share) == [(original.id, True)]


def test_nor_of_one_behind_a_dead_link(workspace, tmp_path):
    real = put(tmp_path / "share/game.gb", title_screen())
    (shelf := tmp_path / "gb").mkdir()
    (shelf / "game.gb").symlink_to(real)
    (before,) = words(shelf)
    real.parent.rename(tmp_path / "away")
    words(shelf)
    assert words(put(tmp_path / "copy.gb", title_screen())) != [before]


@pytest.mark.parametrize("how", ["renamed", "copied and removed"])
def test_a_game_that_moves_keeps_its_id_and_its_overrule(original, tmp_path, how):
    if how == "renamed":
        (tmp_path / "share").rename(tmp_path / "new")
    else:
        put(tmp_path / "new/game.gb", title_screen())
        original.medium.path.unlink()
    assert words(tmp_path / "new") == [(original.id, True)]


def test_prune_keeps_the_overrule_of_a_game_that_is_gone(workspace, original, tmp_path):
    path = original.medium.path
    path.rename(tmp_path / "game.gb")
    words(path.parents[1])
    assert prune(workspace).files == 3
    (tmp_path / "game.gb").rename(path)
    (game,) = bootproof.check(path)
    assert (game["verdict"], game["overruled"]["tested_verdict"]) == ("failed", "booted")
    assert Path(game["picture"]).is_file()


def test_one_module_writes_results():
    writers = {
        file.name
        for file in Path(bootproof.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.value, ast.Name)
        and (node.value.id, node.attr)
        in {("boots", "add"), ("findings", "add"), ("games", "update_in_place")}
    }
    assert writers == {"results.py"}


def test_a_companion_that_has_come_since_the_scan_is_part_of_the_test(workspace, tmp_path):
    path = put(tmp_path / "snes/game.sfc", bytes(range(256)) * 1024)
    (before,) = identify(workspace, [path.parent])
    pack = put(path.with_suffix(".msu"), b"data")
    sealed = read_again(workspace, before)
    assert pack in sealed.files and not sealed.game.has_bytes_of(before)


def test_a_game_taken_out_of_its_archive_is_gone_although_another_is_left(workspace, tmp_path):
    def pack(names):
        with zipfile.ZipFile(path := put(tmp_path / "gb/pack.zip", b""), "w") as archive:
            for name in names:
                archive.writestr(f"{name}.gb", title_screen(name))
        return path

    first, _ = identify(workspace, [pack("AB")])
    pack("B")
    with pytest.raises(GameGoneError, match=r"does not hold A\.gb"):
        read_again(workspace, first)
