"""Imports as text or JSON, with their totals."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from bootproof.cli.terminal import note, print_json
from bootproof.model.imports import Import, ImportAction, ImportState, ImportStep, StepMark
from bootproof.model.text import printable

if TYPE_CHECKING:
    from bootproof.services.workspace import Workspace

WELL = (
    ImportState.SHELVED,
    ImportState.PLANNED,
    ImportState.DUPLICATE,
    ImportState.UNPACKED,
    ImportState.UNDONE,
)


def show_imports(
    workspace: "Workspace",
    items: Iterable[Import],
    *,
    as_json: bool,
    dry_run: bool = False,
    steps: bool = False,
) -> bool:
    """Whether any of them met trouble."""
    from bootproof.services.importing.listing import came_from, game_records

    totals: Counter[ImportState] = Counter()
    troubled = False
    archives: dict[str, Import] = {}
    for item in items:
        totals[item.state] += 1
        troubled |= item.state not in WELL or item.result(ImportStep.START).mark is StepMark.DOUBTFUL
        if item.state is ImportState.UNPACKED:
            archives[item.id] = item
        if not as_json:
            _print(item, came_from(workspace, item, archives), dry_run, steps)
        elif item.state is not ImportState.UNPACKED:
            for record in game_records(workspace, item):
                print_json(record)
    summary = ", ".join(f"{totals[state]:,} {state}" for state in ImportState if totals[state]) or "No games"
    note(f"{summary}.{' This was a dry run: nothing was changed.' * dry_run}")
    return troubled


def _print(item: Import, source: str, dry_run: bool, steps: bool) -> None:
    lines = [f"{item.state:<12}{source}", item.sentence]
    if steps:
        lines += [f"  {each.step.label:<21}{each.mark:<13}{each.sentence}".rstrip() for each in item.steps]
    if not dry_run:
        is_loose = item.archive is not None and item.state is ImportState.BLOCKED
        lines += [f"Now at {item.files.path}"] * (item.files != item.source or is_loose)
        if item.action:
            command = item.action if item.action in (ImportAction.UNDO, ImportAction.RESTORE) else "unblock"
            lines.append(f"{item.action.label}: bootproof imports {command} {item.id}")
    print(f"\n{'':<12}".join(map(printable, lines)), flush=True)
