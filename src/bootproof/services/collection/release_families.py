"""The state of every release in a system's lists, a few families at a time.

A list may have 100,000 releases. Most need no choice between the releases of one game, and are settled from
their outlines. The others are loaded in full, together with all that may bear on them.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from itertools import pairwise

from sqlalchemy import Connection

from bootproof.catalogue.outlines import Outlines, names_of, outlines_of
from bootproof.identity.have_missing import Item, ReleaseState, Standing, release_states
from bootproof.identity.preference import Preference
from bootproof.services.collection.reference_index import Index

_AT_ONCE = 2000


class ReleaseFamilies:
    def __init__(
        self,
        connection: Connection,
        index: Index,
        lists: list[int],
        not_held: Callable[[Iterable[str]], Set[str]],
        preference: Preference,
        *,
        one_each: bool,
    ) -> None:
        """`not_held` picks the hashes that no game has."""
        self._connection, self._index = connection, index
        self._preference, self._one_each = preference, one_each
        outlines = outlines_of(connection, lists)
        kinship = _Kinship(outlines, by_data=len(lists) > 1)
        lacking = not_held(outlines.all_keys())
        settled = array("q", (place for place in kinship.alone() if place not in outlines.more_keys))
        open_ = [[place] for place in outlines.more_keys if kinship.is_alone(place)]
        for family in kinship.families():
            if not one_each and _are_alike(family, outlines, lacking):
                settled.extend(family)
            else:
                open_.append(family)
        # Only the releases' numbers are kept, so that what is made of them takes the outlines' room.
        numbers, keys = outlines.numbers, outlines.keys
        self._have = array("q", (numbers[place] for place in settled if keys[place] not in lacking))
        self._missing = array("q", (numbers[place] for place in settled if keys[place] in lacking))
        self._open = [[numbers[place] for place in family] for family in open_]
        open_keys = (key for family in open_ for place in family for key in outlines.keys_of(place))
        self._held = {key for key in open_keys if key not in lacking}

    def items(self) -> Iterator[Item]:
        for state, numbers in self._settled():
            for each in self._index.numbered(numbers):
                yield Item(each.release, state, each.release.dumps if state is ReleaseState.MISSING else ())
        yield from self._open_items()

    def standings(self) -> Iterator[Standing]:
        for state, numbers in self._settled():
            yield from [Standing(name, state) for name in names_of(self._connection, numbers)]
        yield from (item.standing for item in self._open_items())

    def _settled(self) -> Iterator[tuple[ReleaseState, list[int]]]:
        for state, numbers in ((ReleaseState.HAVE, self._have), (ReleaseState.MISSING, self._missing)):
            for start in range(0, len(numbers), _AT_ONCE):
                yield state, numbers[start : start + _AT_ONCE].tolist()

    def _open_items(self) -> Iterator[Item]:
        for numbers in _batches(self._open):
            listings = self._index.numbered(numbers)
            yield from release_states(listings, self._held, self._preference, one_each=self._one_each)


def _are_alike(family: list[int], outlines: Outlines, lacking: Set[str]) -> bool:
    """Each is one file, all are there or none is, and no two are the same release."""
    keys = {outlines.keys[place] for place in family}
    return (
        not any(place in outlines.more_keys for place in family)
        and len({key in lacking for key in keys}) == 1
        and len({outlines.name_hashes[place] for place in family}) == len(keys) == len(family)
    )


class _Kinship:
    """Releases that share a title, a parent or, `by_data`, a file; directly or through others."""

    def __init__(self, outlines: Outlines, *, by_data: bool) -> None:
        self._titles = outlines.titles
        self._leaders: dict[int, int] = {}
        self._shared = {one for one, other in pairwise(sorted(self._titles)) if one == other}
        """The titles of the releases that are not alone."""
        for title, family in zip(self._titles, outlines.families, strict=True):
            if title != family:
                self._join(title, family)
        first_with: dict[str, int] = {}
        for place, title in enumerate(self._titles if by_data else ()):
            for key in outlines.keys_of(place):
                if (other := first_with.setdefault(key, title)) != title:
                    self._join(title, other)

    def is_alone(self, place: int) -> bool:
        return self._titles[place] not in self._shared

    def alone(self) -> Iterator[int]:
        return (place for place, title in enumerate(self._titles) if title not in self._shared)

    def families(self) -> Iterable[list[int]]:
        """The places of the others."""
        together = defaultdict(list)
        for place, title in enumerate(self._titles):
            if title in self._shared:
                together[self._leader(title)].append(place)
        return together.values()

    def _join(self, one: int, other: int) -> None:
        self._shared |= {one, other}
        if (one := self._leader(one)) != (other := self._leader(other)):
            self._leaders[one] = other

    def _leader(self, title: int) -> int:
        while (above := self._leaders.get(title)) is not None:
            self._leaders[title] = self._leaders.get(above, above)
            title = self._leaders[title]
        return title


def _batches(families: list[list[int]]) -> Iterator[list[int]]:
    numbers: list[int] = []
    for family in families:
        numbers += family
        if len(numbers) >= _AT_ONCE:
            yield numbers
            numbers = []
    if numbers:
        yield numbers
