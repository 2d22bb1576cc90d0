"""What follows from a medium's facts: its identity, and the problems of its place in the collection."""

import hashlib
import os
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import arcade, games, holdings, knowledge
from bootproof.identity import file_names
from bootproof.identity.folders import load_labels
from bootproof.model.games import Game
from bootproof.model.problems import Code, Problem
from bootproof.model.replacing import replace
from bootproof.plumbing.disk_sort import DiskSort
from bootproof.services.antivirus.clearance import with_threat
from bootproof.services.collection.absent_parents import with_parent_named
from bootproof.services.collection.achievements import standing
from bootproof.services.collection.arcade.neighbours import may_have_changed
from bootproof.services.collection.bit_rot import with_change
from bootproof.services.collection.duplicates import duplicate_problems
from bootproof.services.collection.matching import match
from bootproof.services.collection.recognition.live import live_service
from bootproof.services.collection.recognition.recognising import learn_if_listed
from bootproof.services.collection.reference_index import Index
from bootproof.services.collection.wrong_patches import patch_problems
from bootproof.services.workspace import Workspace

# Raise it when a change here, or in matching, can alter what is said about a stored game.
RULES_VERSION = 7
_REFRESH_BATCH = 500
_OF_OTHERS = (Code.DUPLICATE, Code.SHARED_NAME)


def description_key(connection: Connection, workspace: Workspace) -> str:
    """Changes whenever `describe` could answer differently for the same medium."""
    settings, service = workspace.settings, live_service(workspace)
    inputs = (
        RULES_VERSION,
        knowledge.edition(connection),
        workspace.systems,
        settings.languages,
        (settings.accept_score, settings.ask_within, settings.name_below),
        service and (settings.recognition_service, service.edition),
        load_labels(workspace.home),
    )
    return hashlib.sha1(repr(inputs).encode()).hexdigest()[:16]


def describe(connection: Connection, workspace: Workspace, game: Game) -> Game:
    """Work out the game's identity and problems from its medium, without reading its file."""
    game = match(connection, Index(connection, workspace.systems), workspace, game)
    game = replace(game, problems=(*game.problems, *patch_problems(connection, game)))
    return standing(connection, workspace, compare_with_others(connection, with_threat(with_change(game))))


def store(connection: Connection, workspace: Workspace, game: Game, entry: Path, described_with: str) -> None:
    """Save a game that has been described. If that teaches the library, its likes are out of date."""
    learn_if_listed(connection, game)
    games.save(connection, game, entry, described_with)
    arcade.note_held(connection, game)
    if (service := live_service(workspace)) and service.failed_since_edition:
        service.failed_since_edition = False
        knowledge.note_change(connection)


def in_its_place(connection: Connection, workspace: Workspace, game: Game) -> Game:
    """A game whose own description is up to date, held against the files that are around it now."""
    if may_have_changed(game):
        return describe(connection, workspace, game)
    return compare_with_others(connection, game)


def with_todays_neighbours(workspace: Workspace, game: Game) -> Game:
    """A stored arcade set, whose parent may have come, gone or changed since it was described."""
    if not may_have_changed(game):
        return game
    with workspace.catalogue.writing() as connection:
        stored = games.stored_as(connection, game.id)
        now = describe(connection, workspace, stored.game)
        if stored.present:
            games.save(connection, now, stored.entry, stored.described_with)
    return replace(now, digest=game.digest)


def compare_with_others(connection: Connection, game: Game) -> Game:
    """Renew the problems that depend on other games, which can change while this one does not."""
    if game.medium.arcade:
        return game  # Its description has weighed the sets beside it.
    game = with_parent_named(connection, game)
    kept = (
        problem
        for problem in game.problems
        if problem.code not in _OF_OTHERS or problem in game.medium.problems
    )
    return replace(game, problems=(*kept, *_duplicates(connection, game), *_shared_name(connection, game)))


def _duplicates(connection: Connection, game: Game) -> list[Problem]:
    """Each folder of arcade sets needs its own copy of a set."""
    if (medium := game.medium).chips and medium.content_key:
        copies = (each.game.medium.path for each in games.with_content(connection, medium.content_key))
        if not any(path.parent == medium.path.parent and path != medium.path for path in copies):
            return []
    return duplicate_problems(connection, game)


def standing_alone(connection: Connection, found: list[Game]) -> list[Game]:
    """Those of the stored games that `compare_with_others` would leave as they are, told in one go."""
    copied = games.with_copies(connection, found)
    return [
        game
        for game in found
        if game.id not in copied
        and not may_have_changed(game)
        and not game.medium.absent_parent
        and not any(problem.code in _OF_OTHERS for problem in game.problems)
        and not file_names.could_share_name(game)
    ]


def refresh(workspace: Workspace) -> None:
    """Describe again every game that was described with other lists, rules or settings.

    A catalogue that cannot be written is shown as it stands.
    """
    if not workspace.catalogue.is_writable:
        return
    with workspace.catalogue.reading() as connection:
        key = description_key(connection, workspace)
        if not holdings.has_outdated(connection, key):
            return
    with DiskSort[Path](workspace.scratch) as described:
        last = None
        while True:
            with workspace.catalogue.writing() as connection:
                stale = games.described_otherwise(connection, key, _REFRESH_BATCH, last)
                for stored in stale:
                    game = describe(connection, workspace, stored.game)
                    store(connection, workspace, game, stored.entry, key)
                    described.add(stored.entry)
            # What one pass teaches the library can outdate games that it has passed.
            if not stale and not last:
                break
            last = stale[-1] if stale else None
        # A game that was described early was compared with others that still had their old identity.
        entries = iter(described)
        while batch := list(islice(entries, _REFRESH_BATCH)):
            with workspace.catalogue.writing() as connection:
                _compare_again(connection, workspace, batch)


def _compare_again(connection: Connection, workspace: Workspace, entries: list[Path]) -> None:
    for stored in games.of_entries(connection, entries):
        if stored.present and (game := in_its_place(connection, workspace, stored.game)) != stored.game:
            games.save(connection, game, stored.entry, stored.described_with)


def _shared_name(connection: Connection, game: Game) -> list[Problem]:
    if not file_names.could_share_name(game):
        return []
    namesakes = (stored.game for stored in games.namesakes(connection, game))
    return file_names.shared_name(game, [other for other in namesakes if os.path.lexists(other.medium.path)])
