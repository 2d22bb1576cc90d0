"""The `prune` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import print_json
from bootproof.model.text import counted


def prune(
    older_than: Annotated[
        int, typer.Option(min=0, metavar="DAYS", help="Spare evidence that is younger than this.")
    ] = 0,
    gone: Annotated[
        list[Path] | None,
        typer.Option(
            readable=False,
            help="Games under this path that cannot be found are gone for good, not just away.",
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be removed.")] = False,
    as_json: Json = False,
) -> None:
    """Remove the evidence of earlier tests and of games that are gone. Every verdict keeps its proof.

    Example: bootproof prune --older-than 30
    """
    from rich.filesize import decimal

    from bootproof.services.admin.prune import prune
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        pruned = prune(workspace, older_than_days=older_than, gone=gone or (), dry_run=dry_run)
    if as_json:
        print_json(asdict(pruned) | {"dry_run": dry_run})
        return
    if gone:
        print(
            f"{'Would count' if dry_run else 'Counted'} {counted(pruned.forgotten, 'file')} as gone for good."
        )
    if pruned.files or pruned.fingerprints:
        files = f"{counted(pruned.files, 'file')} of evidence ({decimal(pruned.size)})"
        fingerprints = counted(pruned.fingerprints, "unused fingerprint")
        print(f"{'Would remove' if dry_run else 'Removed'} {files} and {fingerprints}.")
    else:
        print("There is nothing to prune.")
