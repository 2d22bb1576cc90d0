"""Importing arcade sets. A set keeps its name, and arrives on its shelf with the sets that it needs."""

from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import arcade
from bootproof.media.game_files import main_file_of
from bootproof.model.games import Game
from bootproof.model.imports import Import, ImportStep, Order
from bootproof.model.replacing import replace
from bootproof.services.collection.describe import describe
from bootproof.services.importing import places
from bootproof.services.importing.intake import entry_at, files_of, new_import
from bootproof.services.workspace import Workspace

NEEDED_BY_GAMES = "It is a BIOS or device set, which games need beside them."


def is_set(item: Import) -> bool:
    return any(game.medium.chips for game in item.games)


def is_support_set(item: Import) -> bool:
    return any(game.medium.chips and game.identity.firmware for game in item.games)


def seen_from_their_shelf(connection: Connection, workspace: Workspace, item: Import) -> list[Game]:
    """Its games. A set's parent may be on the shelf already, or get there before it."""
    if not any(game.medium.arcade for game in item.games):
        return list(item.games)
    shelf = places.on_shelf(workspace.systems, item).folder

    def described(game: Game) -> Game:
        if not (found := game.medium.arcade):
            return game
        medium = replace(game.medium, arcade=replace(found, destination=shelf))
        return describe(connection, workspace, replace(game, medium=medium))

    return list(map(described, item.games))


def copies_needed(workspace: Workspace, item: Import) -> Iterator[Import]:
    """An import for each set that it needs and would leave behind. They are copied: others may need them."""
    if not any(game.medium.arcade for game in item.games):
        return
    shelf = places.on_shelf(workspace.systems, item).folder
    for game in item.games:
        for need in game.medium.arcade.needs if game.medium.arcade else ():
            source = (need.folder or game.medium.path.parent) / need.name
            is_apart = not need.folder and source not in item.files.paths
            if is_apart and source.exists() and not (shelf / need.name).exists():
                files = files_of(workspace, entry_at(workspace, main_file_of(source)))
                yield replace(
                    new_import(files, Order(item.order.shelves)),
                    waived=(ImportStep.LANGUAGE, ImportStep.START),
                )


def left_where_needed(workspace: Workspace, item: Import) -> Import:
    """A set that is picked out of a known shelf is copied, if another set there takes chips from it."""
    if not (item.named and item.order.move and is_set(item)):
        return item
    with workspace.catalogue.reading() as connection:
        others = [game.medium for game in arcade.mentioning(connection, item.files.path)]
    needing = (e.path for e in others if e.arcade and item.files.path in e.arcade.files(e.path).values())
    return replace(item, order=replace(item.order, move=False)) if any(map(Path.exists, needing)) else item


def completes(new: Game, old: Game) -> bool:
    """Whether `new` is the same set with more of its chips, and with every chip that `old` holds."""
    ours, theirs = new.medium.arcade, old.medium.arcade
    if not (ours and theirs and ours.name == theirs.name and theirs.versions[0].gaps):
        return False
    held, had = ({chip.key for chip in each.medium.chips} for each in (new, old))
    return had < held and any((gap.checksum, gap.size) in held for gap in theirs.versions[0].gaps)


def parents_first(item: Import) -> bool:
    """A key for sorting."""
    return any(game.medium.arcade and game.medium.arcade.parent for game in item.games)
