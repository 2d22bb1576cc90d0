"""Check: identify every game under some paths, and boot those that have not been booted as they are now."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path

from bootproof.catalogue import games
from bootproof.emulators.protocol import Lineup
from bootproof.library.boot import Booter
from bootproof.library.identify import identify
from bootproof.library.lineups import Lineups
from bootproof.library.progress import SILENT, Progress
from bootproof.library.tester import Tester, keep
from bootproof.library.workspace import Workspace
from bootproof.model.games import Game
from bootproof.model.jobs import Tested
from bootproof.model.media import Medium
from bootproof.model.observations import CARTRIDGE_PACE


def check(
    workspace: Workspace,
    paths: Sequence[Path],
    progress: Progress = SILENT,
    *,
    again: bool = False,
    jobs: int = 0,
    emulator: str = "",
    repair: bool = False,
    pass_over: Callable[[Medium], None] = lambda _: None,
) -> Iterator[Game]:
    """Yield each game with its verdict, in the order in which they finish. Each is stored first."""
    run = _Run(workspace, emulator, again, repair or workspace.settings.auto_repair)
    flat_out: list[str] = []
    others: list[str] = []
    for game in identify(workspace, paths, progress, pass_over):
        if settled := run.without_testing(game):
            yield settled
        else:
            (flat_out if run.is_a_bench_cartridge(game) else others).append(game.id)
    progress.begin("Booting", len(flat_out) + len(others))
    at_once = tests_at_once(workspace, jobs)
    # One more fills the moments in which a test waits its turn. A test in real time needs a whole core.
    spare = 0 if jobs or workspace.settings.jobs else 1
    for game_ids, count in ((flat_out, at_once + spare), (others, at_once)):
        for game in run.test_all(game_ids, count):
            progress.advance(game.medium.file_name)
            yield game


def tests_at_once(workspace: Workspace, asked: int) -> int:
    cpu_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return asked or workspace.settings.jobs or cpu_cores


class _Run:
    def __init__(self, workspace: Workspace, emulator: str, again: bool, repair: bool) -> None:
        self._catalogue, self._again = workspace.catalogue, again
        self._lineups = Lineups(workspace, emulator)
        self._booter = Booter(workspace)
        self._tester = Tester(workspace, self._booter, self._lineups.for_game, repair=repair)

    def without_testing(self, game: Game) -> Game | None:
        if game.identity.firmware:
            return game
        if not (tested := self._tester.without_testing(game, again=self._again)):
            return None
        return game if tested.result == game.boot else self._keep(tested)

    def is_a_bench_cartridge(self, game: Game) -> bool:
        return [each.pace for each in self._lineups.for_game(game).ready[:1]] == [CARTRIDGE_PACE]

    def test_all(self, game_ids: list[str], jobs: int) -> Iterator[Game]:
        running: set[Future[Game]] = set()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for game_id in game_ids:
                    with self._catalogue.reading() as connection:
                        game = games.get(connection, game_id)
                    assert game
                    running.add(pool.submit(self._test, game, self._lineups.for_game(game)))
                    while len(running) >= 2 * jobs:
                        yield from _finished(running)
                while running:
                    yield from _finished(running)
            except BaseException:
                self._booter.call_off.set()
                pool.shutdown(cancel_futures=True)
                raise

    def _test(self, game: Game, lineup: Lineup) -> Game:
        return self._keep(self._tester.test(game, lineup))

    def _keep(self, tested: Tested) -> Game:
        with self._catalogue.writing() as connection:
            return keep(connection, tested)


def _finished(running: set[Future[Game]]) -> Iterator[Game]:
    # The time-out lets Ctrl-C through on Windows.
    for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
        running.remove(future)
        yield future.result()
