"""DBOS, set up for the fleet. Each attempt at a job is a workflow.

It waits on a queue that nobody listens to, named after its tier and its route. A claim moves it to the
queue of the process that will run it. The bench claims in the same way as the machines, since one shared
DBOS queue would give every host the same concurrency and every system, whatever its CPU and its cores.
"""

import sqlite3
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer
from sqlalchemy import URL, create_engine, event, text

from bootproof.library.workspace import Workspace
from bootproof.model.jobs import Job

_NAME = "bootproof"
# The default is a hash of the source, which would strand the waiting jobs at every upgrade.
_VERSION = "1"
_TEST = "test"
_HEADS = 16
_BATCH = 500
_FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_KEPT_FOR = timedelta(hours=1)


class Engine:
    """One to a process. Other workflows are declared before `launch`, and enqueued on `queue`."""

    def __init__(self, workspace: Workspace, host: str, run: Callable[[str], None]) -> None:
        """`run` is given the key of each attempt that was started here."""
        self.queue = f"run.{host}"
        self._shared = shared = workspace.catalogue.url
        if shared:
            self._database = create_engine(shared, pool_size=4, max_overflow=16, pool_pre_ping=True)
        else:
            file = URL.create("sqlite", database=str(workspace.home / "queues.sqlite"))
            self._database = create_engine(file, connect_args={"timeout": 60}, max_overflow=-1)
            event.listen(self._database, "connect", _prepare)
        DBOS(
            config={
                "name": _NAME,
                "system_database_engine": self._database,
                "system_database_url": self._database.url.render_as_string(hide_password=False),
                "application_version": _VERSION,
                "executor_id": host,
                "serializer": DBOSPortableJSONSerializer(),
                "use_listen_notify": False,
                "log_level": "ERROR",
            }
        )
        DBOS.listen_queues([self.queue])

        @DBOS.workflow(name=_TEST)
        def test(key: str) -> None:
            DBOS.run_step({"name": "run"}, run, key)

    def launch(self) -> None:
        DBOS.launch()
        DBOS.register_queue(self.queue)
        self._client = DBOSClient(
            system_database_engine=self._database,
            serializer=DBOSPortableJSONSerializer(),
            application_name=_NAME,
        )

    def index_queues(self) -> None:
        """Without this, finding the head of a long queue reads all of it."""
        table = "dbos.workflow_status" if self._shared else "workflow_status"
        with self._database.begin() as connection:
            connection.execute(
                text(f"CREATE INDEX IF NOT EXISTS ix_queue_heads ON {table} (queue_name, status, created_at)")
            )

    def close(self) -> None:
        DBOS.destroy(destroy_registry=True)
        self._database.dispose()

    def post(self, jobs: Sequence[Job]) -> None:
        """Posting an attempt twice is harmless. One that it replaces leaves its queue."""
        with self._database.begin() as connection:
            for job in jobs:
                self._client.enqueue_in_transaction(
                    connection,
                    {
                        "workflow_name": _TEST,
                        "queue_name": job.queue,
                        "workflow_id": job.key,
                        "app_version": _VERSION,
                        "priority": job.tier.value,
                    },
                    job.key,
                )
        if earlier := [f"{job.id}.{job.attempt - 1}" for job in jobs if job.attempt]:
            self.drop(_ids(workflow_ids=earlier, status="ENQUEUED"))

    def heads(self, queue: str, *, newest: bool) -> list[str]:
        return _ids(queue_name=queue, status="ENQUEUED", limit=_HEADS, sort_desc=newest)

    def is_empty(self) -> bool:
        return not _ids(name=_TEST, limit=1)

    def start(self, key: str) -> None:
        DBOS.resume_workflow(key, queue_name=self.queue)
        DBOS.wake_queue(self.queue)

    def drop(self, keys: list[str]) -> None:
        for start in range(0, len(keys), _BATCH):
            DBOS.delete_workflows(keys[start : start + _BATCH])

    def cancel_all_on(self, host: str) -> None:
        if keys := _ids(queue_name=f"run.{host}", status=["ENQUEUED", "PENDING"]):
            DBOS.cancel_workflows(keys)

    def forget_finished(self) -> None:
        before = (datetime.now(UTC) - _KEPT_FOR).isoformat()
        while keys := _ids(name=_TEST, status=_FINISHED, completed_before=before, limit=_BATCH):
            self.drop(keys)


def _ids(**filters: Any) -> list[str]:
    return [each.workflow_id for each in DBOS.list_workflows(load_input=False, load_output=False, **filters)]


def _prepare(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = "IMMEDIATE"
    for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
