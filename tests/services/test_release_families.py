"""Counting a few families at a time gives what the whole lists give at once."""

import hashlib
import random
from collections import Counter

import pytest
from support.lists import game, logiqx, rom

from bootproof.identity.have_missing import release_states
from bootproof.identity.preference import Preference
from bootproof.model.games import Selection
from bootproof.services.collection import have_missing, release_families
from bootproof.services.collection.reference_index import Index
from bootproof.services.workspace import open_workspace

TAGS = ("(USA)", "(USA) (Rev 1)", "(Europe)", "(Japan)", "(USA) (Beta)", "(USA) (Disc 1)", "(USA) (Disc 2)")


def releases(chance, linked):
    names = list({f"Title {chance.randrange(60)} {chance.choice(TAGS)}": 0 for _ in range(150)})
    for name in names:
        tracks = range(1, chance.choice((2, 2, 2, 2, 3)))
        roms = [rom(f"{name} (Track {each}).gb", b"%d" % chance.randrange(1500)) for each in tracks]
        parent = {"cloneof": chance.choice(names)} if linked and chance.random() < 0.1 else {}
        yield game(name, *roms, **parent)


@pytest.mark.parametrize("makers", [("No-Intro",), ("No-Intro", "TOSEC")])
def test_the_states_are_those_of_the_whole_lists(collector, home, monkeypatch, makers):
    monkeypatch.setattr(release_families, "_AT_ONCE", 7)
    chance, preference = random.Random(1), Preference(("en",))
    for maker in makers:
        collector.adds(logiqx("Nintendo - Game Boy", *releases(chance, maker == "No-Intro"), homepage=maker))
    held = {hashlib.sha1(b"%d" % number).hexdigest() for number in range(0, 1500, 2)}
    with open_workspace(home) as workspace, workspace.catalogue.reading() as connection:
        index = Index(connection, workspace.systems)
        lists = list(index.lists)
        assert len(lists) == len(makers)
        for one_each in (False, True):
            whole = release_states(index.of_lists(lists), held, preference, one_each=one_each)
            families = release_families.ReleaseFamilies(
                connection, index, lists, lambda hashes: set(hashes) - held, preference, one_each=one_each
            )
            assert {item.state for item in whole} >= {"have", "missing"}
            assert Counter(families.items()) == Counter(whole)
            assert Counter(families.standings()) == Counter(item.standing for item in whole)


def test_releases_come_by_name_however_many_runs_are_merged(collector, home, monkeypatch):
    monkeypatch.setattr(have_missing, "_SORTED_AT_ONCE", 7)
    names = [f"{word} {number} (USA)" for number in range(12) for word in ("moon", "Sun", "Étoile", "apple")]
    collector.adds(logiqx("Nintendo - Game Boy", *(game(name, name.encode()) for name in names)))
    with open_workspace(home) as workspace:
        for count in (have_missing.have_missing, have_missing.standings):
            (system,) = count(workspace, Selection())
            assert [row.name for row in system.items] == sorted(names, key=str.casefold)
