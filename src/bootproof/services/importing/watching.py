"""Looking at the inbox: what is there, and what has stopped changing."""

import os
import time
from collections import defaultdict
from pathlib import Path

from bootproof.catalogue import imports
from bootproof.media.walk import stamp_of
from bootproof.model.imports import Import, ImportOrigin, ImportState, Order
from bootproof.services.importing import journal
from bootproof.services.importing.intake import arrivals, take_in
from bootproof.services.workspace import Workspace

_UNFINISHED = (".part", ".crdownload", ".!qb", ".partial", ".aria2", ".filepart")

_Listing = list[tuple[str, str]]


class Watch:
    """A folder settles as a whole, and so do loose files of one title: a track may come before its sheet."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._seen: dict[str, tuple[_Listing, float]] = {}
        self._looked_at: tuple[Path, Path, dict[str, _Listing]] | None = None

    def settled(self, inbox: Path, shelves: Path) -> list[Import]:
        workspace, groups, now = self._workspace, _groups(inbox), time.monotonic()
        if self._looked_at != (inbox, shelves, groups):
            self._take_in(inbox, shelves)
            self._looked_at = inbox, shelves, groups
        self._seen = {
            key: self._seen[key] if key in self._seen and self._seen[key][0] == listing else (listing, now)
            for key, listing in groups.items()
        }
        quiet = {
            key
            for key, (listing, since) in self._seen.items()
            if now - since >= workspace.settings.inbox_settle
            and not any(name.lower().endswith(_UNFINISHED) for name, _ in listing)
        }
        return [
            item
            for item in self._settling(inbox)
            if all(_group_of(inbox, path) in quiet for path in item.source.paths)
        ]

    def _take_in(self, inbox: Path, shelves: Path) -> None:
        workspace, order = self._workspace, Order(shelves, move=True, origin=ImportOrigin.INBOX)
        with journal.exclusively(workspace):
            present = {take_in(workspace, each).id for each in arrivals(workspace, [inbox], order)}
            with workspace.catalogue.reading() as connection:
                blocked = [
                    e for e in imports.in_states(connection, ImportState.BLOCKED) if _lies_in(e, inbox)
                ]
            # Taken out again, or a track that its sheet has now claimed.
            for item in (*self._settling(inbox), *blocked):
                if item.id not in present and not item.transfer:
                    with workspace.catalogue.writing() as connection:
                        imports.forget(connection, item.id)

    def _settling(self, inbox: Path) -> list[Import]:
        with self._workspace.catalogue.reading() as connection:
            return [
                item for item in imports.in_states(connection, ImportState.SETTLING) if _lies_in(item, inbox)
            ]


def _lies_in(item: Import, inbox: Path) -> bool:
    return item.order.origin is ImportOrigin.INBOX and item.files.path.is_relative_to(inbox)


def _groups(inbox: Path) -> dict[str, _Listing]:
    groups = defaultdict(list)
    for folder, _, names in sorted(os.walk(inbox)):
        for path in (Path(folder, name) for name in sorted(names)):
            groups[_group_of(inbox, path)].append((str(path), stamp_of(path)))
    return groups


def _group_of(inbox: Path, path: Path) -> str:
    top, *below = path.relative_to(inbox).parts
    return f"{top}/" if below else top.partition(".")[0].partition(" (")[0].casefold()
