"""Where DBOS keeps its workflows: a file beside the catalogue, or a schema in its PostgreSQL database."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event

SCHEMA = "workflows"


def workflows_engine(home: Path, postgres: URL | None) -> Engine:
    """It connects only when it is used."""
    if postgres:
        return create_engine(postgres, max_overflow=25, pool_pre_ping=True, pool_timeout=300)
    file = URL.create("sqlite", database=str(home / f"{SCHEMA}.sqlite"))
    engine = create_engine(
        file, connect_args={"timeout": 60, "isolation_level": "IMMEDIATE"}, max_overflow=-1
    )
    event.listen(engine, "connect", _prepare)
    return engine


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON")
