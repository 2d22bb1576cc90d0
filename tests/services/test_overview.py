"""The pages' queries, on both databases."""

import pytest
from support.postgres import postgres_server, postgres_url  # noqa: F401
from support.trust import Household

from bootproof.model.games import Selection
from bootproof.model.machines import Role
from bootproof.model.verdicts import Verdict
from bootproof.services.admin.tokens import add_token
from bootproof.services.workspace import open_workspace
from bootproof.web import sessions
from bootproof.web.overview import other_releases, totals_by_system, wall, worst_games


@pytest.fixture(params=["sqlite", "postgres"])
def house(request):
    if request.param == "postgres":
        request.getfixturevalue("postgres_url")
    with open_workspace() as workspace:
        yield Household(workspace)


def test_games_are_counted_filtered_and_related(house):
    usa, europe, sequel = (house.shelve(name=n)[0] for n in ("Hop (USA).gb", "Hop (Europe).gb", "Hop 2.gb"))
    (lost,) = house.shelve(system=None, name="100% hop")
    house.test("den", [usa, sequel])
    house.test("den", [europe], "black")
    totals = totals_by_system(house.workspace)
    assert list(totals) == ["gb", None]
    assert (totals["gb"].verdicts, totals["gb"].attention) == ({Verdict.BOOTED: 2, Verdict.BLACK: 1}, 1)

    def ids(most=10, after="", **filters):
        return [game.id for game in wall(house.workspace, list(totals), Selection(**filters), most, after)]

    assert ids(2) + ids(2, usa.id) == [europe.id, usa.id, sequel.id, lost.id]
    assert ids(search="HOP", verdicts=(Verdict.BOOTED,)) == [usa.id, sequel.id]
    assert (ids(search="%"), ids(needing_attention=True)) == ([lost.id], [europe.id])
    assert [game.id for game in other_releases(house.workspace, usa)[0]] == [europe.id]


def test_the_worst_games_come_first(house):
    good, black, failed = (house.shelve(name=name)[0] for name in ("A.gb", "B.gb", "C.gb"))
    for game, verdict in ((good, "booted"), (black, "black"), (failed, "failed")):
        house.test("den", [game], verdict)
    totals = totals_by_system(house.workspace)
    assert [game.id for game in worst_games(house.workspace, totals, 5)] == [failed.id, black.id]
    assert [game.id for game in worst_games(house.workspace, totals, 1)] == [failed.id]


def test_a_session_runs_out(house, monkeypatch):
    token = add_token(house.workspace, "ada", Role.ADMIN)
    assert sessions.signed_in(house.workspace, sessions.sign_in(house.workspace, token)).name == "ada"
    monkeypatch.setattr(sessions, "SESSION_SECONDS", -1)
    assert sessions.signed_in(house.workspace, sessions.sign_in(house.workspace, token)) is None
