"""The repairer against a stand-in for a test on another machine: only logs come back."""

import errno
import os

import pytest
from support.folders import folder_of, snapshot

from bootproof.model.repairs import RepairLink
from bootproof.model.verdicts import BootResult, Ruling, Verdict
from bootproof.services.collection.identify import identify
from bootproof.services.trials.repair.links import add_links
from bootproof.services.trials.repair.repairer import Repairer
from bootproof.services.trials.repair.undo import undo
from bootproof.services.verdicts.activity import history_of
from bootproof.services.workspace import open_workspace

PICTURES = ["1.ALG", "2.ALG", "3.ALG"]


class Install:
    def __init__(self, workspace, folder):
        self.workspace, self.folder = workspace, folder
        self.needs, self.watched, self.doomed = list(PICTURES), [], False
        folder_of(folder, {"14.ALD": b"index"} | {f"{name}.bin": name.encode() for name in PICTURES})

    @property
    def game(self):
        (game,) = identify(self.workspace, [self.folder])
        return game

    def test(self, game=None, at_least=0):
        self.watched.append(at_least)
        absent = [name.lower() for name in self.needs if not (self.folder / name).exists()]
        log = self.workspace.home / f"{len(self.watched)}.log"
        log.write_text(f"missing game data {absent[0]} \a!" if absent else "")
        known = (self.folder / "14.ALD").exists()
        verdict = Verdict.FAILED if absent or self.doomed or not known else Verdict.BOOTED
        return BootResult(Ruling(verdict, "Tested."), log=log if known else None)

    def repair(self):
        return Repairer(self.workspace).repair(self.game, self.test(), self.test).ruling

    def undo(self):
        (undone,) = undo(self.workspace, [self.folder])
        return undone


@pytest.fixture
def install(tmp_path):
    with open_workspace() as workspace:
        yield Install(workspace, tmp_path / "game")


def test_one_link_proves_the_pattern_and_undo_is_exact(install):
    before = snapshot(install.folder)
    for _ in range(2):
        install.watched.clear()
        assert install.repair().verdict is Verdict.BOOTED
        assert install.watched == [0, 40, 40]
        assert install.undo().removed == 3
        assert snapshot(install.folder) == before
    assert [e.step for e in history_of(install.workspace, install.game)] == ["linked", "linked", "undone"] * 2


def test_files_that_the_opening_does_not_need_are_restored_too(install):
    install.needs = ["1.ALG"]
    assert "restored 3 names" in install.repair().reason


def test_a_second_kind_of_renamed_file(install):
    folder_of(install.folder, {"a.cal.txt": b"a", "b.cal.txt": b"b", "notes.old.txt": b"n"})
    install.needs += ["a.cal", "b.cal"]
    assert install.repair().verdict is Verdict.BOOTED
    assert not (install.folder / "notes.old").exists()


def test_a_renamed_index_is_known_from_the_signature(install):
    (install.folder / "14.ALD").rename(install.folder / "14.ALD.dat")
    assert install.repair().verdict is Verdict.BOOTED


def test_a_file_with_two_candidates_is_left_alone(install):
    folder_of(install.folder, {"2.ALG.txt": b"other"})
    ruling = install.repair()
    assert (ruling.verdict, "2.ALG.bin or 2.ALG.txt" in ruling.reason) == (Verdict.FAILED, True)
    assert [(install.folder / name).exists() for name in PICTURES] == [True, False, True]


def test_a_link_that_does_not_help_is_taken_back(install):
    install.needs, install.doomed = ["1.ALG"], True
    before = snapshot(install.folder)
    assert "taken back" in install.repair().reason
    assert snapshot(install.folder) == before


def test_a_silent_log_only_gives_a_hint(install):
    install.needs, install.doomed = [], True
    assert "Look at 1.ALG.bin: 3 files" in install.repair().reason
    assert len(install.watched) == 1


def test_nothing_outside_the_folder_is_touched(install, tmp_path):
    outside = folder_of(tmp_path / "outside", {"a.dat.bin": b"a", "b.dat.bin": b"b"})
    (install.folder / "sub").symlink_to(outside)
    (install.folder / "b.dat.bin").symlink_to(outside / "b.dat.bin")
    (install.folder / "1.ALG").symlink_to(outside / "absent")
    before = snapshot(outside), snapshot(install.folder)
    names = ("sub/a.dat", "../outside/a.dat", str(outside / "a.dat"), "b.dat", "1.ALG")
    links = [*(RepairLink(f"{name}.bin", name) for name in names), RepairLink("2.ALG.bin", "../outside/new")]
    outcome = add_links(install.workspace, "id", install.folder, links)
    assert (outcome.done, len(outcome.refusals)) == ([], 6)
    assert (snapshot(outside), snapshot(install.folder)) == before


def test_a_file_system_without_hard_links(install, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    assert "has no hard links" in install.repair().reason
    assert undo(install.workspace, [install.folder]) == []


@pytest.mark.parametrize("made", [0, 1, 2, 3])
def test_undo_after_a_crash(install, monkeypatch, made):
    before, link, calls = snapshot(install.folder), os.link, []

    def crash(source, name):
        if len(calls) < made:
            calls.append(link(source, name))
        if len(calls) == made:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "link", crash)
    with pytest.raises(KeyboardInterrupt):
        install.repair()
    assert install.undo().removed == made
    assert snapshot(install.folder) == before


def test_undo_keeps_a_last_name_and_a_file_put_in_its_place(install):
    install.repair()
    (install.folder / "1.ALG.bin").unlink()
    (install.folder / "2.ALG").unlink()
    (install.folder / "2.ALG").write_bytes(b"mine")
    undone = install.undo()
    assert (undone.removed, len(undone.refusals)) == (1, 2)
    assert [(install.folder / name).read_bytes() for name in PICTURES[:2]] == [b"1.ALG", b"mine"]


def test_undo_follows_a_moved_folder_and_leaves_other_games(install, tmp_path):
    before = snapshot(install.folder)
    other = Install(install.workspace, tmp_path / "game2")
    install.repair(), other.repair()
    install.folder = install.folder.rename(tmp_path / os.fsdecode(b"moved\xff"))
    assert install.undo().removed == 3
    assert snapshot(install.folder) == before
    assert (other.folder / "1.ALG").exists()
