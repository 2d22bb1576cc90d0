"""The journal of the names that repairs have added."""

from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Column, Connection, Table, Text, bindparam, delete, insert, select, update

from bootproof.catalogue.columns import PathColumn, metadata
from bootproof.model.repairs import RepairLink

repair_links = Table(
    "repair_links",
    metadata,
    Column("folder", PathColumn, primary_key=True),
    Column("name", PathColumn, primary_key=True),
    Column("source", PathColumn, nullable=False),
    Column("game_id", Text, nullable=False, index=True),
)
_FORGET = delete(repair_links).where(
    repair_links.c.folder == bindparam("place"), repair_links.c.name == bindparam("added")
)


def add(connection: Connection, game_id: str, folder: Path, links: Sequence[RepairLink]) -> None:
    forget(connection, folder, links)
    if links:
        rows = [{"folder": folder, "name": e.name, "source": e.source, "game_id": game_id} for e in links]
        connection.execute(insert(repair_links), rows)


def flush(connection: Connection) -> None:
    """Make what was committed outlast a power cut, which SQLite's log otherwise leaves for later."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()


def forget(connection: Connection, folder: Path, links: Sequence[RepairLink]) -> None:
    if links:
        connection.execute(_FORGET, [{"place": folder, "added": link.name} for link in links])


def in_folder(connection: Connection, folder: Path) -> list[RepairLink]:
    query = select(repair_links).where(repair_links.c.folder == folder).order_by(repair_links.c.name)
    return [RepairLink(row.source.as_posix(), row.name.as_posix()) for row in connection.execute(query)]


def folders(connection: Connection) -> dict[Path, str]:
    """Each repaired folder, with its game's id."""
    query = select(repair_links.c.folder, repair_links.c.game_id).distinct().order_by(repair_links.c.folder)
    return {row.folder: row.game_id for row in connection.execute(query)}


def follow(connection: Connection, game_id: str, folder: Path) -> None:
    """The game has been moved to `folder`, and its links with it."""
    there = repair_links.alias()
    taken = select(there.c.name).where(there.c.folder == folder)
    moved = update(repair_links).where(repair_links.c.game_id == game_id, repair_links.c.name.not_in(taken))
    connection.execute(moved.values(folder=folder))
