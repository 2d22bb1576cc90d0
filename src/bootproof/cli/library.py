"""The `library` commands: sharing the recognition library."""

from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import note, print_json
from bootproof.model.text import counted

app = typer.Typer(help="Share the references that changed copies are recognised by.", no_args_is_help=True)
_Source = Annotated[str, typer.Argument(help="A library file, or the address of a service.")]
_ORIGINS = {
    "listed": "from files that match a reference list",
    "learnt": "from `bootproof learn`",
    "merged": "from `bootproof library merge`",
    "shared": "from the last `bootproof library update`",
}


@app.command()
def show(as_json: Json = False) -> None:
    """Count the references by where they came from.

    Example: bootproof library show
    """
    from bootproof.services.references.library_sharing import reference_counts
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        counts = reference_counts(workspace)
    if as_json:
        print_json(counts)
        return
    for source, count in counts.items():
        print(f"{count:>9,} {_ORIGINS[source]}")


@app.command()
def export(path: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Write every reference to one file. It holds names and fingerprints, and no game data.

    Example: bootproof library export amiga.jsonl.gz
    """
    from bootproof.services.references.library_sharing import export_library
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        note(f"Wrote {counted(export_library(workspace, path), 'reference')} to {path}.")


@app.command()
def merge(source: _Source) -> None:
    """Add someone else's references to your own.

    Example: bootproof library merge amiga.jsonl.gz
    """
    from bootproof.services.references.library_sharing import merge_library
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        note(f"Merged {counted(merge_library(workspace, source), 'new reference')}.")


@app.command()
def update(source: _Source) -> None:
    """Replace the shared library with a new version, and keep the previous one as `.backup`.

    Example: bootproof library update club-2026.jsonl.gz
    """
    from bootproof.services.references.library_sharing import SHARED_FILE, update_library
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        count = update_library(workspace, source)
        note(f"The shared library {workspace.home / SHARED_FILE} now holds {counted(count, 'reference')}.")
