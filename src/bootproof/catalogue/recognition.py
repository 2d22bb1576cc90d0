"""Fingerprints by content, which of them are references, and the user's answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    true,
    union_all,
    update,
)

from bootproof.catalogue.columns import ValueColumn, metadata
from bootproof.catalogue.games import games
from bootproof.catalogue.prepared import Prepared
from bootproof.catalogue.references import insert_rows
from bootproof.model.fingerprints import Choice, Fingerprint, Reference, ReferenceOrigin, Title
from bootproof.model.replacing import replace

fingerprints = Table(
    "fingerprints",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("content_key", Text, nullable=False, unique=True),
    Column("fingerprint", ValueColumn(Fingerprint), nullable=False),
    Column("chunks", LargeBinary, nullable=False),
)
keys = Table(
    "fingerprint_keys",
    metadata,
    Column("key", BigInteger, primary_key=True),
    # Set once it has been a reference, so that a look-up never wades through unknown games of one engine.
    Column("vouched", Boolean, primary_key=True),
    Column("fingerprint", Integer, primary_key=True),
    Column("weight", Integer, nullable=False),
    sqlite_with_rowid=False,
)
known = Table(
    "known_media",
    metadata,
    Column("fingerprint", Integer, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("title", ValueColumn(Title), nullable=False),
    # Of the file that it was learnt from, as stored.
    Column("sha1", Text, nullable=False),
)
answers = Table(
    "answers",
    metadata,
    Column("content_key", Text, primary_key=True),
    Column("answer", ValueColumn(Choice), nullable=False),
)

MOST_COMPARED = 20
# Thousands of games may share an engine's key. It tells little, and must not make a look-up a scan.
_MOST_FOR_A_KEY = 64
# No search key is negative. A row under this one says that a fingerprint's keys have yet to be filed.
_UNFILED = -1
_SOURCES = list(ReferenceOrigin)
_WANTED = keys.c.key.in_(bindparam("keys", expanding=True))
_OF_CONTENT = fingerprints.c.content_key == bindparam("content")
_VALUE = fingerprints.c.fingerprint, fingerprints.c.chunks
_BY_CONTENT = Prepared(select(fingerprints.c.number, *_VALUE).where(_OF_CONTENT))
_ITS_NUMBER = select(fingerprints.c.number).where(_OF_CONTENT)
_NUMBER = Prepared(_ITS_NUMBER)
_ITS_OWN = (known.c.fingerprint == _ITS_NUMBER.scalar_subquery()) & (known.c.source == bindparam("kind"))
_KNOWN = Prepared(select(known.c.title, known.c.sha1).where(_ITS_OWN))
_REFERENCES = select(
    known.c.source, fingerprints.c.content_key, known.c.sha1, known.c.title, *_VALUE
).join_from(fingerprints, known, known.c.fingerprint == fingerprints.c.number)
_BY_NUMBER = Prepared(_REFERENCES.where(fingerprints.c.number.in_(bindparam("numbers", expanding=True))))
_OWN, _RIVAL = keys.alias(), keys.alias()
_CROWD = select(_RIVAL.c.key).where(_RIVAL.c.key == _OWN.c.key, _RIVAL.c.vouched == true())
_TELLING_KEYS = select(_OWN.c.key).where(
    _OWN.c.key.in_(bindparam("keys", expanding=True)),
    _OWN.c.vouched == true(),
    _OWN.c.fingerprint == _ITS_NUMBER.scalar_subquery(),
    _CROWD.offset(_MOST_FOR_A_KEY).limit(1).scalar_subquery().is_(None),
)
_UNLISTED_LIKES = select(fingerprints.c.content_key).where(
    fingerprints.c.number.in_(select(keys.c.fingerprint).where(keys.c.key.in_(_TELLING_KEYS))),
    ~exists().where(known.c.fingerprint == fingerprints.c.number, known.c.source == ReferenceOrigin.LISTED),
)
_OUTDATE = Prepared(update(games).where(games.c.content_key.in_(_UNLISTED_LIKES)).values(described_with=""))
_UNFILE = Prepared(
    delete(keys).where(_WANTED, keys.c.vouched.in_((False, True)), keys.c.fingerprint == bindparam("number"))
)
_AWAITING = Prepared(
    select(fingerprints.c.number, fingerprints.c.content_key, *_VALUE)
    .join_from(keys, fingerprints, keys.c.fingerprint == fingerprints.c.number)
    .where(keys.c.key == _UNFILED)
    .limit(500)
)
_ADD = Prepared(insert(fingerprints).returning(fingerprints.c.number))
_FILE_ONE = Prepared(insert(keys))
_VOUCH = Prepared(insert(known))
_FORGET = Prepared(delete(known).where(_ITS_OWN))
_ANY_KNOWN = Prepared(select(known.c.fingerprint).limit(1))
_ANSWER = Prepared(select(answers.c.answer).where(answers.c.content_key == bindparam("content")))

KeysOf = Callable[[str, Fingerprint], Mapping[int, int]]
"""The search keys of some content's fingerprint, each with its weight."""


@dataclass(frozen=True)
class Known:
    title: Title
    sha1: str = ""


def has_fingerprint(connection: Connection, content_key: str) -> bool:
    return bool(_NUMBER.rows(connection, content=content_key))


def fingerprint_of(connection: Connection, content_key: str) -> Fingerprint | None:
    return next((_whole(*value) for _, *value in _BY_CONTENT.rows(connection, content=content_key)), None)


