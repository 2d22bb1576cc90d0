"""A RetroArch `.lpl` file: JSON, or six lines an entry, either perhaps compressed. See its playlist.c."""

import json
import re
import zlib
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from bootproof.model.text import wide_or_marked_encoding
from bootproof.services.exports.written_files import MAX_LIST_BYTES
from bootproof.services.output_file import ForeignFileError

Entry = dict[str, Any]

_FIELDS = ("path", "label", "core_path", "core_name", "crc32", "db_name")
_NEW = '{"version": "1.5", "default_core_path": "", "default_core_name": "", "items": []}'
_OLD_SETTING = re.compile(r'\w+ = ".*"')
_OLD_CHECKSUM = re.compile(r"|DETECT|\w{1,8}|.*\|(crc|serial)")
_RZIP_MAGIC = b"#RZIPv\x01#"
_RZIP_HEADER = 20


def read_playlist(data: bytes) -> "JsonPlaylist | SixLinePlaylist":
    if data.startswith(_RZIP_MAGIC):
        data = _inflated(data)
    try:
        text = data.decode(wide_or_marked_encoding(data) or "utf-8", "surrogateescape")
    except UnicodeError as error:
        raise ForeignFileError("it is not text") from error
    if text.lstrip()[:1] in ("{", ""):
        return JsonPlaylist(text.strip() or _NEW)
    return SixLinePlaylist(text)


class JsonPlaylist:
    def __init__(self, text: str) -> None:
        try:
            self._whole = json.loads(text, strict=False)
        except (ValueError, RecursionError) as error:
            raise ForeignFileError(f"it is not JSON: {error}") from error
        self.entries: list[Entry] = self._whole.setdefault("items", [])
        if not isinstance(self.entries, list) or not all(isinstance(each, dict) for each in self.entries):
            raise ForeignFileError("its `items` are not a list of games")

    def with_entries(self, added: Sequence[Entry]) -> bytes:
        whole = self._whole | {"items": [*self.entries, *added]}
        try:
            return _encoded(json.dumps(whole, indent=2, ensure_ascii=False) + "\n")
        except RecursionError as error:
            raise ForeignFileError("it is nested too deeply") from error


class SixLinePlaylist:
    """It keeps its form, since the RetroArch that wrote it may know no other."""

    def __init__(self, text: str) -> None:
        self._ending = "\r\n" if "\r\n" in text else "\n"
        lines = re.split(r"\r?\n", text.rstrip("\r\n"))
        self._settings = list(takewhile(_OLD_SETTING.fullmatch, reversed(lines)))[::-1]
        del lines[len(lines) - len(self._settings) :]
        missing = -len(lines) % len(_FIELDS)
        # The last entry may leave its checksum and its database empty.
        lines += [""] * missing
        starts = range(0, len(lines), len(_FIELDS))
        self.entries: list[Entry] = [
            dict(zip(_FIELDS, lines[start : start + len(_FIELDS)], strict=True)) for start in starts
        ]
        if missing > 2 or not all(_OLD_CHECKSUM.fullmatch(entry["crc32"]) for entry in self.entries):
            raise ForeignFileError("it is neither JSON nor six lines a game")

    def with_entries(self, added: Sequence[Entry]) -> bytes:
        lines = [entry[name] for entry in (*self.entries, *added) for name in _FIELDS]
        return _encoded("".join(line + self._ending for line in (*lines, *self._settings)))


def _encoded(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeError as error:
        raise ForeignFileError("it holds half a character") from error


def _inflated(data: bytes) -> bytes:
    """After the header, each chunk is its length and a zlib stream. RetroArch reads the plain text too."""
    size, place, text = int.from_bytes(data[12:_RZIP_HEADER], "little"), _RZIP_HEADER, bytearray()
    try:
        while place < len(data) and len(text) < size <= MAX_LIST_BYTES:
            end = place + 4 + int.from_bytes(data[place : place + 4], "little")
            text += zlib.decompressobj().decompress(data[place + 4 : end], size - len(text))
            place = end
    except zlib.error as error:
        raise ForeignFileError("its compressed data is damaged") from error
    if len(text) != size or len(data) < _RZIP_HEADER:
        raise ForeignFileError("its compressed data is cut short")
    return bytes(text)
