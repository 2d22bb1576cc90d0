"""A `gamelist.xml`, added to as text so that all that is in it stays as it was written."""

import re
from collections.abc import Iterable
from xml.parsers import expat
from xml.sax.saxutils import escape

from bootproof.model.text import wide_or_marked_encoding
from bootproof.services.output_file import ForeignFileError

_NEW = '<?xml version="1.0"?>\n<gameList>\n</gameList>\n'
_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*\?>")
# ES-DE's parser takes any other declared encoding for UTF-8.
_LATIN_1 = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["'](iso-8859-1|latin1)["']""", re.IGNORECASE)
# ES-DE puts <alternativeEmulator> beside <gameList>, and XML allows only one element at the top.
_OPEN, _CLOSE = b"<file>", b"</file>"


class Gamelist:
    def __init__(self, data: bytes) -> None:
        self._encoding = wide_or_marked_encoding(data) or ("latin-1" if _LATIN_1.match(data) else "utf-8")
        try:
            text = data.decode(self._encoding)
            self._text = (text if text.strip() else _NEW).encode()
        except UnicodeError as error:
            raise ForeignFileError(f"it is not {self._encoding} text") from error
        self.paths: list[str] = []
        self._end = self._read()

    def with_entries(self, entries: Iterable[tuple[str, str, str]]) -> bytes:
        """Each entry is a tag, a path and a name."""
        added = "".join(
            f"\t<{tag}>\n\t\t<path>{escape(path)}</path>\n\t\t<name>{escape(name)}</name>\n\t</{tag}>\n"
            for tag, path, name in entries
        )
        before, after = self._text[: self._end].decode(), self._text[self._end :].decode()
        if not re.match(r"</gameList\b", after):
            before, after = f"{before.removesuffix('/>')}>", f"</gameList>{after}"
        added = added if before.endswith("\n") else f"\n{added}"
        if "\r\n" in before:
            added = added.replace("\n", "\r\n")
        return f"{before}{added}{after}".encode(self._encoding, "xmlcharrefreplace")

    def _read(self) -> int:
        """Collects the paths, and returns where the first <gameList> ends."""
        declaration = _DECLARATION.match(self._text)
        start = declaration.end() if declaration else 0
        parser = expat.ParserCreate("utf-8")
        inside: list[str] = []
        ends: list[int] = []

        def in_path() -> bool:
            return len(inside) == 4 and inside[1] == "gameList" and inside[3] == "path" and not ends

        def opened(tag: str, _: object) -> None:
            inside.append(tag)
            if in_path():
                self.paths.append("")

        def text(piece: str) -> None:
            if in_path():
                self.paths[-1] += piece

        def closed(tag: str) -> None:
            if len(inside) == 2 and tag == "gameList":
                ends.append(parser.CurrentByteIndex - len(_OPEN) + start)
            inside.pop()

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler = text
        try:
            parser.Parse(_OPEN + self._text[start:] + _CLOSE, True)
        except expat.ExpatError as error:
            line = error.lineno + self._text.count(b"\n", 0, start)
            raise ForeignFileError(f"line {line} is not XML: {expat.ErrorString(error.code)}") from error
        if not ends:
            raise ForeignFileError("it has no <gameList>")
        return ends[0]