def save(connection: Connection, content_key: str, fingerprint: Fingerprint, keys_of: KeysOf) -> None:
    """In place of any that this content had. A new one's keys are filed only once they are needed."""
    values = {"fingerprint": replace(fingerprint, chunks=b""), "chunks": fingerprint.chunks}
    if not (rows := _BY_CONTENT.rows(connection, content=content_key)):
        number = _ADD.scalar(connection, **values, content_key=content_key)
        _FILE_ONE.write(connection, key=_UNFILED, vouched=False, fingerprint=number, weight=0)
        return
    number, *stored = rows[0]
    if _whole(*stored) != fingerprint:
        connection.execute(update(fingerprints).where(fingerprints.c.number == number), values)
        vouched = connection.scalar(select(exists().where(known.c.fingerprint == number)))
        _file_again(connection, number, keys_of(content_key, fingerprint), bool(vouched))


def _file_again(connection: Connection, number: int, weights: Mapping[int, int], vouched: bool) -> None:
    if not _UNFILE.write(connection, keys=[_UNFILED], number=number):
        # Keys that no longer apply cost a comparison at worst, whereas finding them would take a scan.
        _UNFILE.write(connection, keys=list(weights), number=number)
    insert_rows(connection, keys, [(key, vouched, number, weight) for key, weight in weights.items()])


def known_as(connection: Connection, content_key: str, source: ReferenceOrigin) -> Known | None:
    return next((Known(*row) for row in _KNOWN.rows(connection, content=content_key, kind=source)), None)


def set_known(
    connection: Connection,
    content_key: str,
    source: ReferenceOrigin,
    entry: Known,
    weights: Mapping[int, int],
) -> None:
    """Make a kept fingerprint a reference."""
    forget(connection, content_key, source)
    (number,) = _NUMBER.scalars(connection, content=content_key)
    _VOUCH.write(connection, fingerprint=number, source=source, title=entry.title, sha1=entry.sha1)
    _file_again(connection, number, weights, True)


def forget(connection: Connection, content_key: str, source: ReferenceOrigin) -> None:
    _FORGET.write(connection, content=content_key, kind=source)


def forget_all(connection: Connection, source: ReferenceOrigin) -> None:
    connection.execute(delete(known).where(known.c.source == source))


def outdate_likes(
    connection: Connection, content_key: str, search_keys: Iterable[int], keys_of: KeysOf
) -> None:
    """Have the games described again that this reference could be a candidate for.

    A key that more references have than a look-up reads is passed over, or a scan would be quadratic.
    """
    while awaiting := _AWAITING.rows(connection):
        for number, content, *value in awaiting:
            _file_again(connection, number, keys_of(content, _whole(*value)), False)
    _OUTDATE.write(connection, content=content_key, keys=list(search_keys))


def has_references(connection: Connection) -> bool:
    return bool(_ANY_KNOWN.rows(connection))


def nearest(
    connection: Connection, search_keys: Iterable[int], unlisted: str | None = None
) -> list[Reference]:
    """`unlisted` is the SHA-1 of a file that no list holds any more, and so no longer vouches for."""
    wanted = {f"key{place}": key for place, key in enumerate(search_keys)}
    if not wanted or not (numbers := _heaviest(len(wanted)).scalars(connection, **wanted)):
        return []
    rows = _BY_NUMBER.rows(connection, numbers=numbers)
    kept = (row for row in rows if (row[0], row[2]) != (ReferenceOrigin.LISTED, unlisted))
    return list(_references(sorted(kept, key=lambda row: (_SOURCES.index(row[0]), row[1]))))


def all_references(connection: Connection) -> Iterator[Reference]:
    queries = (
        _REFERENCES.where(known.c.source == source).order_by(known.c.fingerprint)
        for source in ReferenceOrigin
    )
    return _references(
        row for query in queries for row in connection.execute(query.execution_options(yield_per=200))
    )


def counts(connection: Connection) -> dict[ReferenceOrigin, int]:
    rows = connection.execute(select(known.c.source, func.count()).group_by(known.c.source))
    return dict.fromkeys(ReferenceOrigin, 0) | {ReferenceOrigin(source): count for source, count in rows}


def choice_for(connection: Connection, content_key: str) -> Choice | None:
    choice: Choice | None = _ANSWER.scalar(connection, content=content_key)
    return choice


def set_choice(connection: Connection, content_key: str, choice: Choice | None) -> None:
    connection.execute(delete(answers).where(answers.c.content_key == content_key))
    if choice:
        connection.execute(insert(answers), {"content_key": content_key, "answer": choice})
    connection.execute(update(games).where(games.c.content_key == content_key).values(described_with=""))


@cache
def _heaviest(key_count: int) -> Prepared:
    """The references that have the most weight under the keys `key0`, `key1` and so on."""
    of_references = select(keys.c.fingerprint, keys.c.weight).where(
        keys.c.vouched == true(), exists().where(known.c.fingerprint == keys.c.fingerprint)
    )
    under_each = (
        of_references.where(keys.c.key == bindparam(f"key{place}")).limit(_MOST_FOR_A_KEY).subquery()
        for place in range(key_count)
    )
    hits = union_all(*map(select, under_each)).subquery()
    ranking = func.sum(hits.c.weight).desc(), hits.c.fingerprint
    return Prepared(
        select(hits.c.fingerprint).group_by(hits.c.fingerprint).order_by(*ranking).limit(MOST_COMPARED)
    )


def _references(rows: Iterable[Sequence[Any]]) -> Iterator[Reference]:
    """The first for each content."""
    seen = set()
    for _, content_key, _, title, *value in rows:
        if content_key not in seen:
            seen.add(content_key)
            yield Reference(content_key, title, _whole(*value))


def _whole(fingerprint: Fingerprint, chunks: bytes) -> Fingerprint:
    return replace(fingerprint, chunks=bytes(chunks))
