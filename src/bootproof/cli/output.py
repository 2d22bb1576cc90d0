"""A table for a spreadsheet, in a file or on stdout."""

import io
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from bootproof.cli.terminal import note
from bootproof.services.exports.spreadsheet import TABLE, write_csv
from bootproof.services.output_file import text_output


def save_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    if str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        write_csv(sys.stdout, columns, rows)
        return
    with text_output(path, TABLE, "utf-8-sig") as file:
        write_csv(file, columns, rows)
    note(f"Wrote {path}.")
