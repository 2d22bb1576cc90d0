import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.folders import folder_of

from bootproof.model.errors import BootproofError
from bootproof.model.repairs import RepairLink
from bootproof.services.trials.repair.missing import Missing, load_patterns, missing_in
from bootproof.services.trials.repair.plan import Planner, RepairPlan

PATTERNS = load_patterns(None)
EBOOT = "PS3_GAME/USRDIR/EBOOT.BIN"


def rpcs3(path):
    return f"·E 0:00:26.1 {{PPU[0x1000000]}} SYS: 'sys_fs_open' failed with 0x80010006 : CELL_ENOENT, “{path}” [1]"  # noqa: E501


def planned(log, files, program=None):
    return Planner(files, program).for_names(missing_in(log, PATTERNS))


@pytest.mark.parametrize(
    ("log", "names"),
    [
        ("repair-1-broken", ["96.alg"]),
        ("repair-2-one-linked", ["99.alg"]),
        ("repair-sky-broken", ["sky.dsk"]),
        ("repair-0-healthy", []),
        ("scummvm-lure", []),
    ],
)
def test_real_logs(shared, log, names):
    text = (shared / f"emulators/logs/{log}.log").read_text(errors="replace")
    assert [missing.path for missing in missing_in(text, PATTERNS)] == names


@pytest.mark.parametrize(
    "path",
    [
        "/dev_bdvd/PS3_GAME/USRDIR/Movie/My Logo.M2V",
        "/dev_bdvd//ps3_game/usrdir/x/../movie//my logo.m2v",
        "/dev_hdd0/game/BLES99999/USRDIR/Movie/My Logo.M2V",
        "/app_home/Movie\\My Logo.M2V",
    ],
)
def test_guest_paths_lead_to_the_file_as_the_disk_spells_it(path):
    name = "PS3_GAME/USRDIR/Movie/My Logo.M2V"
    files = [f"{name}.mpg", "PS3_GAME/USRDIR/Other/My Logo.M2V.mpg"]
    assert planned(rpcs3(path), files, EBOOT) == RepairPlan((RepairLink(f"{name}.mpg", name),))


@pytest.mark.parametrize(
    "log",
    [
        rpcs3("/dev_flash/a.dat"),
        rpcs3("/dev_bdvd/../a.dat"),
        "Error opening ../a.dat!",
        "Error opening b.dat!",
    ],
)
def test_a_name_from_elsewhere_plans_nothing(log):
    assert planned(log, ["a.dat.bin"], EBOOT) == RepairPlan()


@pytest.mark.parametrize("files", [["A.DAT", "a.dat.bin"], ["a.dat.zip"], ["aa.dat.bin"], ["a.bin"]])
def test_nothing_fits(files):
    assert planned("missing game data a.dat \a!", files) == RepairPlan()


@pytest.mark.parametrize("files", [["a.dat.bin", "A.DAT.txt"], ["x/a.dat.bin", "y/a.dat.bin"]])
def test_two_candidates_are_named_and_left(files):
    plan = planned("Error opening a.dat!", files)
    assert not plan.links
    assert all(file in plan.doubts[0] for file in files)


def test_a_pattern_takes_only_its_own_kind():
    files = [
        "1.ALG.bin",
        "s/2.alg.BIN",
        "3.ALG.bin",
        "3.ALG.txt",
        "4.ALG",
        "4.ALG.bin",
        "5.ALS.bin",
        "AG.BIN",
    ]
    plan = Planner(files).for_patterns({(".alg", ".bin"), ("", ".bin")})
    assert [link.name for link in plan.links] == ["1.ALG", "s/2.alg"]
    assert len(plan.doubts) == 1


@given(st.text("a./\\ !\n\0", max_size=12), st.lists(st.text("aA.", min_size=1, max_size=7), max_size=6))
def test_any_log_gives_only_new_names_beside_their_files(name, stems):
    files = [f"a/{stem}.bin" for stem in stems]
    for link in planned(f"missing game data {name}\n{rpcs3('/app_home/' + name)}", files).links:
        assert link.source in files and link.name not in files and link.source == f"{link.name}.bin"


def test_a_user_adds_a_pattern(home):
    folder_of(home, {"missing.toml": b"[mine]\nline = 'no such: (?P<name>.+)'"})
    assert missing_in("No such: x/y.pak", load_patterns(home)) == [Missing("x/y.pak")]
    for line in (b"'('", b"'no group'"):
        folder_of(home, {"missing.toml": b"[mine]\nline = " + line})
        with pytest.raises(BootproofError, match=r"missing.toml, \[mine\]"):
            load_patterns(home)
