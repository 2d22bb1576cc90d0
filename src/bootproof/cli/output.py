"""Files that a command writes where the user says."""

import io
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bootproof.cli.terminal import note
from bootproof.library.replacing import replacing
from bootproof.library.spreadsheet import write_csv
from bootproof.model.errors import BootproofError


def save_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    if str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        write_csv(sys.stdout, columns, rows)
        return
    with output_file(path, "utf-8-sig") as file:
        write_csv(file, columns, rows)
    note(f"Wrote {path}.")


@contextmanager
def output_file(path: Path, encoding: str) -> Iterator[IO[str]]:
    """An earlier file of that name stays as it is unless the new one is complete."""
    try:
        with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
            yield file
    except OSError as error:
        raise BootproofError(f"Cannot write {path}: {error.strerror}.") from error
