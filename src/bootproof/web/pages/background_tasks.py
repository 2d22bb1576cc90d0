"""Work that a button starts and that may outlast the request, such as reading a new folder."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Annotated

from fastapi import Depends, Request

from bootproof.fleet.threads import log_error
from bootproof.model.errors import BootproofError
from bootproof.services.verdicts.activity import log_activity, read_activity
from bootproof.services.workspace import Workspace

_WAIT_SECONDS = 2
_RECENT = 20


class BackgroundTasks:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._running: dict[Future[str], str] = {}

    @property
    def running(self) -> list[str]:
        return list(self._running.values())

    def run(self, doing: str, work: Callable[[], str]) -> str:
        """What `work` says, if it is quick. Either way the activity log gets that sentence."""
        future: Future[str] = Future()
        self._running[future] = doing
        threading.Thread(target=self._do, args=(future, work), daemon=True).start()
        if wait([future], _WAIT_SECONDS).done:
            return future.result()
        return f"{doing}. The activity log will tell the outcome."

    def _do(self, future: Future[str], work: Callable[[], str]) -> None:
        try:
            earlier = {each.number for each in read_activity(self._workspace, _RECENT)}
            outcome = work()
            since = (each for each in read_activity(self._workspace, _RECENT) if each.number not in earlier)
            # An import tells its own outcome.
            if not any(each.sentence.endswith(outcome) for each in since):
                log_activity(self._workspace, "errand", outcome)
            future.set_result(outcome)
        except Exception as error:
            if not isinstance(error, BootproofError):
                log_error(error)
            future.set_exception(error)
            log_activity(self._workspace, "errand", f"{self._running[future]} failed. {error}")
        finally:
            del self._running[future]


async def _background_tasks(request: Request) -> BackgroundTasks:
    background_tasks: BackgroundTasks = request.app.state.background_tasks
    return background_tasks


TheBackgroundTasks = Annotated[BackgroundTasks, Depends(_background_tasks)]
