"""The names of missing files, as an emulator's log gives them."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bootproof.model.errors import BootproofError
from bootproof.model.tables import load_rows

_TABLE = Path(__file__).with_name("missing.toml")
_MAX_LINE = 2000


@dataclass(frozen=True)
class LogPattern:
    id: str
    line: str
    """A regular expression with the group `name`, searched in each line without regard to case."""
    anywhere: bool = False
    """The emulator looks for a bare name in the game's subfolders too."""


@dataclass(frozen=True)
class Missing:
    path: str
    """With `/`; relative to the game's folder, or to one on the way to its program."""
    anywhere: bool = False


def load_patterns(home: Path | None) -> tuple[LogPattern, ...]:
    rows = tuple(load_rows(_TABLE, home, LogPattern).values())
    for row in rows:
        where = f"{(home or _TABLE.parent) / _TABLE.name}, [{row.id}]"
        try:
            groups = re.compile(row.line).groupindex
        except re.error as error:
            raise BootproofError(f"{where}: `line` is not a regular expression: {error}.") from error
        if "name" not in groups:
            raise BootproofError(f"{where}: `line` needs a group (?P<name>...) for the file's name.")
    return rows


def missing_in(log: str, patterns: Sequence[LogPattern]) -> list[Missing]:
    """Each name once, in the log's order. One that leads out of the game's folder is dropped."""
    found: dict[str, Missing] = {}
    for line in log.split("\n"):
        for pattern in patterns:
            if named := re.search(pattern.line, line[:_MAX_LINE], re.IGNORECASE):
                path = posixpath.normpath((named["name"] or "").replace("\\", "/").lstrip("/"))
                if path.split("/")[0] not in (".", ".."):
                    found.setdefault(path.casefold(), Missing(path, pattern.anywhere and "/" not in path))
    return list(found.values())
