"""Which known game a file that has just been read is, so that it keeps its id and its verdict."""

import os
import secrets

from sqlalchemy import Connection

from bootproof.catalogue import entries, games
from bootproof.catalogue.games import Stored
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code

# A permission, a missing program or a full disk can be mended without touching the file.
_WORTH_RETRYING = (Code.UNREADABLE, Code.UNSUPPORTED)


def is_worth_retrying(medium: Medium) -> bool:
    return any(problem.code in _WORTH_RETRYING for problem in medium.problems)


def install_of(connection: Connection, medium: Medium, replaced: set[str]) -> Game:
    """The install that this medium continues: the one it has `replaced`, or one that came back or moved."""
    earlier = _in_its_place(connection, medium, replaced)
    if not earlier:
        copies = _copies(connection, medium)
        earlier = [s for s in copies if not s.present or not os.path.lexists(s.game.medium.path)]
        if earlier and earlier[0].present:
            # Should its share be only away, the file there must be read again to get a game of its own.
            entries.outdate(connection, earlier[0].entry)
    if not earlier:
        return Game(secrets.token_hex(8), medium)
    before = earlier[0].game
    return Game(before.id, medium, boot=before.boot if _same_bytes(before.medium, medium) else None)


def _copies(connection: Connection, medium: Medium) -> list[Stored]:
    if medium.content_key:
        return games.with_content(connection, medium.content_key)
    # A broken file has no content to be known by, and would stay listed at its old place too.
    namesakes = games.namesakes(connection, Game("", medium)) if medium.kind is Kind.BROKEN else []
    return [each for each in namesakes if _looks(each.game.medium) == _looks(medium)]


def _looks(medium: Medium) -> object:
    return medium.kind, medium.path.name, medium.member, [problem.code for problem in medium.problems]


def _in_its_place(connection: Connection, medium: Medium, replaced: set[str]) -> list[Stored]:
    """A failed reading has a row of its own, so that the game's row and verdict wait for a sound one."""
    in_place = [s for s in games.at_path(connection, medium.path) if s.game.medium.member == medium.member]
    standing = [s for s in in_place if s.present or s.game.id in replaced]
    unread = [s for s in standing if _is_unread(s.game.medium)]
    same = [s for s in in_place if _same_bytes(s.game.medium, medium)]
    if _is_unread(medium):
        return unread or same
    return [s for s in standing if s not in unread] or same or unread


def _is_unread(medium: Medium) -> bool:
    return not medium.content_key and is_worth_retrying(medium)


def _same_bytes(one: Medium, other: Medium) -> bool:
    return (one.hashes, one.content_key) == (other.hashes, other.content_key)
