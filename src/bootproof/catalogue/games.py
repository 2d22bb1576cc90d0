"""The games, one row for each copy. The other columns repeat what queries need from the stored value."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath
from typing import Any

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
    exists,
    func,
    insert,
    or_,
    select,
    text,
    tuple_,
    update,
)

from bootproof.catalogue import evidence
from bootproof.catalogue.columns import BYTEWISE, PathColumn, ValueColumn, indexable, metadata
from bootproof.catalogue.entries import bounds_under, within
from bootproof.catalogue.prepared import Prepared
from bootproof.model.games import Game, Selection
from bootproof.model.identity import Achievements
from bootproof.model.play import PlayVerdict
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.model.text import for_searching, printable
from bootproof.model.verdicts import Fault, Overrule, Verdict

_TROUBLED = text("codes <> ''")
games = Table(
    "games",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("entry", PathColumn, nullable=False, index=True),
    Column("path", PathColumn, nullable=False, index=True),
    Column("content_key", Text, index=True),
    Column("file_key", Text, nullable=False),
    # A game whose file is gone keeps its row: it may turn up elsewhere, or its share may come back.
    Column("present", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("described_with", Text, nullable=False),
    Column("system", BYTEWISE),
    Column("title", BYTEWISE, nullable=False),
    Column("search", Text, nullable=False),
    Column("release", Text),
    Column("status", Text, nullable=False),
    Column("verdict", Text),
    Column("codes", Text, nullable=False),
    Column("play", Text),
    Column("setup_cause", Text),
    # What the test found, where the verdict is `wrong-shelf`.
    Column("found", Text),
    Column("game", ValueColumn(Game), nullable=False),
    # What `holdings` counts. The SHA-1s and MD5s of all its forms and tracks are joined by spaces.
    Column("hashes", Text),
    Column("achievements", Text),
    # Only if it earns achievements.
    Column("ra_hash", Text),
    Column("upgradable", Boolean),
    Column("arcade", Boolean),
    # Only the migrations say how PostgreSQL keeps an index: saying so here would load its dialect every time.
    Index("ix_games_troubled", "path", sqlite_where=_TROUBLED),
    Index("ix_games_order", "system", "title", "number"),
    Index("ix_games_file_key", "file_key"),
    Index("ix_games_release", "release"),
    Index("ix_games_verdict", "system", "verdict"),
)
SETUP_RAN = "ran"
"""The `setup_cause` of every game that an emulator did start."""
SHOWN = games.c.present & games.c.listed
Place = tuple[str | None, str, int]
"""Where a game stands in the order of a listing."""
_ORDER = games.c.system, games.c.title, games.c.number


@dataclass(frozen=True)
class Stored:
    game: Game
    entry: Path
    present: bool
    described_with: str


_STORED = select(games.c.game, games.c.entry, games.c.present, games.c.described_with).order_by(
    games.c.number
)
_BY_ID = Prepared(_STORED.where(games.c.id == bindparam("id")))
_SHOWN_BY_ID = Prepared(_STORED.where(games.c.id == bindparam("id"), SHOWN))
_BY_CONTENT = Prepared(_STORED.where(games.c.content_key == bindparam("key")))
_BY_PATH = Prepared(_STORED.where(games.c.path == bindparam("path")))
_BY_ENTRIES = Prepared(_STORED.where(games.c.entry.in_(bindparam("paths", expanding=True))))
_OUTDATED = Prepared(_STORED.where(games.c.entry == bindparam("entry"), games.c.described_with == ""))
_BY_RELEASE = Prepared(_STORED.where(games.c.release == bindparam("name"), games.c.present).limit(50))
_OTHER_FILE = games.c.file_key == bindparam("key"), games.c.id != bindparam("id"), games.c.present
_BY_FILE_KEY = Prepared(_STORED.where(*_OTHER_FILE).limit(50))
_IS_STORED = Prepared(select(games.c.number).where(games.c.id == bindparam("id")))
_OTHER = games.alias()
_EARLIER = exists().where(_OTHER.c.number < games.c.number)
_COPIED = select(games.c.id).where(
    games.c.id.in_(bindparam("ids", expanding=True)),
    _EARLIER.where(_OTHER.c.content_key == games.c.content_key)
    | _EARLIER.where(_OTHER.c.release == games.c.release),
)
_UPDATE = Prepared(update(games).where(games.c.id == bindparam("wanted")))
_INSERT = Prepared(insert(games))
_MARK_GONE = Prepared(
    update(games)
    .where(games.c.entry == bindparam("wanted"), games.c.present)
    .values(present=False)
    .returning(games.c.id)
)


def get(connection: Connection, game_id: str) -> Game | None:
    found = _stored(connection, _BY_ID, id=game_id)
    return found[0].game if found else None


def is_stored(connection: Connection, game_id: str) -> bool:
    return bool(_IS_STORED.rows(connection, id=game_id))


def stored_as(connection: Connection, game_id: str) -> Stored:
    """Of a game that has been stored: no row is ever deleted."""
    return _stored(connection, _BY_ID, id=game_id)[0]


def get_shown(connection: Connection, game_id: str) -> Game | None:
    """None, too, if its file is gone."""
    found = _stored(connection, _SHOWN_BY_ID, id=game_id)
    return found[0].game if found else None


def of_entries(connection: Connection, paths: Sequence[Path]) -> list[Stored]:
    return _stored(connection, _BY_ENTRIES, paths=list(paths))


def outdated_of(connection: Connection, entry: Path) -> list[Stored]:
    """The entry's games that were marked to be described again."""
    return _stored(connection, _OUTDATED, entry=entry)


