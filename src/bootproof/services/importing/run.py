"""Import without a server: the steps, with the tests run here."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bootproof.catalogue import games, imports
from bootproof.model.errors import BootproofError
from bootproof.model.imports import UNDER_WAY, Import, ImportState, Order
from bootproof.model.media import absolute
from bootproof.model.replacing import replace
from bootproof.plumbing.progress import SILENT, Progress
from bootproof.services.collection.identify import identify
from bootproof.services.importing import journal
from bootproof.services.importing.actions import reopened
from bootproof.services.importing.arcade_sets import parents_first
from bootproof.services.importing.archives import clear_all_leftovers, name_inside, outermost
from bootproof.services.importing.batches import MOST_IN_A_BATCH, batches
from bootproof.services.importing.calling_off import call_off
from bootproof.services.importing.intake import arrivals, has_changed, stamp, take_in_all
from bootproof.services.importing.pipeline import ImportPipeline
from bootproof.services.importing.retrying import due_again, reopen, search_sources
from bootproof.services.importing.wanted import review_shelves
from bootproof.services.shelves.watched import configured
from bootproof.services.trials.due import Due, due_of, is_doubtful
from bootproof.services.workspace import Workspace

# How long a file must have stood still. Some file systems keep times to two seconds.
QUIET_SECONDS = 2


def import_paths(
    workspace: Workspace,
    paths: Sequence[Path],
    order: Order,
    progress: Progress = SILENT,
    *,
    dry_run: bool = False,
    pass_over: Callable[[Path], object] = lambda _: None,
) -> Generator[Import, None, None]:
    """Yield each import as it ends. What a killed run left half done is finished first.

    Ctrl-C calls off the rest, and so does closing this.
    """
    roots = list(map(absolute, paths))
    if os.path.lexists(order.shelves) and not order.shelves.is_dir():
        raise BootproofError(f"{order.shelves} is no folder, so it cannot hold the shelves.")
    unfinished = [] if dry_run else _unfinished(workspace, roots, order)
    with workspace.catalogue.reading() as connection:
        known = {path for item in unfinished for path in outermost(connection, item).source.paths}
    known |= {item.source.path for item in unfinished}
    for root in roots:
        if not os.path.lexists(root) and root not in known:
            raise BootproofError(f"{root} does not exist.")
    run = _ImportRun(workspace, progress, dry_run, pass_over)
    know_shelves(workspace, order.shelves, progress)
    yield from run.through(unfinished)
    present = [root for root in roots if os.path.lexists(root)]
    new = take_in_all(workspace, arrivals(workspace, present, order), store=not dry_run)
    try:
        yield from run.through(new)
    except (KeyboardInterrupt, GeneratorExit) as stop:
        if not dry_run:
            ended = call_off(workspace, new)
            if isinstance(stop, KeyboardInterrupt):
                yield from run.not_yet_reported(ended)
        raise
    if not dry_run:
        clear_all_leftovers(workspace)


def _unfinished(workspace: Workspace, roots: Sequence[Path], order: Order) -> list[Import]:
    """With the games that wait in the home, since their archives are no longer under `roots` to be found."""
    with journal.exclusively(workspace) as resumed:
        with workspace.catalogue.reading() as connection:
            found = {item.id: item for item in resumed}
            found |= {e.id: e for e in imports.in_states(connection, *UNDER_WAY) if e.archive}
            packs = [item for item in imports.in_states(connection, ImportState.UNPACKED) if not item.archive]
            # One that has changed in its place is unpacked anew.
            packs = [pack for pack in packs if not (pack.files.path.exists() and has_changed(pack))]
            waiting = [
                item
                for pack in packs
                if pack.order.shelves == order.shelves and any(map(pack.source.path.is_relative_to, roots))
                for item in imports.all_out_of(connection, pack.id)
                if item.state in (ImportState.BLOCKED, ImportState.UNDONE) and item.id not in found
            ]
        for item in waiting:
            if item.files.path.exists():
                again = replace(item, order=replace(item.order, allow_untested=order.allow_untested))
                found[item.id] = journal.record(workspace, reopened(replace(again, stamp=stamp(item.source))))
    return list(found.values())


def search(
    workspace: Workspace, sources: Sequence[Path], shelves: Path, progress: Progress
) -> Iterator[Import]:
    resumed = journal.catch_up(workspace)
    know_shelves(workspace, shelves, progress)
    found = search_sources(workspace, sources, shelves, also_undone=True)
    return _ImportRun(workspace, progress).through([*resumed, *found])


def retry(workspace: Workspace, progress: Progress) -> Iterator[Import]:
    resumed = journal.catch_up(workspace)
    return go_on(workspace, [*resumed, *(reopen(workspace, item) for item in due_again(workspace))], progress)


def go_on(workspace: Workspace, items: Sequence[Import], progress: Progress) -> Iterator[Import]:
    return _ImportRun(workspace, progress).through(items)


def know_shelves(workspace: Workspace, shelves: Path, progress: Progress = SILENT) -> None:
    """Duplicates and refused copies are found through the catalogue, so it must be up to date."""
    if shelves.is_dir():
        deque(identify(workspace, [shelves], progress), maxlen=0)
    review_shelves(workspace)


def target_shelves(workspace: Workspace, others: Sequence[Path] = ()) -> Path | None:
    settings = workspace.settings
    chosen = next(filter(None, (settings.import_to, *settings.shelves, *map(str, others))), None)
    return configured(chosen) if chosen else None


class _ImportRun:
    def __init__(
        self,
        workspace: Workspace,
        progress: Progress,
        dry_run: bool = False,
        pass_over: Callable[[Path], object] = lambda _: None,
    ) -> None:
        self._pass_over = pass_over
        self._workspace, self._progress, self._dry_run = workspace, progress, dry_run
        self._pipeline = ImportPipeline(workspace, dry_run=dry_run)
        self._reported: set[str] = set()
        self._archives: dict[str, Import] = {}

    def through(self, items: Sequence[Import]) -> Iterator[Import]:
        if not items:
            return
        _let_settle(items)
        self._progress.begin("Examining", len(items))
        testing: dict[str, Import] = {}
        for first in self._advanced(items):
            for item in self._with_contents(first):
                if item.state is ImportState.TESTING and not self._dry_run:
                    testing[item.id] = item
                else:
                    yield from self._once(item)
            self._progress.advance(first.source.path.name)
        if testing:
            found = (game for item in testing.values() for game in item.games)
            plays = self._workspace.settings.auto_play and any(map(is_doubtful, found))
            self._progress.begin("Booting and playing" if plays else "Booting", len(testing))
            for tested in self._tested(sorted(testing.values(), key=parents_first)):
                for batch in batches(self._workspace.systems, tested):
                    is_waiting = batch[0].state is ImportState.TESTING
                    for item in self._pipeline.advance_together(batch) if is_waiting else batch:
                        self._progress.advance(item.source.path.name)
                        yield from self._once(item)

    def not_yet_reported(self, items: Sequence[Import]) -> Iterator[Import]:
        for item in items:
            yield from self._once(item)

    def _once(self, item: Import) -> Iterator[Import]:
        worth_reporting = item.state is not ImportState.PASSED_OVER or item.named or item.stopped_at
        if item.id in self._reported:
            return
        self._reported.add(item.id)
        if item.state is ImportState.UNPACKED:
            self._archives[item.id] = item
        if worth_reporting:
            yield item
        elif item.games and not any(game.listed for game in item.games):
            self._pass_over(self._as_given(item))

    def _as_given(self, item: Import) -> Path:
        """For what was unpacked, its archive's path with its name there."""
        if not (archive := self._archives.get(item.archive or "")):
            return item.source.path
        return self._as_given(archive) / name_inside(self._workspace.systems, archive, item)

    def _advanced(self, items: Sequence[Import]) -> Iterator[Import]:
        waiting = deque(items)
        while waiting:
            yield from self._pipeline.advance_some(waiting)

    def _with_contents(self, item: Import) -> Iterator[Import]:
        yield item
        if item.state is ImportState.UNPACKED:
            for each in self._advanced(self._pipeline.contents_of(item)):
                yield from self._with_contents(each)

    def _tested(self, items: list[Import]) -> Iterator[list[Import]]:
        """In their order, as many at a time as can be had without waiting for an emulator."""
        from bootproof.services.collection.rereading import GameGoneError
        from bootproof.services.playtest import Playing, PlayRun
        from bootproof.services.trials.local_runner import LocalRunner, tests_at_once
        from bootproof.services.verdicts.results import record_result

        workspace, runner = self._workspace, LocalRunner(self._workspace)

        play = PlayRun(workspace, runner, Playing(explore=True), self._progress.warn).play

        def test(item: Import) -> Import:
            for each in item.games:
                with workspace.catalogue.reading() as connection:
                    game = games.get_shown(connection, each.id)
                if game and due_of(game) is Due.NOW:
                    try:
                        tested = runner.test(game, again=False)
                    except GameGoneError:
                        return self._pipeline.examine_again(item)
                    with workspace.catalogue.writing() as connection:
                        game = record_result(connection, workspace.systems, tested).game
                if game and workspace.settings.auto_play and is_doubtful(game):
                    play(game)
            return item

        def can_start(item: Import) -> bool:
            return any(game.system and runner.lineup_for(game).ready for game in item.games)

        with ThreadPoolExecutor(tests_at_once(workspace, 0)) as pool:
            try:
                # A thread would only slow down the games that nothing here can start.
                begun = [pool.submit(test, item) if can_start(item) else None for item in items]
                ended: list[Import] = []
                for item, future in zip(items, begun, strict=True):
                    if len(ended) == MOST_IN_A_BATCH or (future and not future.done()):
                        yield ended
                        ended = []
                    ended.append(future.result() if future else test(item))
                yield ended
            finally:
                runner.booter.cancelled.set()
                pool.shutdown(cancel_futures=True)


def _let_settle(items: Sequence[Import]) -> None:
    """Wait until the newest file has had time to change again; the first step then sees whether it did."""
    paths = (path for item in items if item.state is ImportState.SETTLING for path in item.source.paths)
    newest = max((path.stat().st_mtime for path in paths if path.exists()), default=0)
    time.sleep(min(QUIET_SECONDS, max(0, newest + QUIET_SECONDS - time.time())))
