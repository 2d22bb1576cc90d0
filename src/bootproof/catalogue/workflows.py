"""Where DBOS keeps its workflows: a file beside the catalogue, or a schema in its PostgreSQL database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError

from bootproof.model.errors import CatalogueError

SCHEMA = "workflows"


def workflows_engine(home: Path, postgres: URL | None) -> Engine:
    """It connects only when it is used."""
    if postgres:
        # A kept plan that was made while the table was empty would scan it for ever after.
        options = {"options": "-c plan_cache_mode=force_custom_plan -c jit=off", "connect_timeout": 10}
        return create_engine(postgres, connect_args=options, max_overflow=25, pool_pre_ping=True)
    file = URL.create("sqlite", database=str(home / f"{SCHEMA}.sqlite"))
    engine = create_engine(
        file, connect_args={"timeout": 60, "isolation_level": "IMMEDIATE"}, max_overflow=-1
    )
    event.listen(engine, "connect", _prepare)
    return engine


@contextmanager
def explained(engine: Engine) -> Iterator[None]:
    """The catalogue must not be blamed for damage to this file."""
    try:
        yield
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        raise CatalogueError(
            f"Cannot use the jobs in {engine.url.database}: {error.orig}. Move it and its -wal file away. "
            "Your results are not affected, and the server queues untested games again."
        ) from error


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON")
