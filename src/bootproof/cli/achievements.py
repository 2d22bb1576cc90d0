"""The `achievements` commands."""

import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import console, note, print_json, progress_bar
from bootproof.model.errors import BootproofError
from bootproof.model.identity import Achievements
from bootproof.model.text import counted, printable

if TYPE_CHECKING:
    from rich.table import Table

    from bootproof.services.references.achievements_report import SystemTotals
    from bootproof.services.references.achievements_sync import Synced

KEY_VARIABLE = "BOOTPROOF_ACHIEVEMENTS_KEY"

app = typer.Typer(
    help="Find out which games earn RetroAchievements.\n\nExample: bootproof achievements sync",
    no_args_is_help=True,
    rich_markup_mode=None,
)
_Systems = Annotated[list[str] | None, typer.Option(help="Only this system, such as gb or snes.")]


@app.command()
def sync(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Saved lists, or folders of them: read these and stay offline.", readable=False),
    ] = None,
    system: _Systems = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also systems that you have no game for.")
    ] = False,
    again: Annotated[bool, typer.Option("--again", help="Also lists less than a week old.")] = False,
    lookups: Annotated[
        int, typer.Option(min=0, help="The most single games to ask about; 0 sends none of your hashes.")
    ] = 200,
    url: Annotated[str, typer.Option(help="Another address, instead of the setting.")] = "",
    as_json: Json = False,
) -> None:
    """Fetch the lists of accepted dumps, or read saved ones.

    Your web API key goes in BOOTPROOF_ACHIEVEMENTS_KEY.

    Example: bootproof achievements sync snes-2025.json snes-2026.json
    """
    from bootproof.services.references import achievements_sync
    from bootproof.services.references.achievements_lookups import look_up
    from bootproof.services.workspace import open_workspace

    key = os.environ.get(KEY_VARIABLE, "")
    if paths and (system or everything):
        raise BootproofError("A saved list names its own console: leave out --system and --all.")
    if not paths and not key.strip():
        raise BootproofError(
            f"Set {KEY_VARIABLE} to the web API key from your RetroAchievements settings page, "
            "or name a file with a saved list."
        )
    with open_workspace() as workspace:
        if paths:
            raise typer.Exit(_show_lists(achievements_sync.read_saved(workspace, paths), as_json=as_json))
        consoles = achievements_sync.consoles_to_sync(workspace, system or (), everything=everything)
        with closing(achievements_sync.connect(workspace, key, url, note)) as service:
            downloads = achievements_sync.download(workspace, service, consoles, again=again)
            status = _show_lists(downloads, as_json=as_json)
            with progress_bar() as progress:
                done = look_up(workspace, service, consoles, lookups, progress)
    if done.warning:
        note(done.warning)
    if done.waiting and lookups:
        note(f"{counted(done.waiting, 'look-up')} left: sync again to go on, or raise --lookups.")
    raise typer.Exit(status)


@app.command("list")
def list_achievements(system: _Systems = None, as_json: Json = False) -> None:
    """Show the totals for each system, and the games to upgrade.

    Example: bootproof achievements list --system snes
    """
    from bootproof.cli.summary import describe
    from bootproof.services.collection.records import record
    from bootproof.services.references.achievements_report import achievements_report
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        found = achievements_report(
            workspace, tuple(workspace.systems.asked_for(name).id for name in system or ())
        )
    if as_json:
        for totals in found.totals:
            upgrades = [record(game) for game in found.upgrades if game.system == totals.system]
            print_json(asdict(totals) | {"upgrades": upgrades})
    elif found.totals:
        out = console()
        for game in found.upgrades:
            out.print(describe(game))
        if found.upgrades:
            out.print()
        out.print(_table(found.totals))
    if not found.totals:
        note("No games were found. Run `bootproof identify` on your games first.")
    elif not any(totals.current + totals.retired + totals.unsupported for totals in found.totals):
        note("No list covers these games yet. Run `bootproof achievements sync`.")


def _show_lists(results: Iterable["Synced"], *, as_json: bool) -> int:
    """Returns the exit status."""
    status = 0
    for synced in results:
        if as_json:
            print_json(asdict(synced))
        elif not synced.error:
            print(printable(f"{synced.source}: {_figures(synced)}"), flush=True)
        if trouble := synced.error or synced.warning:
            note(f"{synced.source}: {trouble}")
        if synced.error:
            status = 2
    return status


def _figures(synced: "Synced") -> str:
    if synced.cached:
        return "fetched less than a week ago (--again fetches it again)."
    figures = [counted(synced.games, "game"), counted(synced.hashes, "hash", "hashes")]
    changes = ((synced.retired, "newly retired"), (synced.returned, "current again"))
    return ", ".join(figures + [f"{number:,} {change}" for number, change in changes if number]) + "."


def _table(rows: list["SystemTotals"]) -> "Table":
    from rich.table import Table

    from bootproof.cli.summary import STANDING_COLOURS

    colours = {standing.value: STANDING_COLOURS[standing] for standing in Achievements}
    colours |= {"unchecked": "", "upgradable": "yellow"}
    table = Table("System", box=None, pad_edge=False)
    for column, colour in colours.items():
        table.add_column(column.capitalize(), justify="right", style=colour, no_wrap=True)
    for row in rows:
        table.add_row(printable(row.name), *(f"{getattr(row, column):,}" for column in colours))
    return table
