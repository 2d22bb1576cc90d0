"""Whether a game earns achievements, and which release would."""

from collections.abc import Iterator

from sqlalchemy import Connection

from bootproof.catalogue import achievements, lookups
from bootproof.identity import names
from bootproof.identity.achievements import matching
from bootproof.model.achievements import Acceptance, AcceptedDump, AcceptedRelease
from bootproof.model.games import Game
from bootproof.model.identity import Achievements
from bootproof.model.replacing import replace
from bootproof.services.workspace import Workspace

_STANDINGS = {
    Acceptance.COMPATIBLE: Achievements.CURRENT,
    Acceptance.DELISTED: Achievements.RETIRED,
    Acceptance.INCOMPATIBLE: Achievements.RETIRED,
    Acceptance.PATCH_REQUIRED: Achievements.RETIRED,
    Acceptance.UNTESTED: Achievements.UNSUPPORTED,
}


def standing(connection: Connection, workspace: Workspace, game: Game) -> Game:
    """Set the game's `achievements` and `accepted_release` from the stored lists."""
    game = replace(game, achievements=None, accepted_release=None)
    if not game.medium.ra_hash:
        return game
    # As on the server, the hash alone decides, whatever console the game is filed under.
    if dump := achievements.dump(connection, game.medium.ra_hash):
        game = replace(game, achievements=_STANDINGS[dump.acceptance])
        if dump.acceptance is Acceptance.COMPATIBLE:
            return game
        if offered := achievements.accepted_for_set(connection, dump.set_id):
            return replace(
                game, accepted_release=_best(connection, workspace, offered, dump.name or _held_name(game))
            )
    console = game.medium.ra_console or console_of(workspace, game.system)
    if console is None or not achievements.has_list(connection, console):
        return game
    offered = _offered_by_title(connection, game, console)
    return replace(
        game,
        achievements=game.achievements or Achievements.UNSUPPORTED,
        accepted_release=_best(connection, workspace, offered, _held_name(game)) if offered else None,
    )


def console_of(workspace: Workspace, system: str | None) -> int | None:
    return workspace.systems[system].ra_console if system and system in workspace.systems else None


def _offered_by_title(connection: Connection, game: Game, console: int) -> dict[AcceptedDump, str]:
    for key in _title_keys(connection, game):
        # One console at a time: the two Game Boys have different games of the same title.
        for searched in matching.consoles_to_search(console):
            if offered := achievements.accepted_for_title(connection, key, searched):
                retail = {dump: title for dump, title in offered.items() if matching.is_retail(title)}
                return retail or offered
    return {}


def _title_keys(connection: Connection, game: Game) -> Iterator[str]:
    """Its own title, then those that it has in other regions."""
    yield matching.title_key(_held_name(game))
    if name := game.identity.name:
        family = lookups.with_clones(connection, [names.title_key(name)])
        parents = {release.parent or name for _, release in family if release.name == name}
        kin = (release.name for _, release in family if (release.parent or release.name) in parents)
        yield from dict.fromkeys(matching.title_key(other) for other in kin if other != name)


def _held_name(game: Game) -> str:
    return game.identity.name or matching.without_extension(game.medium.file_name)


def _best(
    connection: Connection, workspace: Workspace, offered: dict[AcceptedDump, str], held_name: str
) -> AcceptedRelease:
    if not all(dump.name for dump in offered):
        listed = _names_in_reference_lists(connection, held_name, set(offered.values()))
        offered = {replace(d, name=d.name or listed.get(d.md5)): title for d, title in offered.items()}
    dump = matching.closest(offered, held_name, workspace.settings.languages)
    return AcceptedRelease(dump.set_id, offered[dump], dump.md5, dump.name, dump.patch_url)


def _names_in_reference_lists(connection: Connection, held_name: str, set_titles: set[str]) -> dict[str, str]:
    """By MD5, which is the achievement hash of most cartridges. The index is searched by title."""
    titles = [held_name, *(one for title in set_titles for one in matching.titles_of_set(title))]
    found = lookups.with_clones(connection, set(map(names.title_key, titles)))
    return {dump.md5: release.name for _, release in reversed(found) for dump in release.dumps if dump.md5}
