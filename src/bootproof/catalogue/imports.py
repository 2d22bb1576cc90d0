"""Imports, each with its state and the place of its files."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    type_coerce,
    update,
)

from bootproof.catalogue.columns import PathColumn, ValueColumn, metadata
from bootproof.catalogue.entries import within
from bootproof.catalogue.prepared import Prepared
from bootproof.model.imports import Import, ImportOrigin, ImportState
from bootproof.model.replacing import replace

imports = Table(
    "imports",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("source", PathColumn, nullable=False, index=True),
    Column("place", PathColumn, nullable=False, index=True),
    Column("content", Text, index=True),
    Column("archive", Text, index=True),
    Column("state", Text, nullable=False),
    Column("needs_person", Boolean, nullable=False),
    Column("value", ValueColumn(Import), nullable=False),
    Index("ix_imports_state", "state", "number"),
    Index("ix_imports_person", "needs_person", "number"),
)
_VALUES = select(imports.c.value).order_by(imports.c.number)
_BY_ID = Prepared(_VALUES.where(imports.c.id == bindparam("id")))
_BY_SOURCE = Prepared(_VALUES.where(imports.c.source == bindparam("path")))
_ALIKE = Prepared(_VALUES.where(imports.c.content == bindparam("content"), imports.c.id != bindparam("id")))
_UPDATE = Prepared(update(imports).where(imports.c.id == bindparam("wanted")))
_INSERT = Prepared(insert(imports))


def save(connection: Connection, item: Import) -> Import:
    item = replace(item, changed_at=datetime.now(UTC))
    row: dict[str, object] = {
        "source": item.source.path,
        "place": item.files.path,
        "content": content_of(item),
        "value": item,
    }
    row |= {"archive": item.archive, "state": item.state.value, "needs_person": item.needs_person}
    if not _UPDATE.write(connection, **row, wanted=item.id):
        _INSERT.write(connection, **row, id=item.id)
    return item


def forget(connection: Connection, import_id: str) -> None:
    connection.execute(delete(imports).where(imports.c.id == import_id))


def get(connection: Connection, import_id: str) -> Import | None:
    return next(iter(_BY_ID.scalars(connection, id=import_id)), None)


def from_source(connection: Connection, path: Path) -> list[Import]:
    """The oldest first, as in the functions below."""
    return _BY_SOURCE.scalars(connection, path=path)


def from_any_extension(connection: Connection, stem: Path) -> list[Import]:
    """`/` is the character after `.`, so this is a range that the index can serve."""
    return _where(connection, (imports.c.source >= f"{stem}.") & (imports.c.source < f"{stem}/"))


def now_at(connection: Connection, path: Path) -> list[Import]:
    return _where(connection, imports.c.place == path)


def from_or_to(connection: Connection, root: Path) -> list[Import]:
    there = within(imports.c.source, root) | within(imports.c.place, root)
    return _where(connection, there & (imports.c.state != ImportState.PASSED_OVER.value))


def with_id_starting(connection: Connection, start: str) -> list[Import]:
    return _where(connection, imports.c.id.startswith(start, autoescape=True))


def alike(connection: Connection, item: Import) -> list[Import]:
    """The other imports of the same game data."""
    content = content_of(item)
    return _ALIKE.scalars(connection, content=content, id=item.id) if content else []


def out_of(connection: Connection, archive_id: str) -> list[Import]:
    return _where(connection, imports.c.archive == archive_id)


def all_out_of(connection: Connection, archive_id: str) -> list[Import]:
    """With what came out of the archives inside it."""
    found = out_of(connection, archive_id)
    inner = (each.id for each in found if any(game.medium.member for game in each.games))
    return found + [item for each in inner for item in all_out_of(connection, each)]


def ids_out_of(connection: Connection, archive_id: str, states: Sequence[ImportState]) -> list[str]:
    found = select(imports.c.id).where(imports.c.archive == archive_id, imports.c.state.in_(states))
    return list(connection.scalars(found))


def in_states(connection: Connection, *states: ImportState) -> list[Import]:
    return _where(connection, imports.c.state.in_([state.value for state in states]))


def passed_over(connection: Connection, origin: ImportOrigin) -> list[Import]:
    # Matching the stored text spares the decoding of a large source's rows.
    of_origin = type_coerce(imports.c.value, Text).contains(f'"origin":"{origin}"')
    return _where(connection, (imports.c.state == ImportState.PASSED_OVER.value) & of_origin)


def page(
    connection: Connection, states: Sequence[ImportState], needing_person: bool, before: int | None, most: int
) -> list[tuple[int, Import]]:
    """With their numbers, the newest first."""
    query = select(imports.c.number, imports.c.value).order_by(imports.c.number.desc()).limit(most)
    if states:
        query = query.where(imports.c.state.in_([state.value for state in states]))
    else:
        query = query.where(imports.c.state != ImportState.PASSED_OVER.value)
    if needing_person:
        query = query.where(imports.c.needs_person == True)  # noqa: E712
    if before is not None:
        query = query.where(imports.c.number < before)
    return [(number, item) for number, item in connection.execute(query)]


def count_by_state(connection: Connection) -> dict[ImportState, int]:
    query = select(imports.c.state, func.count()).group_by(imports.c.state)
    return {ImportState(state): count for state, count in connection.execute(query)}


def content_of(item: Import) -> str | None:
    """With the stored bytes, since a copy with a mended header deserves a test of its own."""
    facts = [(game.medium.content_key, game.medium.hashes) for game in item.games]
    return hashlib.sha1(ascii(facts).encode()).hexdigest() if facts and all(map(any, facts)) else None


def _where(connection: Connection, condition: ColumnElement[bool]) -> list[Import]:
    return list(connection.scalars(_VALUES.where(condition)))
