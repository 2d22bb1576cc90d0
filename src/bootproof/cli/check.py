"""The `check` command."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import note, progress_bar


def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders; with none, a demo shelf.", readable=False)
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Also test games that have not changed.")] = False,
    jobs: Annotated[int, typer.Option(min=0, help="Tests to run at once; 0 follows the setting.")] = 0,
    emulator: Annotated[
        str, typer.Option(metavar="ID", help="Use this emulator or core for every game that it can run.")
    ] = "",
    repair: Annotated[bool, typer.Option("--repair", help="Repair renamed files without asking.")] = False,
    allow_unscanned: Annotated[
        bool, typer.Option("--allow-unscanned", help="Start DOS and Windows programs that cannot be scanned.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Identify each game, switch it on, and keep a picture and a recording as proof.

    Example: bootproof check ~/roms
    """
    from bootproof.cli.asking import Questions
    from bootproof.cli.summary import Summary
    from bootproof.services.check import check
    from bootproof.services.workspace import open_workspace

    summary = Summary(as_json=as_json)
    with open_workspace() as workspace:
        if allow_unscanned:
            settings = workspace.settings.model_copy(update={"allow_unscanned": True})
            workspace = replace(workspace, settings=settings)
        if not paths:
            from bootproof.demo import write_demo_shelf

            paths = [workspace.demo_shelf]
            write_demo_shelf(paths[0])
            note(f"No folder was given, so this checks a demo shelf, broken on purpose in places: {paths[0]}")
        questions = Questions(workspace, as_json=as_json)
        run = partial(check, workspace, jobs=jobs, emulator=emulator, repair=repair)
        with summary.shown_if_interrupted():
            with progress_bar(summary.warn) as progress:
                for game in questions.without_doubtful(
                    run(paths, progress, again=again, pass_over=summary.pass_over)
                ):
                    summary.add(game)
            asked = {game.id: game for game in questions.ask()}
            # An answer may bring another machine to test on; otherwise the earlier result is found again.
            if changed := [game.medium.path for game in asked.values() if game.identity.configuration]:
                with progress_bar(summary.warn) as progress:
                    asked |= {game.id: game for game in run(changed, progress) if game.id in asked}
            for game in asked.values():
                summary.add(game)
    summary.show()
    if summary.has_pictures and not as_json:
        note("To see the pictures and recordings, run: bootproof report --open")
    raise typer.Exit(summary.exit_status)
