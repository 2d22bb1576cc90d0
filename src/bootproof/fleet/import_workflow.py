"""An import on the server: a workflow that takes the eight steps and waits for its test."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from dbos import DBOS

from bootproof.catalogue import games, imports, jobs
from bootproof.fleet.job_queue import queue_of, workflow
from bootproof.fleet.submitting import submit
from bootproof.fleet.threads import log_error, until_stopped
from bootproof.model.errors import CatalogueError
from bootproof.model.imports import Import, ImportAction, ImportState, ImportStep
from bootproof.model.jobs import Priority
from bootproof.services.collection.rereading import GameGoneError, read_again
from bootproof.services.importing import journal
from bootproof.services.importing.intake import has_changed
from bootproof.services.importing.listing import find_import
from bootproof.services.importing.pipeline import ImportPipeline
from bootproof.services.importing.run import know_shelves
from bootproof.services.importing.staging import to_start
from bootproof.services.importing.steps import awaits_test
from bootproof.services.trials.due import Due, due_of
from bootproof.services.workspace import Workspace

IMPORTS = "import"
_SHELVES_KNOWN_SECONDS = 10
_ASK_AGAIN_SECONDS = 60
# Each wait adds rows to a workflow, so after this many a new one takes over.
_MOST_WAITS = 60
_OVER = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]


class ImportWorkflow:
    """A workflow has its import's id. One that ends early is followed by another: see `continue_all`."""

    def __init__(self, workspace: Workspace, stopping: threading.Event) -> None:
        self._workspace, self._stopping, self._queue = workspace, stopping, queue_of(workspace.catalogue)
        self._known: dict[Path, float] = {}
        self._stepping, self._starting = threading.Lock(), threading.Lock()

    def declare(self) -> None:
        @DBOS.workflow(name=IMPORTS)
        def import_one(import_id: str) -> None:
            for step in ImportStep:
                state = self._step(step, import_id, partial(self._take, step=step))
                if state not in (ImportState.WORKING, ImportState.TESTING):
                    return
            for _ in range(_MOST_WAITS):
                if self._step("ask-or-shelve", import_id, self._ask_or_shelve) != ImportState.TESTING:
                    return
                if DBOS.recv(timeout_seconds=_ASK_AGAIN_SECONDS):
                    continue
                self._step("look-again", import_id, self._look_again)
                # It gives its place to any that wait for one.
                if DBOS.run_step(
                    {"name": "make-room"}, lambda: bool(self._queue.find(IMPORTS, "ENQUEUED", limit=1))
                ):
                    return

    def start(self, items: Sequence[Import]) -> None:
        """Those that have a workflow keep it. One that only waits for its test goes behind the others."""
        if not items:
            return
        with self._starting:
            status = {each.workflow_id: each.status for each in self._queue.find(IMPORTS, None)}
            for item in items:
                if status.get(item.id) in _OVER:
                    self._queue.client.delete_workflow(item.id)
                elif item.id in status:
                    continue
                options = workflow(IMPORTS, IMPORTS, item.id, 1 + (item.state is ImportState.TESTING))
                self._queue.client.enqueue(options, item.id)
        DBOS.wake_queue(IMPORTS)

    def continue_all(self) -> None:
        """Also what a button, a retry or an unpacked archive has set going."""
        with self._workspace.catalogue.reading() as connection:
            under_way = imports.in_states(connection, ImportState.WORKING, ImportState.TESTING)
        self.start(under_way)
        self.wake_the_tested()

    def wake_the_tested(self) -> None:
        with self._starting, self._workspace.catalogue.reading() as connection:
            for each in self._queue.find(IMPORTS, "PENDING"):
                item = imports.get(connection, each.workflow_id)
                if item and item.state is ImportState.TESTING and not awaits_test(connection, item):
                    self._queue.client.send(item.id, "tested")

    def interrupt(self) -> None:
        """Once the server is stopping, so that none goes on waiting."""
        with self._starting:
            for each in self._queue.find(IMPORTS, "PENDING"):
                self._queue.client.send(each.workflow_id, "stopping")

    def forget_finished(self) -> None:
        with self._starting:
            self._queue.forget(IMPORTS, _OVER)

    def _step(self, name: str, import_id: str, work: Callable[[Import], Import]) -> str | None:
        """The import's state afterwards. None if it is gone, or if the server is stopping."""

        def run() -> str | None:
            with self._stepping:
                if self._stopping.is_set() or not (item := find_import(self._workspace, import_id)):
                    return None
                try:
                    return work(item).state
                except CatalogueError:
                    raise
                except Exception as error:
                    # One file that nobody foresaw must not hold up the others.
                    log_error(error)
                    item, sentence = (
                        find_import(self._workspace, import_id) or item,
                        f"It met an unforeseen error: {error}",
                    )
                    return journal.record(
                        self._workspace, item.now(ImportState.BLOCKED, sentence, ImportAction.RETRY, ask=True)
                    ).state

        return DBOS.run_step({"name": name}, until_stopped, run, self._stopping)

    def _take(self, item: Import, step: ImportStep) -> Import:
        if (
            step in (ImportStep.SETTLED, ImportStep.UNIQUE)
            and not item.transfer
            and item.state is not ImportState.TESTING
        ):
            self._know(item.order.shelves)
        # The server may have been down since the step before.
        if item.state is ImportState.WORKING and has_changed(item):
            step = ImportStep.SETTLED
        return ImportPipeline(self._workspace).take_step(item, step)

    def _ask_or_shelve(self, item: Import) -> Import:
        with self._workspace.catalogue.reading() as connection:
            if waits := item.state is ImportState.TESTING and awaits_test(connection, item):
                found = filter(None, (games.get_shown(connection, each.id) for each in item.games))
                due = [
                    game
                    for game in found
                    if due_of(game) is Due.NOW and not jobs.open_for(connection, [game.id])
                ]
        if not waits:
            return (
                ImportPipeline(self._workspace).advance(item) if item.state is ImportState.TESTING else item
            )
        submit(self._workspace, due, Priority.IMPORT)
        return item

    def _look_again(self, item: Import) -> Import:
        """Its job may have ended with no result, because its files were not as they had been examined."""
        try:
            for game in to_start(item) if item.state is ImportState.TESTING else ():
                read_again(self._workspace, game)
        except GameGoneError:
            return ImportPipeline(self._workspace).examine_again(item)
        return item

    def _know(self, shelves: Path) -> None:
        """On a large collection, no more than a tenth of the time goes into this."""
        if (begun := time.monotonic()) >= self._known.get(shelves, begun):
            know_shelves(self._workspace, shelves)
            self._known[shelves] = begun + max(_SHELVES_KNOWN_SECONDS, 10 * (time.monotonic() - begun))
