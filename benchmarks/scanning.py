"""What a first scan, an import and `identify` on one file cost, against a bare loop over the same files.

    python benchmarks/scanning.py [--files 2000] [--rounds 5] [--only WORD...]

The loop takes the three hashes of each cartridge and copies it. Each round runs the loop and then the
commands, and the figures are the medians of the rounds. One more run of each shows where its time goes.
"""

import argparse
import hashlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from measuring import cost_of, cost_of_bootproof, environment_for

SIZE = 128 << 10
# No core that the project installs runs this system, so an import starts none of the games.
_LIST, _EXTENSION = "Nintendo - Pokemon Mini", "min"
_LOOP = """
import hashlib, os, sys, zlib
for name in os.listdir(sys.argv[1]):
    with open(os.path.join(sys.argv[1], name), "rb") as file:
        data = file.read()
    zlib.crc32(data), hashlib.md5(data).digest(), hashlib.sha1(data).digest()
    with open(os.path.join(sys.argv[2], name), "wb") as file:
        file.write(data)
"""
_LIBRARIES = """
import gc, os
gc.disable()
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import cattrs, filelock, numpy, rich.console, sqlalchemy.dialects.sqlite, typer
os._exit(0)
"""


def write_cartridges(folder: Path, count: int) -> None:
    """In `new`, with a list that holds three of every four."""
    chance, releases = random.Random(1), []
    (folder / "new").mkdir(parents=True)
    for number in range(count):
        name, data = f"Tale of {chance.randbytes(3).hex()} {number} (Europe)", chance.randbytes(SIZE)
        file = folder / "new" / f"{name}.{_EXTENSION}"
        file.write_bytes(data)
        os.utime(file, (1e9, 1e9))  # An import waits for files that have just been written.
        sums = f'size="{SIZE}" crc="{zlib.crc32(data):08x}" sha1="{hashlib.sha1(data).hexdigest()}"'
        if number % 4:
            releases.append(f'<game name="{name}"><rom name="{file.name}" {sums}/></game>')
    text = f"<datafile><header><name>{_LIST}</name></header>{''.join(releases)}</datafile>"
    (folder / "list.dat").write_text(text)


def commands(folder: Path, work: Path, only: list[str]) -> Iterator[tuple[str, Path, tuple[object, ...]]]:
    """Each with its name, and a home of its own."""
    new, shelves = folder / "new", work / "shelves"
    for what, home, *arguments in (
        ("a first scan", "listed", "identify", new),
        ("a first scan without lists", "bare", "identify", new),
        ("an import", "listed", "import", new, "--to", shelves, "--allow-untested"),
        ("identify on one file", "listed", "identify", min(new.iterdir())),
    ):
        if only and not any(word in what for word in only):
            continue
        own = shutil.copytree(folder / home, work / what)
        yield what, own, tuple(arguments)
        if (own / "evidence").exists():
            sys.exit("An emulator on this machine has started the cartridges, so the figures mean nothing.")
        if "import" in arguments and len(list(shelves.glob("*/*"))) != len(list(new.iterdir())):
            sys.exit("The import has not shelved every cartridge.")


def one_round(folder: Path, work: Path, only: list[str]) -> Iterator[tuple[str, float]]:
    """Seconds of CPU."""
    (work / "copies").mkdir()
    yield "the loop", cost_of(sys.executable, "-c", _LOOP, folder / "new", work / "copies").cpu
    for what, home, arguments in commands(folder, work, only):
        yield what, cost_of_bootproof(home, *arguments).cpu
        if what == "identify on one file":
            yield "the same, once it is known", cost_of_bootproof(home, *arguments).cpu
    yield "loading its libraries alone", cost_of(sys.executable, "-c", _LIBRARIES).cpu


def show_shares(folder: Path, work: Path, only: list[str]) -> None:
    for what, home, arguments in commands(folder, work, only):
        command = [sys.executable, Path(__file__).with_name("sampling.py"), *arguments]
        done = subprocess.run(command, env=environment_for(home), capture_output=True, text=True, check=True)
        print(f"{what}: {done.stdout.strip()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", default=[], choices=("scan", "import", "identify"))
    options, seconds = parser.parse_args(), defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_cartridges(folder, options.files)
        cost_of_bootproof(folder / "bare", "list")
        cost_of_bootproof(folder / "listed", "dats", "add", folder / "list.dat")
        for _ in range(options.rounds):
            with tempfile.TemporaryDirectory(dir=folder) as work:
                for what, taken in one_round(folder, Path(work), options.only):
                    print(f"  {what}: {taken:.2f} s", file=sys.stderr, flush=True)
                    seconds[what].append(taken)
        show_shares(folder, folder / "sampled", options.only)
    for what, taken in seconds.items():
        ratios = [ours / loop for ours, loop in zip(taken, seconds["the loop"], strict=True)]
        spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
        median, ratio = statistics.median(taken), statistics.median(ratios)
        print(f"{what:<28}{median:6.2f} s of CPU{ratio:7.1f} times the loop ({spread})")


if __name__ == "__main__":
    main()
