"""The `list` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootproof.cli.options import Json
from bootproof.model.errors import BootproofError
from bootproof.model.games import Selection
from bootproof.model.identity import Status
from bootproof.model.play import PlayVerdict
from bootproof.model.problems import Code
from bootproof.model.verdicts import Verdict

if TYPE_CHECKING:
    from bootproof.services.workspace import Workspace


def list_games(
    paths: Annotated[list[Path] | None, typer.Argument(help="Only games under these paths.")] = None,
    system: Annotated[list[str] | None, typer.Option(help="Only this system, such as gb or snes.")] = None,
    verdict: Annotated[list[Verdict] | None, typer.Option(help="Only this verdict.")] = None,
    play: Annotated[list[PlayVerdict] | None, typer.Option(help="Only this play result.")] = None,
    status: Annotated[list[Status] | None, typer.Option(help="Only this identity status.")] = None,
    problem: Annotated[list[Code] | None, typer.Option(help="Only games with this problem.")] = None,
    attention: Annotated[
        bool,
        typer.Option("--attention", help="Only games that have a problem, did not boot or break in play."),
    ] = False,
    search: Annotated[str, typer.Option(help="Only games with these words in their name.")] = "",
    totals: Annotated[
        bool, typer.Option("--totals", help="Count have, missing and upgradable for each system.")
    ] = False,
    have: Annotated[bool, typer.Option("--have", help="Show the listed releases that you have.")] = False,
    missing: Annotated[bool, typer.Option("--missing", help="Show those that you lack.")] = False,
    upgradable: Annotated[
        bool, typer.Option("--upgradable", help="Show those of which a better release is listed.")
    ] = False,
    one_each: Annotated[
        bool, typer.Option("--1g1r", help="One game, one ROM: count only one release of each game.")
    ] = False,
    region: Annotated[
        list[str] | None, typer.Option(help="A region to prefer with --1g1r; give the best first.")
    ] = None,
    fixdat: Annotated[Path | None, typer.Option(help="Write what you lack to this Logiqx XML file.")] = None,
    csv: Annotated[
        Path | None, typer.Option(help="Write the rows to this CSV file instead; - is stdout.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what the catalogue holds, or lacks. No game is read.

    Example: bootproof list --system gba --verdict black
    """
    from bootproof.cli.selecting import known_paths
    from bootproof.services.workspace import open_workspace

    wanted = {"have": have, "upgradable": upgradable, "missing": missing}
    by_release = bool(any(wanted.values()) or totals or one_each or fixdat)
    if by_release and (verdict or play or status or problem or attention):
        raise BootproofError(
            "--verdict, --play, --status, --problem and --attention choose among your files, "
            "so they do not go with --totals, --have, --missing, --upgradable, --1g1r or --fixdat."
        )
    if region and not by_release:
        raise BootproofError("--region says which release to prefer; use it with --1g1r.")
    with open_workspace() as workspace:
        selection = Selection(
            paths=known_paths(workspace, paths, "--csv"),
            systems=tuple(workspace.systems.asked_for(name).id for name in _split(system)),
            verdicts=tuple(verdict or ()),
            statuses=tuple(status or ()),
            codes=tuple(problem or ()),
            needing_attention=attention,
            search=search,
            plays=tuple(play or ()),
        )
        if not by_release:
            _show_games(workspace, selection, csv, as_json=as_json)
            return
        from bootproof.cli.have_missing import show_have_missing, show_totals
        from bootproof.identity.have_missing import ReleaseState
        from bootproof.services.collection.have_missing import have_missing, standings

        states = tuple(each for state in ReleaseState if wanted[state] for each in state.covers)
        regions = _split(region)
        if totals and not fixdat:
            counted = list(standings(workspace, selection, regions, states, one_each=one_each))
            show_totals(counted, csv, as_json=as_json)
            return
        by_system = list(have_missing(workspace, selection, regions, states, one_each=one_each))
    show_have_missing(by_system, fixdat, csv, totals=totals, as_json=as_json)


def _split(given: list[str] | None) -> tuple[str, ...]:
    return tuple(word for text in given or () for word in text.split(","))


def _show_games(workspace: "Workspace", selection: Selection, csv: Path | None, *, as_json: bool) -> None:
    from bootproof.cli.output import save_csv
    from bootproof.cli.summary import Summary, show_each
    from bootproof.services.collection.listing import list_games
    from bootproof.services.collection.unrecognised import unrecognised_under
    from bootproof.services.exports.spreadsheet import GAME_COLUMNS, game_row

    games = list_games(workspace, selection)
    if csv:
        save_csv(csv, GAME_COLUMNS, map(game_row, games))
        return
    summary = Summary(as_json=as_json)
    show_each(games, summary, as_json=as_json)
    if selection == Selection(paths=selection.paths):
        summary.unrecognised = unrecognised_under(workspace, selection.paths)
    summary.show()
