"""What the collection holds, for counts over all of it. On SQLite they read one index, and decode no game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, Index, Select, func, select

from bootproof.catalogue.games import SHOWN, conditions, games, with_full_paths
from bootproof.model.arcade import ARCADE
from bootproof.model.games import Game, Selection
from bootproof.model.identity import Achievements

_COUNTED = games.c["system", "arcade", "achievements", "ra_hash", "upgradable", "described_with", "hashes"]
# An entry may be longer than PostgreSQL allows. With `number` first, no search takes it for a short cut.
Index("ix_games_counts", *games.c["number", "present", "listed"], *_COUNTED).ddl_if(dialect="sqlite")
_AT_ONCE = 5000


def has_outdated(connection: Connection, described_with: str) -> bool:
    outdated = select(games.c.number).where(games.c.present, games.c.described_with != described_with)
    return connection.scalar(outdated.limit(1)) is not None


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(SHOWN)) or 0


def systems(connection: Connection, selection: Selection) -> set[str | None]:
    """Those of the games, and `ARCADE` if one is a set. None at all if no game has any content."""
    query = select(games.c.system, games.c.arcade, games.c.hashes != "").where(*conditions(selection))
    rows = _counted(connection, query)
    if not any(has_content for *_, has_content in rows):
        return set()
    return {system for system, *_ in rows} | {ARCADE for _, is_set, _ in rows if is_set}


def not_held(connection: Connection, selection: Selection, hashes: Iterable[str]) -> set[str]:
    """Those of these SHA-1s and MD5s that no game has, in any form or track."""
    lacking = set(hashes)
    query = select(games.c.hashes).where(*conditions(selection), games.c.hashes != "")
    for some in connection.scalars(query.execution_options(yield_per=1000)).partitions():
        lacking.difference_update(" ".join(filter(None, some)).split())
    return lacking


def arcade_games(connection: Connection, selection: Selection) -> Iterator[Game]:
    return _games_where(connection, games.c.arcade, *conditions(selection))


def by_achievements(connection: Connection) -> dict[str | None, Counter[Achievements | None]]:
    """How many games of each system have each standing."""
    counts: dict[str | None, Counter[Achievements | None]] = defaultdict(Counter)
    query = select(games.c.system, games.c.achievements).where(SHOWN)
    for (system, standing), count in _counted(connection, query).items():
        counts[system][Achievements(standing) if standing else None] = count
    return counts


def upgradable(connection: Connection) -> Iterator[Game]:
    """The games for which another release earns achievements."""
    return _games_where(connection, SHOWN, games.c.upgradable)


def accepted_hashes(connection: Connection) -> dict[str, int]:
    """The hashes with which games earn achievements, each with the number of such a game."""
    query = select(games.c.ra_hash, games.c.number).where(SHOWN, games.c.ra_hash.is_not(None))
    return dict(connection.execute(query).all())


def titles(connection: Connection, numbers: list[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    for start in range(0, len(numbers), _AT_ONCE):
        some = games.c.number.in_(numbers[start : start + _AT_ONCE])
        rows = connection.execute(select(games.c.number, games.c.game).where(some))
        found |= {number: game.title for number, game in rows}
    return found


def _counted(connection: Connection, query: Select[*tuple[Any, ...]]) -> Counter[tuple[Any, ...]]:
    """To group the rows itself, SQLite would go by another index, and fetch every game."""
    return Counter(map(tuple, connection.execute(query.execution_options(yield_per=_AT_ONCE))))


def _games_where(connection: Connection, *where: ColumnElement[bool]) -> Iterator[Game]:
    """In the order of a listing."""
    numbers = select(games.c.number).where(*where).correlate(None)
    query = select(games.c.game).where(games.c.number.in_(numbers))
    query = query.order_by(games.c.system.nulls_first(), games.c.title, games.c.number)
    for game in connection.scalars(query.execution_options(yield_per=500)):
        yield with_full_paths(connection, game)
