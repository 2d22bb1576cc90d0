"""Have, missing and upgradable: the catalogue held against the reference lists."""

import heapq
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Generic, TypeVar

from bootproof.catalogue import holdings
from bootproof.identity.have_missing import Item, Standing
from bootproof.identity.preference import Preference
from bootproof.identity.regions import region_named
from bootproof.model.errors import BootproofError
from bootproof.model.games import Selection
from bootproof.model.replacing import replace
from bootproof.model.text import for_searching
from bootproof.services.collection.arcade.have_missing import set_states
from bootproof.services.collection.describe import refresh
from bootproof.services.collection.reference_index import Index
from bootproof.services.collection.release_families import ReleaseFamilies
from bootproof.services.workspace import Workspace

Row = TypeVar("Row", Item, Standing)
_SORTED_AT_ONCE = 10_000


@dataclass(frozen=True)
class SystemReleases(Generic[Row]):
    system: str | None
    name: str
    """The system's, or the list's where it is for no known system."""
    items: tuple[Row, ...]


def have_missing(
    workspace: Workspace,
    selection: Selection,
    regions: tuple[str, ...] = (),
    states: tuple[str, ...] = (),
    *,
    one_each: bool = False,
) -> Iterator[SystemReleases[Item]]:
    """For the selected systems; by default those of which a game is held, or else all."""
    return _by_system(
        workspace, selection, regions, states, one_each, ReleaseFamilies.items, lambda item: item
    )


def standings(
    workspace: Workspace,
    selection: Selection,
    regions: tuple[str, ...] = (),
    states: tuple[str, ...] = (),
    *,
    one_each: bool = False,
) -> Iterator[SystemReleases[Standing]]:
    """As `have_missing`, but it spares loading what else is known of each release."""
    rows_of, row_of = ReleaseFamilies.standings, attrgetter("standing")
    return _by_system(workspace, selection, regions, states, one_each, rows_of, row_of)


def _by_system(
    workspace: Workspace,
    selection: Selection,
    regions: tuple[str, ...],
    states: tuple[str, ...],
    one_each: bool,
    rows_of: Callable[[ReleaseFamilies], Iterator[Row]],
    row_of: Callable[[Item], Row],
) -> Iterator[SystemReleases[Row]]:
    preference = Preference(workspace.settings.languages, tuple(map(_region, regions)))
    words = for_searching(selection.search).split()
    refresh(workspace)
    with workspace.catalogue.reading() as connection:
        index = Index(connection, workspace.systems)
        if not index.lists:
            raise BootproofError(
                "There are no reference lists yet: run `bootproof dats fetch` or `dats add`."
            )
        for asked in selection.systems:
            if not index.lists_for(asked):
                raise BootproofError(
                    f"There is no reference list for {workspace.systems.name_of(asked)} yet."
                )
        within = Selection(paths=selection.paths)
        not_held = partial(holdings.not_held, connection, within)
        wanted: Collection[str | None] = selection.systems or holdings.systems(connection, within)
        groups: dict[tuple[str, str | None], list[int]] = {}
        for number, system in index.systems.items():
            if not wanted or system in wanted or not (system or selection.systems):
                name = workspace.systems.name_of(system) if system else index.lists[number].name
                groups.setdefault((name, system), []).append(number)
        for (name, system), numbers in sorted(groups.items(), key=lambda group: group[0][0]):
            if of_sets := [each for each in index.arcade_lists if each.number in numbers]:
                held = (game.medium.arcade for game in holdings.arcade_games(connection, within))
                sets = [replace(each, needs=(), looked_at=()) for each in held if each]
                rows = list(map(row_of, set_states(connection, of_sets, sets, preference, one_each=one_each)))
            else:
                families = ReleaseFamilies(
                    connection, index, numbers, not_held, preference, one_each=one_each
                )
                rows = _by_name(rows_of(families))
            if rows:
                yield SystemReleases(system, name, tuple(_shown(rows, states, words)))


def _by_name(rows: Iterator[Row]) -> list[Row]:
    """In runs that are then merged, since the sort keys of all would take as much room as the names."""

    def key(row: Row) -> str:
        return row.name.casefold()

    runs = []
    while run := sorted(islice(rows, _SORTED_AT_ONCE), key=key):
        runs.append(run)
    return list(heapq.merge(*runs, key=key))


def _shown(rows: list[Row], states: tuple[str, ...], words: list[str]) -> list[Row]:
    if states:
        rows = [row for row in rows if row.state in states]
    for word in words:
        rows = [row for row in rows if word in for_searching(row.name)]
    return rows


def _region(spelling: str) -> str:
    if region := region_named(spelling):
        return region
    raise BootproofError(f"`{spelling}` is not a region; try USA, Europe, Japan or World.")
