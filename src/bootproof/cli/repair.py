"""The `repair` command."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootproof.cli.history import show_events
from bootproof.cli.options import Json
from bootproof.cli.terminal import console, note, print_json, progress_bar
from bootproof.model.text import counted, printable

if TYPE_CHECKING:
    from bootproof.services.workspace import Workspace


def repair(
    paths: Annotated[list[Path], typer.Argument(help="Game folders, or folders of them.", readable=False)],
    undo: Annotated[bool, typer.Option("--undo", help="Remove the names that repairs have added.")] = False,
    as_json: Json = False,
) -> None:
    """Test each game, give renamed files their names back as hard links, and test again.

    Example: bootproof repair ~/roms/scummvm/drascula
    """
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        troubled = (_undo if undo else _repair)(workspace, paths, as_json)
    raise typer.Exit(1 if troubled else 0)


def _repair(workspace: "Workspace", paths: list[Path], as_json: bool) -> bool:
    from bootproof.cli.summary import Summary
    from bootproof.services.check import check
    from bootproof.services.verdicts.activity import history_of

    summary, started = Summary(as_json=as_json), datetime.now(UTC)
    with summary.shown_if_interrupted(), progress_bar() as progress:
        for game in check(workspace, paths, progress, repair=True, pass_over=summary.pass_over):
            summary.add(game)
            events = [event for event in history_of(workspace, game) if event.at >= started]
            if not as_json and not all(event.test for event in events):
                show_events(game, events)
    summary.show()
    return bool(summary.exit_status)


def _undo(workspace: "Workspace", paths: list[Path], as_json: bool) -> bool:
    from bootproof.services.collection.records import record
    from bootproof.services.trials.repair.undo import undo

    undone = undo(workspace, paths)
    for each in undone:
        if as_json:
            print_json(record(each.game) | {"undo": {"removed": each.removed, "kept": list(each.refusals)}})
        else:
            console().print(printable(f"{each.game.medium.path}: removed {counted(each.removed, 'name')}."))
            for refusal in each.refusals:
                console().print(printable(f"  {refusal}"))
    if not undone:
        note("No repair there is on record, so nothing was changed.")
    return any(each.refusals for each in undone)
