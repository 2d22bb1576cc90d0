"""The server's shelves: whatever is new or changed there is queued."""

import threading
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bootproof.catalogue import history, jobs
from bootproof.fleet.submitting import submit
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.jobs import Priority
from bootproof.model.text import counted
from bootproof.model.verdicts import BootResult, Fault, RulingCode, Verdict
from bootproof.services.collection.identify import identify
from bootproof.services.shelves.watched import configured
from bootproof.services.trials.repair.repairer import Repairer
from bootproof.services.verdicts.activity import log_activity
from bootproof.services.workspace import Workspace

_SLOW_AGAIN_AFTER = timedelta(days=1)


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
            if self._deserves_a_test(game) if path not in self._scanned else self._is_new(game):
                yield game

    def _deserves_a_test(self, game: Game) -> bool:
        """At the start: the set-up may have been mended, and `check` leaves repairs undone."""
        if not game.boot or _is_provisional(game.boot):
            return True
        if (game.boot.ruling.verdict, game.boot.ruling.fault) == (Verdict.UNTESTED, Fault.SETUP):
            return True
        # It is from before results were tied to the bytes that ran.
        if game.boot.emulator and game.medium.hashes and not game.boot.sha1:
            return True
        if not (self._workspace.settings.fleet_repair and self._repairer.plan(game, game.boot).links):
            return False
        with self._workspace.catalogue.reading() as connection:
            return not history.with_repair_undone(connection, [game.id])

    def _is_new(self, game: Game) -> bool:
        if game.boot and not _is_provisional(game.boot, _SLOW_AGAIN_AFTER):
            return False
        with self._workspace.catalogue.reading() as connection:
            return not jobs.open_for(connection, [game.id])


def _is_provisional(result: BootResult, slow_after: timedelta = timedelta()) -> bool:
    """The same test may well go otherwise, with nothing mended."""
    if result.ruling.verdict is Verdict.TOO_SLOW:
        return not result.tested_at or datetime.now(UTC) - result.tested_at >= slow_after
    return result.ruling.code in (RulingCode.CHANGED_IN_TEST, RulingCode.NO_PROOF)
