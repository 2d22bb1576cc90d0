"""The `import` and `reshelve` commands, and `imports` for what came of them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootproof.cli.import_summary import WELL, show_imports
from bootproof.cli.options import Json
from bootproof.cli.terminal import note, progress_bar
from bootproof.model.errors import BootproofError
from bootproof.model.imports import ImportAction, ImportState, Order
from bootproof.model.text import printable

if TYPE_CHECKING:
    from bootproof.services.workspace import Workspace

app = typer.Typer(help="See imports, and undo, restore or unblock them.", no_args_is_help=True)

Ids = Annotated[
    list[str], typer.Argument(metavar="ID", help="From `bootproof imports list`; its start will do.")
]
Shelves = Annotated[
    Path | None,
    typer.Option("--to", metavar="SHELVES", help="The folder that holds a folder for each system."),
]
_PAGE = 200


def import_games(
    paths: Annotated[
        list[Path],
        typer.Argument(help="Files or folders; they are only read, without --move.", readable=False),
    ],
    to: Shelves = None,
    move: Annotated[
        bool, typer.Option("--move", help="Remove each original once its copy is verified.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the plan; boot and move nothing.")] = False,
    allow_untested: Annotated[
        bool, typer.Option("--allow-untested", help="Also shelve games that nothing here can start.")
    ] = False,
    rename: Annotated[bool, typer.Option("--rename", help="Give each exact match its listed name.")] = False,
    as_json: Json = False,
) -> None:
    """Take games through eight steps, the last a real start, and copy those that pass to their shelves.

    A copy that no reference list vouches for is also played for some seconds, unless `auto_play` is off.

    Example: bootproof import ~/Downloads/new --to ~/roms
    """
    from bootproof.cli.summary import unrecognised_lines
    from bootproof.services.collection.unrecognised import Unrecognised
    from bootproof.services.importing.run import import_paths

    unrecognised = Unrecognised()
    with moving_files() as workspace, progress_bar() as progress:
        order = Order(shelves_or_setting(workspace, to), move, allow_untested=allow_untested, rename=rename)
        imports = import_paths(workspace, paths, order, progress, dry_run=dry_run, pass_over=unrecognised.add)
        try:
            with closing(imports):
                troubled = show_imports(workspace, imports, as_json=as_json, dry_run=dry_run)
        except KeyboardInterrupt:
            note("Stopped. `bootproof imports list` shows what was done, and the same command does the rest.")
            raise
    for line in unrecognised_lines(unrecognised):
        note(line)
    raise typer.Exit(troubled or bool(unrecognised))


def reshelve(
    paths: Annotated[list[Path], typer.Argument(help="Games, or folders of them.", readable=False)],
    as_json: Json = False,
) -> None:
    """Move each game that lies on another system's shelf to its own. `imports undo` takes it back.

    Example: bootproof reshelve ~/roms/gb
    """
    from bootproof.plumbing.progress import SILENT
    from bootproof.services.importing.reshelve import reshelve_all
    from bootproof.services.importing.run import go_on

    moved, refused = [], False
    with moving_files() as workspace:
        for result in reshelve_all(workspace, paths):
            if isinstance(result, tuple):
                note(f"{result[0]}: {result[1]}")
                refused = True
            else:
                moved.append(result)
        raise typer.Exit(show_imports(workspace, go_on(workspace, moved, SILENT), as_json=as_json) or refused)


@app.command("list")
def list_imports(
    state: Annotated[list[ImportState] | None, typer.Option(help="Only those in this state.")] = None,
    needs_person: Annotated[
        bool, typer.Option("--needs-person", help="Only those that wait for you.")
    ] = False,
    steps: Annotated[bool, typer.Option("--steps", help="Show the eight steps of each.")] = False,
    as_json: Json = False,
) -> None:
    """List imports, the newest first.

    Example: bootproof imports list --state set-aside --steps
    """
    from bootproof.services.importing.listing import list_imports
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        found, before = list_imports(workspace, state or (), needing_person=needs_person, most=_PAGE)
        while before is not None:
            more, before = list_imports(
                workspace, state or (), needing_person=needs_person, before=before, most=_PAGE
            )
            found += more
        show_imports(workspace, found, as_json=as_json, steps=steps)


@app.command()
def undo(
    ids: Annotated[
        list[str],
        typer.Argument(metavar="ID|PATH", help="An id or its start, or a path: every import from or to it."),
    ],
    as_json: Json = False,
) -> None:
    """Put the files of imports back where they came from.

    Example: bootproof imports undo ~/Downloads/new
    """
    from bootproof.services.importing.run import go_on
    from bootproof.services.importing.undoing import undo_all

    with moving_files() as workspace, progress_bar() as progress:
        results = list(undo_all(workspace, ids))
        refused = [each for each in results if isinstance(each, tuple)]
        if len(results) == len(refused) == 1:
            raise refused[0][1]
        for item, error in refused:
            note(f"{item.source.path}: {error}")
        done = list(go_on(workspace, [each for each in results if not isinstance(each, tuple)], progress))
        show_imports(workspace, done, as_json=as_json)
    raise typer.Exit(2 if refused else any(item.state not in WELL for item in done))


@app.command()
def restore(ids: Ids, as_json: Json = False) -> None:
    """Put a copy that was set aside on its shelf after all.

    Example: bootproof imports restore 3f9c2a7d1e0b4c56
    """
    _press(ids, ImportAction.RESTORE, as_json)


@app.command()
def unblock(ids: Ids, as_json: Json = False) -> None:
    """Do what a blocked import offers: shelve it anyway, keep both, or try again.

    Example: bootproof imports unblock 3f9c2a7d1e0b4c56
    """
    _press(ids, None, as_json)


@app.command()
def retry(as_json: Json = False) -> None:
    """Try the blocked imports again for which there is a new list, core, firmware or machine.

    Example: bootproof imports retry
    """
    from bootproof.services.importing.run import retry

    with moving_files() as workspace, progress_bar() as progress:
        troubled = show_imports(workspace, retry(workspace, progress), as_json=as_json)
    raise typer.Exit(troubled)


@contextmanager
def moving_files() -> Iterator["Workspace"]:
    from bootproof.media.folder_names import listed_once
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace, listed_once(workspace.scratch):
        yield workspace


def shelves_or_setting(workspace: "Workspace", given: Path | None) -> Path:
    from bootproof.services.importing.run import target_shelves
    from bootproof.services.shelves.watched import configured

    if shelves := configured(given) if given else target_shelves(workspace):
        return shelves
    raise BootproofError("Say where the games go with --to SHELVES, or with the setting `import_to`.")


def _press(ids: list[str], action: ImportAction | None, as_json: bool) -> None:
    from bootproof.services.importing.actions import act
    from bootproof.services.importing.choosing import meant_import
    from bootproof.services.importing.run import go_on

    with moving_files() as workspace, progress_bar() as progress:
        items = list({item.id: item for item in (meant_import(workspace, each) for each in ids)}.values())
        unblocked = (item for item in items if item.state is not ImportState.BLOCKED and not item.transfer)
        if not action and (other := next(unblocked, None)):
            raise BootproofError(f"{printable(other.title)} is not blocked: it is {other.state}.")
        pressed, refused = [], False
        for item in items:
            try:
                pressed.append(act(workspace, item.id, action))
            except BootproofError as error:
                if len(items) == 1:
                    raise
                note(f"{item.source.path}: {error}")
                refused = True
        done = list(go_on(workspace, pressed, progress))
        show_imports(workspace, done, as_json=as_json)
    raise typer.Exit(2 if refused else any(item.state not in WELL for item in done))
