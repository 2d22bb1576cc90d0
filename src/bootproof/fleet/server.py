"""The fleet, as the server runs it."""

import platform
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout
from PIL import Image

from bootproof.catalogue import benches, jobs
from bootproof.fleet.afresh import report_when_done
from bootproof.fleet.bench import Bench
from bootproof.fleet.concluding import conclude_delivered
from bootproof.fleet.desk import Desk
from bootproof.fleet.host import SERVER, Host
from bootproof.fleet.inbox import Inbox
from bootproof.fleet.ledger import queue_again
from bootproof.fleet.shelves import Shelves
from bootproof.fleet.submitting import add_jobs, new_id, submit, submit_due
from bootproof.fleet.verifying import IdleVerifier
from bootproof.library.activity import tell
from bootproof.library.machines import list_machines
from bootproof.library.rereading import GoneError, read_again
from bootproof.library.tester import beyond_testing
from bootproof.library.workspace import Workspace
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.jobs import Job, Reach, State, Tier

_POLL_SECONDS = 0.25
_POSTED_AT_ONCE = 100
_AFRESH_SECONDS = 2
_REVOKED_SECONDS = 2
_DUE_SECONDS = 60
_VERIFY_SECONDS = 30
_TIDY_SECONDS = 3600
_JOBS_KEPT_SECONDS = 30 * 86_400


