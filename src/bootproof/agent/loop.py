"""Join the server, and take one game at a time while nobody uses the machine."""

import logging
import math
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock, Timeout

from bootproof.agent.cache import Cache
from bootproof.agent.errors import JobLostError
from bootproof.agent.inputs import open_sensors
from bootproof.agent.inventory import Inventory
from bootproof.agent.job import JobRunner
from bootproof.agent.link import RefusedError, ServerLink
from bootproof.agent.local_game import Fetcher
from bootproof.agent.played import PlayedGames
from bootproof.agent.presence import Presence
from bootproof.agent.running import RunningEmulators
from bootproof.agent.shares import Shares
from bootproof.emulators.standalone.profiles import load_profiles
from bootproof.emulators.standalone.sound import lift_leftover_mutes
from bootproof.model.errors import BootproofError
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems
from bootproof.model.text import counted
from bootproof.model.wire import PROTOCOL, Claim, Hello, Offer, Welcome

_CLAIM_SECONDS = 10
_REST_SECONDS = 0.25
_RETRY_SECONDS = 2
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NEVER = threading.Event()

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    server: str
    token: str
    always: bool
    idle_after: float
    """Seconds."""
    cache_limit: int
    """Bytes."""
    shares: tuple[str, ...] = ()
    busy_with: tuple[str, ...] = ()
    ca_file: Path | None = None


@dataclass(frozen=True)
class _Machine:
    home: Path
    settings: Settings
    systems: Systems
    scratch: Path


def run_agent(home: Path, options: Options) -> None:
    """It ends only by KeyboardInterrupt, or by BootproofError for what trying again cannot mend."""
    shares, folder = Shares(options.shares), home / "agent"
    with (
        closing(ServerLink(options.server, options.token, options.ca_file)) as link,
        _scratch(folder) as scratch,
    ):
        if link.address.scheme == "http" and link.address.host not in _LOOPBACK:
            _log.warning("Without https, anyone on the network can read the token and pass for the server.")
        machine = _Machine(home, Settings.load(home), Systems.load(home), scratch)
        emulators = RunningEmulators(load_profiles(home), options.busy_with)
        sensors = [] if options.always else open_sensors()
        with Presence(sensors, emulators, options.idle_after, always=options.always) as presence:
            fetcher = Fetcher(link, shares, Cache(folder / "cache", options.cache_limit), scratch)
            played = PlayedGames(folder / "played.json", machine, shares)
            _Agent(JobRunner(machine, link, fetcher, presence, played)).work()


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    scratch, lock = folder / "scratch", FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(exist_ok=True)
    except Timeout as error:
        raise BootproofError(f"Another agent is running with the home {folder.parent}.") from error
    except OSError as error:
        raise BootproofError(
            f"Cannot write to {folder}: {error.strerror}. Set BOOTPROOF_HOME to a folder of your own."
        ) from error
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()


class _Agent:
    def __init__(self, runner: JobRunner) -> None:
        self._runner = runner
        self._link, self._presence, self._played = runner.link, runner.presence, runner.played
        self._inventory = Inventory(runner.machine)
        self._joined: tuple[Hello, Welcome] | None = None
        self._state: str | None = None
        self._told_busy = ("", -math.inf)

    def work(self) -> None:
        while True:
            try:
                self._turn()
            except JobLostError:
                time.sleep(_RETRY_SECONDS)
            except RefusedError as error:
                self._joined = None
                forgotten = error.status == HTTPStatus.PRECONDITION_REQUIRED
                if not forgotten:
                    _log.warning("The server gave no job: %s.", error)
                time.sleep(_REST_SECONDS if forgotten else _CLAIM_SECONDS)

    def _turn(self) -> None:
        while self._presence.sightings:
            self._played.notice(self._presence.sightings.popleft())
        if not self._presence.busy() and self._inventory.is_stale:
            self._inventory = Inventory(self._runner.machine)
        welcome, busy = self._join(), self._presence.busy()
        if busy != self._state:
            _log.info("%s", f"Busy: {busy}." if busy else "Free, and waiting for a game.")
        self._state = busy
        played = self._played.unreported(may_read=not busy)
        if busy:
            lift_leftover_mutes(self._runner.machine.home)
            told, when = self._told_busy
            if busy == told and not played and time.monotonic() - when < welcome.heartbeat:
                time.sleep(_REST_SECONDS)
                return
        began, claim = time.monotonic(), Claim(wait=_CLAIM_SECONDS, busy=busy, played=played)
        job = self._link.ask("/claim", claim, Offer, _NEVER, 0).job
        self._told_busy = (busy, began)
        self._played.mark_reported(played)
        if job:
            self._runner.run(job, self._inventory.lineups, welcome.heartbeat)
        else:
            time.sleep(max(0, began + _REST_SECONDS - time.monotonic()))

    def _join(self) -> Welcome:
        hello = self._inventory.hello
        if self._joined and self._joined[0] == hello:
            return self._joined[1]
        try:
            welcome = self._link.ask("/hello", hello, Welcome, _NEVER, 0)
        except RefusedError as error:
            raise BootproofError(
                f"{self._link.address} does not answer as a Bootproof server does: {error}. Check --server."
            ) from error
        if welcome.protocol != PROTOCOL:
            raise self._link.other_protocol(f"it speaks {welcome.protocol}")
        self._joined = hello, welcome
        systems = counted(len(hello.systems), "system")
        _log.info("Joined %s as %s, ready for %s.", self._link.address, welcome.machine, systems)
        if not hello.systems:
            _log.warning("No emulator was found. `bootproof doctor` says what to install.")
        return welcome
