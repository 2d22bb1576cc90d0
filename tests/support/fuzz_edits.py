"""From a fuzzer's few bytes to a damaged copy of a sample.

Changes at random would hardly ever hit a disc's headers, so the fuzzer's input is a list of edits.
"""

import re
import struct
from functools import lru_cache

import numpy as np

EDIT = struct.Struct("<BHB4s")
"""Kind, place, amount and new bytes."""
_ROW = 16
_MOST_REPEATED = 200_000
_EXTREMES = (
    b"\0\0\0\0",
    b"\xff\xff\xff\xff",
    b"\x7f\xff\xff\xff",
    b"\xff\xff\xff\x7f",
    b"\0\0\0\1",
    b"\1\0\0\0",
)
_AWKWARD_TEXT = (
    "\0",
    "²",
    "٣",
    "-1",
    "9" * 30,
    "../",
    "\\ud800",
    "&#0;",
    "İ",
    "\u2028",
    '"',
    "(",
    "~",
    "\n",
    " ",
    "0",
)
_VALUE = re.compile(rb'"[^"\n]*"|(?<=>)[^<>\n]+|[\w.]+')
_AWKWARD_VALUES = (
    *("0", "-1", "1e999", "nan", "0.5", "4294967296", str(2**63), "9" * 5000, "null", "true", "[]", "{}"),
    *('""', '" "', '"."', '".."', '"/"', '"~x"', '"\\u0000"', '"\\ud800"', '"²"', f'"{"a" * 300}"', '"AAAA"'),
    *("[[]]", "[0]", '[""]', '{"": 0}', "1979-05-27", "", "²", "..", "a/b", "&#10;", "[" * 2000),
)
_FIRST_VALUE_EDIT = 200
_MOST_SEARCHED = 20_000


def edited(data, edits):
    places, result = _structured_places(data), bytearray(data)
    for kind, place, amount, new in EDIT.iter_unpack(edits[: len(edits) - len(edits) % EDIT.size]):
        at, width = min(int(places[place % len(places)]), len(result)), amount % 4 + 1
        match kind % 10 if kind < _FIRST_VALUE_EDIT else "value":
            case "value":  # JSON, TOML and XML survive this, so it reaches what reads their fields.
                if values := [found.span() for found in _VALUE.finditer(result[:_MOST_SEARCHED])]:
                    start, end = values[place % len(values)]
                    result[start:end] = _AWKWARD_VALUES[amount % len(_AWKWARD_VALUES)].encode()
            case 0 | 1 | 2:
                result[at : at + width] = new[:width]
            case 3 | 4:
                result[at : at + width] = _EXTREMES[new[0] % len(_EXTREMES)][:width]
            case 5:
                result[at : at + 1] = bytes([(sum(result[at : at + 1]) + amount % 9 - 4) % 256])
            case 6:
                result[at : at + amount % 8] = _AWKWARD_TEXT[new[0] % len(_AWKWARD_TEXT)].encode()
            case 7:
                del result[at : at + amount if new[0] % 2 else None]
            case 8:
                source = int(places[int.from_bytes(new) % len(places)])
                result[at : at + amount % 32] = data[source : source + amount % 32]
            case 9:  # Long runs bring out patterns that backtrack.
                piece = result[at : at + amount % 24 + 1]
                result[at:at] = (piece * (1 << new[0] % (18 if new[1] % 8 == 7 else 6)))[:_MOST_REPEATED]
    return bytes(result)


@lru_cache(maxsize=256)
def _structured_places(data):
    """The start, the end, and the rows that are neither blank nor noise: fields have zeros, or are text."""
    if len(data) <= 4096:
        return np.arange(len(data) + 1)
    rows = np.frombuffer(data, np.uint8, len(data) // _ROW * _ROW).reshape(-1, _ROW)
    has_fields = ((rows == 0).sum(axis=1) > 1) | (rows < 128).all(axis=1)
    _, first_of_each = np.unique(rows.view(f"V{_ROW}").ravel(), return_index=True)
    structured = np.sort(first_of_each[has_fields[first_of_each]])[:2000]
    ends = np.r_[0:24, len(rows) - 8 : len(rows)]
    return (np.r_[ends, structured][:, None] * _ROW + np.arange(_ROW)).ravel()
