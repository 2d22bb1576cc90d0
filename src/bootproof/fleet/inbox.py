"""Importing on the server: the watched inbox, the search of the sources, and the retries."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from dbos import DBOS, SetWorkflowID

from bootproof.catalogue import games, imports, jobs
from bootproof.fleet.chores import log_error
from bootproof.fleet.host import Host
from bootproof.fleet.submitting import submit
from bootproof.library.importing import journal
from bootproof.library.importing.listing import find_import
from bootproof.library.importing.pipeline import ImportPipeline
from bootproof.library.importing.retrying import due_again, reopen, search_sources
from bootproof.library.importing.run import QUIET_SECONDS, know_shelves, target_shelves
from bootproof.library.importing.staging import to_start
from bootproof.library.importing.steps import awaits_test
from bootproof.library.importing.watching import Watch
from bootproof.library.rereading import GoneError, read_again
from bootproof.library.shelves.watched import check_inbox, configured
from bootproof.library.wanted import list_wanted, review_shelves
from bootproof.library.wanted_export import announce_wanted
from bootproof.model.errors import BootproofError, CatalogueError
from bootproof.model.imports import Action, Import, State, Step
from bootproof.model.jobs import Tier
from bootproof.model.settings import SETTINGS_FILE

_POLL_SECONDS = 1
_REVIEW_SECONDS = 15
_SEARCH_SECONDS = 5
_SHELVES_KNOWN_SECONDS = 10
_SUBMIT_AGAIN_SECONDS = 60


class Inbox:
    """Each stretch of an import's way is a durable workflow; its tests are jobs like any other."""

    def __init__(self, host: Host, shelves: Sequence[Path], renew_bench: Callable[[], None]) -> None:
        self._renew_bench = renew_bench
        self._host, self._workspace, self._shelves = host, host.workspace, shelves
        listed = list(map(configured, host.workspace.settings.shelves))
        host.workspace.served = tuple(folder for folder in shelves if folder not in listed)
        self._check_inbox()
        self._watch = Watch(host.workspace)
        self._submitted: dict[tuple[str, float], float] = {}
        self._asked: set[tuple[str, float]] = set()
        self._known: dict[Path, float] = {}
        self._searched: tuple[object, float] = None, 0
        self._knowing = threading.Lock()

        @DBOS.workflow(name="import")
        def advance(import_id: str) -> None:
            DBOS.run_step({"name": "advance"}, self._advance, import_id)

        self._workflow: Callable[[str], None] = advance
        host.after_each_job.append(host.chores.every(_POLL_SECONDS, self._work))
        host.chores.every(_POLL_SECONDS, self._look)
        host.chores.every(_SEARCH_SECONDS, self._search)
        host.chores.every(_REVIEW_SECONDS, self._review)
        host.chores.every(_REVIEW_SECONDS, lambda: announce_wanted(self._workspace))

    def _look(self) -> None:
        if not self._workspace.settings.inbox:
            return
        inbox, shelves = configured(self._workspace.settings.inbox), self._target()
        if not inbox.is_dir():
            raise BootproofError(f"The inbox {inbox} is no folder.")
        if settled := self._watch.settled(inbox, shelves):
            self._check_inbox()  # A link or a mount may have changed since the start.
        for item in settled:
            self._run(item)

    def _check_inbox(self) -> None:
        workspace = self._workspace
        check_inbox(workspace.settings, workspace.home, workspace.served, str(workspace.home / SETTINGS_FILE))

    def _work(self) -> None:
        with self._workspace.catalogue.reading() as connection:
            under_way = imports.in_states(connection, State.WORKING, State.TESTING)
            waiting = {
                item.id: item
                for item in under_way
                if item.state is State.TESTING and awaits_test(connection, item)
            }
        self._ask_for_tests(list(waiting.values()))
        for item in under_way:
            if item.id not in waiting:
                self._run(item)

    def _ask_for_tests(self, items: list[Import]) -> None:
        """Again, now and then, where a job has ended with no result."""
        workspace, now = self._workspace, time.monotonic()
        self._submitted = {key: at for key, at in self._submitted.items() if now - at < _SUBMIT_AGAIN_SECONDS}
        due = []
        for item in items:
            key = item.id, item.changed_at.timestamp()
            if key in self._asked and key not in self._submitted and not self._is_as_examined(item):
                ImportPipeline(workspace).examine_again(item)
        self._asked = {(item.id, item.changed_at.timestamp()) for item in items}
        with workspace.catalogue.reading() as connection:
            for item in items:
                if (key := (item.id, item.changed_at.timestamp())) not in self._submitted:
                    self._submitted[key] = now
                    found = filter(None, (games.get_shown(connection, each.id) for each in item.games))
                    due += [
                        game for game in found if not game.boot and not jobs.open_for(connection, [game.id])
                    ]
        if due:
            submit(workspace, due, Tier.IMPORT)

    def _is_as_examined(self, item: Import) -> bool:
        try:
            for game in to_start(item):
                read_again(self._workspace, game)
        except GoneError:
            return False
        return True

    def _search(self) -> None:
        """Whenever the wanted list or the sources change, and as often as the shelves are scanned."""
        workspace, settings = self._workspace, self._workspace.settings
        if not settings.sources:
            return
        asked = settings.sources, [entry.id for entry in list_wanted(workspace)]
        # A file that is put straight into a source changes the folder's time, so it is seen at once.
        sources = list(map(configured, settings.sources))
        sought = asked, [each.stat().st_mtime_ns for each in sources if each.exists()]
        if sought == self._searched[0] and time.monotonic() - self._searched[1] < settings.rescan:
            return
        found = list(search_sources(workspace, sources, self._target()))
        self._host.chores.stopping.wait(QUIET_SECONDS * bool(found))
        for item in found:
            self._run(item)
        still_written = any(
            (now := find_import(workspace, e.id)) and now.state is State.SETTLING for e in found
        )
        self._searched = None if still_written else sought, time.monotonic()

    def _review(self) -> None:
        journal.catch_up(self._workspace)
        review_shelves(self._workspace)
        due = due_again(self._workspace)
        if any(item.stopped_at is Step.START for item in due):
            self._renew_bench()
        for item in due:
            reopen(self._workspace, item)

    def _target(self) -> Path:
        if shelves := target_shelves(self._workspace, self._shelves):
            return shelves
        raise BootproofError("Imports have nowhere to go: set `import_to` or `shelves`.")

    def _run(self, item: Import) -> None:
        if not self._host.chores.stopping.is_set():
            key = f"import.{item.id}.{secrets.token_hex(4)}"
            with SetWorkflowID(key):
                self._workflow(item.id)
            self._host.engine.drop([key])

    def _advance(self, import_id: str) -> None:
        workspace = self._workspace
        if not (item := find_import(workspace, import_id)):
            return
        try:
            if not item.transfer and item.state is not State.TESTING:
                self._know(item.order.shelves)
            ImportPipeline(workspace).advance(item)
        except CatalogueError:
            raise
        except Exception as error:
            # One file that nobody foresaw must not hold up the others.
            log_error(error)
            item = find_import(workspace, import_id) or item
            sentence = f"It met an unforeseen error: {error}"
            journal.record(workspace, item.now(State.BLOCKED, sentence, Action.RETRY, ask=True))

    def _know(self, shelves: Path) -> None:
        """On a large collection, no more than a tenth of the time goes into this."""
        with self._knowing:
            if (begun := time.monotonic()) >= self._known.get(shelves, begun):
                know_shelves(self._workspace, shelves)
                self._known[shelves] = begun + max(_SHELVES_KNOWN_SECONDS, 10 * (time.monotonic() - begun))
