"""One system's listed releases held against a collection: what it has, lacks and could improve."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bootproof.identity.names import set_name, title_key
from bootproof.identity.preference import Preference
from bootproof.identity.scoring import game_dumps, listed_tracks
from bootproof.model.references import Dump, Listing, ListOrigin, Release

_ORIGINS = list(ListOrigin)


class ReleaseState(StrEnum):
    HAVE = "have"
    UPGRADABLE = "upgradable"
    """Held, but a better release of the same game is listed and is not."""
    MISSING = "missing"

    @property
    def covers(self) -> tuple["ReleaseState", ...]:
        """What is counted and shown under it: an upgradable release is had too."""
        return (self, ReleaseState.UPGRADABLE) if self is ReleaseState.HAVE else (self,)


def totals_of(states: Iterable[ReleaseState]) -> dict[str, int]:
    counts = Counter(states)
    return {state.value: sum(counts[each] for each in state.covers) for state in ReleaseState}


class Standing(NamedTuple):
    """An item with names in place of releases, for which there is room 100,000 times."""

    name: str
    state: ReleaseState
    better: str | None = None


@dataclass(frozen=True, slots=True)
class Item:
    release: Release
    state: ReleaseState
    lacking: tuple[Dump, ...] = ()
    better: Release | None = None

    @property
    def name(self) -> str:
        return self.release.name

    @property
    def standing(self) -> Standing:
        return Standing(self.name, self.state, self.better.name if self.better else None)


@dataclass(frozen=True)
class _Entry:
    """One release, however many lists have it."""

    listings: list[Listing]
    release: Release
    lacking: tuple[Dump, ...]


def release_states(
    listings: Sequence[Listing], held: Set[str], preference: Preference, *, one_each: bool
) -> list[Item]:
    """`held` has the MD5 and SHA-1 of all that is there. With `one_each`, a game has one release."""
    entries = [_entry(group, held) for group in _same_releases(listings)]
    items = []
    for family in _families(entries):
        if len(family) > 1 and (one_each or not all(entry.lacking for entry in family)):
            found = _weighed_items(family, preference)
        else:
            found = list(map(_item, family))
        items += _one_of(found) if one_each else found
    return sorted(items, key=lambda item: item.release.name.casefold())


def _same_releases(listings: Sequence[Listing]) -> list[list[Listing]]:
    """The same name is one release, and so is the same data in different lists."""
    listings = [each for each in listings if not each.release.firmware]
    owners: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for each in listings:
        for key in _data_keys(each.release):
            owners[key][each.list.number].add(each.release.name)
    # Data that one list has under two names tells neither from the other.
    telling = {key for key, lists in owners.items() if all(len(names) == 1 for names in lists.values())}
    keys = [[("name", each.release.name), *(_data_keys(each.release) & telling)] for each in listings]
    return [[listings[place] for place in group] for group in _connected(keys)]


def _data_keys(release: Release) -> set[str]:
    dumps = game_dumps(release)
    return {dump.key for dump in dumps} if len(dumps) == 1 or listed_tracks(release) else set()


def _entry(listings: list[Listing], held: Set[str]) -> _Entry:
    # A list with every track overrules one with only one of them.
    judges = [each for each in listings if listed_tracks(each.release)] or listings
    judges = sorted(judges, key=lambda e: (_ORIGINS.index(e.list.origin), e.list.name, e.release.name))
    entries = [_Entry(listings, each.release, _lacking(each.release, held)) for each in judges]
    return next((entry for entry in entries if not entry.lacking), entries[0])


def _lacking(release: Release, held: Set[str]) -> tuple[Dump, ...]:
    needed = [dump for dump in game_dumps(release) if dump.size != 0] or release.dumps
    return tuple(dump for dump in needed if (dump.sha1 or dump.md5) not in held)


def _families(entries: list[_Entry]) -> list[list[_Entry]]:
    """Links where a list has them; the rest join by title."""
    links = [
        [
            ("root", set_name(e.release.parent or e.release.name))
            for e in entry.listings
            if e.list.tally.clones
        ]
        for entry in entries
    ]
    by_title: dict[str, tuple[str, str]] = {}
    for entry, roots in sorted(zip(entries, links, strict=True), key=lambda pair: pair[0].release.name):
        if roots:
            by_title.setdefault(title_key(entry.release.name), roots[0])
    titles = (title_key(entry.release.name) for entry in entries)
    keys = [
        roots or [by_title.get(title, ("title", title))] for roots, title in zip(links, titles, strict=True)
    ]
    return [[entries[place] for place in group] for group in _connected(keys)]


def _connected(keys: Sequence[Iterable[Hashable]]) -> list[list[int]]:
    """The places in `keys`, grouped where they share a key, directly or through others."""
    leaders = list(range(len(keys)))

    def leader(place: int) -> int:
        while leaders[place] != place:
            leaders[place] = leaders[leaders[place]]
            place = leaders[place]
        return place

    first: dict[Hashable, int] = {}
    for place, its_keys in enumerate(keys):
        for key in its_keys:
            leaders[leader(place)] = leader(first.setdefault(key, place))
    groups = defaultdict(list)
    for place in range(len(keys)):
        groups[leader(place)].append(place)
    return list(groups.values())


def _weighed_items(family: list[_Entry], preference: Preference) -> list[Item]:
    """The best first."""
    ranked = sorted(
        ((preference.weigh(each.release), each) for each in family), key=lambda pair: pair[0].rank
    )
    items = []
    for own, entry in ranked:
        better = None if entry.lacking else next((other for its, other in ranked if its.improves(own)), None)
        if better and better.lacking:
            items.append(Item(entry.release, ReleaseState.UPGRADABLE, better=better.release))
        else:
            items.append(_item(entry))
    return items


def _item(entry: _Entry) -> Item:
    return Item(entry.release, ReleaseState.MISSING if entry.lacking else ReleaseState.HAVE, entry.lacking)


def _one_of(ranked: list[Item]) -> list[Item]:
    """The best release that is held, else the best of all; with all its discs."""
    chosen = next((item for item in ranked if item.state is not ReleaseState.MISSING), ranked[0])
    return [item for item in ranked if set_name(item.release.name) == set_name(chosen.release.name)]
