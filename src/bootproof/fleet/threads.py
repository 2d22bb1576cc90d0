"""Threads that never keep a process from ending, as DBOS's own do, and the logging of their errors."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from dbos import DBOS

from bootproof.model.errors import BootproofError

_T = TypeVar("_T")
_AFTER_AN_ERROR = 5


def until_stopped(task: Callable[[], _T], stopping: threading.Event) -> _T | None:
    """A task that is still reading a share when the process stops is left behind, and gives None."""
    outcome = Future[_T]()

    def work() -> None:
        try:
            outcome.set_result(task())
        except Exception as error:
            if not stopping.is_set():
                log_error(error)
            outcome.set_exception(error)

    if not stopping.is_set():
        threading.Thread(target=work, daemon=True).start()
    while not stopping.is_set():
        if wait([outcome], 0.5).done:
            return outcome.result()
    return None


def repeat(task: Callable[[], object], seconds: float, stopping: threading.Event) -> None:
    """For what each process must do for itself. A scheduled workflow runs in only one."""

    def loop() -> None:
        while not stopping.wait(seconds):
            try:
                task()
            except Exception as error:
                if not stopping.is_set():
                    log_error(error)
                stopping.wait(_AFTER_AN_ERROR)

    threading.Thread(target=loop, daemon=True).start()


def declare(name: str, step: Callable[..., None]) -> None:
    """A workflow of one step. DBOS stores the step's error, but its own log is switched off."""

    @DBOS.workflow(name=name)
    def workflow(*arguments: object) -> None:
        try:
            DBOS.run_step({"name": name}, step, *arguments)
        except Exception as error:
            log_error(error)
            raise


def log_error(error: Exception) -> None:
    """With a traceback only for one that nobody foresaw."""
    unforeseen = None if isinstance(error, BootproofError) else error
    logging.getLogger("bootproof").error("bootproof: %s", error, exc_info=unforeseen)
