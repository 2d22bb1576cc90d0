"""How tests an hour grow with workers, and what each job costs the server and its database.

python benchmarks/workers.py [--jobs N] [growth] [costs]

`growth` goes by the clock, so it needs an idle machine. `costs` goes by CPU time. Both need Linux,
PostgreSQL and a Game Boy core. A simulated test waits instead of running a game; see simulated_bench.py.
"""

import argparse
import os
import pickle
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg
from measuring import ROOT

sys.path.insert(0, str(ROOT / "tests"))

from support.cartridges import title_screen
from support.cli import COMMAND, put
from support.fleet import Site
from support.postgres import new_database, running_postgres

from bootproof.catalogue.evidence import Evidence
from bootproof.services.collection.identify import identify
from bootproof.services.trials.local_runner import LocalRunner
from bootproof.services.workspace import open_workspace

SETTINGS = "auto_play = false\nindex_mame = false"
# That of a game in motion. A title screen that stands still takes far less.
RECORDING_BYTES = 100_000
SIMULATED_SECONDS = 1
_LOOK_SECONDS = 0.25
_IDLE_SECONDS = 10
_numbers = count()


def new_games(folder, amount):
    shelf = folder / f"batch-{next(_numbers)}"
    for number in (next(_numbers) for _ in range(amount)):
        put(shelf / f"{number}.gb", title_screen(f"GAME {number}"))
    return shelf


def sample_of_a_real_test(folder):
    with open_workspace(folder / "sample") as workspace:
        (game,) = identify(workspace, [new_games(folder, 1)])
        result = LocalRunner(workspace).test(game).result
    kept = Evidence(result.picture.read_bytes(), os.urandom(RECORDING_BYTES), result.log.read_text())
    return put(folder / "sample.pickle", pickle.dumps((result, kept)))


def simulated(sample, seconds):
    return [sys.executable, str(Path(__file__).with_name("simulated_bench.py")), str(sample), str(seconds)]


def is_busy(site):
    time.sleep(_LOOK_SECONDS)
    queue = site.get("/queue")
    return queue["running"] or any(queue["waiting"].values())


def work_off(site, shelf):
    """The seconds from the request to the last result on the server."""
    began, jobs = time.monotonic(), site.request(shelf)
    while is_busy(site):
        pass
    site.finish(jobs[-1:])
    return time.monotonic() - began


def check_all_booted(site):
    verdicts = [game["verdict"] for game in site.items("/games")]
    assert set(verdicts) == {"booted"}, f"{verdicts.count('booted')} of {len(verdicts)} games have booted"


def growth(folder, postgres, sample, _):
    """Tests an hour, from the request to the last result."""
    with Site(folder, new_database(postgres), SETTINGS) as site:
        site.serve("--no-bench")
        # Each real worker is held to one core, as if it were a small computer of its own.
        kinds = {
            "real tests": ((1, 2), 100, [["taskset", "-c", str(core), *COMMAND] for core in two_cores()]),
            f"tests that wait {SIMULATED_SECONDS} s": (
                (1, 2, 4, 8),
                5,
                [simulated(sample, SIMULATED_SECONDS)] * 8,
            ),
        }
        for kind, (sizes, jobs_each, commands) in kinds.items():
            workers, rates = [], []
            for size in sizes:
                workers += site.workers(
                    {f"worker-{next(_numbers)}": each for each in commands[len(workers) : size]}
                )
                if kind == "real tests":
                    work_off(site, new_games(folder, size))  # A worker's first test loads its models.
                rates.append(3600 * size * jobs_each / work_off(site, new_games(folder, size * jobs_each)))
                print(
                    f"  {kind:20}{size:3} workers{rates[-1]:9,.0f} an hour{rates[-1] / rates[0]:6.2f} times"
                )
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.wait()
        check_all_booted(site)


def two_cores():
    return (sorted(os.sched_getaffinity(0)) * 2)[:2]


def cpu_of(process):
    """With its children, living or ended."""
    seconds = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(each.cpu_times()[:4])
    return seconds


def cost_of_a_job(site, processes, jobs):
    """In CPU seconds, for each process. What it uses while idle, and to answer this script, is taken off."""

    def during(work):
        began, before = time.monotonic(), list(map(cpu_of, processes.values()))
        work()
        used = [cpu_of(process) - then for process, then in zip(processes.values(), before, strict=True)]
        return time.monotonic() - began, used

    def idle():
        ends = time.monotonic() + _IDLE_SECONDS
        while time.monotonic() < ends:
            is_busy(site)

    work_off(site, new_games(site.folder, 5))
    shelf = new_games(site.folder, jobs)
    (rest, resting), (seconds, working) = during(idle), during(lambda: work_off(site, shelf))
    check_all_booted(site)
    costs = {}
    for name, at_rest, at_work in zip(processes, resting, working, strict=True):
        costs[name] = (at_work - at_rest * seconds / rest) / jobs
        figures = f"{costs[name] * 1000:6.1f} ms a job ({at_work / jobs * 1000:.1f} with what it uses anyway)"
        print(f"  {name:36}{figures}; {at_rest / rest:.1%} of a core while idle")
    print(f"  {'':36}{3600 * jobs / seconds:,.0f} jobs an hour went through")
    return costs


def costs(folder, postgres, sample, jobs):
    """CPU for each job, from the request and its scan to the stored result. The tests take no time."""
    with Site(folder / "sqlite", "", SETTINGS) as site:
        server = site.serve("--jobs", 1, program=simulated(sample, 0))
        cost_of_a_job(site, {"Server with SQLite and its bench": psutil.Process(server.pid)}, jobs)
    with Site(folder / "postgres", new_database(postgres), SETTINGS) as site:
        started = {"Server on PostgreSQL": site.serve("--no-bench")}
        (started["Worker, without the test"],) = site.workers({"worker": simulated(sample, 0)})
        processes = {name: psutil.Process(each.pid) for name, each in started.items()}
        each = cost_of_a_job(site, processes | {"PostgreSQL": postmaster(postgres)}, jobs)
    # Writes to the catalogue take turns, so at worst none of this work can go on beside the rest.
    least, most = 1 / sum(each.values()), 1 / each["Server on PostgreSQL"]
    print(f"  One server can take {least:.0f} to {most:.0f} jobs a second.")


def postmaster(url):
    with psycopg.connect(f"{url}/postgres") as connection:
        return psutil.Process(connection.info.backend_pid).parent()


def main():
    parts = {part.__name__: part for part in (growth, costs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    parser.add_argument("--jobs", type=int, default=200, help="over how many jobs `costs` takes its mean")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    os.environ["BOOTPROOF_DATABASE_URL"] = ""
    with tempfile.TemporaryDirectory(prefix="bootproof-workers-") as name, running_postgres() as postgres:
        sample = sample_of_a_real_test(Path(name))
        for part in options.parts or parts:
            print(f"{part}: {parts[part].__doc__}", flush=True)
            parts[part](Path(name, part), postgres, sample, options.jobs)


if __name__ == "__main__":
    main()
