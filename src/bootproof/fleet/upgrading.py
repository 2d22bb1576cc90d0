"""Carrying the jobs of an older catalogue over to DBOS. It can be repeated after a crash."""

from collections.abc import Callable
from dataclasses import replace

from bootproof.catalogue import old_jobs
from bootproof.catalogue.database import Catalogue
from bootproof.model.jobs import Job, JobState


def carry_over(catalogue: Catalogue, enqueue: Callable[..., None]) -> None:
    with catalogue.writing() as connection:
        if not old_jobs.exist(connection):
            return
        found = {job.id: _not_running(job) for job in old_jobs.every(connection)}
        enqueue([job for job in found.values() if job.state is not JobState.DELIVERED])
        for job_id, tested, files in old_jobs.deliveries(connection):
            enqueue([found[job_id]], tested, files)
        old_jobs.drop(connection)
        home = connection.get_execution_options()["home"]
    # It only mirrored the jobs that waited.
    for suffix in ("", "-wal", "-shm"):
        (home / f"queues.sqlite{suffix}").unlink(missing_ok=True)


def _not_running(job: Job) -> Job:
    return replace(job, state=JobState.WAITING, host="", holder="") if job.state is JobState.RUNNING else job
