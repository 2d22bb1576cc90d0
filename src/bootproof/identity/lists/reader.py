"""A stream of bytes to releases, whatever the format and the encoding, in bounded memory."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from bootproof.identity.lists.clrmamepro import read_clrmamepro
from bootproof.identity.lists.fields import ListError, ListReading, NotAListError
from bootproof.identity.lists.smdb import read_smdb
from bootproof.identity.lists.xml_lists import read_xml
from bootproof.model.references import Release
from bootproof.model.text import encoding_of

MAX_SIZE = 4 * 2**30
MAX_LINE = 16 * 2**20
_CHUNK = 2**18
_CLRMAMEPRO = re.compile(r"^\s{0,99}(?:clrmamepro|emulator|game|machine|resource|set)\s{0,99}\(", re.I | re.M)
_SMDB = re.compile(r"\s*[0-9a-fA-F]{64}\t")
_WHOLE_CHARACTERS = re.compile(rb"(?:.{4})*.{3}[\0-\x7f]", re.DOTALL)
_DECLARED_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]*encoding=["'](shift.jis|euc-jp|euc-kr|gbk|gb2312|big5|windows-125[01])""", re.I
)


def read_list(stream: IO[bytes]) -> tuple[ListReading, Iterator[Release]]:
    """The `ListReading` fills as the releases are drawn; its header is there with the first of them."""
    texts = _decoded(stream)
    head = next(texts, "").lstrip("\ufeff")
    texts = chain([head], texts)
    if head.lstrip().startswith("<"):
        reading = ListReading("logiqx")
        return reading, read_xml(_ending_with(">", texts), reading)
    if _SMDB.match(head):
        reading = ListReading("smdb")
        return reading, read_smdb(_ending_with("\n", texts), reading)
    if _CLRMAMEPRO.search(head):
        reading = ListReading("clrmamepro")
        return reading, read_clrmamepro(_ending_with("\n", texts), reading)
    if not head.strip():
        raise NotAListError("it is empty")
    raise NotAListError("it is not a Logiqx XML, clrmamepro, MAME or SMDB list")


def _decoded(stream: IO[bytes]) -> Iterator[str]:
    """Plain ASCII reads the same in any encoding, so the first chunk that is not settles which it is."""
    data = stream.read(_CHUNK)
    declared = _DECLARED_ENCODING.match(data)
    characters = _decoder_for(declared[1].decode()) if declared else None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    size = 0
    while data:
        if not characters and (not data.isascii() or b"\0" in data):
            # A chunk, or a list that is cut off, may end in the middle of a character.
            data += stream.read(_CHUNK)
            whole = _WHOLE_CHARACTERS.match(data)
            characters = _decoder_for(encoding_of(whole[0] if whole else data))
        if (size := size + len(data)) > MAX_SIZE:
            raise ListError(f"it is larger than {MAX_SIZE >> 30} GB")
        yield newlines.decode(characters.decode(data) if characters else data.decode())
        data = stream.read(_CHUNK)
    yield newlines.decode(characters.decode(b"", final=True) if characters else "", final=True)


def _decoder_for(encoding: str) -> codecs.IncrementalDecoder:
    try:
        return codecs.getincrementaldecoder(encoding)("replace")
    except LookupError as error:
        raise ListError(f"its encoding {encoding} is not known") from error


def _ending_with(mark: str, texts: Iterator[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        whole, found, tail = text.replace("\0", "").rpartition(mark)
        if found:
            yield rest + whole + found
            rest = ""
        rest += tail
        if len(rest) > MAX_LINE:
            raise ListError(f"it has a line longer than {MAX_LINE >> 20} MB")
    yield rest
