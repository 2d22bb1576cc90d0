"""Answers of API_GetGameList, fresh or saved (RetroAchievements/api-docs, docs/v1/get-game-list.md)."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bootproof.model.achievements import AchievementSet
from bootproof.model.errors import BootproofError
from bootproof.model.text import decode_text, printable

# Every console's list together is under 10 MB.
LARGEST_LIST = 32 * 1024 * 1024
_DEEPEST_WRAPPING = 4
_LONGEST_TITLE = 500
_MD5 = re.compile(r"[0-9a-f]{32}")
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0)?")
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)")
_GAP = re.compile(r"[\s\ufeff]*")


class UnusableListError(BootproofError):
    """Its message is the cause alone: the caller knows where the list came from."""


@dataclass(frozen=True)
class ListPage:
    consoles: frozenset[int]
    sets: tuple[AchievementSet, ...]
    """Only the games that have achievements."""
    ids: frozenset[int]
    """Of every game."""


def read_saved(path: Path) -> ListPage:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_LIST + 1)
    except OSError as error:
        raise UnusableListError(error.strerror or "it cannot be read") from error
    if len(data) > LARGEST_LIST:
        raise UnusableListError(f"it is larger than {LARGEST_LIST >> 20} MB")
    page = parse_page(documents(data))
    if not page.ids:
        raise UnusableListError("it lists no games")
    return page


def documents(data: bytes) -> list[Any]:
    """The JSON values in `data`: pages that were appended to one file follow each other."""
    text, found, position = decode_text(data), [], 0
    decoder = json.JSONDecoder()
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        if text[gap.end()] == "<":
            raise UnusableListError("it is a web page, not JSON")
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise UnusableListError(f"it is cut short or is not JSON (line {error.lineno})") from error
        except (RecursionError, ValueError) as error:
            raise UnusableListError("its JSON is nested too deeply or has an endless number") from error
        found.append(value)
    if not found:
        raise UnusableListError("it is empty")
    return found


def parse_page(value: Any) -> ListPage:
    """A bad row refuses the whole list: skipping it would retire that game's hashes."""
    consoles, ids, sets = set(), set(), []
    for number, row in enumerate(_rows(value, _DEEPEST_WRAPPING), 1):
        set_id, console = _whole_number(row.get("id")), _whole_number(row.get("consoleid"))
        if not set_id or not console:
            raise UnusableListError(f"game {number} has no usable `ID` and `ConsoleID`")
        consoles.add(console)
        ids.add(set_id)
        if _whole_number(row.get("numachievements")) != 0:
            title = printable(str(row.get("title") or f"game {set_id}"))[:_LONGEST_TITLE]
            time = _TIME.match(str(row.get("datemodified")))
            modified = " ".join(time.groups()) if time else ""
            sets.append(AchievementSet(set_id, console, title, _hashes(row, title), modified))
    return ListPage(frozenset(consoles), tuple(sets), frozenset(ids))


def editions(pages: Iterable[ListPage]) -> Iterator[tuple[int, list[AchievementSet]]]:
    """Each console's lists, in the order given. Pages have different games; editions share most of theirs."""
    growing: dict[int, dict[int, AchievementSet]] = {}
    for page in pages:
        by_console: dict[int, dict[int, AchievementSet]] = {console: {} for console in sorted(page.consoles)}
        for one in page.sets:
            by_console[one.console][one.id] = one
        for console, more in by_console.items():
            so_far = growing.get(console, {})
            shared = len(so_far.keys() & more.keys())
            if shared and 2 * shared >= min(len(so_far), len(more)):
                yield console, list(so_far.values())
                so_far = {}
            growing[console] = so_far | more
    for console, found in growing.items():
        yield console, list(found.values())


def md5_of(value: Any) -> str | None:
    text = value.strip().lower() if isinstance(value, str) else ""
    return text if _MD5.fullmatch(text) else None


def _whole_number(value: Any) -> int | None:
    """Older versions of the API give numbers as text, and data tools save them as `4.0`."""
    number = _NUMBER.fullmatch(str(value))
    return int(number[1]) if number else None


def _rows(value: Any, depth: int) -> Iterator[dict[str, Any]]:
    """The games, however a script wrapped them. The client libraries spell the keys in their own ways."""
    if isinstance(value, dict):
        row = {key.replace("_", "").lower(): item for key, item in value.items()}
        if "id" in row and ("title" in row or "hashes" in row):
            yield row
            return
        if row.get("success") is False or row.get("errors") or row.get("error"):
            raise UnusableListError("it is an error message from RetroAchievements, not a list")
        value = [item for item in value.values() if isinstance(item, list | dict)] or None
    if not isinstance(value, list) or not depth:
        raise UnusableListError("it is not a list of games from API_GetGameList")
    for item in value:
        yield from _rows(item, depth - 1)


def _hashes(row: dict[str, Any], title: str) -> tuple[str, ...]:
    if "hashes" not in row:
        raise UnusableListError(f"`{title}` has no `Hashes`: ask for the list with h=1")
    listed = row["hashes"] or []
    # PowerShell saves a list of one as its only item.
    hashes = [md5_of(item) for item in (listed if isinstance(listed, list) else [listed])]
    if None in hashes:
        raise UnusableListError(f"`{title}` has a hash that is not an MD5")
    return tuple(filter(None, hashes))
