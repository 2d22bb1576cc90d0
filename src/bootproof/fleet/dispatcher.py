"""DBOS in a process that runs jobs, and which job each bench and each idle machine gets next.

A bench is a DBOS worker. DBOS limits a queue alike on every host and ranks no queue above another, so the
queues are not polled: a bench with room wakes the one with the most urgent job, and DBOS hands over one.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dbos import DBOS, DBOSPortableJSONSerializer
from sqlalchemy import Connection

from bootproof.catalogue import jobs, machines
from bootproof.catalogue.workflows import SCHEMA
from bootproof.fleet.job_queue import APPLICATION, RESULTS, VERSION, queue_of
from bootproof.fleet.running import Run, run_attempt
from bootproof.fleet.threads import logged, repeat
from bootproof.model.jobs import SERVER, Eligibility, Job, JobState, Priority, machine_queue, system_queue
from bootproof.model.machines import Trust
from bootproof.services.workspace import Workspace

LEASED = "leased"
_FOR_MACHINES = (Eligibility.MACHINES, Eligibility.NO_WORKER, Eligibility.ANYONE)
_NEVER = 40 * 86_400


@dataclass(frozen=True)
class Bench:
    name: str
    slots: int
    systems: Callable[[], list[str]]
    run: Run


class Dispatcher:
    """One to a process."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.workspace, self.name, self.queue = workspace, name, queue_of(workspace.catalogue)
        self.stopping, self._started = threading.Event(), threading.Event()
        self.running: list[Job] = []
        self._leases: dict[str, tuple[Job, Run]] = {}
        self._for_bench = (Eligibility.BENCH, *[Eligibility.NO_WORKER] * (name == SERVER), Eligibility.ANYONE)

    def launch(self, bench: Bench | None, own_queues: Sequence[str] = ()) -> None:
        """Other workflows are declared before this. DBOS recovers what a process of this name had begun."""
        self._bench, database = bench, self.workspace.catalogue.workflows
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_engine": database,
                "system_database_url": database.url.render_as_string(hide_password=False),
                "dbos_system_schema": SCHEMA,
                "application_version": VERSION,
                "executor_id": self.name,
                "serializer": DBOSPortableJSONSerializer(),
                "use_listen_notify": False,
                "log_level": "CRITICAL",
            }
        )
        DBOS.workflow(name=jobs.WORKFLOW)(
            lambda key: DBOS.run_step({"name": "run"}, logged(self._attempt), key)
        )
        routes = _queues(bench.name, self._for_bench, ("", *self.workspace.systems)) if bench else []
        DBOS.listen_queues([*own_queues, *routes])
        DBOS.launch()
        # A limit of one in an instant makes each waking take one job.
        self._register = cache(
            lambda queue: DBOS.register_queue(
                queue, limiter={"limit": 1, "period": 1e-4}, polling_interval_sec=_NEVER
            )
        )
        if bench:
            repeat(lambda: self._fill(bench), 0, self.stopping)

    def stop(self) -> None:
        """Its tests must have been called off."""
        self.stopping.set()
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=10)

    def lease(self, machine: str, systems: list[str], run: Run) -> Job | None:
        """Move the most urgent job for an idle machine to the server, which follows its test."""
        with self.workspace.catalogue.reading() as connection:
            if not _next_job(connection, machine, _FOR_MACHINES, systems):
                return None
        with self.workspace.catalogue.writing() as connection:
            if not (job := _next_job(connection, machine, _FOR_MACHINES, systems)):
                return None
            self.queue.client.resume_workflow(job.key, queue_name=LEASED)
            # One that was cut off only has its loss counted there.
            if not job.host:
                job = self.queue.save(replace(job, state=JobState.RUNNING, holder=machine, note=""))
                self._leases[job.key] = job, run
                self.running.append(job)
        DBOS.wake_queue(LEASED)
        return job

    def _fill(self, bench: Bench) -> None:
        self.queue.changed.clear()
        self._started.clear()
        with self.workspace.catalogue.reading() as connection:
            job = self._has_room(bench) and _next_job(
                connection, bench.name, self._for_bench, bench.systems()
            )
        if job:
            self._register(job.queue)
            DBOS.wake_queue(job.queue)
        (self._started if job else self.queue.changed).wait(2 if job else 0.5)

    def _has_room(self, bench: Bench) -> bool:
        return not self.stopping.is_set() and sum(not job.holder for job in self.running) < bench.slots

    def _attempt(self, key: str) -> None:
        if not (taken := self._take(key)):
            return
        job, run = taken
        try:
            run_attempt(self.workspace, job, run)
        finally:
            self.running.remove(job)
            self.queue.changed.set()
            if self.name == SERVER:
                DBOS.wake_queue(RESULTS)

    def _take(self, key: str) -> tuple[Job, Run | None] | None:
        """One that is running already has been recovered by DBOS, and gets nothing to run it."""
        bench, run = self._bench, None
        with self.workspace.catalogue.writing() as connection:
            if lease := self._leases.pop(key, None):
                return lease
            job = self.queue.current(connection, key)
            # A lease may overtake a bench that DBOS has just given the same job.
            here = key in [each.key for each in self.running]
            overtaken = job and job.holder and (here or self.name != SERVER)
            if not job or overtaken or job.state not in (JobState.WAITING, JobState.RUNNING):
                return None
            if job.state is JobState.WAITING:
                if not bench or not self._has_room(bench):
                    self.queue.again(job)
                    return None
                job = replace(job, state=JobState.RUNNING, host=self.name, bench=bench.name, note="")
                job, run = self.queue.save(job), bench.run
            self.running.append(job)
        self._started.set()
        return job, run


def _next_job(
    connection: Connection, name: str, among: Sequence[Eligibility], systems: list[str]
) -> Job | None:
    """Of the games that someone played, the latest goes first."""
    held = {
        s for s, standing in machines.standings_of(connection, name).items() if standing.trust is Trust.HELD
    }
    job = jobs.most_urgent(connection, _queues(name, among, sorted(set(systems) - held)))
    played = job and job.priority is Priority.PLAYED
    return jobs.most_urgent(connection, [job.queue], played=True) if job and played else job


def _queues(name: str, among: Sequence[Eligibility], systems: Sequence[str]) -> list[str]:
    return [machine_queue(name), *(system_queue(each, system) for each in among for system in systems)]
