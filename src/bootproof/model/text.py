"""Text as people save it, and as it can safely be shown."""

import codecs
import re
import unicodedata

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def wide_or_marked_encoding(head: bytes) -> str | None:
    """The encoding that a file's first bytes prove: a byte order mark, or the zeros of UTF-16."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:16:2], head[1:16:2]
    if odd and all(even) and not any(odd):
        return "utf-16-le"
    if odd and all(odd) and not any(even):
        return "utf-16-be"
    return None


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, with any line ending turned into a line feed."""
    if encoding := wide_or_marked_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    # DOS editors end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def printable(text: str) -> str:
    """Spell out control characters and undecodable bytes, so that a name stays one line of text."""
    return text if text.isprintable() else "".join(map(_spelled_out, text))


def _spelled_out(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        return f"\\x{ord(character) - 0xDC00:02x}"
    if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or character in _BIDI_CONTROLS:
        return character.encode("unicode_escape").decode("ascii")
    return character


def for_searching(text: str) -> str:
    """Without case and accents, so that `pokemon` finds `Pokémon`, however its letters are composed."""
    text = printable(text).casefold()
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()


def without_password(url: str) -> str:
    """Errs on the side of hiding too much, since a mistyped URL must not give its password away either."""
    url = re.sub(r"(password\s*=).*", r"\1***", url, flags=re.IGNORECASE | re.DOTALL)
    return re.sub(r"^((?:[\w+]+://)?+[^:]*:).*@", r"\1***@", url, flags=re.DOTALL)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 game`, `2,000 games`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
