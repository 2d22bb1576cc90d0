"""The fleet, as the server runs it. `Fleet.running` lists its stages in order."""

import platform
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path

from dbos import DBOS
from filelock import FileLock, Timeout
from PIL import Image

from bootproof.catalogue import activity, benches, jobs
from bootproof.fleet.afresh import report_when_done
from bootproof.fleet.agent_sessions import AgentSessions
from bootproof.fleet.bench_worker import BenchWorker
from bootproof.fleet.concluding import conclude
from bootproof.fleet.dispatcher import Dispatcher
from bootproof.fleet.import_workflow import IMPORTS, ImportWorkflow
from bootproof.fleet.inbox import Inbox
from bootproof.fleet.periodic import PERIODIC, Tasks, ago, declare_tasks, forget_old_runs, schedule_tasks
from bootproof.fleet.playing import play_job
from bootproof.fleet.routing import reroute_stranded
from bootproof.fleet.shelf_scans import ShelfScanner
from bootproof.fleet.submitting import add_jobs, new_id, submit, submit_due
from bootproof.fleet.threads import declare
from bootproof.fleet.verifying import IdleVerifier
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.jobs import ENDED, LEASED, RESULTS, SERVER, Job, JobState, Priority
from bootproof.plumbing.heaps import share_heaps
from bootproof.services.collection.rereading import GameGoneError, read_again
from bootproof.services.importing.wanted_export import announce_wanted
from bootproof.services.trials.local_runner import beyond_testing
from bootproof.services.verdicts.announcing import announce_changes
from bootproof.services.verdicts.machines import list_machines
from bootproof.services.workspace import Workspace

# The queues that only the server works on, with how many workflows of each may run at once.
# Each is polled twice a second, so twice that number is the most that it passes in a second.
_OWN_QUEUES = {LEASED: None, RESULTS: 32, IMPORTS: 64, PERIODIC: None}
_RECOVER_SECONDS = 2
_JOBS_KEPT = timedelta(days=30)


