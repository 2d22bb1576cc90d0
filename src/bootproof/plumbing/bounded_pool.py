"""Work that is done a few at a time, in flat memory however much of it waits."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Generic, Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class BoundedPool(Generic[Item, Result]):
    """Work begins only while results are asked for. Leaving it with work under way sets `cancelled`."""

    def __init__(self, work: Callable[[Item], Result], width: int, cancelled: threading.Event) -> None:
        self._work, self._width, self._cancelled = work, width, cancelled
        self._pool = ThreadPoolExecutor(width)
        self._waiting: deque[Item] = deque()
        self._begun: set[Future[Result]] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._begun:
            self._cancelled.set()
        self._pool.shutdown(cancel_futures=True)

    def __len__(self) -> int:
        return len(self._waiting) + len(self._begun)

    def add(self, item: Item) -> None:
        self._waiting.append(item)

    def finished_by_now(self) -> Iterator[Result]:
        return self._finished_within(0)

    def to_the_end(self) -> Iterator[Result]:
        while self:
            yield from self._finished_within(1)  # the time-out lets Ctrl-C through on Windows

    def _finished_within(self, seconds: float) -> Iterator[Result]:
        while self._waiting and len(self._begun) < 2 * self._width:
            self._begun.add(self._pool.submit(self._work, self._waiting.popleft()))
        for future in wait(self._begun, seconds, FIRST_COMPLETED).done if self._begun else ():
            self._begun.remove(future)
            yield future.result()
