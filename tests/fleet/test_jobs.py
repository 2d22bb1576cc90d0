"""A job's life in the catalogue, and the files that go with it."""

from types import SimpleNamespace

import pytest
from support.cli import put
from support.folders import folder_of, ps3_files
from support.importing import good_nes

from bootproof.catalogue import benches, history, jobs
from bootproof.fleet.chores import Chores
from bootproof.fleet.concluding import conclude_delivered
from bootproof.fleet.desk import Desk
from bootproof.fleet.job_files import UnsendableError, parcel_of
from bootproof.fleet.ledger import MAX_LOST, Ledger
from bootproof.fleet.routing import players_of
from bootproof.fleet.server import Fleet
from bootproof.fleet.submitting import add_jobs, submit
from bootproof.library.boot import untested
from bootproof.library.identify import identify
from bootproof.library.listing import find_game
from bootproof.library.machines import report_machine
from bootproof.library.tokens import add_token, revoke_token
from bootproof.library.workspace import open_workspace
from bootproof.model import jobs as model
from bootproof.model import wire
from bootproof.model.errors import BootproofError
from bootproof.model.machines import InstalledEmulator, Role, Setup
from bootproof.model.verdicts import Fault, RulingCode


@pytest.fixture
def workspace():
    with open_workspace() as workspace:
        yield workspace


@pytest.fixture
def game(workspace, tmp_path):
    (game,) = identify(workspace, [folder_of(tmp_path / "ps3/Star Hop", ps3_files())])
    return game


def now(workspace, job):
    with workspace.catalogue.reading() as connection:
        return jobs.get(connection, job.id)


def test_a_request_moves_a_waiting_job_up_and_never_down(workspace, game):
    tiers = (model.Tier.BULK, model.Tier.REQUESTED, model.Tier.BULK)
    first, _, last = (submit(workspace, [game], tier)[0] for tier in tiers)
    assert (last.id, last.tier) == (first.id, model.Tier.REQUESTED)
    assert Ledger(workspace).take(first, "server", "den") is None


def test_an_urgent_job_goes_first_from_the_moment_it_is_queued(workspace, game, tmp_path, monkeypatch):
    # Without the chores, nothing posts the job in the background.
    monkeypatch.setattr(Chores, "start", lambda _: None)
    (other,) = identify(workspace, [put(tmp_path / "nes/Good.nes", good_nes())])
    fleet = Fleet(workspace, [], 0)
    with fleet.running():
        fleet.request([other], model.Tier.SECOND_LOOK)
        (urgent,) = submit(workspace, [game], model.Tier.REQUESTED)
        claimed = fleet.host.claim("den", "den", [model.Reach.ANYONE], lambda _: True, lambda *_: None)
    assert claimed.id == urgent.id


def test_an_undone_repair_waits_until_it_is_asked_for(workspace, game):
    def repairs_after(step):
        with workspace.catalogue.writing() as connection:
            history.add(connection, game.id, step, "")
        (job,) = submit(workspace, [game], model.Tier.REQUESTED)
        Ledger(workspace).finish(job, "")
        return job.repair

    steps = map(history.Step, ("linked", "taken-back", "undone", "left-alone", "linked", "undone"))
    assert list(map(repairs_after, steps)) == [True, True, False, False, True, False]

    (waiting,) = submit(workspace, [game], model.Tier.REQUESTED)
    with workspace.catalogue.writing() as connection:
        add_jobs(connection, [model.Job("asked", game.id, game.system, model.Tier.REQUESTED, repair=True)])
    submit(workspace, [game], model.Tier.PLAYED)
    assert now(workspace, waiting).repair


def test_a_played_folder_is_found_by_its_release_where_its_other_files_differ(workspace, game):
    desk = Desk(SimpleNamespace(workspace=workspace), lambda: None)
    desk.hello("den", wire.Hello())
    desk.arrive("den", wire.Claim(played=(wire.Played(key="seen", release=game.medium.release),)))
    with workspace.catalogue.reading() as connection:
        assert [job.played for job in jobs.open_for(connection, [game.id])] == ["seen"]


def test_an_import_is_not_repaired(workspace, game):
    assert not submit(workspace, [game], model.Tier.IMPORT)[0].repair


def test_no_job_is_left_waiting_for_a_revoked_machine(workspace, game):
    for name in ("den", "attic"):
        add_token(workspace, name, Role.MACHINE)
        report_machine(workspace, name, Setup((InstalledEmulator("Player", "1", ("ps3",), "player"),)))
    (asked,) = submit(workspace, [game], model.Tier.REQUESTED, machine="attic")
    passed_on = model.Job("on", "other", "ps3", model.Tier.IMPORT, machine="attic", tried_on=("", "den"))
    (kept,) = submit(workspace, [game], model.Tier.REQUESTED, machine="den")
    with workspace.catalogue.writing() as connection:
        add_jobs(connection, [passed_on])
    revoke_token(workspace, "attic")
    Ledger(workspace).free_from_the_revoked()
    assert (now(workspace, asked).state, "revoked" in now(workspace, asked).note) == ("done", True)
    assert (now(workspace, passed_on).queue, now(workspace, kept)) == ("wait.3.machines.ps3", kept)
    with workspace.catalogue.reading() as connection:
        assert [each.name for each in players_of(connection, "ps3")] == ["den"]
    assert submit(workspace, [game], model.Tier.REQUESTED, requester="attic")[0].machine == ""
    with pytest.raises(BootproofError, match="attic is revoked"):
        submit(workspace, [game], model.Tier.REQUESTED, machine="attic")


def test_a_late_result_is_dropped_and_losses_are_capped(workspace, game):
    ledger, (job,) = Ledger(workspace), submit(workspace, [game], model.Tier.BULK)
    for _ in range(MAX_LOST):
        with workspace.catalogue.reading() as connection:
            assert not benches.delivered(connection, 9)
        taken = ledger.take(now(workspace, job), "server", "den")
        ledger.lose(taken, "It fell silent.")
        ledger.deliver(taken, model.Tested(game, untested("Too late.", Fault.COPY, RulingCode.OTHER)))
    conclude_delivered(workspace)
    assert now(workspace, job).state is model.State.DONE
    assert f"cut off {MAX_LOST} times" in find_game(workspace, game.id).ruling.reason


def test_a_link_out_of_a_game_is_sent_to_no_machine(workspace, game, tmp_path):
    sent = parcel_of(workspace, game, "a", 0, "").job.files
    assert {file.name for file in sent} == {f"Star Hop/{name}" for name in ps3_files()}
    (game.medium.path / "notes").symlink_to(put(tmp_path / "private.txt", "mine"))
    with pytest.raises(UnsendableError, match="outside its folder"):
        parcel_of(workspace, game, "a", 0, "")
