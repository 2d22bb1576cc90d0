"""Trust from end to end, on a real catalogue."""

from dataclasses import replace
from datetime import timedelta

import pytest
from support.trust import Household

from bootproof.catalogue import games
from bootproof.model import jobs
from bootproof.model.verdicts import BootResult, Fault, Opinion, Ruling, RulingCode, Verdict
from bootproof.services.collection.records import record
from bootproof.services.verdicts import machines
from bootproof.services.verdicts.activity import history_of
from bootproof.services.verdicts.machines import due_tests
from bootproof.services.verdicts.results import record_result
from bootproof.services.verdicts.trust_report import as_on_machine, results_by_machine
from bootproof.services.workspace import open_workspace


@pytest.fixture
def house():
    with open_workspace() as workspace:
        house = Household(workspace)
        house.join("bench", bench=True)
        house.join("tv")
        yield house


def known_good(house, count):
    found = house.shelve(count)
    house.test("bench", found)
    return found


def on_tv(house, game):
    return record(*as_on_machine(house.workspace, [house.now(game)], "tv"))


def checked(house, game, result):
    with house.workspace.catalogue.writing() as connection:
        return record_result(connection, house.workspace.systems, jobs.TestedGame(game, result)).game


def test_a_sound_machine_earns_trust_on_one_system_and_results_are_carried(house):
    good, (bad,), (other,) = known_good(house, 15), house.shelve(), house.shelve(system="gba")
    house.test("bench", [bad], "black")
    assert on_tv(house, good[-1])["verdict"] is None
    assert len(house.work_off("tv")) == 9
    house.test("bench", [other])
    standing = house.standing("tv")
    assert (standing["trust"], standing["agreed"], standing["carried"]) == ("trusted", 9, 7)
    seen = [on_tv(house, game) for game in (good[0], good[-1], bad, other)]
    assert [(each["verdict"], each["carried"], each["machine"]) for each in seen] == [
        ("booted", False, "tv"),
        ("booted", True, "bench"),
        ("black", True, "bench"),
        (None, None, None),
    ]
    assert any(sentence.startswith("tv is now trusted for Game Boy") for sentence in house.told("trusted"))


def test_a_due_tests_key_lasts_until_its_result_is_in(house):
    first, second = known_good(house, 2)
    before = due_tests(house.workspace, "tv")
    assert [test.game_id for test in before] == [first.id, second.id]
    house.test("tv", [first])
    assert due_tests(house.workspace, "tv") == before[1:]
    assert due_tests(house.workspace, "bench") == []


def test_games_that_check_has_booted_are_known_good_too(house):
    for game in house.shelve(3):
        checked(house, game, house.result("laptop", game, "booted"))
    outcomes = house.work_off("tv", lambda game: "black")
    assert [(each.game.verdict, each.game.boot.machine) for each in outcomes] == [("booted", "laptop")] * 2
    assert house.standing("tv")["trust"] == "held"


@pytest.mark.parametrize("order", [("bench", "tv"), ("tv", "bench")])
def test_one_boot_clears_the_game_whichever_comes_first(house, order):
    (game,) = house.shelve()
    for machine in order:
        house.test(machine, [game], "booted" if machine == "bench" else "failed")
    assert (house.now(game).verdict, on_tv(house, game)["verdict"]) == ("booted", "failed")
    assert len(house.told("cleared") + house.told("disagreed")) == 1


@pytest.mark.parametrize("verdict", ["black", "untested"])
def test_a_later_check_does_not_undo_another_machines_boot(house, verdict):
    (game,) = known_good(house, 1)
    assert checked(house, game, house.result("laptop", game, verdict)).boot.machine == "bench"


@pytest.mark.parametrize("change", [{"content_key": "other"}, {"folder_stamp": "other"}])
def test_changed_content_is_not_cleared_by_an_earlier_boot(house, change):
    (game,) = known_good(house, 1)
    changed = house.change(game, **change)
    (outcome,) = house.test("tv", [changed], "failed")
    assert (outcome.game.verdict, outcome.second_look) == ("failed", True)
    assert house.standing("tv")["compared"] == 0
    (late,) = house.test("bench", [game])
    assert (late.game.verdict, late.retest) == ("failed", (game.id,))


@pytest.mark.parametrize("verdict", ["black", "untested"])
def test_a_broken_machines_first_failures_do_not_stand_once_it_is_held(house, verdict):
    fresh = house.shelve(4)
    house.test("tv", fresh, verdict)
    house.test("bench", fresh[:1], "garbled")
    good = known_good(house, 12)
    outcomes = house.work_off("tv", lambda game: verdict)
    assert len(outcomes) == 2
    assert set(outcomes[-1].retest) == {game.id for game in fresh[1:]}
    assert house.verdicts(fresh + good) == ["garbled"] + ["untested"] * 3 + ["booted"] * 12
    assert house.now(fresh[1]).ruling.fault is Fault.SETUP
    assert "Only tv has tested it" in house.now(fresh[1]).ruling.reason
    standing = house.standing("tv")
    assert (standing["trust"], standing["held"]) == ("held", 6)
    assert "mGBA 1.0 on tv" in standing["note"] and "mGBA 1.0 on tv" in house.told("held")[0]
    assert house.standing("tv", "gba")["trust"] == "unproven"
    assert [row["held"] for row in results_by_machine(house.workspace, house.now(good[0]))] == [False, True]