class Fleet:
    def __init__(self, workspace: Workspace, shelves: Sequence[Path], slots: int) -> None:
        """With no `slots`, the server leaves every test to workers and machines."""
        self.workspace, self._shelves, self._slots = workspace, shelves, slots
        self.dispatcher = Dispatcher(workspace, SERVER)
        self.queue, self._stopping = self.dispatcher.queue, self.dispatcher.stopping
        self.agents = AgentSessions(self.dispatcher)
        self._imports = ImportWorkflow(workspace, self._stopping)
        self._worker: BenchWorker | None = None
        self._concluding = threading.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        share_heaps()
        with ExitStack() as stack:
            stack.enter_context(self._alone_in_the_home())
            stack.callback(self._stop)
            tasks = self._periodic_tasks()
            self._declare_workflows(tasks)
            self._open_the_bench()
            self._launch_dbos()
            schedule_tasks(self.queue, tasks)
            yield

    def _periodic_tasks(self) -> Tasks:
        workspace, stopping = self.workspace, self._stopping
        inbox = self.inbox = Inbox(workspace, self._shelves, self._imports.start, self.renew_bench, stopping)
        self.scanner = ShelfScanner(workspace, self._shelves, self.renew_bench, stopping)
        return {
            "scan-shelves": (workspace.settings.rescan, self.scanner.scan),
            "watch-inbox": (2, inbox.look),
            "continue-imports": (2, self._imports.continue_all),
            "search-sources": (5, inbox.search),
            "review-imports": (15, inbox.review),
            "announce-wanted": (15, partial(announce_wanted, workspace)),
            "announce-changes": (60, partial(announce_changes, workspace)),
            "recover": (_RECOVER_SECONDS, self._recover),
            "probe-machines": (60, self._submit_due),
            "verify": (30, IdleVerifier(workspace, stopping).verify_some),
            "report-afresh": (5, partial(report_when_done, workspace)),
            "tidy": (60, self._tidy),
        }

    def request(
        self,
        games: Iterable[Game],
        priority: Priority = Priority.REQUESTED,
        *,
        machine: str = "",
        requester: str = "",
    ) -> list[Job]:
        return submit(self.workspace, games, priority, machine=machine, requester=requester)

    def request_again(
        self, game: Game, priority: Priority = Priority.REQUESTED, *, machine: str = "", requester: str = ""
    ) -> list[Job]:
        """For a game from the catalogue, whose file may have been mended, replaced or removed since."""
        try:
            # A test reads it in full anyway, but a broken file would get none.
            game = read_again(self.workspace, game, briefly=not beyond_testing(game)).game
        except GameGoneError as error:
            ended = Job(new_id(), game.id, game.system or "", priority, state=JobState.DONE, note=str(error))
            return add_jobs(self.workspace, [ended])
        return self.request([game], priority, machine=machine, requester=requester)

    def request_play(self, games: Iterable[Game]) -> list[Job]:
        return add_jobs(self.workspace, [play_job(game, Priority.REQUESTED) for game in games])

    def job(self, job_id: str) -> Job | None:
        with self.workspace.catalogue.reading() as connection:
            return jobs.get(connection, job_id)

    def latest_picture(self, job_id: str) -> Image.Image | None:
        """Of a test that is running on a machine or on the server's own bench."""
        job = self.job(job_id)
        if not job or job.state is not JobState.RUNNING or job.is_on_a_worker:
            return None
        if job.holder:
            attempt = self.agents.attempts.get(job.holder)
            watcher = attempt.watcher if attempt and not attempt.is_over else None
        else:
            watcher = self._worker.booter.watching.get(job.game_id) if self._worker else None
        return watcher.latest_picture if watcher else None

    @contextmanager
    def _alone_in_the_home(self) -> Iterator[None]:
        try:
            held = FileLock(self.workspace.home / "serve.lock").acquire(timeout=0)
        except Timeout as error:
            raise BootproofError(f"A server is running in {self.workspace.home} already.") from error
        with held:
            yield

    def _declare_workflows(self, tasks: Tasks) -> None:
        declare(RESULTS, self._conclude)
        self._imports.declare()
        declare_tasks(tasks, self._stopping)

    def _open_the_bench(self) -> None:
        with self.workspace.catalogue.writing() as connection:
            benches.forget(connection, SERVER)
        if self._slots:
            self._worker = BenchWorker(self.dispatcher, platform.node(), self._slots)

    def _launch_dbos(self) -> None:
        for name, most in _OWN_QUEUES.items():
            self.queue.client.register_queue(name, worker_concurrency=most, polling_interval_sec=0.5)
        self.dispatcher.launch(self._worker.bench if self._worker else None, list(_OWN_QUEUES))

    def _stop(self) -> None:
        self._stopping.set()
        self.agents.cancel()
        if self._worker:
            self._worker.booter.cancelled.set()
        try:
            self._imports.interrupt()
        finally:
            self.dispatcher.stop()
        if self._worker:
            self._worker.leave()

    def renew_bench(self) -> None:
        if self._worker:
            self._worker.renew()

    def _conclude(self, key: str, delivered: str, files: dict[str, str]) -> None:
        with self._concluding:
            conclude(self.workspace, key, delivered, files)
        self._imports.wake_the_tested()

    def _recover(self) -> None:
        """A worker that is silent for a lease is taken for dead, and DBOS queues its jobs again."""
        with self.workspace.catalogue.writing() as connection:
            benches.add_silence(connection, _RECOVER_SECONDS)
            for bench in benches.everyone(connection):
                if bench.silent_for > self.workspace.settings.lease + _RECOVER_SECONDS:
                    benches.forget(connection, bench.host)
                    sentence = f"The worker {bench.name} has stopped answering."
                    activity.add(connection, "worker-lost", sentence, bench.name)
            busy = {job.host for job in jobs.running(connection) if job.is_on_a_worker}
            DBOS.recover_workflows(list(busy - {bench.host for bench in benches.everyone(connection)}))
        # Only a database or a disk that fails makes one of these fail.
        for failed in self.queue.find([jobs.WORKFLOW, RESULTS], "ERROR"):
            DBOS.rewind_workflow(failed.workflow_id)
        reroute_stranded(self.workspace)

    def _submit_due(self) -> None:
        for machine in list_machines(self.workspace):
            submit_due(self.workspace, machine.name)

    def _tidy(self) -> None:
        forget_old_runs(self.queue)
        self._imports.forget_finished()
        self.queue.forget(jobs.WORKFLOW, None, queue_name=ENDED, end_time=ago(_JOBS_KEPT))
