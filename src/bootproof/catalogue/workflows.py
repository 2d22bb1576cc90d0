"""Where DBOS keeps its workflows: a file beside the catalogue, or a schema in its PostgreSQL database."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event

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


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON")
