"""The steps of a job's life. Each applies only to the current attempt, so a late result changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection

from bootproof.catalogue import activity, benches, games, jobs
from bootproof.fleet.routing import elsewhere, revoked_names
from bootproof.library.boot import untested
from bootproof.library.results import record_result
from bootproof.library.workspace import Workspace
from bootproof.model.games import Game
from bootproof.model.jobs import Job, Purpose, Reach, State, Tested, Tier, machine_route, queue_name
from bootproof.model.verdicts import BootResult, Fault, RulingCode

MAX_LOST = 5


class Ledger:
    def __init__(self, workspace: Workspace) -> None:
        self._catalogue, self._systems = workspace.catalogue, workspace.systems

    def take(self, job: Job, host: str, holder: str) -> Job | None:
        with self._changing(job) as connection:
            taken = replace(job, state=State.RUNNING, host=host, holder=holder, note="")
            return jobs.save(connection, taken) if connection else None

    def deliver(self, job: Job, tested: Tested, files: dict[str, bytes] | None = None) -> None:
        with self._changing(job) as connection:
            if connection:
                _deliver(connection, job, tested, files or {})

    def finish(self, job: Job, note: str) -> None:
        """With nothing left to test."""
        with self._changing(job) as connection:
            if connection:
                jobs.save(connection, replace(job, state=State.DONE, note=note))
                _tell(connection, job, "gone", f"was not tested. {note}")

    def reroute(self, job: Job, game: Game) -> None:
        """Its file has been replaced by another game, which may be for another system."""
        with self._changing(job) as connection:
            if connection:
                job = replace(job, reach=Reach.ANYONE, tried_on=(), doubted=None)
                queue_again(connection, replace(job, game_id=game.id, system=game.system or ""))

    def put_back(self, job: Job, kind: str, why: str, reach: Reach | None = None) -> None:
        """With no verdict, and no mark against the job."""
        with self._changing(job) as connection:
            if connection:
                queue_again(connection, replace(job, reach=reach or job.reach, note=why))
                _tell(connection, job, kind, f"was queued again. {why}")

    def lose(self, job: Job, why: str) -> None:
        """A game that brings down whatever runs it must not do so for ever."""
        with self._changing(job) as connection:
            if not connection:
                return
            job = replace(job, lost=job.lost + 1, note=why)
            if job.lost < MAX_LOST:
                queue_again(connection, job)
                _tell(connection, job, "lost", f"was queued again. {why}")
            elif game := games.get(connection, job.game_id):
                reason = f"Its test was cut off {job.lost} times. {why} Request it again to try once more."
                result = replace(
                    untested(reason, Fault.UNKNOWN, RulingCode.CUT_OFF), machine=job.holder or "the bench"
                )
                _deliver(connection, job, Tested(game, result), {})
            else:
                jobs.save(connection, replace(job, state=State.DONE))

    def decline(self, job: Job, game: Game, result: BootResult) -> None:
        """The set-up of whoever holds the job cannot run it. `result` says why."""
        with self._changing(job) as connection:
            if not connection:
                return
            onward = None if job.doubted or job.purpose is Purpose.PROBE else elsewhere(connection, job)
            if onward and onward.reach is Reach.MACHINES and not onward.machine:
                reason = f"{result.ruling.reason} It waits for a machine that can run it."
                result = replace(result, ruling=replace(result.ruling, reason=reason))
                if job.purpose is Purpose.VERDICT and not (game.boot and game.boot.tested_at):
                    record_result(connection, self._systems, Tested(game, replace(result, machine=None)))
            if onward:
                queue_again(connection, replace(onward, note=result.ruling.reason))
                _tell(connection, job, "passed-on", f"cannot run on {result.machine}. {result.ruling.reason}")
            else:
                _deliver(connection, job, Tested(game, result), {})

    def free_from_the_revoked(self) -> list[str]:
        """End what was meant for a revoked machine, and pass on the rest. Returns the keys that it left."""
        with self._catalogue.reading() as connection:
            routes = map(machine_route, revoked_names(connection))
            queues = {queue_name(tier, route) for route in routes for tier in Tier}
            stranded = [job for queue in sorted(queues) for job in jobs.waiting_on(connection, queue)]
        for job in stranded:
            with self._changing(job) as connection:
                if connection and job.tried_on and job.purpose is Purpose.VERDICT:
                    queue_again(connection, replace(job, machine="", reach=Reach.MACHINES))
                elif connection:
                    note = f"It was not tested, because the token of {job.machine} was revoked."
                    jobs.save(connection, replace(job, state=State.DONE, note=note))
        return [job.key for job in stranded]

    @contextmanager
    def _changing(self, job: Job) -> Iterator[Connection | None]:
        with self._catalogue.writing() as connection:
            yield connection if jobs.get(connection, job.id) == job else None


def queue_again(connection: Connection, job: Job) -> Job:
    return jobs.save(
        connection, replace(job, state=State.WAITING, attempt=job.attempt + 1, host="", holder="")
    )


def _deliver(connection: Connection, job: Job, tested: Tested, files: dict[str, bytes]) -> None:
    benches.deliver(connection, job.id, tested, files)
    jobs.save(connection, replace(job, state=State.DELIVERED))


def _tell(connection: Connection, job: Job, kind: str, what: str) -> None:
    if game := games.get(connection, job.game_id):
        activity.add(connection, kind, f"{game.title} {what}", job.holder or None, game.id)
