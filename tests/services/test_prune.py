"""Pruning: what goes, and above all what stays."""

import json
import os
import time
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import func, select
from support.cartridges import title_screen
from support.cli import by_name, put
from support.lists import game, logiqx
from support.postgres import postgres_server, postgres_url  # noqa: F401
from support.trust import Household
from support.web_app import serving

import bootproof
from bootproof.catalogue import games, recognition
from bootproof.fleet.job_queue import queue_of
from bootproof.fleet.submitting import add_jobs
from bootproof.model import jobs
from bootproof.services.admin import prune as pruning
from bootproof.services.admin.prune import Pruned, prune
from bootproof.services.verdicts.activity import history_of
from bootproof.services.workspace import open_workspace


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(pruning, "_SETTLE_SECONDS", 0)


@pytest.fixture
def house(home):
    with open_workspace(home) as workspace:
        household = Household(workspace)
        for name in ("den", "attic"):
            household.join(name)
        yield household


def kept(home):
    return {file for file in (home / "evidence").rglob("*") if file.is_file()}


def files_of(*results):
    return {file for result in results for file in (result.picture, result.recording, result.log)}


def aged(files, days):
    for file in files:
        os.utime(file, (time.time() - days * 86400,) * 2)


def recorded(house, machine, game, verdict="booted"):
    house.record(game, result := house.result(machine, game, verdict))
    return result


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_only_the_proof_of_current_verdicts_stays(collector, tmp_path, home, database, request, monkeypatch):
    if database == "postgres":
        monkeypatch.setenv("BOOTPROOF_DATABASE_URL", request.getfixturevalue("postgres_url"))
    shelf = tmp_path / "gb"
    for name, title in (("a", "ONE"), ("copy", "ONE"), ("gone", "TWO")):
        put(shelf / f"{name}.gb", title_screen(title))
    monkeypatch.setenv("BOOTPROOF_JOBS", "1")  # Of two copies, the first is then the one that is started.
    first = by_name(bootproof.check(shelf))
    (shelf / "gone.gb").rename(tmp_path / "gone.gb")
    now = by_name(bootproof.check(shelf, again=True))
    proof = {Path(each[kind]) for each in now.values() for kind in ("picture", "recording", "log")}
    before = kept(home)
    freed = {"files": len(before - proof), "size": sum(file.stat().st_size for file in before - proof)}

    assert "Would remove" in collector.run("prune", "--dry-run")
    assert kept(home) == before
    assert collector.json("prune") == [freed | {"fingerprints": 1, "forgotten": 0, "dry_run": False}]
    assert kept(home) == proof
    assert collector.run("prune") == "There is nothing to prune.\n"
    assert by_name(bootproof.list_games()) == now

    (record,) = collector.json("history", shelf / "a.gb")
    assert [(each["verdict"], bool(each["picture"])) for each in record["history"]][::-1][:2] == [
        ("booted", True),
        ("booted", False),
    ]
    (tmp_path / "gone.gb").rename(shelf / "gone.gb")
    back = by_name(bootproof.identify(shelf))["gone.gb"]
    assert back["id"] == first["gone.gb"]["id"]
    assert by_name(bootproof.list_games())["gone.gb"]["verdict"] is None
    assert Path(by_name(bootproof.check(shelf))["gone.gb"]["picture"]).is_file()


def test_each_machine_keeps_its_say_and_the_pages_link_only_what_is_left(house, home):
    (game,) = house.shelve()
    old = recorded(house, "den", game)
    says = recorded(house, "den", game), recorded(house, "attic", game, "black")
    with serving(home, "--no-bench") as server:
        client = server.session(server.token("me"))
        assert old.picture.stem in client.get(f"/games/{game.id}").text
        assert prune(house.workspace).files == 3
        page = client.get(f"/games/{game.id}").raise_for_status().text
        assert [each.picture.stem in page for each in (old, *says)] == [False, True, True]
        assert client.get(f"/games/{game.id}/evidence/picture?test={old.picture.stem}").status_code == 404
    assert kept(home) == files_of(*says)
    assert len(history_of(house.workspace, game)) == 3


