"""Which releases are one game, and which of them a user would rather have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bootproof.identity.names import Name, name_of, title_key
from bootproof.model.references import Listing, Release

_USUAL_REGIONS = ("World", "USA", "Europe", "Japan")


class Weighed(NamedTuple):
    """A release as a preference sees it, for one that is held against many others."""

    name: Name
    is_ruled_out: bool
    rank: tuple[object, ...]

    def improves(self, held: "Weighed") -> bool:
        """A good dump, a wanted language, a finished game or a later revision; not merely another region."""
        one, other = held.name, self.name
        if one.disc and other.disc and one.disc != other.disc:
            return False
        if (theirs := self.rank[:3]) != (ours := held.rank[:3]):
            return theirs < ours and (held.is_ruled_out <= bool(other.languages))
        alike = (one.regions, one.flags) == (other.regions, other.flags)
        return alike and other.revision_order > one.revision_order


@dataclass(frozen=True)
class Preference:
    """Each with the most wanted first."""

    languages: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()

    def rank(self, release: Release) -> tuple[object, ...]:
        """Lower is better."""
        return self.weigh(release).rank

    def weigh(self, release: Release) -> Weighed:
        name = name_of(release)
        # An unknown language is not a wrong one.
        offered = set(name.languages)
        is_ruled_out = bool(self.languages and offered) and offered.isdisjoint(self.languages)
        rank = (
            all(dump.bad for dump in release.dumps),
            is_ruled_out,
            name.unfinished,
            name.altered,
            _place(name.languages, self.languages),
            _place(name.regions, (*self.regions, *_USUAL_REGIONS)),
            len(name.flags),
            tuple(-number for number in (*name.revision_order, 0, 0, 0)[:5]),
            release.name,
        )
        return Weighed(name, is_ruled_out, rank)

    def in_wanted_language(self, releases: Iterable[Release], disc: int | None) -> Release | None:
        offering = [
            release
            for release in releases
            if set((name := name_of(release)).languages) & set(self.languages)
            and (not disc or name.disc in (None, disc))
        ]
        return min(offering, key=self.rank, default=None)


def clones_of(held: Sequence[Listing], related: Iterable[Listing]) -> list[Release]:
    """Of `related`, the same game as `held`: by the lists' links, and by title in lists that have none."""
    related = [each for each in related if each.system == held[0].system]
    names = {each.release.name for each in held}
    roots = {
        _root(each) for each in (*held, *related) if each.list.tally.clones and each.release.name in names
    }
    linked = [each for each in related if each.list.tally.clones and (not roots or _root(each) in roots)]
    titles = {title_key(each.release.name) for each in (*held, *linked)}
    unlinked = [e for e in related if not e.list.tally.clones and title_key(e.release.name) in titles]
    return [each.release for each in (*linked, *unlinked)]


def _root(listing: Listing) -> str:
    return listing.release.parent or listing.release.name


def _place(offered: tuple[str, ...], wanted: tuple[str, ...]) -> int:
    return min((wanted.index(each) for each in offered if each in wanted), default=len(wanted))
