"""The two output streams, the progress bar, and JSON Lines."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from bootproof.model.text import printable
from bootproof.plumbing.progress import Progress

if TYPE_CHECKING:
    import rich.progress
    from rich.console import Console


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, so brackets and colons in a file name stay as they are."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


@contextmanager
def progress_bar(warn: Callable[[str], None] = note) -> Iterator[Progress]:
    """A live bar on a terminal; in a log, a line now and then."""
    if not sys.stderr.isatty():
        yield _Lines(warn)
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", style="bold", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.fields[name]:.40}", style="dim", markup=False),
    )
    with progress.Progress(
        *columns, console=console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        yield _Bar(bar, warn)


class _Bar(Progress):
    def __init__(self, bar: "rich.progress.Progress", warn: Callable[[str], None]) -> None:
        self._bar, self._warn = bar, warn
        self._task = bar.add_task("Starting", total=None, name="")

    def begin(self, stage: str, total: int | None) -> None:
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(stage, total=total, name="")

    def advance(self, name: str) -> None:
        self._bar.update(self._task, advance=1, name=printable(name))

    def warn(self, message: str) -> None:
        self._warn(message)


class _Lines(Progress):
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn

    def begin(self, stage: str, total: int | None) -> None:
        self._stage, self._total, self._done = stage, total, 0

    def advance(self, name: str) -> None:
        self._done += 1
        if self._done % (max(self._total // 10, 10) if self._total else 1000) == 0:
            note(f"{self._stage}: {self._done:,}" + (f" of {self._total:,}" if self._total else ""))

    def warn(self, message: str) -> None:
        self._warn(message)
