"""The step "Not a duplicate". The catalogue says where to look, and only the files themselves decide."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import games, imports
from bootproof.model.games import Game
from bootproof.model.imports import Import, ImportAction, ImportState, ImportStep, StepMark
from bootproof.model.moves import Files
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.services.collection.recognition.recognising import is_listed
from bootproof.services.importing import places
from bootproof.services.importing.comparing import CopyMatch, compare
from bootproof.services.importing.reading import blocked, failed, passed
from bootproof.services.importing.refusals import is_incomplete, is_refused
from bootproof.services.importing.replaced_copies import damaged_copy, refused_copy
from bootproof.services.importing.staging import is_under_test
from bootproof.services.shelves.mounts import why_away
from bootproof.services.shelves.names import tops_of
from bootproof.services.shelves.same_file import is_one_file, is_one_name
from bootproof.services.workspace import Workspace


@dataclass
class ShelvedCopies:
    """What a run knows of the shelves beyond the catalogue."""

    dry_run: bool = False
    names: set[Path] = field(default_factory=set)
    """With `contents`, what a dry run would have put there by now."""
    contents: dict[str | None, Path] = field(default_factory=dict)


def unique(connection: Connection, workspace: Workspace, item: Import, shelves: ShelvedCopies) -> Import:
    target, probe = places.on_shelf(workspace.systems, item), item.order.move and not shelves.dry_run
    if away := why_away(connection, target.folder):
        return blocked(
            item, ImportStep.UNIQUE, f"It cannot be put in {target.folder}. {away}", ImportAction.RETRY
        )
    if _is_on_its_shelf(connection, workspace, item, target, probe):
        return _staying(replace(item, waived=()), "It is on its shelf already.")
    old = damaged_copy(connection, workspace, item, target)
    best = [] if old else [_best_copy(connection, workspace, item, game, probe) for game in item.games]
    match, copy = min(best, key=lambda each: (each[0], bool(each[1])), default=(CopyMatch.CHANGED, None))
    if planned := shelves.contents.get(imports.content_of(item)):
        match, copy = CopyMatch.SAME_BYTES, planned
    if match is CopyMatch.SAME_BYTES:
        return failed(item, ImportStep.UNIQUE, f"It is the same game data as {copy}.", ImportState.DUPLICATE)
    if match is CopyMatch.SAME_DATA:
        stays = " It is no second copy of those very bytes, so it stays where it is." * item.order.move
        return _staying(item, f"It is the same game data as {copy}.{stays}")
    old = old or refused_copy(connection, workspace, item)
    item = name_is_free(item, target, shelves, tops_of(old.files) if old else ())
    if match is CopyMatch.LACKING and not old:
        sentence = f"It is the same release as {copy}, but holds data that is missing there."
    elif copy and not old:
        sentence = f"{copy} had the same game data when it was last read, but has changed or cannot be read."
    elif item.remedy:
        return item
    else:
        lesser = f", apart from {old.files.path}, which it would replace" if old else ""
        return passed(item, ImportStep.UNIQUE, f"The shelves hold no copy of it{lesser}.")
    if item.remedy:
        return blocked(item, ImportStep.UNIQUE, f"{sentence} {item.sentence}", item.remedy, ask=True)
    return item.noting(ImportStep.UNIQUE, StepMark.DOUBTFUL, sentence)


def name_is_free(
    item: Import, target: Files, shelves: ShelvedCopies, leaving: Collection[Path] = ()
) -> Import:
    other = places.clash(item.files, target, shelves.names, leaving)
    if not other or item.keep_both:
        return item
    return blocked(
        item,
        ImportStep.UNIQUE,
        f"Something else is called {other} already.",
        ImportAction.KEEP_BOTH,
        ask=True,
    )


def _is_on_its_shelf(
    connection: Connection, workspace: Workspace, item: Import, target: Files, probe: bool
) -> bool:
    """By any path, and on any shelf that takes its system."""
    files, game = item.files, item.games[0]
    if is_one_file(target.path, files.path, probe=probe):
        return True
    # A move may mend its extension where it lies; a copy would leave two of it there.
    if item.order.move and target.path.name != files.path.name:
        return False
    return is_one_file(target.folder / files.main, files.path, probe=probe) or any(
        is_one_name(other.medium.path, game.medium.path, probe=probe)
        for other in _shelved_copies(connection, workspace, item, game)
        if not any(problem.code is Code.WRONG_SHELF for problem in other.problems)
    )


def _staying(item: Import, sentence: str) -> Import:
    """A duplicate that is not taken away."""
    item = failed(item, ImportStep.UNIQUE, sentence, ImportState.DUPLICATE)
    return (
        replace(item, order=replace(item.order, move=False)) if item.state is ImportState.DUPLICATE else item
    )


def _best_copy(
    connection: Connection, workspace: Workspace, item: Import, game: Game, probe: bool
) -> tuple[CopyMatch, Path | None]:
    best: tuple[CopyMatch, Path | None] = CopyMatch.CHANGED, None
    for other in _shelved_copies(connection, workspace, item, game):
        if is_one_name(other.medium.path, game.medium.path, probe=probe):
            continue
        is_lesser = is_incomplete(other) and not is_incomplete(game)
        match = CopyMatch.LACKING if is_lesser else compare(workspace, game.medium, other.medium)
        if match > best[0] or not best[1]:
            best = match, other.medium.path
        if match is CopyMatch.SAME_BYTES:
            break
    return best


def _shelved_copies(connection: Connection, workspace: Workspace, item: Import, game: Game) -> Iterator[Game]:
    medium, identity = game.medium, game.identity
    copies = games.with_content(connection, medium.content_key) if medium.content_key else []
    if identity.name and is_listed(game) and not medium.tracks:
        copies += [
            e for e in games.of_release(connection, identity.name) if e.game.identity.dump == identity.dump
        ]
    if medium.chips:
        # An emulator finds a set only under its name, and each arcade shelf needs its own copy.
        place = places.on_shelf(workspace.systems, item).path
        copies = [each for each in copies if each.game.medium.path == place]
    for stored in {each.game.id: each for each in copies}.values():
        other = stored.game.medium
        # The same game data under a mended header is the better copy, not a duplicate.
        mended = other.hashes != medium.hashes and is_refused(connection, stored.game)
        if (
            stored.present
            and not (mended or is_under_test(stored))
            and places.is_shelved(workspace.systems, item.order.shelves, other.path)
        ):
            yield stored.game
