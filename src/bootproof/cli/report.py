"""The `report` command."""

from pathlib import Path
from typing import Annotated

import typer

from bootproof.model.text import printable


def report(
    paths: Annotated[list[Path] | None, typer.Argument(help="Only games under these paths.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The page to write; by default in Bootproof's home.")
    ] = None,
    standalone: Annotated[
        bool, typer.Option("--standalone", help="Copy the pictures and videos beside the page, to share it.")
    ] = False,
    open_it: Annotated[bool, typer.Option("--open", help="Show it in your browser.")] = False,
) -> None:
    """Write a page with every title screen, verdict and recording, and print its path.

    Example: bootproof report --open
    """
    import webbrowser

    from bootproof.cli.selecting import known_paths
    from bootproof.model.games import Selection
    from bootproof.services.collection.describe import refresh
    from bootproof.services.collection.listing import list_games
    from bootproof.services.collection.unrecognised import unrecognised_under
    from bootproof.services.workspace import open_workspace
    from bootproof.web.report import write_report

    with open_workspace() as workspace:
        page = (output or workspace.home / "report.html").absolute()
        page = page / "report.html" if page.is_dir() else page
        selection = Selection(paths=known_paths(workspace, paths, "--output"))
        refresh(workspace)  # A new list may know some of the unrecognised files.
        unrecognised = unrecognised_under(workspace, selection.paths)
        games = list_games(workspace, selection)
        write_report(games, workspace.systems, page, standalone=standalone, unrecognised=unrecognised)
    print(printable(str(page)))
    if open_it:
        webbrowser.open(page.as_uri())
