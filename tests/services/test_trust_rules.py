"""The rules of trust, with no catalogue."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootproof.model.findings import Agreement, MachineResult
from bootproof.model.machines import Standing, Trust
from bootproof.model.verdicts import BootResult, Fault, Ruling, Verdict
from bootproof.services.verdicts import trust_rules as rules

MARKS = {"+": Agreement.AGREED, "o": Agreement.ALONE, "-": Agreement.MISSED, "?": None}


def finding(number, machine, verdict, **changes):
    result = BootResult(Ruling(Verdict(verdict), "", Fault.SETUP), "mGBA", machine)
    return replace(MachineResult(number, machine, f"game {number}", result), **changes)


def after(story, game_id=None):
    """The standing after each test in turn: + agreed, o booted alone, - missed, ? failed unopposed."""
    standing, found = Standing(), []
    for number, sign in enumerate(story, 1):
        held = standing.trust is Trust.HELD
        one = finding(number, "tv", "booted" if sign in "+o" else "black", mark=MARKS[sign], held=held)
        found.append(replace(one, game_id=game_id or one.game_id))
        standing = rules.reviewed(standing, found)
    return standing, found


@pytest.mark.parametrize(
    ("story", "trust"),
    [
        ("+" * 8, "unproven"),
        ("+" * 9, "trusted"),
        ("++++-+++++", "trusted"),
        ("+-++-+++++", "unproven"),
        ("+" * 10 + "--", "unproven"),
        ("+" * 10 + "---", "held"),
        ("o" * 30, "unproven"),
        ("?" * 30, "unproven"),
        ("-", "unproven"),
        ("--", "held"),
        ("+--", "unproven"),
        ("+-+-+-", "held"),
        (("o" * 20 + "-") * 5, "unproven"),
        ("--++", "held"),
        ("--++-++", "held"),
        ("-----+++", "unproven"),
        ("-----+++-", "unproven"),
        ("-----" + "+" * 9, "trusted"),
        ("-----+++---", "held"),
    ],
)
def test_a_machines_record_decides_its_trust(story, trust):
    assert after(story)[0].trust == trust


@pytest.mark.parametrize("sign", "+-")
def test_one_game_tested_over_and_over_neither_earns_nor_costs_trust(sign):
    standing, _ = after(sign * 20, "the same")
    assert (standing.trust, standing.compared) == (Trust.UNPROVEN, 1)


@pytest.mark.parametrize(("story", "doubted"), [("??--", [1, 2]), ("?+?---", [1, 3]), ("?+++?---", [5])])
def test_failures_are_in_doubt_back_to_when_the_machine_last_proved_sound(story, doubted):
    _, found = after(story)
    since = rules.last_sound(Standing(), found)
    assert [each.number for each in found if not each.mark and each.number > since] == doubted


@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sampled_from(["booted", "black", "untested"]), st.booleans())
    )
)
def test_a_game_is_cleared_exactly_when_some_machine_last_saw_it_boot(tests):
    found = [finding(n, machine, verdict, held=held) for n, (machine, verdict, held) in enumerate(tests)]
    last = {machine: verdict for machine, verdict, held in tests if not held and verdict != "untested"}
    expected = "booted" if "booted" in last.values() else "black" if last else "untested" if tests else None
    result = rules.deciding(found)
    assert (result and result.ruling.verdict) == expected


def test_only_a_boot_that_counts_makes_a_failure_a_miss():
    failure = finding(1, "tv", "black")
    assert rules.marked([failure, finding(2, "pc", "booted")])[0].mark is Agreement.MISSED
    assert rules.marked([failure, finding(2, "pc", "booted", held=True)])[0].mark is None
    assert rules.marked([failure, finding(2, "pc", "black")])[0].mark is None


def test_an_emulator_that_will_not_start_is_a_miss_but_a_file_that_did_not_arrive_is_not():
    crashed = finding(2, "tv", "untested")
    never_ran = replace(crashed, result=replace(crashed.result, emulator=None))
    marks = [each.mark for each in rules.marked([finding(1, "pc", "booted"), crashed, never_ran])]
    assert marks == [Agreement.ALONE, Agreement.MISSED, None]
