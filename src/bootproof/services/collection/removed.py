"""After a scan: the games that have left the collection."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from sqlalchemy import Connection

from bootproof.catalogue import entries, games
from bootproof.model.media import Entry, absolute
from bootproof.plumbing.progress import Progress
from bootproof.services.shelves.offline import away_warning, is_offline, may_exist
from bootproof.services.workspace import Workspace


def note_what_is_gone(
    workspace: Workspace,
    roots: Sequence[Path],
    scan_began: float,
    walk_again: Callable[[], Iterable[Entry]],
    progress: Progress,
) -> None:
    gone: set[Path] = set()
    with workspace.catalogue.reading() as connection:
        for root in roots:
            away: Counter[Path] = Counter()
            for path, landmarks in entries.unseen_since(connection, root, scan_began):
                if is_offline(path, root, landmarks):
                    away[path.parent] += 1
                else:
                    gone.add(path)
            if away:
                progress.warn(away_warning(away))
    # One that is there has become part of another game, or else its share was away for a moment.
    if there := set(filter(may_exist, gone)):
        gone -= there.intersection(entry.path for entry in walk_again())
    _forget_any(workspace, gone)


def retire_demo(workspace: Workspace, roots: Sequence[Path]) -> None:
    """Its games must not end up among the user's own in a list, a report or an export."""
    demo = absolute(workspace.demo_shelf)
    if not any(root.is_relative_to(demo) or demo.is_relative_to(root) for root in roots):
        with workspace.catalogue.reading() as connection:
            paths = entries.under(connection, demo)
        _forget_any(workspace, paths)


def forget(connection: Connection, paths: Iterable[Path]) -> None:
    for path in paths:
        games.mark_gone(connection, path)
        entries.forget(connection, path)


def _forget_any(workspace: Workspace, paths: Collection[Path]) -> None:
    if paths:
        with workspace.catalogue.writing() as connection:
            forget(connection, paths)
