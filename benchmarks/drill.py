"""The fleet's drill: real processes on loopback, with the figures of each part.

python benchmarks/drill.py [--every N] [--waiting N] [PART...]

It needs PostgreSQL, a C compiler, the cores, and the cartridges in ../shared/boot.
`agents` needs what drill_agent.py names.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from measuring import ROOT, SHARED

sys.path.insert(0, str(ROOT / "tests"))

from drill_agent import DRILLS
from support.cli import by_name, put
from support.fleet import Scripted, Site, until
from support.postgres import new_database, running_postgres

from bootproof.fleet.submitting import submit
from bootproof.model.jobs import Priority
from bootproof.model.machines import Role
from bootproof.services.admin.tokens import add_token
from bootproof.services.collection.identify import identify
from bootproof.services.workspace import open_workspace

CARTRIDGES = SHARED / "boot/roms"
SIMULATED = 50
IMPORTED = 12


def show(sound, figure):
    print(f"  {'ok    ' if sound else 'FAILED'}  {figure}", flush=True)
    return bool(sound)


def in_mid_test(site, machine=None):
    running = lambda: site.items("/jobs", state="running")  # noqa: E731
    until(lambda: any(machine in (None, job["machine"]) for job in running()))


def kill(process):
    process.kill()
    process.wait()


def compared_with_check(site, shelf):
    """Probes and second looks are further tests by design, so each machine may test a game once."""
    done = site.run("check", shelf, "--json", on=site.folder.parent / "checked")
    expected, games = by_name(map(json.loads, done.stdout.splitlines())), site.games()
    same = sum(games[name]["verdict"] == game["verdict"] for name, game in expected.items())
    yield show(same == len(expected) > 0, f"{same} of {len(expected)} verdicts are those of `check`")
    tests = [Counter(test["machine"] for test in site.tests_of(game)) for game in games.values()]
    once = sum(set(each.values()) == {1} for each in tests)
    yield show(once == len(games), f"{once} of {len(games)} games have one result from each that tested it")
    print(f"          tests by machine: {dict(sum(tests, Counter()))}")


def postgres(folder, shelf, _):
    """A server, two workers on PostgreSQL and two agents; kill -9 of a worker, an agent and the server."""
    with running_postgres() as database, Site(folder, new_database(database), "lease = 8") as site:
        server = site.serve("--no-bench")
        victims = {"worker-1": site.worker("worker-1"), "den": site.agent("den")}
        site.worker("worker-2")
        site.agent("attic")
        job_ids = site.request(shelf)
        for name, process in victims.items():
            in_mid_test(site, name)
            kill(process)
        in_mid_test(site, "attic")
        kill(server)
        site.serve("--no-bench")
        site.finish(job_ids, 600)
        lost = sum(site.get(f"/jobs/{job_id}")["attempts_lost"] for job_id in job_ids)
        yield show(lost, f"3 processes killed, {lost} attempts cut off, all {len(job_ids)} jobs done")
        yield from compared_with_check(site, shelf)


def sqlite(folder, shelf, _):
    """A server on SQLite with its own bench and two agents; kill -9 of an agent and the server."""
    with Site(folder, settings="lease = 8") as site:
        server = site.serve("--jobs", 1)
        den = site.agent("den")
        site.agent("attic")
        job_ids = site.request(shelf)
        in_mid_test(site, "den")
        kill(den)
        in_mid_test(site)
        kill(server)
        site.serve("--jobs", 1)
        site.finish(job_ids, 600)
        lost = sum(site.get(f"/jobs/{job_id}")["attempts_lost"] for job_id in job_ids)
        yield show(lost, f"2 processes killed, {lost} attempts cut off, all {len(job_ids)} jobs done")
        yield from compared_with_check(site, shelf)


def on_each_database(drill, folder, *arguments):
    print("        on SQLite", flush=True)
    yield from drill(folder / "sqlite", "", *arguments)
    print("        on PostgreSQL", flush=True)
    with running_postgres() as postgres:
        yield from drill(folder / "postgres", new_database(postgres), *arguments)


def imports(folder, shelf, _):
    """An inbox; kill -9 of the server among an import's steps, while it awaits its test, and at shelving."""
    return on_each_database(killed_in_mid_import, folder, sorted(shelf.iterdir())[:IMPORTED])


def killed_in_mid_import(folder, database, files):
    inbox, roms, by_command = folder / "inbox", folder / "roms", folder / "by-command"
    for each in (inbox, roms, by_command):
        each.mkdir(parents=True)
    with Site(folder, database, f"inbox = '{inbox}'\ninbox_settle = 1\nlease = 8") as site:

        def states():
            return Counter(each["state"] for each in site.items("/imports"))

        server = site.serve(roms, "--jobs", 1)
        for file in files:
            shutil.copy(file, inbox)
            shutil.copy(file, by_command)
        for state in ("working", "testing", "shelved"):
            until(lambda state=state: (now := states())[state] and now, 300)
            kill(server)
            server = site.serve(roms, "--jobs", 1)
        until(lambda: not {"settling", "working", "testing"} & set(states()), 600)
        ended = site.items("/imports")
        site.run("import", by_command, "--to", folder / "expected", "--move", on="checked")
        listed = site.run("imports", "list", "--json", on="checked").stdout.splitlines()
        expected = {
            Path(e["source"]).name: e["state"] for e in (json.loads(line)["import"] for line in listed)
        }
        same = sum(expected[Path(each["source"]).name] == each["state"] for each in ended)
        figure = f"killed 3 times; {same} of {len(files)} imports end as with `import`: {dict(states())}"
        yield show(same == len(ended) == len(files), figure)
        places = (inbox, roms, site.home("server") / "imports")
        kept = Counter(file.read_bytes() for each in places for file in each.rglob("*") if file.is_file())
        once = sum(kept[file.read_bytes()] == 1 for file in files)
        yield show(once == len(files), f"{once} of {len(files)} files are in exactly one place")


