"""From a delivered result to a verdict, and to whatever must be tested next. Only the server does this."""

from dataclasses import replace

from sqlalchemy import Connection

from bootproof.catalogue import benches, evidence, games, history, jobs
from bootproof.fleet.ledger import queue_again
from bootproof.fleet.routing import BENCH, elsewhere, players_of
from bootproof.fleet.submitting import add_jobs, new_id, submit_due
from bootproof.library.results import Recorded, record_earlier_tests, record_result
from bootproof.library.workspace import Workspace
from bootproof.model.games import Game
from bootproof.model.jobs import Job, Purpose, Reach, State, Tested, Tier
from bootproof.model.verdicts import BootResult, Verdict

_BATCH = 50


def conclude_delivered(workspace: Workspace) -> bool:
    """Whether there were any. Every step can be repeated, so a crash in between loses and doubles nothing."""
    with workspace.catalogue.reading() as connection:
        delivered = benches.delivered(connection, _BATCH)
    for job_id, tested in delivered:
        with workspace.catalogue.reading() as connection:
            job, files = jobs.get(connection, job_id), benches.files_of(connection, job_id)
            tested = replace(tested, result=evidence.anchored(connection, tested.result))
        assert job
        for name, content in files.items():
            (workspace.home / name).parent.mkdir(parents=True, exist_ok=True)
            (workspace.home / name).write_bytes(content)
        if not _left_to_the_bench(workspace, job, tested):
            _record(workspace, job, tested)
    return bool(delivered)


def _left_to_the_bench(workspace: Workspace, job: Job, tested: Tested) -> bool:
    """A machine's failure on a game that was not meant for it blames nothing until the bench has tried."""
    result = tested.result
    if job.machine or not job.holder or not result.emulator or result.ruling.verdict is Verdict.BOOTED:
        return False
    with workspace.catalogue.writing() as connection:
        onward = elsewhere(connection, job)
        if not onward or onward.reach is not Reach.BENCH or onward.machine or job.doubted:
            return False
        benches.clear_delivery(connection, job.id)
        record_earlier_tests(connection, tested)
        note = f"It did not boot on {job.holder}, so the bench tries it too."
        onward = replace(onward, doubted=result, doubted_bytes=_bytes_of(tested.game), note=note)
        queue_again(connection, replace(onward, tier=min(job.tier, Tier.SECOND_LOOK)))
    return True


def _record(workspace: Workspace, job: Job, tested: Tested) -> None:
    game, result = tested.game, tested.result
    results = {job.key: tested}
    if job.doubted and job.doubted_bytes in ("", _bytes_of(game)):
        # A boot goes first, so that the game is never seen to fail. Of two failures the later one stands.
        doubted = {f"{job.id}.doubted": Tested(game, job.doubted)}
        results = results | doubted if result.ruling.verdict is Verdict.BOOTED else doubted | results
    with workspace.catalogue.writing() as connection:
        outcomes = [
            record_result(connection, workspace.systems, each, attempt=key) for key, each in results.items()
        ]
    for machine in {each.result.machine for each in results.values() if each.result.machine}:
        submit_due(workspace, machine, job.system)
    with workspace.catalogue.writing() as connection:
        benches.clear_delivery(connection, job.id)
        jobs.save(connection, replace(job, state=State.DONE, note="", doubted=None))
        orphans = (games.get_shown(connection, each) for outcome in outcomes for each in outcome.retest)
        follow_ups = [
            Job(
                new_id(),
                orphan.id,
                orphan.system or "",
                min(job.tier, Tier.SECOND_LOOK),
                repair=job.repair and not history.with_repair_undone(connection, [orphan.id]),
            )
            for orphan in orphans
            if orphan
        ]
        add_jobs(connection, follow_ups + _second_look(connection, job, result, outcomes[-1]))


def _second_look(connection: Connection, job: Job, result: BootResult, outcome: Recorded) -> list[Job]:
    if not outcome.second_look or job.purpose is not Purpose.VERDICT:
        return []
    if job.holder == BENCH:
        # The same build of the same core would only say the same again.
        tried = {opinion.emulator for opinion in result.opinions}
        if all(each.setup.emulator_for(job.system) in tried for each in players_of(connection, job.system)):
            return []
    look = Job(new_id(), job.game_id, job.system, Tier.SECOND_LOOK, Purpose.SECOND_LOOK)
    onward = elsewhere(connection, replace(look, holder=job.holder, tried_on=job.tried_on))
    return [replace(onward, holder="")] if onward else []


def _bytes_of(game: Game) -> str:
    return game.content + (game.digest or "")
