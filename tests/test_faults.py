"""The commands on a machine where things go wrong around them."""

import ctypes
import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from support import dumps
from support.cli import COMMAND, bootproof, put

import bootproof as api
from bootproof.cli.failures import failures_explained

_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1


@pytest.fixture
def roms(tmp_path):
    """One game that the catalogue knows, and one that is new."""
    list(api.identify(put(tmp_path / "roms/old.gb", dumps.gb())))
    return put(tmp_path / "roms/new.nes", dumps.nes()).parent


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def heeding_permissions():
    """Even as root."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0)


def assert_refused(done, *words):
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1, done.stderr
    assert all(word in done.stderr for word in words), done.stderr


@pytest.mark.parametrize("room", [0, 32 << 10], ids=["at the start", "in a transaction"])
def test_a_full_disk_stops_a_scan_but_not_a_listing(roms, room):
    (before,) = api.list_games()
    assert_refused(bootproof("identify", roms, preexec_fn=room_for(room)), "catalogue.sqlite", "is full")
    assert "old.gb" in bootproof("list", preexec_fn=room_for(0)).stdout
    assert [game["id"] == before["id"] for game in api.identify(roms)] == [False, True]


@pytest.mark.parametrize("settings", ["", 'languages = ["fr"]'], ids=["up to date", "to be matched again"])
def test_a_read_only_home_can_be_listed(roms, home, settings):
    put(home / "settings.toml", settings)
    for path in (home, *home.rglob("*")):
        path.chmod(0o500)
    try:
        assert "old.gb" in bootproof("list", preexec_fn=heeding_permissions).stdout
        done = bootproof("identify", roms, preexec_fn=heeding_permissions)
    finally:
        for path in (home, *home.rglob("*")):
            path.chmod(0o700)
    assert_refused(done, str(home), "Permission denied", "BOOTPROOF_HOME")


def test_the_folder_of_a_killed_run_is_cleared_but_not_that_of_a_live_one(roms, home):
    live = api.identify(roms)
    next(live)
    (folder,) = home.glob("scratch/run-*")
    shutil.copytree(folder, home / "scratch/run-killed")
    assert len(list(api.identify(roms))) == 2
    assert list(home.glob("scratch/run-*")) == [folder]
    assert len(list(live)) == 1


@pytest.mark.parametrize("damage", [b'"medi\xff\xfe"', b'"medixx"', b'"medi"m"'])
def test_a_damaged_value_in_the_catalogue_is_named_with_the_way_out(roms, home, damage):
    file = home / "catalogue.sqlite"
    file.write_bytes(file.read_bytes().replace(b'"medium"', damage))
    with pytest.raises(api.BootproofError, match=r"catalogue\.sqlite: a value in it is damaged.*backup"):
        list(api.list_games())


@pytest.mark.parametrize("form", [["--json"], []], ids=["json", "text"])
def test_a_closed_pipe_is_not_taken_for_a_game_with_a_problem(roms, form):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run([*COMMAND, "list", *form], stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "Error" not in done.stderr
    assert "output was closed" in done.stderr


def fill_a_database():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE a (b)")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: os.close(os.open("/dev/null/a", os.O_RDONLY)), "/dev/null/a: Not a directory. Check"),
        (lambda: bytes(1 << 60), "Memory ran out"),
        (fill_a_database, "disk is full. Make room"),
        (lambda: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_any_other_failure_ends_with_its_cause_and_status_2(action, words, capsys):
    with pytest.raises(SystemExit) as ended, failures_explained():
        action()
    assert ended.value.code == 2 and words in capsys.readouterr().err
