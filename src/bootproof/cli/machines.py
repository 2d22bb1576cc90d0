"""The `machines` and `activity` commands."""

import threading
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import console, note, print_json
from bootproof.model.errors import BootproofError
from bootproof.model.text import counted, printable

if TYPE_CHECKING:
    from bootproof.catalogue.activity import Happening
    from bootproof.services.workspace import Workspace

_STYLES = {"trusted": "green", "held": "red", "unproven": ""}


def machines(
    name: Annotated[str | None, typer.Argument(help="One machine, with all its systems.")] = None,
    games: Annotated[bool, typer.Option("--games", help="Show the results that count for it.")] = False,
    as_json: Json = False,
) -> None:
    """Show the fleet's machines, and how far each is trusted.

    Example: bootproof machines living-room
    """
    from bootproof.services.verdicts.machines import list_machines
    from bootproof.services.verdicts.trust_report import machine_record
    from bootproof.services.workspace import open_workspace

    if games and not name:
        raise BootproofError(
            "--games needs a machine's name, as in `bootproof machines living-room --games`."
        )
    with open_workspace() as workspace:
        found = [machine for machine in list_machines(workspace) if name in (None, machine.name)]
        if name and not found:
            raise BootproofError(f"No machine named {name} has joined. `bootproof machines` shows the names.")
        if name and games:
            _show_games(workspace, name, as_json=as_json)
            return
        for machine in found:
            if as_json:
                print_json(machine_record(workspace, machine))
            else:
                _show_machine(machine_record(workspace, machine), in_full=bool(name))
    if not found:
        note("No machine has joined yet. `bootproof serve` and `bootproof agent` start a fleet.")


def _show_machine(machine: dict[str, Any], *, in_full: bool) -> None:
    out = console()
    seen = f"last seen {datetime.fromisoformat(machine['seen_at']).astimezone():%Y-%m-%d %H:%M}"
    facts = ("bench" * machine["bench"], machine["platform"], seen, "token revoked" * machine["revoked"])
    out.print(printable(f"{machine['name']} ({', '.join(filter(None, facts))})"), style="bold")
    shown = [row for row in machine["systems"] if in_full or row["compared"] or row["retest"]]
    for row in shown:
        counts = [
            f"agrees on {row['agreed']} of {row['compared']}" if row["compared"] else "not compared yet"
        ]
        counts += [f"{row[key]:,} {key}" for key in ("carried", "held") if row[key]]
        line = f"  {row['system']:<15} {row['trust']:<9} {', '.join(counts):<32} {row['emulator'] or ''}"
        out.print(printable(line.rstrip()), style=_STYLES[row["trust"]])
        for remark in _remarks(row):
            out.print(printable(f"    {remark}"))
    if rest := len(machine["systems"]) - len(shown):
        out.print(f"  {counted(rest, 'system')} with nothing to compare yet", style="dim")
    if in_full and machine["firmware"]:
        out.print(printable(f"  Firmware: {', '.join(machine['firmware'])}"))


def _remarks(row: dict[str, Any]) -> list[str]:
    remarks = [row["note"]] if row["note"] else []
    if retest := row["retest"]:
        remarks.append(
            f"Since {retest['old']}: {retest['tested']} of {retest['tested'] + retest['waiting']} tested "
            f"again, {counted(len(retest['changed']), 'verdict')} changed."
        )
        remarks += [f"  {game['title']}: {game['before']}, now {game['after']}" for game in retest["changed"]]
    return remarks


def _show_games(workspace: "Workspace", name: str, *, as_json: bool) -> None:
    from bootproof.model.games import Selection
    from bootproof.services.collection.listing import list_games
    from bootproof.services.collection.records import record
    from bootproof.services.verdicts.trust_report import as_on_machine
    from bootproof.web.overview import as_tested

    for game in as_on_machine(workspace, map(as_tested, list_games(workspace, Selection())), name):
        if game.boot and as_json:
            print_json(record(game))
        elif game.boot:
            origin = f"  (carried from {game.boot.machine})" if game.boot.carried else ""
            print(printable(f"{game.verdict:<13} {game.system or '':<14} {game.title}{origin}"))


def activity(
    last: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many events to show.")] = 50,
    machine: Annotated[str | None, typer.Option(help="Only this machine's.")] = None,
    follow: Annotated[bool, typer.Option("--follow", help="Go on showing events as they happen.")] = False,
    as_json: Json = False,
) -> None:
    """Show what has happened in the fleet, the latest last.

    Example: bootproof activity --follow
    """
    from bootproof.services.verdicts.activity import activity_record, follow_activity, read_activity
    from bootproof.services.workspace import open_workspace

    def show(happening: "Happening") -> None:
        if as_json:
            print_json(activity_record(happening))
        else:
            print(f"{happening.at.astimezone():%Y-%m-%d %H:%M:%S}  {happening.sentence}", flush=True)

    machine = machine and printable(machine)
    with open_workspace() as workspace:
        past = read_activity(workspace, last, machine=machine)
        for happening in reversed(past):
            show(happening)
        if follow:
            with suppress(KeyboardInterrupt):
                after = past[0].number if past else 0
                for happening in follow_activity(workspace, after, threading.Event(), machine):
                    show(happening)
        elif not past:
            note("Nothing has happened yet.")
