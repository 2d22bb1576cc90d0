"""The `wanted` commands."""

from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.import_summary import show_imports
from bootproof.cli.importing import Shelves, shelves_or_setting
from bootproof.cli.options import Json
from bootproof.cli.terminal import note, print_json, progress_bar
from bootproof.model.errors import BootproofError
from bootproof.model.text import counted, printable

app = typer.Typer(help="Games of which you want a good copy.", no_args_is_help=True)


@app.command("list")
def list_wanted(
    fixdat: Annotated[Path | None, typer.Option(help="Also write them to this file, as a DAT.")] = None,
    as_json: Json = False,
) -> None:
    """List the wanted games, each with its reason.

    Example: bootproof wanted list --fixdat wanted.dat
    """
    from bootproof.services.exports.fixdat import FIXDAT
    from bootproof.services.importing.wanted import list_wanted, review_shelves, wanted_record
    from bootproof.services.importing.wanted_export import write_wanted_fixdat
    from bootproof.services.output_file import text_output
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        review_shelves(workspace)
        for entry in (entries := list_wanted(workspace)):
            if as_json:
                print_json(wanted_record(entry))
            else:
                print(printable(f"{entry.id}  {entry.system}  {entry.name}: {entry.sentence}"))
        note(f"{counted(len(entries), 'game')} wanted.")
        if fixdat:
            with text_output(fixdat, FIXDAT) as file:
                count = write_wanted_fixdat(workspace, file)
            note(f"Wrote the {counted(count, 'game')} that your lists know to {fixdat}.")


@app.command()
def add(
    system: Annotated[str, typer.Argument(help="Such as gb or snes.")],
    name: Annotated[str, typer.Argument(help="As a reference list has it.")],
) -> None:
    """Want a release that your lists know.

    Example: bootproof wanted add gb "Tetris (World) (Rev 1)"
    """
    from bootproof.services.importing.wanted import monitor
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        note(f"{monitor(workspace, system, name).name} is wanted.")


@app.command()
def remove(entry: Annotated[str, typer.Argument(metavar="ID", help="From `bootproof wanted list`.")]) -> None:
    """Stop wanting a game.

    Example: bootproof wanted remove 3f9c2a7d1e0b4c56
    """
    from bootproof.services.importing.wanted import unmonitor
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        note(f"{unmonitor(workspace, entry).name} is no longer wanted.")


@app.command()
def search(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Folders to look in; by default the setting `sources`.")
    ] = None,
    to: Shelves = None,
    as_json: Json = False,
) -> None:
    """Look for the wanted games in your own folders, import what is found, and tell your webhook.

    Example: bootproof wanted search /mnt/old-drive --to ~/roms
    """
    from bootproof.services.importing.run import search
    from bootproof.services.importing.wanted_export import announce_wanted
    from bootproof.services.shelves.watched import configured
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace, progress_bar() as progress:
        if not (sources := [configured(each) for each in paths or workspace.settings.sources]):
            raise BootproofError("Name a folder to look in, or put some in the setting `sources`.")
        for source in sources:
            if not source.exists():
                note(f"{source} does not exist, so it is left out.")
        found = search(workspace, sources, shelves_or_setting(workspace, to), progress)
        troubled = show_imports(workspace, found, as_json=as_json)
        announce_wanted(workspace)
    raise typer.Exit(troubled)
