"""A process that runs jobs: the server, or a worker."""

import threading
from collections.abc import Callable, Iterable

from bootproof.catalogue import games, jobs, machines
from bootproof.fleet.chores import Chores, log_error
from bootproof.fleet.engine import Engine
from bootproof.fleet.ledger import Ledger
from bootproof.library.rereading import GoneError, Sealed, read_again
from bootproof.library.tester import beyond_testing
from bootproof.library.trial import CalledOffError
from bootproof.library.workspace import Workspace
from bootproof.model.games import Game
from bootproof.model.jobs import Job, Reach, State, Tier, machine_route, queue_name, system_route
from bootproof.model.machines import Trust
from bootproof.model.text import printable

SERVER = "server"
_SWEEP_SECONDS = 5
_STOP_SECONDS = 10

Run = Callable[[Job, Game], None]


class Host:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.workspace, self.name = workspace, name
        self.ledger, self.chores = Ledger(workspace), Chores()
        self.engine = Engine(workspace, name, self._run)
        self.before_each_claim: list[Callable[[], None]] = []
        self.after_each_job: list[Callable[[], None]] = []
        self._held: dict[str, tuple[Job, Run]] = {}
        self._turn = threading.Condition()
        self.chores.every(_SWEEP_SECONDS, self._sweep)

    def held(self) -> list[Job]:
        return [job for job, _ in list(self._held.values())]

    def claim(
        self, name: str, holder: str, reaches: Iterable[Reach], runs: Callable[[str], bool], run: Run
    ) -> Job | None:
        """Start the most urgent job for the machine `name`, among the systems that it `runs`."""
        with self.workspace.catalogue.reading() as connection:
            if not (busy := jobs.busy_queues(connection)):
                return None
            standings = machines.standings_of(connection, name)
        for task in self.before_each_claim:
            task()
        held = {system for system, standing in standings.items() if standing.trust is Trust.HELD}
        systems = sorted(filter(runs, {queue.split(".", 3)[3] for queue in busy} - held))
        routes = [machine_route(name), *(system_route(reach, each) for reach in reaches for each in systems)]
        for tier in Tier:
            for queue in (queue_name(tier, route) for route in routes):
                if queue in busy and (job := self._claim_from(queue, tier, holder, run)):
                    return job
        return None

    def read_for(self, job: Job, game: Game) -> Sealed | None:
        """The job's game as its files are now. None if the job has been queued again for another game."""
        sealed = read_again(self.workspace, game)
        now = sealed.game
        if now.id == job.game_id and (now.system == job.system or beyond_testing(now)):
            return sealed
        self.ledger.reroute(job, now)
        return None

    def stop(self) -> None:
        """Its tests must have been called off."""
        self.chores.stop()
        with self._turn:
            self._turn.wait_for(lambda: not self._held, _STOP_SECONDS)
        self.engine.close()

    def _claim_from(self, queue: str, tier: Tier, holder: str, run: Run) -> Job | None:
        with self._turn:
            for key in self.engine.heads(queue, newest=tier is Tier.PLAYED):
                with self.workspace.catalogue.reading() as connection:
                    job = jobs.get(connection, key.rpartition(".")[0])
                if not job or job.key != key or job.state is State.DONE:
                    self.engine.drop([key])
                elif job.state is State.WAITING and (job := self.ledger.take(job, self.name, holder)):
                    self.engine.start(key)
                    self._held[key] = job, run
                    return job
        return None

    def _run(self, key: str) -> None:
        with self._turn:
            # A workflow from before a restart: its emulator is gone, and the sweep queues the job again.
            if key not in self._held:
                return
            job, run = self._held[key]
        try:
            with self.workspace.catalogue.reading() as connection:
                game = games.get_shown(connection, job.game_id)
            if game:
                run(job, game)
            else:
                self.ledger.finish(job, "Its file is gone.")
        except GoneError as error:
            self.ledger.finish(job, str(error))
        except CalledOffError:
            self.ledger.put_back(job, "stopped", "The process that was testing it stopped.")
        except Exception as error:
            log_error(error)
            self.ledger.lose(job, f"Its test ended in an error: {printable(str(error))[:300].rstrip('.')}.")
        finally:
            with self._turn:
                del self._held[key]
                self._turn.notify_all()
            for task in self.after_each_job:
                task()

    def _sweep(self) -> None:
        with self._turn, self.workspace.catalogue.reading() as connection:
            strays = [j for j in jobs.running(connection) if j.host == self.name and j.key not in self._held]
        for job in strays:
            self.ledger.lose(job, "The process that was testing it stopped without warning.")
