"""Each game's latest change. The tests that led to earlier ones are in its history."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Float,
    Table,
    Text,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from bootproof.catalogue import evidence
from bootproof.catalogue.columns import ValueColumn, metadata
from bootproof.catalogue.games import conditions, games, with_full_paths
from bootproof.catalogue.prepared import Prepared
from bootproof.model.changes import ChangeKind, Condition, GameChange
from bootproof.model.games import Game, Selection

changes = Table(
    "changes",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("at", Float, nullable=False),
    Column("kind", Text, nullable=False),
    Column("announced", Boolean, nullable=False),
    Column("change", ValueColumn(GameChange), nullable=False),
)
# Without the second condition, SQLite reads every game to look for its change.
_WITH_GAMES = changes.join(
    games, (games.c.id == changes.c.game_id) & games.c.id.in_(select(changes.c.game_id).correlate(None))
)
_RANK = case({kind.value: rank for rank, kind in enumerate(ChangeKind)}, value=changes.c.kind)
_OF_GAME = Prepared(select(changes.c.change).where(changes.c.game_id == bindparam("id")))


def get(connection: Connection, game_id: str) -> GameChange | None:
    change = _OF_GAME.scalar(connection, id=game_id)
    return _with_paths(connection, change, evidence.anchored) if change else None


def save(connection: Connection, game_id: str, change: GameChange | None) -> None:
    connection.execute(delete(changes).where(changes.c.game_id == game_id))
    if change:
        row = {"game_id": game_id, "at": change.at.timestamp(), "kind": change.kind, "announced": False}
        connection.execute(
            insert(changes), row | {"change": _with_paths(connection, change, evidence.portable)}
        )


def selected(
    connection: Connection,
    selection: Selection,
    since: datetime | None = None,
    *,
    kind: ChangeKind | None = None,
    unannounced: bool = False,
    skip: int = 0,
    most: int | None = None,
) -> Iterator[tuple[Game, GameChange]]:
    """By kind, and the newest first."""
    query = select(games.c.game, changes.c.change).select_from(_WITH_GAMES).where(*conditions(selection))
    query = query.order_by(_RANK, changes.c.at.desc(), changes.c.game_id).offset(skip).limit(most)
    if since:
        query = query.where(changes.c.at >= since.timestamp())
    if kind:
        query = query.where(changes.c.kind == kind)
    if unannounced:
        query = query.where(~changes.c.announced)
    for game, change in connection.execute(query.execution_options(yield_per=500)):
        yield with_full_paths(connection, game), _with_paths(connection, change, evidence.anchored)


def count_by_kind(connection: Connection) -> dict[ChangeKind, int]:
    query = select(changes.c.kind, func.count()).select_from(_WITH_GAMES).where(*conditions(Selection()))
    counts = dict(connection.execute(query.group_by(changes.c.kind)).all())
    return {kind: counts[kind] for kind in ChangeKind if kind in counts}


def mark_announced(connection: Connection, until: datetime) -> None:
    connection.execute(update(changes).where(changes.c.at <= until.timestamp()).values(announced=True))


def _with_paths(
    connection: Connection, change: GameChange, form: Callable[[Connection, Condition], Condition]
) -> GameChange:
    return replace(change, before=form(connection, change.before), after=form(connection, change.after))
