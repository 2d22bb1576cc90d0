"""Play tests on a real server and a real worker."""

from support.cartridges import blank
from support.cli import put
from support.fleet import Scripted, Site, until
from support.importing import drop
from support.lists import game, logiqx
from support.playing import dies_at_stage_two, install_core, two_stages
from support.postgres import postgres_server, postgres_url  # noqa: F401

SETTINGS = "lease = 5\nauto_play = true\nrescan = 2\ninbox_settle = 1\n"


def played(site):
    return {name: each["play"]["verdict"] for name, each in site.games().items() if each["play"]}


def test_a_worker_plays_after_all_boots_and_the_doubtful_first(tmp_path, postgres_url):  # noqa: F811
    listed = two_stages(name="LISTED")
    shelf = drop(tmp_path / "gb", {"a.gb": listed, "b.gb": dies_at_stage_two()})
    with Site(tmp_path, postgres_url, SETTINGS) as site:
        site.run("dats", "add", put(tmp_path / "gb.dat", logiqx("Nintendo - Game Boy", game("A", listed))))
        # Both plays must be waiting before the worker comes: it takes any that is there once it is free.
        site.run("check", shelf)
        site.serve(drop(shelf, {"c.gb": blank()}), "--no-bench")
        waiting = ("bulk", "playtest", "playtest-doubtful")
        until(lambda: [site.get("/queue")["waiting"][tier] for tier in waiting] == [1, 1, 1])
        site.worker("attic")
        until(lambda: played(site) == {"a.gb": "plays", "b.gb": "breaks"}, 120)
        games = site.games()
        events = [
            (e["at"], e["step"]) for g in games.values() for e in site.items(f"/games/{g['id']}/history")
        ]
        assert max(at for at, step in events if step == "tested") <= min(
            a for a, s in events if s == "played"
        )
        assert games["b.gb"]["play"]["played_at"] <= games["a.gb"]["play"]["played_at"]
        tiers = {job["game"]["id"]: job["tier"] for job in site.items("/jobs") if job["kind"] == "play"}
        assert tiers == {games["a.gb"]["id"]: "playtest", games["b.gb"]["id"]: "playtest-doubtful"}
        assert games["b.gb"]["play"]["machine"] == "attic"
        for evidence in ("picture", "recording", "inputs", "picture?scene=1"):
            assert site.api.get(f"/games/{games['b.gb']['id']}/play/{evidence}").raise_for_status().content
        assert [each["id"] for each in site.items("/games", play="breaks")] == [games["b.gb"]["id"]]
        assert not list(site.home("attic").rglob("*.webm"))


def test_a_home_machine_is_never_given_a_play_test(tmp_path):
    file = put(tmp_path / "gb/a.gb", two_stages())
    with Site(tmp_path, settings=SETTINGS) as site:
        site.run("check", file)
        site.serve(file.parent, "--no-bench")
        until(lambda: site.get("/queue")["waiting"]["playtest-doubtful"])
        machine = Scripted(site.client(site.token("den")))
        while job := machine.claim(wait=1):
            assert site.get("/queue")["waiting"]["playtest-doubtful"] == 1
            machine.test(job)
        assert site.get("/queue")["waiting"]["playtest-doubtful"] == 1
        (asked,) = site.request(file, kind="play")
        site.finish([asked])
        assert "no bench" in site.get(f"/jobs/{asked}")["note"]


def test_the_inbox_waits_for_the_play_test_and_an_update_is_noticed(tmp_path):
    shelf, inbox = drop(tmp_path / "roms", {"gb/old.gb": two_stages(name="OLD")}), tmp_path / "inbox"
    drop(inbox, {"dies.gb": dies_at_stage_two(), "good.gb": two_stages()})
    with Site(tmp_path, settings=f"{SETTINGS}inbox = '{inbox}'\nshelves = ['{shelf}']") as site:
        install_core(site.home("server"), "1.0")
        site.serve()

        def imports():
            return {each["title"]: each["state"] for each in site.items("/imports")}

        until(lambda: imports() == {"good.gb": "shelved", "dies.gb": "blocked"}, 120)
        assert site.games()["good.gb"]["play"]["verdict"] == "plays"
        until(lambda: played(site) == {"old.gb": "plays", "good.gb": "plays"})
        install_core(site.home("server"), "2.0", crash_after=850)
        until(lambda: len(site.items("/changes", kind="broken")) == 2, 120)
        assert {each["change"]["cause"] for each in site.items("/changes")} == {"emulator"}
