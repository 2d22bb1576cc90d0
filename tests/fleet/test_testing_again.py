"""The button Test again, on a real server, when the file is not what the catalogue remembers."""

import hashlib

import pytest
from support.cartridges import blank, title_screen
from support.cli import put
from support.fleet import Site

import bootproof


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.serve()
        yield site


def press_test_again(site, game):
    (job,) = site.api.post("/jobs", json={"game_ids": [game["id"]]}).raise_for_status().json()["items"]
    site.finish([job["id"]])
    return site.get(f"/jobs/{job['id']}")


@pytest.mark.parametrize(("name", "before"), [("black", blank()), ("empty", b"")])
def test_the_file_is_read_first(site, tmp_path, name, before):
    path, good = put(tmp_path / f"gb/{name}.gb", before), title_screen(name.upper())
    (game,) = bootproof.check(path.parent, home=site.home("server"))
    path.rename(kept := path.with_stem("kept"))
    put(path, good)
    now = press_test_again(site, game)["game"]
    assert (now["verdict"], now["problems"]) == ("booted", [])
    assert now["hashes"]["sha1"] == hashlib.sha1(good).hexdigest()
    assert [each["verdict"] for each in bootproof.check(kept, home=site.home("server"))] == [game["verdict"]]


def test_a_file_that_is_gone(site, tmp_path):
    path = put(tmp_path / "gb/gone.gb", title_screen("GONE"))
    (game,) = bootproof.check(path.parent, home=site.home("server"))
    path.unlink()
    assert press_test_again(site, game)["note"].startswith("Its file is gone")
    assert "gone.gb" not in site.games()
