"""The `afresh` command."""

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import note, progress_bar
from bootproof.model.text import counted


def afresh(as_json: Json = False) -> None:
    """Test everything again from nothing. Settings and lists stay, and the catalogue is backed up first.

    Example: bootproof afresh
    """
    from bootproof.cli.summary import Summary
    from bootproof.services.admin.afresh import report_totals, start_afresh
    from bootproof.services.check import check
    from bootproof.services.workspace import open_workspace

    summary = Summary(as_json=as_json)
    with open_workspace() as workspace:
        begun = start_afresh(workspace)
        note(f"The old catalogue is in {begun.backup}.")
        paths = [path for path in begun.paths if path.exists()]
        if gone := len(begun.paths) - len(paths):
            note(f"Out of reach, and left without a verdict: {counted(gone, 'game')}.")
        with progress_bar() as progress:
            for game in check(workspace, paths, progress, again=True):
                summary.add(game)
        summary.show()
        note(report_totals(workspace))
    raise typer.Exit(1 if summary.troubled else 0)