def at_path(connection: Connection, path: Path) -> list[Stored]:
    return _stored(connection, _BY_PATH, path=path)


def with_content(connection: Connection, content_key: str) -> list[Stored]:
    """Every copy, the longest known first."""
    return _stored(connection, _BY_CONTENT, key=content_key)


def of_release(connection: Connection, name: str) -> list[Stored]:
    """The first few that are identified by this name, the longest known first."""
    return _stored(connection, _BY_RELEASE, name=printable(name))


def with_problems(connection: Connection, folder: Path, codes: Collection[Code]) -> list[Game]:
    """The shown games under the folder that have one of these. Only games with a problem are looked at."""
    low, high = bounds_under(folder)
    found = _with_codes(tuple(codes)).scalars(connection, low=low, high=high)
    return [with_full_paths(connection, game) for game in found]


@cache
def _with_codes(codes: tuple[Code, ...]) -> Prepared:
    under = games.c.path >= bindparam("low"), games.c.path < bindparam("high")
    query = select(games.c.game).where(_TROUBLED, *under, *conditions(Selection(codes=codes)))
    return Prepared(query.order_by(games.c.path))


def with_copies(connection: Connection, found: Sequence[Game]) -> set[str]:
    """The ids of those that have the content or the name of a game that has been known longer."""
    ids = [game.id for game in found]
    chunks = (ids[start : start + 1000] for start in range(0, len(ids), 1000))
    return {game_id for chunk in chunks for game_id in connection.scalars(_COPIED, {"ids": chunk})}


def namesakes(connection: Connection, game: Game) -> list[Stored]:
    """The first few other games whose file has the same name, apart from its extension."""
    return _stored(connection, _BY_FILE_KEY, key=file_key(game), id=game.id)


def described_otherwise(
    connection: Connection, described_with: str, most: int, after: Stored | None = None
) -> list[Stored]:
    query = _STORED.where(games.c.present, games.c.described_with != described_with).limit(most)
    if after:
        number = connection.scalar(select(games.c.number).where(games.c.id == after.game.id))
        query = query.where(games.c.number > number)
    return [Stored(with_full_paths(connection, game), *rest) for game, *rest in connection.execute(query)]


def selected(connection: Connection, selection: Selection) -> Iterator[Game]:
    query = select(games.c.game).where(*conditions(selection))
    query = query.order_by(games.c.system.nulls_first(), *_ORDER[1:])
    for game in connection.scalars(query.execution_options(yield_per=500)):
        yield with_full_paths(connection, game)


def page(connection: Connection, selection: Selection, after: Place | None, most: int) -> dict[Place, Game]:
    """The next few of `selected`."""
    system, title, number = after or (None, "", 0)
    # Null compares with nothing, so the games of no known system are a stretch of their own.
    stretches = [tuple_(*_ORDER) > (system or "", title, number)]
    if system is None:
        unplaced = games.c.system.is_(None) & (tuple_(*_ORDER[1:]) > (title, number))
        stretches = [unplaced, games.c.system.is_not(None)]
    found: dict[Place, Game] = {}
    for stretch in stretches:
        # The numbers come from an index alone, which spares reading each game that is passed over.
        numbers = select(games.c.number).where(stretch, *conditions(selection)).order_by(*_ORDER)
        chosen = games.c.number.in_(numbers.limit(most - len(found)).correlate(None))
        for row in connection.execute(select(games.c.game, *_ORDER).where(chosen).order_by(*_ORDER)):
            found[row.system, row.title, row.number] = with_full_paths(connection, row.game)
    return found


def count_by_system(connection: Connection) -> dict[str | None, int]:
    query = select(games.c.system, func.count()).where(SHOWN).group_by(games.c.system)
    return dict(connection.execute(query).all())


