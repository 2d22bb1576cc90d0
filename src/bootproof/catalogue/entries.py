"""The files that have been read, so that an unchanged one is not read again."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Float,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from bootproof.catalogue.columns import PathColumn, ValueColumn, metadata
from bootproof.model.media import Entry

entries = Table(
    "entries",
    metadata,
    Column("path", PathColumn, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("parts", ValueColumn(tuple[Path, ...]), nullable=False),
    Column("read_with", Text, nullable=False),
    Column("seen_at", Float, nullable=False),
    # The folders above it when it was last in reach, as `library.reach` notes them.
    Column("landmarks", Text, nullable=False),
)
_FORGET = delete(entries).where(entries.c.path == bindparam("wanted"))
_UPDATE = update(entries).where(entries.c.path == bindparam("wanted"))
_INSERT = insert(entries)


@dataclass(frozen=True)
class Remembered:
    stamp: str
    parts: tuple[Path, ...]
    read_with: str


def recall(connection: Connection, paths: Sequence[Path]) -> dict[Path, Remembered]:
    rows = connection.execute(select(entries).where(entries.c.path.in_(paths)))
    return {row.path: Remembered(row.stamp, row.parts, row.read_with) for row in rows}


def remember(connection: Connection, entry: Entry, read_with: str, now: float, landmarks: str = "") -> None:
    forget(connection, entry.path)
    row = {"path": entry.path, "stamp": entry.stamp, "parts": entry.parts, "read_with": read_with}
    connection.execute(_INSERT, row | {"seen_at": now, "landmarks": landmarks})


def forget(connection: Connection, path: Path) -> None:
    connection.execute(_FORGET, {"wanted": path})


def outdate(connection: Connection, path: Path) -> None:
    connection.execute(_UPDATE, {"wanted": path, "read_with": ""})


def mark_seen(connection: Connection, landmarks: Mapping[Path, str], now: float) -> None:
    rows = [{"wanted": path, "seen_at": now, "landmarks": each} for path, each in landmarks.items()]
    if rows:
        connection.execute(_UPDATE, rows)


def under(connection: Connection, root: Path) -> list[Path]:
    return list(connection.scalars(select(entries.c.path).where(within(entries.c.path, root))))


def unseen_since(connection: Connection, root: Path, moment: float) -> Iterator[tuple[Path, str]]:
    """With their landmarks."""
    query = select(entries.c.path, entries.c.landmarks)
    query = query.where(within(entries.c.path, root), entries.c.seen_at < moment)
    yield from connection.execute(query.execution_options(yield_per=500))


def within(column: ColumnElement[Path], root: Path) -> ColumnElement[bool]:
    """`root` itself or anything below it, as a range that an index can serve."""
    prefix = str(root).rstrip(os.sep)
    return (column == root) | ((column >= prefix + os.sep) & (column < prefix + chr(ord(os.sep) + 1)))
