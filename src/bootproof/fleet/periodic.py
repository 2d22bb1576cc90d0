"""The server's periodic tasks, as scheduled workflows."""

import threading
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta

from dbos import DBOS, ClientScheduleInput

from bootproof.fleet.job_queue import JobQueue
from bootproof.fleet.threads import until_stopped

PERIODIC = "periodic"

Tasks = Mapping[str, tuple[float, Callable[[], object]]]
"""By name, with the seconds between two runs."""


def declare_tasks(tasks: Tasks, stopping: threading.Event) -> None:
    """A turn is skipped if the last is running or has only just ended, as when missed turns come at once."""
    turns, due = {name: threading.Lock() for name in tasks}, dict.fromkeys(tasks, 0.0)

    @DBOS.workflow(name=PERIODIC)
    def take_turn(_: datetime, name: str) -> None:
        seconds, task = tasks[name]
        if time.monotonic() >= due[name] and turns[name].acquire(blocking=False):
            try:
                until_stopped(task, stopping)
            finally:
                # Cron cannot say "every 900 s after the last one ended", so those look each minute.
                due[name] = time.monotonic() + (seconds if seconds > 60 else seconds / 2)
                turns[name].release()


def schedule_tasks(queue: JobQueue, tasks: Tasks) -> None:
    """Each also runs at once."""
    for name, (seconds, _) in tasks.items():
        cron = f"*/{max(1, min(round(seconds), 60))} * * * * *"
        turns = ClientScheduleInput(schedule_name=name, workflow_name=PERIODIC, schedule=cron, context=name)
        queue.client.apply_schedules([{**turns, "queue_name": PERIODIC}])
        queue.client.trigger_schedule(name)


def forget_old_runs(queue: JobQueue) -> None:
    queue.forget(PERIODIC, ["ENQUEUED", "SUCCESS", "ERROR"], end_time=ago(timedelta(minutes=1)))


def ago(age: timedelta) -> str:
    return (datetime.now(UTC) - age).isoformat()
