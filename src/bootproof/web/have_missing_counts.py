"""Have and missing, achievement upgrades and firmware. Counting reads every game, so counts are kept."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from threading import Lock
from typing import Any, Generic, TypeVar

from bootproof.catalogue import holdings, knowledge
from bootproof.identity.have_missing import Standing
from bootproof.model.games import Selection
from bootproof.services.admin.firmware import NeededFirmware, needed_firmware
from bootproof.services.collection.have_missing import standings
from bootproof.services.collection.listing import list_games
from bootproof.services.references.achievements_report import AchievementsReport, achievements_report
from bootproof.services.workspace import Workspace
from bootproof.web.slow_work import SlowWork

Value = TypeVar("Value")

_WAIT_SECONDS = 0.04
# A file that was replaced by another changes no total, so no count is kept for long.
_KEPT_SECONDS = 120
# Whoever has copied a file looks again at once.
_FIRMWARE_KEPT_SECONDS = 5
_MOST_KEPT = 8


@dataclass(frozen=True)
class Count(Generic[Value]):
    value: Value | None
    """The latest that was finished."""
    counting: bool


@dataclass
class _Kept:
    stamp: Hashable
    future: Future[Any]
    earlier: Any = None
    finished_at: float = float("inf")


class HaveMissingCounts:
    """Each answer comes at once; a count that is due goes on in the background."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._kept: dict[Hashable, _Kept] = {}
        self._lock, self._slow_work = Lock(), SlowWork()

    def releases(self, system: str, *, one_each: bool) -> Count[list[Standing]]:
        def count() -> list[Standing]:
            by_system = standings(self._workspace, Selection(systems=(system,)), one_each=one_each)
            return [item for each in by_system for item in each.items]

        return self._latest((system, one_each), count)

    def achievements(self) -> Count[AchievementsReport]:
        return self._latest("achievements", lambda: achievements_report(self._workspace))

    def firmware(self) -> Count[list[NeededFirmware]]:
        def count() -> list[NeededFirmware]:
            return needed_firmware(self._workspace, list_games(self._workspace, Selection()))

        return self._latest("firmware", count, _FIRMWARE_KEPT_SECONDS)

    def _latest(
        self, key: Hashable, count: Callable[[], Value], seconds: float = _KEPT_SECONDS
    ) -> Count[Value]:
        stamp = self._stamp()
        with self._lock:
            kept = self._kept.pop(key, None)
            if not kept or (kept.future.done() and _is_stale(kept, stamp, seconds)):
                earlier = kept.future.result() if kept and not kept.future.exception() else None
                kept = new = _Kept(stamp, self._slow_work.start(count), earlier)
                new.future.add_done_callback(lambda _: setattr(new, "finished_at", time.monotonic()))
                is_new = True
            else:
                is_new = False
            self._kept[key] = kept
            for oldest in list(self._kept)[:-_MOST_KEPT]:
                del self._kept[oldest]
        done = wait([kept.future], _WAIT_SECONDS * is_new).done
        return Count(kept.future.result(), False) if done else Count(kept.earlier, True)

    def _stamp(self) -> Hashable:
        with self._workspace.catalogue.reading() as connection:
            return (
                knowledge.edition(connection),
                holdings.count(connection),
                self._workspace.settings.languages,
            )


def _is_stale(kept: _Kept, stamp: Hashable, seconds: float) -> bool:
    return kept.stamp != stamp or time.monotonic() - kept.finished_at > seconds
