"""The steps that weigh what was read: identified, right platform, not a duplicate, language, a real start."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import games, imports, jobs
from bootproof.library import wanted
from bootproof.library.importing import places
from bootproof.library.importing.completeness import holds_more
from bootproof.library.importing.intake import files_of, new_import
from bootproof.library.importing.reading import blocked, failed, is_only_short, passed, quarantined
from bootproof.library.importing.refusals import from_held_machine, is_refused
from bootproof.library.importing.staging import is_under_test
from bootproof.library.recognition.recognising import is_listed
from bootproof.library.repair.repairer import Repairer
from bootproof.library.safety import is_threat
from bootproof.library.workspace import Workspace
from bootproof.media.discs import sheet_parts
from bootproof.model.games import Game
from bootproof.model.identity import Status
from bootproof.model.imports import Action, Import, Mark, Order, Origin, State, Step
from bootproof.model.languages import language_names
from bootproof.model.media import Entry, Medium
from bootproof.model.problems import Code
from bootproof.model.verdicts import Verdict

_DOUBTS = (Code.BAD_DUMP, Code.SERIAL_MISMATCH, Code.WRONG_NAME)
_NO_SYSTEM = (
    "Nothing tells which system it is for. Add a list that knows it, "
    "or put it in a folder named after the system."
)


@dataclass
class Plan:
    """What a dry run would have put on the shelves by now."""

    names: set[Path] = field(default_factory=set)
    contents: dict[str | None, Path] = field(default_factory=dict)


def identified(item: Import) -> Import:
    identity = item.games[0].identity
    if identity.firmware:
        sentence = "It is firmware, which belongs in your emulator's firmware folder and on no shelf."
        return item.noting(Step.IDENTIFIED, Mark.BLOCKED, sentence).now(State.PASSED_OVER, sentence)
    if doubt := _problem(item, _DOUBTS):
        return item.noting(Step.IDENTIFIED, Mark.DOUBTFUL, doubt)
    if identity.status in (Status.EXACT, Status.NEAR):
        return passed(item, Step.IDENTIFIED, f"It is {item.title}.")
    return item.noting(Step.IDENTIFIED, Mark.DOUBTFUL, f"{identity.reason} That is no fault, so it goes on.")


def platform(workspace: Workspace, item: Import) -> Import:
    if not (system := places.system_of(item)):
        return blocked(item, Step.PLATFORM, _NO_SYSTEM, Action.RETRY)
    name = workspace.systems.name_of(system)
    if (
        came_as := workspace.systems.shelf_of(item.source.path)
        if _problem(item, [Code.WRONG_SHELF])
        else None
    ):
        sentence = f"It came as a {came_as.name} game, but is for the {name}."
    elif _problem(item, [Code.WRONG_EXTENSION]):
        sentence = f"Its extension is another system's, but it is for the {name}."
    elif (named := places.on_shelf(workspace.systems, item).path).name != item.files.path.name:
        sentence = f"Its name gets the extension {named.suffix}, which {name} front ends look for."
    else:
        return passed(item, Step.PLATFORM, f"It is for the {name}.")
    return item.noting(Step.PLATFORM, Mark.DOUBTFUL, sentence)


def unique(connection: Connection, workspace: Workspace, item: Import, plan: Plan) -> Import:
    target = places.on_shelf(workspace.systems, item)
    # A move may mend its extension where it lies; a copy would leave two of it there.
    places_there = [target.path] + [target.folder / item.files.main] * (not item.order.move)
    if any(path.exists() and path.resolve() == item.files.path.resolve() for path in places_there):
        stays = replace(item, order=replace(item.order, move=False), waived=())
        return failed(stays, Step.UNIQUE, "It is on its shelf already.", State.DUPLICATE)
    copies: list[list[Path]] = []
    lesser: list[Path] = []
    for game in item.games:
        copies.append([])
        for other in _shelved_copies(connection, workspace, item, game):
            (lesser if holds_more(game.medium, other) else copies[-1]).append(other.path)
    if copy := (copies[0][0] if all(copies) else None) or plan.contents.get(imports.content_of(item)):
        return failed(item, Step.UNIQUE, f"It is the same game data as {copy}.", State.DUPLICATE)
    old = refused_copy(connection, workspace, item)
    item = name_is_free(workspace, item, plan, places.tops_of(old.files) if old else ())
    if lesser and not old:
        sentence = f"It is the same release as {lesser[0]}, but holds data that is missing there."
        if item.remedy:
            return blocked(item, Step.UNIQUE, f"{sentence} {item.sentence}", item.remedy, ask=True)
        return item.noting(Step.UNIQUE, Mark.DOUBTFUL, sentence)
    if item.remedy:
        return item
    return passed(item, Step.UNIQUE, "The shelves hold no copy of it.")


def name_is_free(workspace: Workspace, item: Import, plan: Plan, leaving: Collection[Path] = ()) -> Import:
    other = places.clash(places.on_shelf(workspace.systems, item), plan.names, leaving)
    if not other or item.keep_both:
        return item
    return blocked(
        item, Step.UNIQUE, f"Something else is called {other} already.", Action.KEEP_BOTH, ask=True
    )


def refused_copy(connection: Connection, workspace: Workspace, item: Import) -> Import | None:
    """The copy on the shelves that this one would replace, as an import that has yet to be stored."""
    for entry in wanted.answered_by(connection, item.games):
        game = games.get_shown(connection, entry.game_id or "")
        if not game or not is_refused(connection, game):
            continue
        path = game.medium.playlist or game.medium.path
        whole = tuple(stored.game for stored in games.of_entries(connection, [path]) if stored.present)
        # Other games in the same archive, or other discs of the set, must not leave with it.
        replaced = len([each for each in whole if each.listed]) <= len(item.games)
        if replaced and places.is_shelved(workspace.systems, item.order.shelves, path):
            files = files_of(workspace, Entry(path, "", sheet_parts(path)))
            old = new_import(files, Order(item.order.shelves, move=True, origin=Origin.SHELF))
            return replace(old, games=whole).noting(Step.START, Mark.FAILED, entry.sentence)
    return None


def language(workspace: Workspace, item: Import) -> Import:
    if wrong := _problem(item, [Code.LANGUAGE]):
        return failed(item, Step.LANGUAGE, wrong)
    if offered := item.games[0].identity.languages:
        return passed(item, Step.LANGUAGE, f"It offers {language_names(offered)}.")
    known = "Its language is not known." if workspace.settings.languages else "You have set no language."
    return passed(item, Step.LANGUAGE, known)


def refused_before(connection: Connection, item: Import) -> Import | None:
    for other in imports.alike(connection, item):
        refusals = [game.boot for game in other.games if game.boot and is_refused(connection, game)]
        if other.state is State.SET_ASIDE and refusals:
            sentence = f"This very copy was refused before. {refusals[0].ruling.reason}"
            earlier = zip(item.games, other.games, strict=True)
            judged = tuple(replace(game, boot=before.boot) for game, before in earlier)
            return failed(replace(item, games=judged), Step.START, sentence)
    return None


def awaits_test(connection: Connection, item: Import) -> bool:
    """A refusal stands only once the second look that the fleet may have asked for is over."""
    for game in (games.get_shown(connection, each.id) for each in item.games):
        if game and (
            not game.boot or (is_refused(connection, game) and jobs.open_for(connection, [game.id]))
        ):
            return True
    return False


def started(connection: Connection, workspace: Workspace, item: Import) -> Import:
    """Every disc has its result; the worst decides."""
    tested = tuple(replace(each, boot=(games.get(connection, each.id) or each).boot) for each in item.games)
    item, order = replace(item, games=tested), list(Verdict)
    game = min(
        tested,
        key=lambda each: (
            not is_threat(each.boot),
            not is_refused(connection, each),
            order.index(each.boot.ruling.verdict if each.boot else Verdict.UNTESTED),
        ),
    )
    if not game.boot:
        return blocked(item, Step.START, "Its test was called off.", Action.RETRY)
    verdict, reason = game.boot.ruling.verdict, game.boot.ruling.reason
    if is_threat(game.boot):
        return quarantined(item, reason)
    if verdict is Verdict.BOOTED:
        return passed(item, Step.START, reason)
    if verdict is Verdict.UNTESTED or from_held_machine(connection, game):
        if item.order.allow_untested:
            return item.noting(Step.START, Mark.DOUBTFUL, reason)
        return blocked(item, Step.START, reason, Action.SHELVE)
    repairable = Repairer(workspace).may_help(game, game.boot)
    if is_only_short(game) or (is_refused(connection, game) and not repairable):
        return failed(item, Step.START, reason)
    if (verdict is Verdict.FAILED and not repairable) or item.order.origin is Origin.SOURCE:
        return blocked(item, Step.START, reason, Action.SHELVE, ask=True)
    return item.noting(Step.START, Mark.DOUBTFUL, reason)


def _problem(item: Import, codes: Collection[Code]) -> str | None:
    return next((each.message for game in item.games for each in game.problems if each.code in codes), None)


def _shelved_copies(
    connection: Connection, workspace: Workspace, item: Import, game: Game
) -> Iterator[Medium]:
    medium, identity = game.medium, game.identity
    copies = games.with_content(connection, medium.content_key) if medium.content_key else []
    if identity.name and is_listed(game) and not medium.tracks:
        copies += [
            e for e in games.of_release(connection, identity.name) if e.game.identity.dump == identity.dump
        ]
    for stored in copies:
        other = stored.game.medium
        # The same game data under a mended header is the better copy, not a duplicate.
        mended = other.hashes != medium.hashes and is_refused(connection, stored.game)
        if (
            stored.present
            and not (mended or is_under_test(stored))
            and places.is_shelved(workspace.systems, item.order.shelves, other.path)
            and os.path.realpath(other.path) != os.path.realpath(medium.path)
        ):
            yield other
