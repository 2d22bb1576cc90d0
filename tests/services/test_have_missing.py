import csv

import pytest
from support.discs import noise, saved
from support.lists import game, logiqx

RELEASES = {
    "Moth (USA)": None,
    "Moth (USA) (Rev 1)": "Moth (USA)",
    "Ga (Japan)": "Moth (USA)",
    "Owl (USA)": None,
    "Owl (Germany)": "Owl (USA)",
    "Owl (Europe) (Beta)": "Owl (USA)",
    "=Bat & <Co> (USA)": None,
    "Saga (USA) (Disc 1)": None,
    "Saga (USA) (Disc 2)": None,
    "[BIOS] Boot (World)": None,
}


def data(name):
    return noise(4096, name)


@pytest.fixture
def partly_held(collector):
    games = [game(name, data(name), **({"cloneof": of} if of else {})) for name, of in RELEASES.items()]
    collector.adds(logiqx("Atari - 2600", *games))
    for name in ("Moth (USA)", "=Bat & <Co> (USA)"):
        collector.identifies(f"{name[1:3]}.a26", data(name))
    return collector


def names(rows):
    return [row["name"] for row in rows]


def test_totals_count_have_missing_and_upgradable(partly_held):
    assert partly_held.json("list", "--totals") == [
        {"system": "atari2600", "name": "Atari 2600", "have": 2, "missing": 7, "upgradable": 1}
    ]


def test_an_upgrade_is_named_until_it_is_held(partly_held):
    (row,) = partly_held.json("list", "--upgradable")
    assert (row["name"], row["better"]) == ("Moth (USA)", "Moth (USA) (Rev 1)")
    partly_held.identifies("new.a26", data("Moth (USA) (Rev 1)"))
    assert partly_held.json("list", "--upgradable") == []


def test_one_game_one_rom_follows_the_preferences(partly_held, home):
    view = ("list", "--1g1r", "--missing")
    assert names(partly_held.json(*view)) == ["Owl (USA)", "Saga (USA) (Disc 1)", "Saga (USA) (Disc 2)"]
    assert names(partly_held.json(*view, "--region", "europe,germany"))[0] == "Owl (Germany)"
    saved(home / "settings.toml", 'languages = "de, en"')
    assert names(partly_held.json(*view, "--region", "USA"))[0] == "Owl (Germany)"


def test_a_fixdat_reads_back_and_identifies_what_was_missing(partly_held, tmp_path, monkeypatch):
    partly_held.run("list", "--fixdat", tmp_path / "fix.dat")
    monkeypatch.setenv("BOOTPROOF_HOME", str(tmp_path / "other"))
    (added,) = partly_held.json("dats", "add", tmp_path / "fix.dat")
    assert (added["games"], added["warnings"]) == (7, [])
    assert partly_held.identifies("x.a26", data("Ga (Japan)"))["identity"]["name"] == "Ga (Japan)"


@pytest.mark.parametrize("view", [[], ["--have"]])
def test_csv_holds_no_formula(partly_held, tmp_path, view):
    partly_held.run("list", *view, "--csv", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert names(csv.DictReader(file)) == ["'=Bat & <Co> (USA)", "Moth (USA)"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--missing", "--system", "gb"], "no reference list for Game Boy"),
        (["--missing", "--attention"], "do not go with"),
        (["--1g1r", "--region", "Mars"], "not a region"),
        (["--csv", "no/such/folder.csv"], "Cannot write"),
    ],
)
def test_wrong_usage_is_explained(partly_held, options, words):
    partly_held.run("list", *options)
    assert partly_held.status == 2
    assert words in partly_held.err
