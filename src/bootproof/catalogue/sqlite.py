"""The catalogue as a SQLite file: how it is opened, and what a user can do when it fails."""

import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Connection, Engine, create_engine
from sqlalchemy.exc import DBAPIError

FILE = "catalogue.sqlite"
STORED_FORMAT = "SELECT version_num FROM alembic_version"
START_ANEW = (
    "Put back a copy from a backup, or move it and its -wal file away to start a new one. "
    "Your games are not affected."
)
_STATEMENTS_KEPT = 512
_NO_RIGHT = "Give your account the right to write there, or set BOOTPROOF_HOME to another folder."
_UNWRITABLE = {
    sqlite3.SQLITE_FULL: "Make room on its disk, and run the command again.",
    sqlite3.SQLITE_IOERR: "Its disk is full or failing: see to that, and run the command again.",
    sqlite3.SQLITE_READONLY: _NO_RIGHT,
    sqlite3.SQLITE_CANTOPEN: _NO_RIGHT,
}
_REMEDIES = _UNWRITABLE | {
    sqlite3.SQLITE_BUSY: "Run the command again when the other run has ended.",
    sqlite3.SQLITE_CORRUPT: START_ANEW,
    sqlite3.SQLITE_NOTADB: START_ANEW,
}


def sqlite_engine(home: Path, busy_seconds: int, *, read_only: bool = False) -> Engine:
    file = home / FILE
    return create_engine(
        URL.create("sqlite", database=str(file)),
        creator=partial(_reader if read_only else _writer, file, busy_seconds),
        execution_options={"home": home},
        max_overflow=-1,
        # Each connection has a cache of its own. Taken in turn, all would fill theirs with the same pages.
        pool_use_lifo=True,
    )


def take_write_lock(connection: Connection, durably: bool) -> None:
    driver = cast(sqlite3.Connection, connection.connection.dbapi_connection)
    try:
        if connection.info.get("durably", False) != durably:
            driver.execute(f"PRAGMA synchronous={'FULL' if durably else 'NORMAL'}")
            connection.info["durably"] = durably
        driver.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        raise DBAPIError.instance("BEGIN IMMEDIATE", None, error, sqlite3.Error) from error


def peek_at_format(home: Path) -> object:
    """Opening the file in earnest may change it, which must not happen to a newer Bootproof's."""
    with suppress(sqlite3.Error, ValueError), closing(_reader(home / FILE, 0)) as connection:
        return next(connection.execute(STORED_FORMAT), (None,))[0]
    return None


def is_unwritable(error: BaseException | None) -> bool:
    return _code(error) in _UNWRITABLE


def remedy_for(error: BaseException | None) -> str:
    return _REMEDIES.get(_code(error), "")


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _writer(file: Path, busy_seconds: int) -> sqlite3.Connection:
    connection = sqlite3.connect(
        file, busy_seconds, isolation_level=None, check_same_thread=False, cached_statements=_STATEMENTS_KEPT
    )
    try:
        _switch_to_wal(connection, time.monotonic() + busy_seconds)
        connection.execute("PRAGMA synchronous=NORMAL")
        connection.execute("PRAGMA foreign_keys=ON")
    except BaseException:
        connection.close()
        raise
    return connection


def _switch_to_wal(connection: sqlite3.Connection, deadline: float) -> None:
    """SQLite does not wait for this lock itself, and two first runs both want it."""
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _reader(file: Path, busy_seconds: int) -> sqlite3.Connection:
    # Even a reader makes files beside the catalogue, unless it is told that there is no log to heed.
    mode = "mode=ro&immutable=1"
    with suppress(OSError):
        if Path(f"{file}-wal").stat().st_size:
            mode = "mode=ro"
    uri = f"{file.absolute().as_uri()}?{mode}"
    return sqlite3.connect(uri, busy_seconds, isolation_level=None, check_same_thread=False, uri=True)
