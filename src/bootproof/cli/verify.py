"""The `verify` command."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import console, note, print_json, progress_bar
from bootproof.model.text import counted

_WORDS = {"rewritten": "written since the last scan", "new": "read for the first time"}


def verify(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.", readable=False)],
    as_json: Json = False,
) -> None:
    """Read every byte again and compare it with what was stored, to find files that have rotted.

    Example: bootproof verify ~/roms
    """
    from bootproof.cli.summary import describe, print_line, unrecognised_lines
    from bootproof.model.media import Medium
    from bootproof.services.collection.records import record
    from bootproof.services.collection.unrecognised import Unrecognised
    from bootproof.services.collection.verify import Integrity, verify
    from bootproof.services.workspace import open_workspace

    totals: Counter[Integrity] = Counter()
    warnings: list[str] = []
    unrecognised, troubled, out = Unrecognised(), 0, console(stderr=as_json)

    def pass_over(medium: Medium) -> None:
        unrecognised.add(medium.path)

    with open_workspace() as workspace, progress_bar(warnings.append) as progress:
        for game, integrity in verify(workspace, paths, progress, pass_over):
            totals[integrity] += 1
            troubled += bool(game.problems)
            if as_json:
                print_json(record(game) | {"integrity": integrity.value})
            elif game.problems:
                print_line(out, describe(replace(game, boot=None)))
    for line in (*unrecognised_lines(unrecognised, named_above=False), *warnings):
        note(line)
    counts = ", ".join(f"{totals[each]:,} {_WORDS.get(each, each)}" for each in Integrity if totals[each])
    attention = f" {troubled:,} to look at." * bool(troubled)
    out.print(f"Verified {counted(totals.total(), 'game')}{': ' * bool(counts)}{counts}.{attention}")
    raise typer.Exit(1 if troubled or warnings or unrecognised else 0)
