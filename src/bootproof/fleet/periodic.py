"""The server's periodic tasks, as scheduled workflows."""

import threading
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta

from dbos import DBOS

from bootproof.fleet.job_queue import JobQueue
from bootproof.fleet.threads import until_stopped

PERIODIC = "periodic"

Task = Callable[[], object]


class Schedules:
    """Each task runs at the start and then every so many seconds. A turn that finds it running is skipped."""

    def __init__(self, tasks: Mapping[str, tuple[float, Task]], stopping: threading.Event) -> None:
        self._tasks, turns, due = tasks, {name: threading.Lock() for name in tasks}, dict.fromkeys(tasks, 0.0)

        def take_turn(_: datetime, name: str) -> None:
            seconds, task = tasks[name]
            if time.monotonic() >= due[name] and turns[name].acquire(blocking=False):
                try:
                    until_stopped(task, stopping)
                finally:
                    # Cron cannot say "every 900 s after the last one ended", so those look each minute.
                    due[name] = time.monotonic() + seconds * (seconds > 60)
                    turns[name].release()

        self._workflow = DBOS.workflow(name=PERIODIC)(take_turn)

    def start(self) -> None:
        for name, (seconds, _) in self._tasks.items():
            cron = f"*/{max(1, min(round(seconds), 60))} * * * * *"
            DBOS.create_schedule(
                schedule_name=name,
                workflow_fn=self._workflow,
                schedule=cron,
                context=name,
                queue_name=PERIODIC,
            )
            DBOS.trigger_schedule(name)
        DBOS.wake_queue(PERIODIC)


def clear_schedules(queue: JobQueue) -> None:
    """So that no turn is made up for that fell while no server ran."""
    for schedule in queue.client.list_schedules():
        queue.client.delete_schedule(schedule["schedule_name"])
    queue.forget(PERIODIC, None)


def forget_old_runs(queue: JobQueue) -> None:
    queue.forget(PERIODIC, ["ENQUEUED", "SUCCESS", "ERROR"], end_time=ago(timedelta(minutes=1)))


def ago(age: timedelta) -> str:
    return (datetime.now(UTC) - age).isoformat()
