"""What the sandbox costs: `check` on the same cartridges with bubblewrap and without, in turns.

    python benchmarks/confinement.py [--rounds N] [FOLDER]

FOLDER holds plain cartridges, by default those of benchmarks/boot.py. Two runs of `check` differ by a few
per cent on a busy machine, so it also times the one step that the sandbox changes: starting a core.
"""

import argparse
import os
import resource
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from boot import check, write_shelf

from bootproof.emulators.libretro.installed_cores import InstalledCores
from bootproof.emulators.libretro.process import CoreProcess
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems
from bootproof.plumbing.launcher.bubblewrap import confinement

STARTS = 50
# Without a PATH there is no bubblewrap, and cartridges need no other program.
PATHS = {"confined": os.environ["PATH"], "unconfined": os.devnull}


def cpu_of_ended_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def cpu_of_all() -> float:
    # A forker is counted with all that it has ended.
    return time.process_time() + sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children())


def start_core(core: Path, game: Path, work: Path) -> None:
    with tempfile.TemporaryDirectory(dir=work) as folder:
        host = CoreProcess(Path(folder), core=core, game=game, firmware=work, hidden=(work,))
        host.ask("open", 30, core=str(core))
        host.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    if not confinement().command:
        raise SystemExit(f"Nothing is confined here: {confinement().obstacle}.")
    wall: Counter[str] = Counter()
    cpu: Counter[str] = Counter()
    start: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        shelf = options.folder or work / "shelf"
        if not options.folder:
            write_shelf(shelf)
        for number in range(options.rounds):
            for kind in sorted(PATHS, reverse=number % 2 == 1):
                os.environ["PATH"], before = PATHS[kind], cpu_of_ended_children()
                games, seconds = check(shelf, work / f"{kind}-{number}")
                wall[kind] += seconds
                cpu[kind] += cpu_of_ended_children() - before
        core = InstalledCores(work, Settings(), Systems.load()).states(games[0]["system"])[0].core.path
        (work / "scratch/private").mkdir(parents=True)
        for kind in [*PATHS, *reversed(PATHS)]:
            os.environ["PATH"], game = PATHS[kind], work / "scratch/private/game"
            start_core(core, game, work / "scratch")
            before = cpu_of_all()
            for _ in range(STARTS):
                start_core(core, game, work / "scratch")
            start[kind] += (cpu_of_all() - before) / STARTS / 2
    tests = sum(len(game["opinions"]) for game in games) * options.rounds
    added, a_test = start["confined"] - start["unconfined"], cpu["unconfined"] / tests
    print(f"confined, check runs at {wall['unconfined'] / wall['confined']:.3f} of its unconfined speed")
    print(f"and takes {cpu['confined'] / cpu['unconfined']:.3f} times the CPU")
    print(f"it adds {added * 1000:.1f} ms of CPU to a test of {a_test * 1000:.0f} ms: {added / a_test:.1%}")


if __name__ == "__main__":
    main()
