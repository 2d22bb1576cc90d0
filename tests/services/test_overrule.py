"""A user's word in place of a verdict."""

import os
from dataclasses import replace

import pytest
from support.cartridges import blank, title_screen
from support.cli import put
from support.trust import Household

from bootproof.model.errors import BootproofError
from bootproof.model.games import Selection
from bootproof.model.problems import Code, Problem
from bootproof.model.verdicts import Verdict
from bootproof.services.collection.identify import identify
from bootproof.services.collection.listing import list_games
from bootproof.services.collection.records import record
from bootproof.services.verdicts.activity import history_of
from bootproof.services.verdicts.overrule import overrule, take_back
from bootproof.services.workspace import open_workspace


@pytest.fixture
def house():
    with open_workspace() as workspace:
        yield Household(workspace)


@pytest.fixture
def game(house, tmp_path):
    (found,) = identify(house.workspace, [put(tmp_path / "gb/Dark.gb", blank())])
    house.test("den", [found], "black")
    return overrule(house.workspace, found.id, Verdict.BOOTED, "ada", "Slow\nto start")


def test_it_shows_as_the_users_word_until_it_is_taken_back(house, game):
    house.test("den", [game], "garbled")
    (listed,) = map(record, list_games(house.workspace, Selection(verdicts=(Verdict.BOOTED,))))
    assert listed["reason"] == "This is the word of ada, not of a test. Their note: Slow to start"
    assert (listed["overruled"]["by"], listed["overruled"]["tested_verdict"]) == ("ada", "garbled")

    after = record(take_back(house.workspace, game.id, "bea"))
    assert (after["verdict"], after["overruled"]) == ("garbled", None)
    said = [(each.sentence[:3], each.step) for each in history_of(house.workspace, game) if not each.test]
    assert said == [("ada", "overruled"), ("bea", "taken-back")]


def test_it_follows_a_renamed_file_and_ends_with_its_content(house, game):
    moved = game.medium.path.rename(game.medium.path.with_name("Light.gb"))
    os.utime(moved, (1, 1))
    (same,) = identify(house.workspace, [moved])
    assert same.verdict is Verdict.BOOTED

    (changed,) = identify(house.workspace, [put(moved, title_screen())])
    house.test("den", [changed], "failed")
    assert (changed.id, house.now(changed).verdict) == (game.id, Verdict.FAILED)


def test_a_changed_folder_or_a_threat_ends_it(game):
    assert replace(game, medium=replace(game.medium, folder_stamp="new")).verdict is Verdict.BLACK
    assert replace(game, problems=(Problem(Code.THREAT, "A virus."),)).verdict is Verdict.BLACK


def test_it_needs_a_verdict_and_a_short_note(house, game):
    (untested,) = house.shelve()
    with pytest.raises(BootproofError, match="no verdict"):
        overrule(house.workspace, untested.id, Verdict.BOOTED, "ada")
    with pytest.raises(BootproofError, match="too long"):
        overrule(house.workspace, game.id, Verdict.FAILED, "ada", "x" * 301)