def trust(folder, *_):
    """An agent whose only Game Boy core shows a flat colour, and a sound one."""
    core, source = folder / "broken_libretro.so", ROOT / "tests/support/misbehaving_core.c"
    with Site(folder, settings="lease = 20") as site:
        subprocess.run(["cc", "-shared", "-fPIC", "-o", core, source], check=True)
        tables = [f'[{name}]\nsystems = ["gb", "gbc"]\nfile = "{core}"' for name in ("gambatte", "mgba")]
        put(site.home("broken") / "cores.toml", "\n".join(tables))
        put(site.home("broken") / "settings.toml", "emulators = 'gb=gambatte'")
        site.serve()
        site.finish(site.request(*sorted(CARTRIDGES.glob("*.gb"))[:24]))
        before = {name: game["verdict"] for name, game in site.games().items()}

        def standing(name):
            return next(each for each in site.get(f"/machines/{name}")["systems"] if each["system"] == "gb")

        site.agent("broken")
        site.agent("sound")
        until(lambda: (standing("broken")["trust"], standing("sound")["trust"]) == ("held", "trusted"), 180)
        blamed = sum(game["verdict"] != before[name] for name, game in site.games().items())
        yield show(not blamed, f"broken is held, and {blamed} of {len(before)} verdicts changed")
        sound = standing("sound")
        figure = f"sound is trusted on {sound['agreed']} of {sound['compared']}; {sound['carried']} carried"
        yield show(sound["carried"], figure)


def load(folder, _, options):
    """A long queue, and simulated agents. The waiting jobs are for made-up ids of a system nobody runs."""
    return on_each_database(under_load, folder, options.waiting)


def under_load(folder, database, length):
    wanted = sorted(CARTRIDGES.glob("*.gb"))[: SIMULATED + 1]
    with Site(folder, database, "lease = 60") as site:
        with (
            patch.dict(os.environ, BOOTPROOF_DATABASE_URL=database),
            open_workspace(site.home("server")) as workspace,
        ):
            (game,) = identify(workspace, wanted[:1])
            copies = (replace(game, id=f"{number:016x}", system="unrun") for number in range(length))
            began, cpu = time.monotonic(), time.process_time()
            submit(workspace, copies, Priority.BULK)
            seconds, cpu = time.monotonic() - began, time.process_time() - cpu
            yield show(
                seconds < 60, f"{length:,} jobs are queued in {seconds:.1f} s, with {cpu:.1f} s of CPU"
            )
            tokens = [add_token(workspace, f"machine-{number}", Role.MACHINE) for number in range(SIMULATED)]
        server = site.serve("--jobs", 1)
        waiting = sum(site.get("/queue")["waiting"].values())
        began = time.monotonic()
        (job_id,) = site.request(wanted.pop())
        until(lambda: site.get(f"/jobs/{job_id}")["state"] != "waiting")
        seconds = time.monotonic() - began
        yield show(seconds < 2, f"with {waiting:,} waiting, a request starts on the bench in {seconds:.2f} s")
        site.finish([job_id])
        for route in ("/queue", "/jobs", "/jobs?state=running", "/jobs?state=done", f"/jobs/{job_id}"):
            seconds = min(site.api.get(route).raise_for_status().elapsed.total_seconds() for _ in range(3))
            yield show(seconds < 0.5, f"{route} answers in {seconds * 1000:.0f} ms")
        server.terminate()
        server.wait()
        site.serve("--no-bench")
        machines = [Scripted(site.client(token)) for token in tokens]
        with ThreadPoolExecutor(SIMULATED) as pool:
            claimed = pool.submit(machines[0].claim, 30)
            time.sleep(1)
            began = time.monotonic()
            site.request(wanted[0], machine="machine-0")
            job, seconds = claimed.result(), time.monotonic() - began
            yield show(
                job and seconds < 2,
                f"with {waiting:,} waiting, a request starts on a machine in {seconds:.2f} s",
            )
            machines[0].test(job)
            began = time.monotonic()
            served = [pool.submit(lambda each: each.test(each.claim(60)), each) for each in machines]
            for number, file in enumerate(wanted):
                site.request(file, machine=f"machine-{number}")
            errors = sum(bool(each.exception()) for each in served)
        seconds = time.monotonic() - began
        yield show(
            not errors, f"{SIMULATED} agents each ran a test in {seconds:.0f} s in all; {errors} errors"
        )


def agents(*_):
    """Agents on a virtual display: people come first, a repair, and Wine."""
    for name, drill in DRILLS.items():
        if why_not := drill():
            print(f"  NOT RUN {name}: {why_not}", flush=True)
        else:
            yield show(True, f"{name} met its checks")


def main():
    parts = {part.__name__: part for part in (postgres, sqlite, imports, trust, load, agents)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth cartridge")
    parser.add_argument("--waiting", type=int, default=100_000, help="the length of the long queue")
    options, sound = parser.parse_args(), True
    with tempfile.TemporaryDirectory(prefix="bootproof-drill-") as name:
        shelf = Path(name, "shelf")
        shelf.mkdir()
        for file in sorted(CARTRIDGES.iterdir())[:: options.every]:
            shutil.copy(file, shelf)
        for part in options.parts or parts:
            print(f"{part}: {parts[part].__doc__}", flush=True)
            try:
                sound &= all(list(parts[part](Path(name, part), shelf, options)))
            except (TimeoutError, AssertionError) as error:
                sound = show(False, f"it did not finish: {error}")
    sys.exit(not sound)


if __name__ == "__main__":
    main()
