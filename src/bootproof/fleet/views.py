"""Jobs as JSON objects, and the queue in figures."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from bootproof.catalogue import benches, games, jobs
from bootproof.fleet.routing import players_of
from bootproof.library.records import record
from bootproof.library.workspace import Workspace
from bootproof.model.jobs import Job, Reach, State

_BATCH = 500


def job_records(workspace: Workspace, job_ids: Sequence[str]) -> list[dict[str, Any]]:
    """Each with its game as it is now. A job is forgotten a month after it ends."""
    with workspace.catalogue.reading() as connection:
        batches = (job_ids[start : start + _BATCH] for start in range(0, len(job_ids), _BATCH))
        return [_record(connection, job) for batch in batches for job in jobs.with_ids(connection, batch)]


def job_page(
    workspace: Workspace, state: State | None, after: int, most: int
) -> tuple[list[dict[str, Any]], int | None]:
    """Some jobs, and the `after` of the next page."""
    with workspace.catalogue.reading() as connection:
        found = jobs.page(connection, state, after, most + 1)
        onward = found[most - 1][0] if len(found) > most else None
        return [_record(connection, job) for _, job in found[:most]], onward


def queue_counts(workspace: Workspace) -> dict[str, Any]:
    with workspace.catalogue.reading() as connection:
        return {
            "waiting": {tier.word: count for tier, count in jobs.count_waiting(connection).items()},
            "running": jobs.count_in(connection, State.RUNNING, State.DELIVERED),
            "benches": [bench.name for bench in benches.everyone(connection)],
        }


def _record(connection: Connection, job: Job) -> dict[str, Any]:
    game, state = games.get(connection, job.game_id), job.state
    on_bench = job.host and not job.holder and state is State.RUNNING
    hosts = {bench.host: bench.name for bench in benches.everyone(connection)} if on_bench else {}
    return {
        "id": job.id,
        "state": (State.RUNNING if state is State.DELIVERED else state).value,
        "tier": job.tier.word,
        "purpose": job.purpose.value,
        "machine": job.holder or hosts.get(job.host) or job.machine or None,
        "attempts_lost": job.lost,
        "note": job.note or (_nobody_can(connection, job) if state is State.WAITING else None),
        "game": game and record(game),
    }


def _nobody_can(connection: Connection, job: Job) -> str | None:
    if job.machine:
        return f"It waits for {job.machine}."
    if job.reach is not Reach.MACHINES and benches.everyone(connection):
        return None
    return (
        None if players_of(connection, job.system) else "It waits for a worker or a machine that can run it."
    )
