"""The `check` command."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import note, progress_bar

if TYPE_CHECKING:
    from bootproof.services.playtest import Playing

Paths = Annotated[
    list[Path] | None, typer.Argument(help="Files or folders; with none, a demo shelf.", readable=False)
]
Again = Annotated[bool, typer.Option("--again", help="Also test games that have not changed.")]
Jobs = Annotated[int, typer.Option(min=0, help="Tests to run at once; 0 follows the setting.")]
OnlyEmulator = Annotated[
    str, typer.Option(metavar="ID", help="Use this emulator or core for every game that it can run.")
]
AllowUnscanned = Annotated[
    bool, typer.Option("--allow-unscanned", help="Start DOS and Windows programs that cannot be scanned.")
]


def check(
    paths: Paths = None,
    again: Again = False,
    play: Annotated[bool, typer.Option("--play", help="Also play each game, as `playtest` does.")] = False,
    jobs: Jobs = 0,
    emulator: OnlyEmulator = "",
    repair: Annotated[bool, typer.Option("--repair", help="Repair renamed files without asking.")] = False,
    allow_unscanned: AllowUnscanned = False,
    as_json: Json = False,
) -> None:
    """Identify each game, switch it on, and keep a picture and a recording as proof.

    Example: bootproof check ~/roms
    """
    from bootproof.services.playtest import Playing

    playing = Playing(explore=play, again=again)
    run_check(paths, playing, jobs, emulator, repair=repair, allow_unscanned=allow_unscanned, as_json=as_json)


def run_check(
    paths: list[Path] | None,
    playing: "Playing",
    jobs: int,
    emulator: str,
    *,
    repair: bool = False,
    allow_unscanned: bool,
    as_json: bool,
) -> None:
    from bootproof.cli.asking import Questions
    from bootproof.cli.summary import Summary
    from bootproof.model.games import Game, Selection
    from bootproof.services.admin.firmware import needed_firmware
    from bootproof.services.check import check
    from bootproof.services.collection.changes import list_changes
    from bootproof.services.playtest import play_booted
    from bootproof.services.workspace import open_workspace

    summary, began = Summary(as_json=as_json, showing_play=playing.replay), datetime.now(UTC)
    with open_workspace() as workspace:
        if allow_unscanned:
            settings = replace(workspace.settings, allow_unscanned=True)
            workspace = replace(workspace, settings=settings)
        if not paths:
            from bootproof.demo import write_demo_shelf

            paths = [workspace.demo_shelf]
            write_demo_shelf(paths[0])
            note(f"No folder was given, so this checks a demo shelf, broken on purpose in places: {paths[0]}")
        one_of_each: dict[object, Game] = {}
        questions = Questions(workspace, as_json=as_json)
        run = partial(check, workspace, jobs=jobs, emulator=emulator, repair=repair)
        play = partial(play_booted, workspace, jobs=jobs, emulator=emulator)
        with summary.shown_if_interrupted():
            with progress_bar(summary.warn) as progress:
                checked = run(paths, progress, again=playing.again, pass_over=summary.pass_over)
                for game in questions.without_doubtful(play(checked, playing, progress)):
                    summary.add(game)
                    one_of_each.setdefault((game.system, game.identity.regions), game)
            asked = {game.id: game for game in questions.ask()}
            # An answer may bring another machine to test on; otherwise the earlier result is found again.
            if changed := [game.medium.path for game in asked.values() if game.identity.configuration]:
                with progress_bar(summary.warn) as progress:
                    retested = play(run(changed, progress), playing, progress)
                    asked |= {game.id: game for game in retested if game.id in asked}
            for game in asked.values():
                summary.add(game)
        changes = list(list_changes(workspace, Selection.under(paths), began, most=1))
        firmware = needed_firmware(workspace, one_of_each.values())
    summary.show()
    for file in filter(attrgetter("misplaced"), firmware):
        note(f"Firmware: {file.reason}")
    if changes and not as_json:
        note("Some games are not as they were. To see which and why, run: bootproof changes")
    if summary.has_pictures and not as_json:
        note("To see the pictures and recordings, run: bootproof report --open")
    raise typer.Exit(summary.exit_status)
