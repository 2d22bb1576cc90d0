"""The fleet as real processes on loopback."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.cli import by_name, games_by_name, put
from support.fleet import Scripted, Site, black_frame, until
from support.folders import exe
from support.importing import drop, good_nes
from support.postgres import postgres_server, postgres_url  # noqa: F401

from bootproof.demo import write_demo_shelf
from bootproof.fleet.submitting import submit
from bootproof.model import wire
from bootproof.model.jobs import Priority
from bootproof.services.collection.identify import identify
from bootproof.services.workspace import open_workspace


@pytest.fixture
def shelf(tmp_path):
    write_demo_shelf(tmp_path / "shelf")
    return tmp_path / "shelf"


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "site") as site:
        yield site


def test_a_killed_server_goes_on_to_the_verdicts_of_check(site, shelf):
    server = site.serve(shelf / "nes", "--jobs", 1)
    until(lambda: site.items("/jobs", state="running"))
    server.kill()
    server.wait()
    site.serve(shelf / "nes")
    site.finish(job["id"] for job in site.items("/jobs"))

    games, expected = site.games(), games_by_name("check", shelf / "nes")
    assert {name: games[name]["verdict"] for name in games} == {n: g["verdict"] for n, g in expected.items()}
    assert [len(site.tests_of(game)) for game in games.values()] == [1] * 4


def test_a_bench_keeps_its_size_and_takes_an_urgent_game_before_any_bulk(site, shelf):
    """They are asked for while no server runs, and wait on the queues of three systems."""
    with open_workspace(site.home("server")) as workspace:
        bulk = submit(workspace, identify(workspace, [shelf / "gb", shelf / "megadrive"]), Priority.BULK)
    asked = site.run("request", sorted((shelf / "nes").iterdir())[0], "--json")
    site.serve("--jobs", 1)

    def seen():
        running = site.items("/jobs", state="running")
        assert len(running) <= 1
        return running

    assert [job["tier"] for job in until(seen)] == ["requested"], asked.stderr
    until(lambda: seen() and site.get("/queue")["waiting"]["bulk"] < len(bulk) - 1)
    first = site.get("/jobs", limit=2)
    second = site.api.get(first["next"].removeprefix("/api/v1")).json()
    assert [job["id"] for job in first["items"] + second["items"]] == [job.id for job in bulk[:4]]


def test_a_machine_gets_its_own_job_in_order_and_nothing_else(site, shelf):
    site.serve("--no-bench")
    den, attic = (Scripted(site.client(site.token(name))) for name in ("den", "attic"))
    bulk, wanted = shelf / "gb/Silent Lantern.gb", shelf / "gb/Pocket Summit.gb"
    site.request(bulk, tier="bulk")
    job_ids = site.request(wanted, machine="den")
    assert site.request(wanted, machine="den") == job_ids

    job = den.claim()
    assert (job.name, den.claim()) == (wanted.name, job)
    assert den.fetch(job, Range="bytes=100-").content == wanted.read_bytes()[100:]
    assert (den.fetch(job, 1).status_code, attic.fetch(job).status_code) == (404, 410)
    route = den.begin(job)
    for frame in (black_frame((9000, 10)), wire.Frame(at=0, png="bm8gcGljdHVyZQ==")):
        assert den.say(f"{route}/steps/0", wire.TrialStep(at=1, frames=(frame,))).status_code == 422
    assert den.say(f"{route}/end", wire.TrialEnd()).status_code == 422
    den.say(f"{route}/steps/0", wire.TrialStep(at=1, frames=(black_frame(),)))
    assert site.api.get(f"/jobs/{job_ids[0]}/picture").content.startswith(b"\x89PNG")

    den.give_way(job)
    until(lambda: site.get(f"/jobs/{job_ids[0]}")["state"] == "waiting")
    assert (site.games()[wanted.name]["verdict"], den.fetch(job).status_code) == (None, 410)

    played = den.claim(played=(wire.Played(key="seen", path=bulk.as_posix()),))
    assert (played.name, played.played) == (bulk.name, "seen")
    assert den.test(played)["verdict"] == "black"
    assert den.claim().name == wanted.name
    assert den.say("/hello", wire.Hello(protocol=wire.PROTOCOL + 1)).status_code == 426

    # It falls silent, and the job comes round again.
    until(lambda: site.get(f"/jobs/{job_ids[0]}")["attempts_lost"] == 1)
    den.test(den.claim())
    site.finish(job_ids)
    assert len(site.tests_of(site.games()[wanted.name])) == 1


def test_workers_deliver_their_evidence_and_outlive_each_other(tmp_path, shelf, postgres_url):  # noqa: F811
    with Site(tmp_path / "site", postgres_url) as site:
        site.serve("--no-bench")
        broken = Scripted(site.client(site.token("broken")), "gbc")
        first = site.worker("first")
        job_ids = site.request(shelf / "gbc")
        assert broken.test(broken.claim())["verdict"] == "black"
        until(lambda: any(job["machine"] == "first" for job in site.items("/jobs", state="running")))
        first.kill()
        site.worker("second")
        site.finish(job_ids)

        games = site.games()
        assert sorted(game["verdict"] for game in games.values()) == ["booted"] * 3 + ["failed"]
        for game in games.values():
            assert Path(game["picture"]).is_relative_to(site.home("server"))
            assert site.api.get(f"/games/{game['id']}/recording").is_success
            assert "The bench cannot use Script" in game["reason"]
        until(lambda: site.get("/queue")["benches"] == ["second"])


def test_request_from_elsewhere_and_a_game_that_waits_for_a_machine(site, shelf):
    put(site.home("server") / "systems.toml", '[toy]\nname = "Toy"\nextensions = [".toy"]')
    site.serve()
    arguments = ["request", shelf / "megadrive", "--server", site.url, "--wait", "--json"]
    done = site.run(*arguments, on="laptop", BOOTPROOF_TOKEN=site.admin)
    games = by_name(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, [game["verdict"] for game in games.values()]) == (0, ["booted"] * 2)
    unknown = site.run("request", shelf, "--machine", "nowhere")
    assert (unknown.returncode, "no machine called nowhere" in unknown.stderr) == (2, True)

    toy = put(shelf / "top.toy", bytes(range(256)) * 64)
    site.request(toy)
    assert until(lambda: site.games()[toy.name]["verdict"]) == "untested"
    assert "waits for a machine" in site.games()[toy.name]["reason"]
    assert Scripted(site.client(site.token("den")), "toy").claim().name == toy.name


def test_a_worker_refuses_sqlite(site):
    done = site.run("worker")
    assert (done.returncode, "PostgreSQL" in done.stderr) == (2, True)


@pytest.mark.skipif(not shutil.which("clamscan"), reason="needs clamscan")
def test_a_threat_is_never_handed_out(site, tmp_path):
    mark = b"harmless mark for a local signature"
    signatures = put(tmp_path / "own.ndb", f"Test.Mark:0:*:{mark.hex()}\n")
    put(site.home("server") / "settings.toml", f"virus_signatures = '{signatures}'")
    site.serve("--no-bench")
    den = Scripted(site.client(site.token("den")), "dos")
    job_ids = site.request(put(tmp_path / "dos/GAME.EXE", exe(body=mark)), machine="den")
    assert den.claim(1) is None
    site.finish(job_ids)
    assert site.games()["GAME.EXE"]["problems"][0]["code"] == "threat"


def test_a_server_that_stops_answers_a_waiting_claim(site):
    server = site.serve("--no-bench")
    machine = Scripted(site.client(site.token("den")), "nes")
    with ThreadPoolExecutor(1) as pool:
        played = (wire.Played(key="seen", name="Unknown"),)
        claim = pool.submit(machine.say, "/claim", wire.Claim(wait=25, played=played))
        until(lambda: any(event["kind"] == "played" for event in site.items("/activity")))
        server.terminate()
        assert claim.result().status_code == 200
    server.wait()
    assert "Traceback" not in (site.folder / "server.log").read_text()


def test_a_claim_that_is_waiting_gets_no_game_once_its_token_is_revoked(tmp_path):
    shelf = drop(tmp_path / "roms", {"Good.nes": good_nes()})
    with Site(tmp_path) as site, ThreadPoolExecutor(1) as pool:
        site.serve("--no-bench")
        machine = Scripted(site.client(site.token("den")), "nes")
        claim = pool.submit(machine.say, "/claim", wire.Claim(wait=25))
        time.sleep(0.3)
        site.token("attic")
        pinned = site.request(shelf, machine="attic")
        for name in ("den", "attic"):
            site.run("token", "revoke", name)
        site.request(shelf)
        assert claim.result().status_code == 401
        site.finish(pinned)
        assert [job["state"] for job in site.items("/jobs")] == ["done", "waiting"]
