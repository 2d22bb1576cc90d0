"""Enough of each release to tell which others it belongs with, and whether its files are there.

A list may have 100,000 releases, so they are kept in columns, with no object for each.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from sqlalchemy import Connection, LargeBinary, bindparam, func, select

from bootproof.catalogue.prepared import Prepared
from bootproof.catalogue.references import dumps, releases

_QUERY = (
    select(
        *releases.c["number", "name", "title_key", "family_key"],
        func.coalesce(dumps.c.sha1, dumps.c.md5, type_=LargeBinary),
        *dumps.c["crc32", "size"],
    )
    .join_from(releases, dumps, dumps.c.release == releases.c.number)
    .where(~releases.c.firmware)
    .order_by(releases.c.number)
    .execution_options(yield_per=1000)
)
_NAMES = Prepared(
    select(releases.c.name)
    .where(releases.c.number.in_(bindparam("numbers", expanding=True)))
    .order_by(releases.c.number)
)


def _column() -> "array[int]":
    return array("q")


@dataclass
class Outlines:
    """A release is known by its place, which is the same in each column."""

    numbers: "array[int]" = field(default_factory=_column)
    name_hashes: "array[int]" = field(default_factory=_column)
    """Where they differ, so do the names."""
    titles: "array[int]" = field(default_factory=_column)
    families: "array[int]" = field(default_factory=_column)
    """The title of its parent, or else its own."""
    keys: list[str] = field(default_factory=list)
    """The `key` of its first dump."""
    more_keys: dict[int, list[str]] = field(default_factory=dict)
    """By place, those of its other dumps, if it has any."""

    def keys_of(self, place: int) -> tuple[str, ...]:
        return self.keys[place], *self.more_keys.get(place, ())

    def all_keys(self) -> Iterator[str]:
        return chain(self.keys, *self.more_keys.values())


def outlines_of(connection: Connection, lists: Sequence[int]) -> Outlines:
    """Of all their releases but firmware."""
    found, last = Outlines(), None
    for each in lists:
        rows: Iterable[Sequence[Any]] = connection.execute(_QUERY.where(releases.c.list == each)).partitions()
        for number, name, title, family, digest, crc32, size in chain.from_iterable(rows):
            key = digest.hex() if digest else f"{crc32 + 2**31:08x}:{size}"
            if number == last:
                found.more_keys.setdefault(len(found.keys) - 1, []).append(key)
                continue
            found.numbers.append(last := number)
            found.name_hashes.append(hash(name))
            found.titles.append(title)
            found.families.append(family)
            found.keys.append(key)
    return found


def names_of(connection: Connection, numbers: list[int]) -> list[str]:
    return _NAMES.scalars(connection, numbers=numbers)
