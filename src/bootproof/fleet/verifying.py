"""The server reads the whole collection again, slowly and while it has nothing else to do."""

import threading
import time
from pathlib import Path

from bootproof.catalogue import entries, jobs
from bootproof.fleet.submitting import submit
from bootproof.model.jobs import Priority
from bootproof.model.problems import Code
from bootproof.services.collection.verify import verify_entry
from bootproof.services.verdicts.activity import log_activity
from bootproof.services.workspace import Workspace

_DAY = 86_400
_BATCH = 100
# The disks are busy with it for a tenth of the time at most.
_REST_FACTOR = 9
_BAD_NEWS = (Code.CHANGED, Code.UNREADABLE)


class IdleVerifier:
    def __init__(self, workspace: Workspace, stopping: threading.Event) -> None:
        self._workspace, self._stopping = workspace, stopping
        self._after: tuple[float, Path] | None = None
        """Files that are away stay due, and must not keep the others from their turn."""
        self._resume_at = 0.0

    def verify_some(self) -> None:
        """Until a test runs, or nothing is due."""
        while time.monotonic() >= self._resume_at and (days := self._workspace.settings.verify_days):
            with self._workspace.catalogue.reading() as connection:
                due = entries.read_before(connection, time.time() - days * _DAY, self._after, _BATCH)
            if not due:
                if self._after:
                    self._after, self._resume_at = None, time.monotonic() + _DAY
                return
            for place in due:
                if not self._is_idle():
                    return
                began, self._after = time.monotonic(), place
                self._verify(place[1])
                self._stopping.wait(_REST_FACTOR * (time.monotonic() - began))

    def _is_idle(self) -> bool:
        with self._workspace.catalogue.reading() as connection:
            return not self._stopping.is_set() and not jobs.running(connection)

    def _verify(self, path: Path) -> None:
        untested = [game for game in verify_entry(self._workspace, path) if game.listed and not game.boot]
        for game in untested:
            for problem in (problem for problem in game.problems if problem.code in _BAD_NEWS):
                log_activity(
                    self._workspace, problem.code, f"{game.medium.path}: {problem.message}", game_id=game.id
                )
        submit(self._workspace, [game for game in untested if game.changed], Priority.BULK)
