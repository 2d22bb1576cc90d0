"""Which names to restore. Pure: it needs only a folder's listing, and the names that were missed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from bootproof.media.folders.signatures import without_added_extension
from bootproof.model.repairs import RepairLink
from bootproof.services.trials.repair.missing import Missing

Pattern = tuple[str, str]
"""A file's own extension and the one that was added, in lower case."""


@dataclass(frozen=True)
class RepairPlan:
    links: tuple[RepairLink, ...] = ()
    doubts: tuple[str, ...] = ()
    """For each missing name that several files fit, a sentence that lists them."""


def pattern_of(link: RepairLink) -> Pattern:
    return PurePosixPath(link.name).suffix.lower(), PurePosixPath(link.source).suffix.lower()


class Planner:
    def __init__(self, files: Collection[str], program: str | None = None) -> None:
        """`files` are relative to the game's folder, with `/`; so is `program`."""
        self._present = {file.casefold() for file in files}
        self._bases = [folder.as_posix() for folder in PurePosixPath(program or "-").parents]
        self._fitting: dict[str, list[RepairLink]] = defaultdict(list)
        """By the name that is absent, each file that may once have had it."""
        for file in sorted(files):
            path = PurePosixPath(file)
            if (former := without_added_extension(path.name)) and former.strip("."):
                name = path.with_name(former).as_posix()
                if name.casefold() not in self._present:
                    self._fitting[name.casefold()].append(RepairLink(file, name))

    @property
    def suspects(self) -> list[RepairLink]:
        """Files with two extensions, whose name with one is absent. Many are harmless: `v1.2.txt`."""
        links = (link for fitting in self._fitting.values() for link in fitting)
        return [link for link in links if _is_extension(pattern_of(link)[0])]

    def for_names(self, names: Iterable[Missing]) -> RepairPlan:
        return _plan(self._candidates(missing) for missing in names)

    def for_patterns(self, patterns: Collection[Pattern]) -> RepairPlan:
        # `DATA.bin` for a missing `DATA` says nothing about the game's other .bin files.
        wanted = {pattern for pattern in patterns if pattern[0]}
        return _plan(links for links in self._fitting.values() if wanted & set(map(pattern_of, links)))

    def _candidates(self, missing: Missing) -> list[RepairLink]:
        name = missing.path.casefold()
        places = {PurePosixPath(base.casefold(), name).as_posix() for base in self._bases}
        if missing.anywhere and not any(place in self._fitting for place in places):
            places |= {place for place in (*self._present, *self._fitting) if place.endswith(f"/{name}")}
        if places & self._present:
            return []
        return [link for place in sorted(places) for link in self._fitting.get(place, ())]


def _plan(choices: Iterable[list[RepairLink]]) -> RepairPlan:
    links, doubts = [], []
    for fitting in choices:
        if len(fitting) == 1:
            links.append(fitting[0])
        elif fitting:
            sources = " or ".join(link.source for link in fitting[:4])
            doubts.append(f"{fitting[0].name} may be {sources}, so it is left alone: look at which is right.")
    return RepairPlan(tuple(dict.fromkeys(links)), tuple(dict.fromkeys(doubts)))


def _is_extension(suffix: str) -> bool:
    return 3 <= len(suffix) <= 5 and suffix[1:].isalnum()
