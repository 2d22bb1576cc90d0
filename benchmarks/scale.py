"""The time a file and the peak memory of each command, and the speed of the pages, as a collection grows.

    python benchmarks/scale.py [--keep FOLDER] [FILES...]

The default sizes are 20,000 and 200,000 files; the larger needs 6 GB of disk. It runs on Linux.
Each figure is printed when it is known, and all of them in a table at the end, also after Ctrl-C.
A step that fails is named and the others go on; the exit status is then 1.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

from collection import record_results, write_collection
from measuring import BOOTPROOF, cost_of, environment_for
from page_times import Figures, report_figures, server_figures

# A plan holds every game in memory, and costs the same for each.
_MOST_PLANNED = 20_000


class Collection:
    def __init__(self, folder: Path, count: int) -> None:
        self._folder, self._count = folder, count
        self._home, self._roms, self._report = folder / "home", folder / "roms", folder / "report.html"

    def steps(self) -> dict[str, Callable[[], Figures]]:
        """Those that make the catalogue come first, and then the quick ones."""
        commands = {
            "have and missing": ("list", "--totals", "--system", "nes"),
            "list": ("list",),
            "list --json": ("list", "--json"),
            "report": ("report", "--output", self._report),
        }
        if self._count <= _MOST_PLANNED:
            device = ("--to", self._folder / "device", "--layout", "batocera")
            commands["organise --dry-run"] = ("organise", self._roms, "--dry-run")
            commands["sync --dry-run"] = ("sync", self._roms, *device, "--dry-run")
        return {
            "first scan": self._first_scan,
            "second scan": partial(self._run, "second scan", "identify", self._roms),
            "results": self._results,
            "serve": partial(server_figures, self._home),
            **{name: partial(self._run, name, *arguments) for name, arguments in commands.items()},
            "verify": partial(self._run, "verify", "verify", self._roms, most_ms_a_file=60),
            "second check": self._second_check,
            "prune": partial(self._run, "prune", "prune"),
            "the report in Chromium": partial(report_figures, self._report),
        }

    def _run(self, name: str, *arguments: object, most_ms_a_file: int = 5) -> Figures:
        patience = ("timeout", "--foreground", "--kill-after=10", 120 + most_ms_a_file * self._count // 1000)
        # Exit status 1 only says that some game has a problem.
        cost = cost_of(
            *patience, *BOOTPROOF, *arguments, environment=environment_for(self._home), worst_status=1
        )
        yield f"{name}: CPU, ms a file", cost.cpu * 1000 / self._count
        yield f"{name}: CPU, s", cost.cpu
        yield f"{name}: wall, s", cost.wall
        yield f"{name}: peak MB", cost.megabytes

    def _first_scan(self) -> Figures:
        write_collection(self._folder, self._count)
        for folder in (self._home, self._folder / "device"):
            folder.mkdir()
        # An installed MAME's own list would be indexed, which is the benchmark `arcade`.
        (self._home / "emulators.toml").write_text('[mame]\nprograms = "absent-program"')
        yield from self._run("dats add", "dats", "add", self._folder / "lists")
        yield from self._run("first scan", "identify", self._roms, most_ms_a_file=60)
        yield "catalogue, kB a file", (self._home / "catalogue.sqlite").stat().st_size / 1000 / self._count

    def _results(self) -> Figures:
        record_results(self._folder, self._home)
        yield "catalogue with results, MB", (self._home / "catalogue.sqlite").stat().st_size / 1e6

    def _second_check(self) -> Figures:
        if not (evidence := self._evidence_count()):
            sys.exit("There are no results, so it would boot every game.")
        yield from self._run("second check", "check", self._roms)
        if self._evidence_count() != evidence:
            sys.exit("The second check booted games, although nothing had changed.")

    def _evidence_count(self) -> int:
        return sum(len(files) for _, _, files in os.walk(self._home / "evidence"))


class Table:
    def __init__(self, sizes: list[int]) -> None:
        self._sizes, self._began = sizes, time.monotonic()
        self._rows: dict[str, dict[int, float]] = {}
        self.failures: list[str] = []

    def measure(self, count: int, step: str, figures: Callable[[], Figures]) -> None:
        try:
            for name, figure in figures():
                self._rows.setdefault(name, {})[count] = figure
                self._say(count, f"{name}: {figure:,.2f}")
        except (Exception, SystemExit) as error:
            self.failures.append(f"{step}, with {count:,} files")
            self._say(count, f"{step} FAILED\n{''.join(traceback.format_exception(error))}")

    def show(self) -> None:
        print(f"{'Files':<48}{''.join(f'{count:>11,}' for count in self._sizes)}{'Ratio':>8}")
        for name, row in self._rows.items():
            cells = (f"{row[count]:>11,.2f}" if count in row else f"{'-':>11}" for count in self._sizes)
            first, last = row.get(self._sizes[0]), row.get(self._sizes[-1])
            print(f"{name:<48}{''.join(cells)}{f'{last / first:>8.2f}' if first and last else ''}")
        print(*(f"FAILED: {each}\n" for each in self.failures), sep="", end="", flush=True)

    def _say(self, count: int, words: str) -> None:
        minutes, seconds = divmod(round(time.monotonic() - self._began), 60)
        print(f"{minutes:3}:{seconds:02}  {count:,} files, {words}", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[20_000, 200_000], metavar="FILES")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the collections and homes")
    options = parser.parse_args()
    os.environ.pop("BOOTPROOF_DATABASE_URL", None)
    table = Table(options.sizes)
    with tempfile.TemporaryDirectory(prefix="bootproof-scale-") as scratch:
        try:
            for count in options.sizes:
                collection = Collection((options.keep or Path(scratch)).absolute() / str(count), count)
                for step, figures in collection.steps().items():
                    table.measure(count, step, figures)
        finally:
            table.show()
    sys.exit(bool(table.failures))


if __name__ == "__main__":
    main()
