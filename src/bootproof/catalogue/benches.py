"""The hosts that work on the bench."""

from dataclasses import astuple, dataclass

from sqlalchemy import Column, Connection, Integer, Table, Text, delete, insert, select, update

from bootproof.catalogue.columns import ValueColumn, metadata
from bootproof.model.jobs import SERVER

benches = Table(
    "benches",
    metadata,
    Column("host", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("systems", ValueColumn(tuple[str, ...]), nullable=False),
    # The seconds since its last beat, as the server counts them: the hosts' clocks may disagree.
    Column("beat", Integer, nullable=False),
)


@dataclass(frozen=True)
class BenchHost:
    host: str
    name: str
    systems: tuple[str, ...]
    silent_for: int = 0


def beat(connection: Connection, bench: BenchHost) -> None:
    forget(connection, bench.host)
    connection.execute(insert(benches).values(astuple(bench)))


def add_silence(connection: Connection, seconds: int) -> None:
    connection.execute(update(benches).where(benches.c.host != SERVER).values(beat=benches.c.beat + seconds))


def name_of(connection: Connection, host: str) -> str | None:
    name: str | None = connection.scalar(select(benches.c.name).where(benches.c.host == host))
    return name


def forget(connection: Connection, host: str) -> None:
    connection.execute(delete(benches).where(benches.c.host == host))


def everyone(connection: Connection) -> list[BenchHost]:
    return [BenchHost(*row) for row in connection.execute(select(benches).order_by(benches.c.host))]
