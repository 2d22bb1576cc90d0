"""Where the parent is that a child CHD lacks. The child knows it only by its SHA-1."""

import os

from sqlalchemy import Connection

from bootproof.catalogue import checksum_search, lookups
from bootproof.identity.file_names import place_of
from bootproof.media.discs.chd import without_parent
from bootproof.model.games import Game
from bootproof.model.media import Hashes
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.model.text import printable


def with_parent_named(connection: Connection, game: Game) -> Game:
    if not (sha1 := game.medium.absent_parent):
        return game
    media = (each.medium for each in checksum_search.with_sha1(connection, sha1))
    held = (medium for medium in media if os.path.lexists(medium.path))
    releases = (release for _, release in lookups.by_hashes(connection, [Hashes(0, "", "", sha1)]))
    listed = (each.name for each in releases if any(dump.sha1 == sha1 for dump in each.dumps))
    name = next(map(place_of, held), None) or next(map(printable, listed), "")
    named = without_parent(sha1, name)
    return replace(game, problems=tuple(named if e.code is Code.UNSUPPORTED else e for e in game.problems))
