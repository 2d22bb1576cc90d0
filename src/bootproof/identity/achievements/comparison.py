"""What a console's new list means for the one that is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from bootproof.model.achievements import AchievementSet

# Sets are withdrawn a few at a time. A list that lacks more than both of these is a part of one.
_MOST_GAMES_WITHDRAWN = 10
_LARGEST_SHARE_WITHDRAWN = 0.1


@dataclass(frozen=True)
class ListComparison:
    left: frozenset[str]
    """The hashes to retire."""
    lacking: int = 0
    """How many stored games an incomplete list lacks. They are kept as they are."""


def compare(
    stored: Sequence[AchievementSet], new: Sequence[AchievementSet], *, doubted: bool
) -> ListComparison:
    """`doubted` says that `new` may lack a page, however few games that would be."""
    ids = {one.id for one in new}
    lacking = sum(one.id not in ids for one in stored)
    plausible = max(_MOST_GAMES_WITHDRAWN, _LARGEST_SHARE_WITHDRAWN * len(stored))
    incomplete = doubted or not new or lacking > plausible
    before = {md5 for one in stored if one.id in ids or not incomplete for md5 in one.hashes}
    return ListComparison(
        frozenset(before.difference(*(one.hashes for one in new))), lacking if incomplete else 0
    )


def is_older(stored: Sequence[AchievementSet], new: Sequence[AchievementSet]) -> bool:
    """A list has no date of its own, but each of its games says when it last changed."""
    changed = {one.id: one.modified for one in stored if one.modified}
    pairs = [(one.modified, changed[one.id]) for one in new if one.modified and one.id in changed]
    return sum(ours < theirs for ours, theirs in pairs) > sum(ours > theirs for ours, theirs in pairs)
