"""A bench on another host, beside a server on the same PostgreSQL database."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from bootproof.fleet.bench_worker import BenchWorker
from bootproof.fleet.dispatcher import Dispatcher
from bootproof.model.errors import BootproofError
from bootproof.services.workspace import Workspace


@contextmanager
def working(workspace: Workspace, name: str, slots: int) -> Iterator[None]:
    if not workspace.catalogue.url:
        raise BootproofError(
            "A worker needs the server's PostgreSQL database: set BOOTPROOF_DATABASE_URL or `database_url`. "
            "On SQLite, `bootproof serve` does the bench's work itself."
        )
    dispatcher = Dispatcher(workspace, f"worker-{secrets.token_hex(6)}")
    runner = BenchWorker(dispatcher, name, slots)
    try:
        dispatcher.launch(runner.bench)
        yield
    finally:
        dispatcher.stopping.set()
        runner.booter.cancelled.set()
        dispatcher.stop()
        runner.leave()