def test_another_machines_boots_can_expose_a_broken_one_afterwards(house):
    found = house.shelve(5)
    house.test("tv", found, "black")
    outcomes = house.test("bench", found[:2])
    assert house.verdicts(found) == ["booted"] * 2 + ["untested"] * 3
    assert len(outcomes[-1].retest) == 3


def test_a_lone_machine_that_breaks_blames_none_of_the_games_it_had_booted(house):
    real_failure, good = house.shelve(), house.shelve(6)
    house.test("tv", real_failure, "failed")
    house.test("tv", good)
    house.test("tv", good[:3], "black")
    assert house.verdicts(real_failure + good) == ["failed"] + ["booted"] * 6
    house.join("tv")
    assert len(house.work_off("tv")) == 3
    assert house.standing("tv")["trust"] == "unproven"


def test_a_held_machine_clears_nothing_until_it_agrees_again(house):
    known_good(house, 12)
    house.work_off("tv", lambda game: "black")
    (fresh,) = house.shelve()
    (outcome,) = house.test("tv", [fresh])
    assert (outcome.held, outcome.game.verdict, outcome.retest) == (True, "untested", (fresh.id,))
    outcomes = house.work_off("tv")
    assert (house.standing("tv")["trust"], len(outcomes)) == ("trusted", 9)
    assert outcomes[2].retest == (fresh.id,)
    assert len(house.told("released")) == 1


def test_a_held_machine_gets_one_more_try_after_a_pause_or_a_restart(house, monkeypatch):
    known_good(house, 5)
    house.work_off("tv", lambda game: "black")
    house.join("tv")
    assert len(house.work_off("tv", lambda game: "black")) == 1
    monkeypatch.setattr(machines, "HELD_PAUSE", timedelta(0))
    assert len(due_tests(house.workspace, "tv")) == 1


def test_a_machine_that_cannot_get_at_the_files_is_neither_held_nor_sent_the_whole_shelf(house):
    for game in known_good(house, 12)[:3]:
        house.record(game, BootResult(Ruling(Verdict.UNTESTED, "No room.", Fault.SETUP), machine="tv"))
    assert (house.standing("tv")["trust"], due_tests(house.workspace, "tv")) == ("unproven", [])


def test_a_new_version_retests_a_sample_and_reports_what_changed(house):
    good, bad = house.shelve(20), house.shelve(2)
    house.test("tv", good)
    house.test("tv", bad, "black")
    house.join("tv")
    assert house.work_off("tv") == []
    house.join("tv", "2.0")
    now = {good[-1].id: "garbled", bad[1].id: "black"}
    assert len(house.work_off("tv", lambda game: now.get(game.id, "booted"))) == 10
    changed = house.standing("tv")["retest"]["changed"]
    assert {(each["id"], each["before"], each["after"]) for each in changed} == {
        (good[-1].id, "booted", "garbled"),
        (bad[0].id, "black", "booted"),
    }
    (report,) = house.told("retested")
    assert all(words in report for words in ("10 games", "mGBA 2.0", good[-1].title, bad[0].title))


def test_a_second_emulator_does_not_hide_what_a_new_version_broke(house):
    def rescued(game):
        opinions = (Opinion("mGBA", Verdict.FAILED), Opinion("Gambatte", Verdict.BOOTED))
        house.record(game, replace(house.result("tv", game, "booted"), opinions=opinions))

    broken, as_ever = house.shelve(2)
    house.test("tv", [broken])
    rescued(as_ever)
    house.join("tv", "2.0")
    rescued(broken), rescued(as_ever)
    (changed,) = house.standing("tv")["retest"]["changed"]
    assert (changed["id"], changed["after"], house.now(broken).verdict) == (broken.id, "failed", "booted")


def test_a_sample_is_reported_though_one_of_its_games_has_gone(house):
    found = house.shelve(3)
    house.test("tv", found)
    house.join("tv", "2.0")
    with house.workspace.catalogue.writing() as connection:
        games.mark_gone(connection, found[0].medium.path)
    house.work_off("tv")
    assert house.told("retested") == ["tv has tested 2 games again with mGBA 2.0, and no verdict changed."]


def test_a_result_that_arrives_twice_counts_once(house):
    (game,) = house.shelve()
    result = house.result("tv", game, "black")
    assert house.record(game, result, "same") == house.record(game, result, "same")
    assert len(history_of(house.workspace, game)) == len(house.told("tested")) == 1


def test_booted_counts_only_with_a_picture(house):
    (game,) = house.shelve()
    outcome = house.record(game, replace(house.result("tv", game, "booted"), picture=None))
    assert outcome.game.verdict == "untested"


def test_no_boot_outweighs_a_threat(house):
    (game,) = known_good(house, 1)
    threat = BootResult(
        Ruling(Verdict.UNTESTED, "It holds Tequila.", Fault.COPY, code=RulingCode.THREAT), machine="bench"
    )
    house.record(game, threat)
    house.test("tv", [game])
    assert [problem.code for problem in house.now(game).problems] == ["threat"]
    house.test("bench", [game])
    assert (house.now(game).verdict, house.now(game).problems) == ("booted", ())
