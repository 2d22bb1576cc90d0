"""The server's shelves: whatever is new or changed there is queued."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from bootproof.catalogue import history, jobs
from bootproof.fleet.submitting import submit
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.jobs import Priority
from bootproof.model.text import counted
from bootproof.services.collection.identify import identify
from bootproof.services.shelves.watched import configured
from bootproof.services.trials.due import Due, due_of
from bootproof.services.trials.repair.repairer import Repairer
from bootproof.services.verdicts.activity import log_activity
from bootproof.services.workspace import Workspace


class ShelfScanner:
    def __init__(self, workspace: Workspace, paths: Sequence[Path], stopping: threading.Event) -> None:
        self._workspace, self._stopping = workspace, stopping
        self._given = [path for path in paths if path not in self._configured()]
        self._repairer = Repairer(workspace)
        self._scanned: set[Path] = set()
        self._complaints: set[str] = set()

    def scan(self) -> None:
        for path in dict.fromkeys((*self._given, *self._configured())):
            try:
                queued = submit(self._workspace, self._due(path), Priority.BULK)
            except BootproofError as error:
                if str(error) not in self._complaints:
                    log_activity(self._workspace, "shelf", f"A shelf cannot be scanned: {error}")
                self._complaints.add(str(error))
                continue
            self._scanned.add(path)
            if queued:
                log_activity(self._workspace, "queued", f"Queued {counted(len(queued), 'game')} from {path}.")

    def _configured(self) -> list[Path]:
        """The setting can change while the server runs."""
        return list(map(configured, self._workspace.settings.shelves))

    def _due(self, path: Path) -> Iterator[Game]:
        for game in identify(self._workspace, [path]):
            if self._stopping.is_set():
                return
            due = due_of(game)
            if path not in self._scanned:
                # Before the server started, the set-up may have been mended, or `check` left a repair undone.
                if due is not Due.NO or self._awaits_repair(game):
                    yield game
            elif due is Due.NOW and not self._is_queued(game):
                yield game

    def _awaits_repair(self, game: Game) -> bool:
        if not (self._workspace.settings.fleet_repair and game.boot):
            return False
        if not self._repairer.plan(game, game.boot).links:
            return False
        with self._workspace.catalogue.reading() as connection:
            return not history.with_repair_undone(connection, [game.id])

    def _is_queued(self, game: Game) -> bool:
        with self._workspace.catalogue.reading() as connection:
            return bool(jobs.open_for(connection, [game.id]))
