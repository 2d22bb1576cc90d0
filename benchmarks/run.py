"""Reproduce every figure of docs/performance.md, or those of the benchmarks that are named.

    python benchmarks/run.py [--quick] [NAME...]

Each is a script of its own in this folder, with more options. Together they take two hours.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from measuring import ROOT, SHARED

_HERE = ROOT / "benchmarks"


@dataclass(frozen=True)
class Benchmark:
    script: Path
    arguments: tuple[str, ...] = ()
    quick: tuple[str, ...] = ()
    """Further arguments that make it small."""
    needs: tuple[Path | str, ...] = ()
    """Files, and programs on PATH."""

    def lacking(self) -> list[str]:
        return [str(each) for each in self.needs if not (shutil.which(each) or Path(each).exists())]


BENCHMARKS = {
    "verdicts": Benchmark(
        SHARED / "boot/score",
        ("--baseline",),
        ("--every", "20"),
        (SHARED / "boot/score", "retroarch", "tesseract"),
    ),
    "boot": Benchmark(_HERE / "boot.py"),
    "confinement": Benchmark(_HERE / "confinement.py"),
    "hashing": Benchmark(_HERE / "hashing.py", quick=("--gib", "0.1"), needs=("md5sum",)),
    "scanning": Benchmark(_HERE / "scanning.py", quick=("--files", "100", "--rounds", "1")),
    "file-calls": Benchmark(_HERE / "file_calls.py", quick=("--files", "40"), needs=("strace",)),
    "indexing": Benchmark(_HERE / "indexing.py", quick=("--megabytes", "10")),
    "near-accuracy": Benchmark(_HERE / "near_matches.py", ("accuracy",), needs=(SHARED / "media",)),
    "near-lookups": Benchmark(_HERE / "near_matches.py", ("lookups",), ("--references", "2000")),
    "fleet": Benchmark(
        _HERE / "drill.py", (), ("--every", "10", "--waiting", "1000"), (SHARED / "boot", "cc")
    ),
    "workers": Benchmark(_HERE / "workers.py", quick=("--jobs", "20"), needs=("taskset",)),
    "play": Benchmark(SHARED / "play/score", quick=("--every", "30"), needs=(SHARED / "play/score",)),
    "organising": Benchmark(_HERE / "organising.py", quick=("--games", "500")),
    "syncing": Benchmark(_HERE / "syncing.py", quick=("--games", "500")),
    "scale": Benchmark(_HERE / "scale.py", quick=("500", "5000")),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--quick", action="store_true", help="small sizes, which only show that they run")
    options, failed = parser.parse_args(), []
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    # The verdicts' script looks for `bootproof` on PATH.
    environment = os.environ | {"PATH": os.pathsep.join((sysconfig.get_path("scripts"), *os.get_exec_path()))}
    for name in options.names or BENCHMARKS:
        benchmark = BENCHMARKS[name]
        print(f"\n== {name}", flush=True)
        if lacking := benchmark.lacking():
            print(f"Skipped: it needs {' and '.join(lacking)}.")
            continue
        arguments = benchmark.arguments + benchmark.quick * options.quick
        if subprocess.run([sys.executable, benchmark.script, *arguments], env=environment).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main()
