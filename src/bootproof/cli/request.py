"""The `request` command."""

import os
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import note, print_json, progress_bar
from bootproof.model.text import counted, printable

_POLL_SECONDS = 0.5
_ASKED_AT_ONCE = 100

_Job = dict[str, Any]


def request(
    paths: Annotated[
        list[Path], typer.Argument(help="Files or folders, as the server sees them.", readable=False)
    ],
    machine: Annotated[str, typer.Option(metavar="NAME", help="The machine that must run them.")] = "",
    server: Annotated[
        str, typer.Option(metavar="URL", help="Ask from another computer, with a token in BOOTPROOF_TOKEN.")
    ] = "",
    wait: Annotated[bool, typer.Option("--wait", help="Wait, and show each verdict.")] = False,
    as_json: Json = False,
) -> None:
    """Queue tests on the fleet, ahead of imports and bulk work.

    Example: bootproof request /srv/roms/nes --machine living-room --wait
    """
    from bootproof.fleet.requests import AtHome, Remote
    from bootproof.services.workspace import open_workspace

    with ExitStack() as stack:
        with progress_bar() as progress:
            fleet: AtHome | Remote
            if server:
                fleet = Remote(server, os.environ.get("BOOTPROOF_TOKEN", "").strip())
            else:
                fleet = AtHome(stack.enter_context(open_workspace()), progress)
            jobs = fleet.request(paths, machine, platform.node())
        queued = sum(job["state"] != "done" for job in jobs)
        note(f"Queued {counted(queued, 'game')}." if jobs else "No games were found.")
        troubled = False
        for job in _as_they_end(jobs, fleet.jobs) if wait else jobs:
            game, ended = job["game"] or {}, job["state"] == "done"
            troubled |= ended and bool(job["note"] or game.get("verdict") != "booted" or game["problems"])
            if as_json:
                print_json(game | {"job": job["id"]})
            elif ended:
                print(_line(job), flush=True)
    raise typer.Exit(int(troubled))


def _as_they_end(jobs: list[_Job], refreshed: Callable[[Sequence[str]], list[_Job]]) -> Iterator[_Job]:
    """It outlasts a restart of the server, and says once why a job waits."""
    from bootproof.fleet.requests import UnreachableError

    said: set[str] = set()
    open_ids = list(dict.fromkeys(job["id"] for job in jobs))
    while open_ids:
        asked, open_ids = open_ids[:_ASKED_AT_ONCE], open_ids[_ASKED_AT_ONCE:]
        try:
            found = refreshed(asked)
            remarks = [job["note"] for job in found if job["state"] == "waiting" and job["note"]]
            open_ids += [job["id"] for job in found if job["state"] != "done"]
        except UnreachableError as error:
            found, remarks = [], [str(error)]
            open_ids += asked
        yield from (job for job in found if job["state"] == "done")
        for remark in remarks:
            if remark not in said:
                said.add(remark)
                note(remark)
        if open_ids:
            time.sleep(_POLL_SECONDS)


def _line(job: _Job) -> str:
    if not (game := job["game"]):
        return f"{'untested':<14}{printable(job['note'] or '')}"
    place = f"{game['path']} > {game['member']}" if game["member"] else game["path"]
    where = f"  on {game['machine']}" if game["machine"] else ""
    line = f"{game['verdict'] or 'untested':<14}{printable(place + where)}"
    reason = job["note"] or (game["reason"] if game["verdict"] != "booted" else None)
    return f"{line}\n{'':<14}{printable(reason)}" if reason else line