def test_a_test_that_never_ran_does_not_cost_a_machine_its_say(house, home):
    (game,) = house.shelve()
    on_den, on_attic = recorded(house, "den", game), recorded(house, "attic", game)
    never_ran = recorded(house, "den", game, "untested")
    prune(house.workspace)
    assert kept(home) == files_of(on_den, on_attic, never_ran)
    recorded(house, "attic", game, "black")
    assert house.now(game).boot == on_den


def test_a_pruned_boot_never_decides_again(house, home):
    (game,) = house.shelve()
    recorded(house, "den", game)
    with house.workspace.catalogue.writing() as connection:
        games.mark_gone(connection, game.medium.path)
    prune(house.workspace)
    assert kept(home) == set()
    house.save(game)
    recorded(house, "attic", game, "black")
    assert house.now(game).verdict != "booted"


def test_younger_evidence_is_spared(house, home):
    (game,) = house.shelve()
    oldest, older, current = (recorded(house, "den", game) for _ in range(3))
    aged(files_of(oldest, current), 31)
    aged(files_of(older), 29)
    prune(house.workspace, older_than_days=30)
    assert kept(home) == files_of(older, current)


def test_orphans_go_but_not_a_running_test_a_delivery_or_the_users_own_file(house, home):
    (game,) = house.shelve()
    orphan, running, delivered = (house.result("den", game, "booted") for _ in range(3))
    doubted = house.result("den", game, "failed")
    wanted = [jobs.Job(name, name, "gb", jobs.Priority.BULK, doubted=doubted) for name in ("a", "b")]
    job, _ = add_jobs(house.workspace, [replace(wanted[0], doubted=None), wanted[1]])
    queue_of(house.workspace.catalogue).move(job, jobs.JobState.DELIVERED, jobs.TestedGame(game, delivered))
    own = put(home / "evidence/notes.txt", "mine")
    aged({own, *files_of(orphan, delivered, doubted)}, 1)
    prune(house.workspace)
    assert kept(home) == {own, *files_of(running, delivered, doubted)}


def test_a_result_that_another_run_takes_up_meanwhile_keeps_its_files(house, home, monkeypatch):
    (game,) = house.shelve()
    old, _ = recorded(house, "den", game), recorded(house, "den", game)
    monkeypatch.setattr(pruning.time, "sleep", lambda _: house.save(replace(game, boot=old)))
    assert prune(house.workspace) == Pruned()
    assert files_of(old) <= kept(home)


def test_the_evidence_of_another_catalogue_is_left_alone(collector, home):
    aged([file := put(home / "evidence/00/0000000000000000-00000000.png", "picture")], 9)
    collector.run("prune")
    assert (collector.status, file.exists()) == (2, True)
    assert "database_url" in collector.err


def test_so_it_is_when_this_catalogue_has_games_of_its_own(house, home):
    house.shelve()
    aged([file := put(home / "evidence/ab/abababababababab-00000000.png", "picture")], 9)
    assert (prune(house.workspace), file.exists()) == (Pruned(), True)


def test_a_share_that_is_away_counts_as_gone_only_when_the_user_says_so(collector, tmp_path, home):
    contents = {name: title_screen(name.upper()) for name in ("listed", "unlisted", "stays")}
    collector.adds(logiqx("Nintendo - Game Boy", game("Listed (Europe)", contents["listed"])))
    for name, content in contents.items():
        put(tmp_path / ("disk" if name == "stays" else "share") / f"{name}.gb", content)
    list(bootproof.identify(tmp_path / "share", tmp_path / "disk"))
    (tmp_path / "share").rename(tmp_path / "away")
    assert collector.run("prune") == "There is nothing to prune.\n"
    planned = json.loads(collector.run("prune", "--gone", tmp_path, "--dry-run", "--json"))
    assert len(list(bootproof.list_games())) == 3
    assert collector.json("prune", "--gone", tmp_path) == [planned | {"dry_run": False}]
    assert (planned["forgotten"], planned["fingerprints"]) == (2, 1)
    assert set(by_name(bootproof.list_games())) == {"stays.gb"}
    with open_workspace(home) as workspace, workspace.catalogue.reading() as connection:
        assert connection.scalar(select(func.count(recognition.keys.c.fingerprint.distinct()))) == 2
