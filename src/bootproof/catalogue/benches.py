"""The hosts that work on the bench."""

from dataclasses import dataclass

from sqlalchemy import Column, Connection, Integer, Table, Text, delete, insert, select

from bootproof.catalogue.columns import ValueColumn, metadata

benches = Table(
    "benches",
    metadata,
    Column("host", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("systems", ValueColumn(tuple[str, ...]), nullable=False),
    # A count and no time, since the hosts' clocks may disagree.
    Column("beat", Integer, nullable=False),
)


@dataclass(frozen=True)
class BenchHost:
    host: str
    name: str
    systems: tuple[str, ...]
    beat: int


def beat(connection: Connection, bench: BenchHost) -> None:
    forget(connection, bench.host)
    connection.execute(insert(benches), vars(bench))


def forget(connection: Connection, host: str) -> None:
    connection.execute(delete(benches).where(benches.c.host == host))


def everyone(connection: Connection) -> list[BenchHost]:
    return [BenchHost(*row) for row in connection.execute(select(benches).order_by(benches.c.host))]
