"""The `identify` command."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import progress_bar
from bootproof.model.replacing import replace


def identify(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.", readable=False)],
    as_json: Json = False,
) -> None:
    """Say what each file is, without starting it.

    Example: bootproof identify ~/roms/snes
    """
    # Imports make many lasting objects and no garbage; sifting them is a fifth of a short run.
    gc.disable()
    from bootproof.cli.asking import Questions
    from bootproof.cli.summary import Summary, show_each
    from bootproof.services.collection.identify import identify
    from bootproof.services.workspace import open_workspace

    gc.freeze()
    gc.enable()
    summary = Summary(as_json=as_json, naming_passed_over=True)
    with open_workspace() as workspace:
        questions = Questions(workspace, as_json=as_json)
        with progress_bar(summary.warn) as progress:
            found = identify(workspace, paths, progress, summary.pass_over)
            games = (replace(game, boot=None) for game in found)
            show_each(questions.without_doubtful(games), summary, as_json=as_json)
        show_each(questions.ask(), summary, as_json=as_json)
    summary.show()
    raise typer.Exit(summary.exit_status)
