"""Finding releases in the index. Each answer is a list's number and a release with all its dumps."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, bindparam, select

from bootproof.catalogue.columns import indexable
from bootproof.catalogue.prepared import Prepared
from bootproof.catalogue.references import dumps, hex_key, releases, serials, text_key
from bootproof.model.media import Hashes
from bootproof.model.references import Dump, Release

Found = tuple[int, Release]


_AT_ONCE = 5000
_KEYS = bindparam("keys", expanding=True, type_=releases.c.title_key.type)
_ALL = (
    select(
        *releases.c["number", "list", "name", "parent", "serials", "regions", "languages"],
        *releases.c["section", "firmware"],
        *dumps.c["name", "size", "crc32", "md5", "sha1", "bad"],
    )
    .join_from(releases, dumps, dumps.c.release == releases.c.number)
    .order_by(releases.c.number, dumps.c.position)
)
_HIT = dumps.alias()
_BY_HASH = Prepared(
    _ALL.where(
        releases.c.number.in_(
            select(_HIT.c.release).where(
                _HIT.c.hash_key.in_(_KEYS) | _HIT.c.crc32.in_(bindparam("crcs", expanding=True))
            )
        )
    )
)
_BY_SERIAL = Prepared(
    _ALL.where(
        releases.c.number.in_(select(serials.c.release).where(serials.c.serial == bindparam("serial")))
    )
)
_KIN = releases.alias()
_BY_TITLE = Prepared(
    _ALL.where(releases.c.family_key.in_(select(_KIN.c.family_key).where(_KIN.c.title_key.in_(_KEYS))))
)


def by_hashes(connection: Connection, hashes: Iterable[Hashes]) -> list[Found]:
    """Releases with a dump that may have one of these checksums; the caller compares them in full."""
    hashes = [each for each in hashes if each.size or not each.md5]
    keys = [hex_key(digits) for each in hashes for digits in (each.sha1, each.md5) if digits]
    crcs = [hex_key(each.crc32) for each in hashes if each.crc32]
    return list(_found(_BY_HASH.rows(connection, keys=keys, crcs=crcs))) if keys else []


def by_md5(connection: Connection, md5: str) -> list[Found]:
    """No index serves it, so it is for a rare question."""
    hits = select(_HIT.c.release).where(_HIT.c.md5 == bytes.fromhex(md5))
    return list(_found(connection.execute(_ALL.where(releases.c.number.in_(hits)))))


def by_serial(connection: Connection, serial_key: str) -> list[Found]:
    return list(_found(_BY_SERIAL.rows(connection, serial=indexable(serial_key))))


def with_clones(connection: Connection, title_keys: Iterable[str]) -> list[Found]:
    """The releases of these titles, with their parents and clones."""
    return list(_found(_BY_TITLE.rows(connection, keys=[text_key(key) for key in title_keys])))


def of_lists(connection: Connection, numbers: Sequence[int]) -> Iterator[Found]:
    return _found(connection.execute(_ALL.where(releases.c.list.in_(numbers))))


def numbered(connection: Connection, numbers: list[int]) -> Iterator[Found]:
    numbers = sorted(numbers)
    for start in range(0, len(numbers), _AT_ONCE):
        some = numbers[start : start + _AT_ONCE]
        yield from _found(connection.execute(_ALL.where(releases.c.number.in_(some))))


def firmware(connection: Connection) -> Iterator[Found]:
    return _found(connection.execute(_ALL.where(releases.c.firmware)))


def _found(joined: Iterable[Sequence[Any]]) -> Iterator[Found]:
    for _, group in groupby(joined, key=lambda row: row[0]):
        rows: list[Sequence[Any]] = list(group)
        _, list_number, name, parent, *lines, section, is_firmware = rows[0][:9]
        its_serials, regions, languages = (tuple(text.split("\n")) if text else () for text in lines)
        its_dumps = tuple(_dump(row, name) for row in rows)
        yield (
            list_number,
            Release(name, its_dumps, its_serials, parent, None, regions, languages, section, is_firmware),
        )


def _dump(row: Sequence[Any], release_name: str) -> Dump:
    name, size, crc32, md5, sha1, bad = row[9:]
    return Dump(
        (release_name if name[0] == "=" else "") + name[1:],
        size,
        None if crc32 is None else f"{crc32 + 2**31:08x}",
        md5 and md5.hex(),
        sha1 and sha1.hex(),
        bad,
    )
