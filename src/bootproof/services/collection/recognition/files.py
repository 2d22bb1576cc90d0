"""A library as one file: gzipped JSON Lines, a header and then one reference a line."""

import gzip
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, cast

from pydantic import ValidationError

from bootproof.model.errors import BootproofError
from bootproof.model.fingerprints import Reference
from bootproof.services.collection.recognition.messages import FORMAT, VERSION, Header, LibraryEntry
from bootproof.services.output_file import OutputKind, output_file

MAX_REFERENCES = 2_000_000
_MAX_LINE = 1 << 20
_GZIP = 31


def encoded(references: Iterable[Reference]) -> Iterator[bytes]:
    packer = zlib.compressobj(1, wbits=_GZIP)
    yield packer.compress(Header(format=FORMAT, version=VERSION).model_dump_json().encode() + b"\n")
    for reference in references:
        yield packer.compress(
            LibraryEntry.of(reference).model_dump_json(exclude_defaults=True).encode() + b"\n"
        )
    yield packer.flush()


def read(path: Path, called: str) -> Iterator[Reference]:
    """A file that is cut off or damaged raises at the latest after its last reference."""
    try:
        with path.open("rb") as file, gzip.GzipFile(fileobj=file) as lines:
            yield from _references(cast(IO[bytes], lines), called)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BootproofError(f"{called} is not a recognition library, or is damaged: {error}.") from error
    except OSError as error:
        raise BootproofError(f"Cannot read {called}: {error.strerror}.") from error


def checked_header(line: bytes, called: str) -> Header:
    try:
        header = Header.model_validate_json(line)
    except ValidationError:
        raise BootproofError(f"{called} is not a recognition library.") from None
    if header.version != VERSION:
        raise BootproofError(f"{called} is in format {header.version}; this Bootproof reads {VERSION}.")
    return header


def _is_library(file: IO[bytes]) -> bool:
    try:
        with gzip.GzipFile(fileobj=file) as lines:
            Header.model_validate_json(lines.readline(_MAX_LINE))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError):
        return False
    return True


LIBRARY = OutputKind("it is no recognition library", _is_library)
# Bootproof chose the name, so what it finds there is its own, however damaged.
COPY_IN_HOME = OutputKind("", lambda _: True)


@contextmanager
def written(path: Path, content: Iterable[bytes], kind: OutputKind) -> Iterator[Path]:
    """Yield the new file for a check, then swap it in. An earlier one is kept beside it as `.backup`."""
    with output_file(path, kind) as new:
        with new.open("wb") as file:
            file.writelines(content)
        yield new
        if path.exists() and path.stat().st_size:
            with output_file(path.with_name(f"{path.name}.backup"), kind) as backup:
                shutil.copyfile(path, backup)


def _references(lines: IO[bytes], called: str) -> Iterator[Reference]:
    checked_header(lines.readline(_MAX_LINE), called)
    for number in count(2):
        if not (line := lines.readline(_MAX_LINE)):
            return
        if number > MAX_REFERENCES + 1:
            raise BootproofError(f"{called} holds more than the limit of {MAX_REFERENCES:,} references.")
        try:
            yield LibraryEntry.model_validate_json(line).reference()
        except ValidationError as error:
            fault = error.errors()[0]
            cause = " ".join((*map(str, fault["loc"][:1]), fault["msg"]))
            raise BootproofError(f"{called} is damaged in line {number}: {cause}.") from None