def save(connection: Connection, game: Game, entry: Path, described_with: str) -> None:
    values = _columns(connection, game) | {"entry": entry, "present": True, "described_with": described_with}
    if is_stored(connection, game.id):
        _UPDATE.write(connection, **values, wanted=game.id)
    else:
        _INSERT.write(connection, **values, id=game.id)


def update_in_place(connection: Connection, game: Game) -> Game:
    """Of a game that was read in this transaction. Whether and where it is present stays as it is."""
    _UPDATE.write(connection, **_columns(connection, game), wanted=game.id)
    return game


def set_overrule(connection: Connection, game: Game, overrule: Overrule | None) -> Game:
    assert game.boot
    return update_in_place(connection, replace(game, boot=replace(game.boot, overrule=overrule)))


def mark_gone(connection: Connection, entry: Path) -> set[str]:
    """The ids of the games that were there."""
    return set(_MARK_GONE.scalars(connection, wanted=entry))


def conditions(selection: Selection) -> list[ColumnElement[bool]]:
    found: list[ColumnElement[bool]] = [SHOWN]
    if selection.paths:
        found.append(or_(*(within(games.c.path, path) for path in selection.paths)))
    if selection.systems:
        found.append(games.c.system.in_(selection.systems))
    if selection.verdicts:
        found.append(games.c.verdict.in_(selection.verdicts))
    if selection.statuses:
        found.append(games.c.status.in_(selection.statuses))
    if selection.codes:
        found.append(or_(*(games.c.codes.contains(f" {code} ") for code in selection.codes)))
    if selection.plays:
        found.append(games.c.play.in_(selection.plays))
    if selection.needing_attention:
        breaks = games.c.play == PlayVerdict.BREAKS
        found.append((games.c.codes != "") | (games.c.verdict != Verdict.BOOTED) | breaks)
    words = for_searching(selection.search).split()
    return found + [games.c.search.contains(word, autoescape=True) for word in words]


def file_key(game: Game) -> str:
    """The file's name without its extension, as compared between games."""
    return printable(PurePath(game.medium.file_name).stem).casefold()


def _stored(connection: Connection, query: Prepared, **values: Any) -> list[Stored]:
    return [
        Stored(with_full_paths(connection, game), *rest) for game, *rest in query.rows(connection, **values)
    ]


def with_full_paths(connection: Connection, game: Game) -> Game:
    return _with_evidence(connection, game, evidence.anchored)


def _with_evidence(connection: Connection, game: Game, change: Callable[[Connection, Any], Any]) -> Game:
    boot, played = game.boot, game.played
    if not (played or (boot and evidence.files_of(boot))):
        return game
    return replace(game, boot=boot and change(connection, boot), played=played and change(connection, played))


def _setup_cause(game: Game) -> str | None:
    """Equal for the games that one lack in the set-up holds back, since they are all told the same."""
    if not (game.boot and (ruling := game.ruling) and ruling.fault is Fault.SETUP):
        return None
    if ruling.verdict in (Verdict.BOOTED, Verdict.WRONG_SHELF):
        return None
    return SETUP_RAN if game.boot.emulator else hashlib.sha1(ascii(ruling.reason).encode()).hexdigest()[:12]


def _columns(connection: Connection, game: Game) -> dict[str, Any]:
    medium, title = game.medium, game.title
    names = (title, medium.path.name, medium.member, medium.serial)
    forms = (*medium.forms, *(form for track in medium.tracks for form in track.forms))
    hashes = filter(None, (medium.hashes, *(form.hashes for form in forms)))
    return {
        "path": medium.path,
        "content_key": medium.content_key,
        "file_key": file_key(game),
        "listed": game.listed,
        "system": game.system,
        "title": indexable(printable(title).casefold()),
        "search": for_searching(" ".join(filter(None, names))),
        "release": game.identity.name and printable(game.identity.name),
        "status": game.identity.status,
        "verdict": game.verdict,
        "codes": "".join(f" {problem.code} " for problem in game.problems),
        "play": game.play and game.play.verdict,
        "setup_cause": _setup_cause(game),
        "found": game.boot.ruling.verdict if game.boot and game.verdict is Verdict.WRONG_SHELF else None,
        "hashes": " ".join(dict.fromkeys(each for one in hashes for each in (one.sha1, one.md5) if each)),
        "achievements": game.achievements,
        "ra_hash": medium.ra_hash if game.achievements is Achievements.CURRENT else None,
        "upgradable": bool(game.accepted_release),
        "arcade": bool(medium.arcade),
        "game": _with_evidence(connection, game, evidence.portable),
    }