class Fleet:
    """Periodic tasks go to `host.chores`, and durable workflows to `host.engine`, before `running`."""

    def __init__(self, workspace: Workspace, shelves: Sequence[Path], slots: int) -> None:
        """With no `slots`, the server leaves every test to workers and machines."""
        self.workspace, self._slots = workspace, slots
        self.host = Host(workspace, SERVER)
        self.desk = Desk(self.host, self._post_urgent)
        self.news = 0
        """Rises whenever there may be something new to claim."""
        self._bench: Bench | None = None
        self._posting = threading.Lock()
        self._beats: dict[str, tuple[int | None, float]] = {}
        chores = self.host.chores
        # An urgent job that the engine has yet to hear of would lose its turn to a bulk one.
        self.host.before_each_claim.append(self._post_urgent)
        self.host.after_each_job += [
            chores.every(_POLL_SECONDS, task) for task in (self._post, self._conclude)
        ]
        chores.every(1, self._watch_workers)
        chores.every(
            _REVOKED_SECONDS, lambda: self.host.engine.drop(self.host.ledger.free_from_the_revoked())
        )
        chores.every(_DUE_SECONDS, self._submit_due)
        chores.every(_TIDY_SECONDS, self._tidy)
        chores.every(workspace.settings.rescan, Shelves(workspace, shelves, chores.stopping).scan)
        chores.every(_VERIFY_SECONDS, IdleVerifier(workspace, chores.stopping).verify_some)
        chores.every(_AFRESH_SECONDS, lambda: report_when_done(workspace))
        Inbox(self.host, shelves, self._renew_bench)

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self.workspace.home / "serve.lock", timeout=0))
            except Timeout as error:
                raise BootproofError(f"A server is running in {self.workspace.home} already.") from error
            self.host.engine.launch()
            self.host.engine.index_queues()
            with self.workspace.catalogue.writing() as connection:
                benches.forget(connection, SERVER)
                if self.host.engine.is_empty():
                    jobs.post_again(connection)
            if self._slots:
                self._bench = Bench(self.host, platform.node(), self._slots)
                stack.callback(self._bench.leave)
            stack.callback(self.host.stop)
            stack.callback(self.desk.call_off)
            if self._bench:
                stack.callback(self._bench.booter.call_off.set)
            self.host.chores.start()
            yield

    def request(
        self, games: Iterable[Game], tier: Tier = Tier.REQUESTED, *, machine: str = "", requester: str = ""
    ) -> list[Job]:
        submitted = submit(self.workspace, games, tier, machine=machine, requester=requester)
        self._post_urgent()
        return submitted

    def request_again(
        self, game: Game, tier: Tier = Tier.REQUESTED, *, machine: str = "", requester: str = ""
    ) -> list[Job]:
        """For a game from the catalogue, whose file may have been mended, replaced or removed since."""
        try:
            # A test reads it in full anyway, but a broken file would get none.
            game = read_again(self.workspace, game, briefly=not beyond_testing(game)).game
        except GoneError as error:
            ended = Job(new_id(), game.id, game.system or "", tier, state=State.DONE, note=str(error))
            with self.workspace.catalogue.writing() as connection:
                return add_jobs(connection, [ended])
        return self.request([game], tier, machine=machine, requester=requester)

    def job(self, job_id: str) -> Job | None:
        with self.workspace.catalogue.reading() as connection:
            return jobs.get(connection, job_id)

    def latest_picture(self, job_id: str) -> Image.Image | None:
        """Of a test that is running on a machine or on the server's own bench."""
        job = self.job(job_id)
        if not job or job.state is not State.RUNNING or job.host != SERVER:
            return None
        if job.holder:
            attempt = self.desk.attempts.get(job.holder)
            watcher = attempt.watcher if attempt and not attempt.is_over else None
        else:
            watcher = self._bench.booter.watching.get(job.game_id) if self._bench else None
        return watcher.latest_picture if watcher else None

    def _renew_bench(self) -> None:
        if self._bench:
            self._bench.renew()

    def _post_urgent(self) -> None:
        # Looked up first, so that a claim does not wait for the lock while a collection is being posted.
        if self._unposted(Tier.SECOND_LOOK, 1):
            self._post_some(Tier.SECOND_LOOK)

    def _post(self) -> None:
        # The pause lets claims and requests at the queues while a whole collection is being posted.
        while self._post_some(Tier.BULK) and not self.host.chores.stopping.wait(0.02):
            pass

    def _post_some(self, down_to: Tier) -> bool:
        with self._posting:
            if not (batch := self._unposted(down_to, _POSTED_AT_ONCE)):
                return False
            self.host.engine.post(batch)
            with self.workspace.catalogue.writing() as connection:
                jobs.mark_posted(connection, batch)
            self.news += 1
        if self._bench:
            self._bench.hurry()
        return True

    def _unposted(self, down_to: Tier, most: int) -> list[Job]:
        with self.workspace.catalogue.reading() as connection:
            return [job for job in jobs.unposted(connection, most) if job.tier <= down_to]

    def _conclude(self) -> None:
        while conclude_delivered(self.workspace) and not self.host.chores.stopping.is_set():
            pass

    def _watch_workers(self) -> None:
        """A worker whose count of beats stands still for a lease, by this clock, is taken for dead."""
        with self.workspace.catalogue.reading() as connection:
            running = jobs.running(connection)
            everyone = {bench.host: bench for bench in benches.everyone(connection)}
        now, before, self._beats = time.monotonic(), self._beats, {}
        for host in {*everyone, *(job.host for job in running)} - {SERVER}:
            bench = everyone.get(host)
            beat = bench.beat if bench else None
            since = before[host][1] if host in before and before[host][0] == beat else now
            self._beats[host] = beat, since
            if now - since > self.workspace.settings.lease:
                self._bury(host, bench.name if bench else host, [job for job in running if job.host == host])
        if not everyone:
            self._free_from_the_bench()

    def _bury(self, host: str, name: str, its_jobs: list[Job]) -> None:
        tell(self.workspace, "worker-lost", f"The worker {name} has stopped answering.", machine=name)
        for job in its_jobs:
            self.host.ledger.lose(job, f"The worker {name} stopped in the middle of its test.")
        with self.workspace.catalogue.writing() as connection:
            benches.forget(connection, host)
        self.host.engine.cancel_all_on(host)

    def _free_from_the_bench(self) -> None:
        """With no bench left, the jobs that were passed to it go back to the machines."""
        with self.workspace.catalogue.reading() as connection:
            queues = [queue for queue in jobs.busy_queues(connection) if queue.split(".")[2] == Reach.BENCH]
        for queue in queues:
            with self.workspace.catalogue.writing() as connection:
                for job in jobs.waiting_on(connection, queue):
                    queue_again(connection, replace(job, reach=Reach.ANYONE, note=""))

    def _submit_due(self) -> None:
        for machine in list_machines(self.workspace):
            submit_due(self.workspace, machine.name)

    def _tidy(self) -> None:
        self.host.engine.forget_finished()
        with self.workspace.catalogue.writing() as connection:
            jobs.forget_done(connection, time.time() - _JOBS_KEPT_SECONDS)
