"""Carrying the jobs of an older catalogue over to DBOS. It can be repeated after a crash."""

from collections.abc import Callable
from dataclasses import replace

from bootproof.catalogue import old_jobs
from bootproof.catalogue.database import Catalogue
from bootproof.model.jobs import Job, JobState, TestedGame


def carry_over(
    catalogue: Catalogue,
    enqueue: Callable[[list[Job]], None],
    deliver: Callable[[Job, TestedGame, dict[str, bytes]], None],
) -> None:
    with catalogue.writing() as connection:
        if not old_jobs.exist(connection):
            return
        found = {job.id: _not_running(job) for job in old_jobs.every(connection)}
        enqueue(list(found.values()))
        for job_id, tested, files in old_jobs.deliveries(connection):
            deliver(found[job_id], tested, files)
        old_jobs.drop(connection)
        home = connection.get_execution_options()["home"]
    # It only mirrored the jobs that waited.
    for suffix in ("", "-wal", "-shm"):
        (home / f"queues.sqlite{suffix}").unlink(missing_ok=True)


def _not_running(job: Job) -> Job:
    return replace(job, state=JobState.WAITING, host="", holder="") if job.state is JobState.RUNNING else job
