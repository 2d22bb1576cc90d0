"""Import without a server: the steps, with the tests run here."""

import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bootproof.catalogue import games, imports
from bootproof.library.identify import identify
from bootproof.library.importing.gate import UNDER_WAY, Gate
from bootproof.library.importing.intake import arrivals, take_in
from bootproof.library.importing.retrying import due_again, reopen, search_sources
from bootproof.library.progress import SILENT, Progress
from bootproof.library.wanted import review_shelves
from bootproof.library.workspace import Workspace
from bootproof.model.errors import BootproofError
from bootproof.model.imports import Import, Order, State
from bootproof.model.media import absolute

# How long a file must have stood still. Some file systems keep times to two seconds.
QUIET_SECONDS = 2


def import_paths(
    workspace: Workspace,
    paths: Sequence[Path],
    order: Order,
    progress: Progress = SILENT,
    *,
    dry_run: bool = False,
) -> Iterator[Import]:
    """Yield each import as it ends. What an interrupted run left half done is finished first."""
    roots = list(map(absolute, paths))
    with workspace.catalogue.reading() as connection:
        unfinished = [
            item
            for item in imports.in_states(connection, State.WORKING, State.TESTING, State.BLOCKED)
            if not dry_run and (item.transfer or (item.archive and item.state in UNDER_WAY))
        ]
    for root in roots:
        if not os.path.lexists(root) and not any(
            root in (item.source.path, *item.source.paths) for item in unfinished
        ):
            raise BootproofError(f"{root} does not exist.")
    if os.path.lexists(order.shelves) and not order.shelves.is_dir():
        raise BootproofError(f"{order.shelves} is no folder, so it cannot hold the shelves.")
    run = _Run(workspace, progress, dry_run)
    yield from run.through(unfinished)
    know_shelves(workspace, order.shelves, progress)
    present = [root for root in roots if os.path.lexists(root)]
    new = [take_in(workspace, each, store=not dry_run) for each in arrivals(workspace, present, order)]
    yield from run.through(new)


def search(
    workspace: Workspace, sources: Sequence[Path], shelves: Path, progress: Progress
) -> Iterator[Import]:
    know_shelves(workspace, shelves, progress)
    return _Run(workspace, progress).through(list(search_sources(workspace, sources, shelves)))


def retry(workspace: Workspace, progress: Progress) -> Iterator[Import]:
    return go_on(workspace, [reopen(workspace, item) for item in due_again(workspace)], progress)


def go_on(workspace: Workspace, items: Sequence[Import], progress: Progress) -> Iterator[Import]:
    return _Run(workspace, progress).through(items)


def know_shelves(workspace: Workspace, shelves: Path, progress: Progress = SILENT) -> None:
    """Duplicates and refused copies are found through the catalogue, so it must be up to date."""
    if shelves.is_dir():
        deque(identify(workspace, [shelves], progress), maxlen=0)
    review_shelves(workspace)


def target_shelves(workspace: Workspace, others: Sequence[Path] = ()) -> Path | None:
    settings = workspace.settings
    chosen = next(filter(None, (settings.import_to, *settings.shelves, *map(str, others))), None)
    return configured(chosen) if chosen else None


def configured(folder: str | Path) -> Path:
    return absolute(Path(folder).expanduser())


class _Run:
    def __init__(self, workspace: Workspace, progress: Progress, dry_run: bool = False) -> None:
        self._workspace, self._progress, self._dry_run = workspace, progress, dry_run
        self._gate = Gate(workspace, dry_run=dry_run)
        self._told: set[str] = set()

    def through(self, items: Sequence[Import]) -> Iterator[Import]:
        if not items:
            return
        _let_settle(items)
        self._progress.begin("Examining", len(items))
        testing: dict[str, Import] = {}
        for first in items:
            for item in self._advanced(first):
                if item.state is State.TESTING and not self._dry_run:
                    testing[item.id] = item
                else:
                    yield from self._once(item)
            self._progress.advance(first.source.path.name)
        if testing:
            self._progress.begin("Booting", len(testing))
            for item in self._tested(list(testing.values())):
                self._progress.advance(item.source.path.name)
                yield from self._once(self._gate.advance(item))

    def _once(self, item: Import) -> Iterator[Import]:
        worth_telling = item.state is not State.PASSED_OVER or item.named or item.stopped_at
        if worth_telling and item.id not in self._told:
            self._told.add(item.id)
            yield item

    def _advanced(self, item: Import) -> Iterator[Import]:
        yield (item := self._gate.advance(item))
        if item.state is State.UNPACKED:
            for each in self._gate.contents_of(item):
                yield from self._advanced(each)

    def _tested(self, items: list[Import]) -> Iterator[Import]:
        from bootproof.library.boot import Booter
        from bootproof.library.check import tests_at_once
        from bootproof.library.lineups import Lineups
        from bootproof.library.tester import Tester, keep

        workspace, booter, lineups = self._workspace, Booter(self._workspace), Lineups(self._workspace)
        tester = Tester(workspace, booter, lineups.for_game, repair=False)

        def test(item: Import) -> Import:
            for each in item.games:
                with workspace.catalogue.reading() as connection:
                    game = games.get_shown(connection, each.id)
                if game and not game.boot:
                    tested = tester.without_testing(game, again=False) or tester.test(
                        game, lineups.for_game(game)
                    )
                    with workspace.catalogue.writing() as connection:
                        keep(connection, tested)
            return item

        with ThreadPoolExecutor(tests_at_once(workspace, 0)) as pool:
            try:
                yield from pool.map(test, items)
            finally:
                booter.call_off.set()
                pool.shutdown(cancel_futures=True)


def _let_settle(items: Sequence[Import]) -> None:
    """Wait until the newest file has had time to change again; the first step then sees whether it did."""
    paths = (path for item in items if item.state is State.SETTLING for path in item.source.paths)
    newest = max((path.stat().st_mtime for path in paths if path.exists()), default=0)
    time.sleep(min(QUIET_SECONDS, max(0, newest + QUIET_SECONDS - time.time())))
