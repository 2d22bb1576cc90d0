"""The views of `list` that show listed releases rather than files."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from bootproof.cli.output import save_csv
from bootproof.cli.terminal import note, print_json
from bootproof.identity.have_missing import Item, totals_of
from bootproof.identity.names import name_of
from bootproof.model.text import counted, printable
from bootproof.services.collection.have_missing import Row, SystemReleases
from bootproof.services.exports.fixdat import FIXDAT, write_fixdat
from bootproof.services.exports.spreadsheet import RELEASE_COLUMNS, TOTAL_COLUMNS
from bootproof.services.output_file import text_output


def show_have_missing(
    by_system: Sequence[SystemReleases[Item]],
    fixdat: Path | None,
    csv: Path | None,
    *,
    totals: bool,
    as_json: bool,
) -> None:
    if fixdat:
        with text_output(fixdat, FIXDAT) as file:
            count = write_fixdat(file, by_system, datetime.now())
        note(f"Wrote {counted(count, 'game')} to {fixdat}.")
    if totals:
        show_totals(by_system, csv, as_json=as_json)
    elif csv:
        save_csv(csv, RELEASE_COLUMNS, _release_rows(by_system))
    elif not fixdat:
        _show_releases(by_system, as_json=as_json)


def _release_rows(by_system: Sequence[SystemReleases[Item]]) -> Iterator[dict[str, Any]]:
    for listed in by_system:
        for item in listed.items:
            name = name_of(item.release)
            yield {
                "system": listed.system,
                "name": item.release.name,
                "state": item.state.value,
                "better": item.better and item.better.name,
                "regions": list(name.regions),
                "languages": list(name.languages),
                "missing_files": [dump.name for dump in item.lacking],
            }


def _total_rows(by_system: Sequence[SystemReleases[Row]]) -> Iterator[dict[str, Any]]:
    for listed in by_system:
        yield {"system": listed.system, "name": listed.name} | totals_of(item.state for item in listed.items)


def _show_releases(by_system: Sequence[SystemReleases[Item]], *, as_json: bool) -> None:
    for row in _release_rows(by_system):
        if as_json:
            print_json(row)
        else:
            better = f"  ->  {row['better']}" if row["better"] else ""
            print(printable(f"{row['state']:<12}{row['system'] or '-':<14}{row['name']}{better}"))
    note(f"{counted(sum(len(listed.items) for listed in by_system), 'release')}.")


def show_totals(by_system: Sequence[SystemReleases[Row]], csv: Path | None, *, as_json: bool) -> None:
    if csv:
        save_csv(csv, TOTAL_COLUMNS, _total_rows(by_system))
        return
    if not as_json:
        print(f"{'have':>8}{'missing':>9}{'upgradable':>12}  system")
    for row in _total_rows(by_system):
        if as_json:
            print_json(row)
        else:
            print(printable(f"{row['have']:>8,}{row['missing']:>9,}{row['upgradable']:>12,}  {row['name']}"))
