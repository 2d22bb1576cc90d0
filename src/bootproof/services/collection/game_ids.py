"""Which known game a file that has just been read is, so that it keeps its id and its verdict."""

from collections.abc import Callable

from sqlalchemy import Connection

from bootproof.catalogue import entries, findings, games
from bootproof.catalogue.games import Stored
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.model.same_bytes import are_same_bytes


def is_worth_retrying(medium: Medium) -> bool:
    """A permission, a missing program or a full disk can be mended without touching the file."""
    codes = {problem.code for problem in medium.problems}
    return Code.UNREADABLE in codes or (Code.UNSUPPORTED in codes and not medium.content_key)


def with_known_id(
    connection: Connection, read: Game, replaced: set[str], has_left: Callable[[Stored], bool]
) -> Game:
    """Give `read` the id of the game that it has `replaced`, or of one that came back or moved.

    `has_left` tells a game that has moved from one whose share is only away, and which keeps its id.
    """
    earlier = _in_its_place(connection, read, replaced)
    if earlier and earlier[0].game.medium.content_key != read.medium.content_key:
        earlier = _being_renamed_to(connection, read.medium) or earlier
    moved = not earlier
    if moved:
        copies = _copies(connection, read.medium)
        earlier = [s for s in copies if has_left(s) if s.present or not _awaits_its_file(connection, s)]
        if earlier and earlier[0].present:
            entries.outdate(connection, earlier[0].entry)
    if not earlier:
        return read
    before = earlier[0].game
    if not are_same_bytes(before.bytes_key, read.bytes_key):
        if before.digest != read.digest:
            findings.outdate(connection, before.id)
        return replace(read, id=before.id)
    return replace(
        read,
        id=before.id,
        boot=before.boot,
        played=before.played,
        last_worked_in=before.last_worked_in,
        changed=before.changed if moved else read.changed,
    )


def _being_renamed_to(connection: Connection, medium: Medium) -> list[Stored]:
    """It has taken another game's name, and the run that renamed it has not listed it there yet."""
    from bootproof.catalogue import moves

    here = str(medium.path), medium.member, medium.content_key
    return [
        games.stored_as(connection, each.id)
        for move in moves.unfinished(connection)
        for renaming in move.renamings
        for each in renaming.games
        if (each.new.path, each.new.member, each.content) == here and games.get(connection, each.id)
    ]


def _awaits_its_file(connection: Connection, stored: Stored) -> bool:
    """Its link is dead or its drive gives errors, so a failed reading stands in its place."""
    in_place = games.of_entries(connection, [stored.entry])
    return any(each.present and is_unread(each.game.medium) for each in in_place)


def _copies(connection: Connection, medium: Medium) -> list[Stored]:
    if medium.content_key:
        return games.with_content(connection, medium.content_key)
    # A broken file has no content to be known by, and would stay listed at its old place too.
    namesakes = games.namesakes(connection, Game("", medium)) if medium.kind is Kind.BROKEN else []
    return [each for each in namesakes if _looks(each.game.medium) == _looks(medium)]


def _looks(medium: Medium) -> object:
    return medium.kind, medium.path.name, medium.member, [problem.code for problem in medium.problems]


def _in_its_place(connection: Connection, read: Game, replaced: set[str]) -> list[Stored]:
    """A failed reading has a row of its own, so that the game's row and verdict wait for a sound one."""
    medium = read.medium
    in_place = [s for s in games.at_path(connection, medium.path) if s.game.medium.member == medium.member]
    standing = [s for s in in_place if s.present or s.game.id in replaced]
    unread = [s for s in standing if is_unread(s.game.medium)]
    same = [s for s in in_place if are_same_bytes(s.game.bytes_key, read.bytes_key)]
    if is_unread(medium):
        return unread or same
    return [s for s in standing if s not in unread] or same or unread


def is_unread(medium: Medium) -> bool:
    return not medium.content_key and is_worth_retrying(medium)
