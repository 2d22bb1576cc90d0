"""The EverDrive packs' SMDB format: SHA-256, path, SHA-1, MD5, CRC and perhaps size, between tabs."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from bootproof.identity.lists.fields import ListedGame, ListReading
from bootproof.model.references import Release

_COLUMNS = ("sha256", "name", "sha1", "md5", "crc", "size")


def read_smdb(lines: Iterable[str], reading: ListReading) -> Iterator[Release]:
    for text in lines:
        for line in filter(str.strip, text.split("\n")):
            fields = dict(zip(_COLUMNS, line.strip().split("\t"), strict=False))
            path = PurePosixPath(fields.get("name", "").replace("\\", "/"))
            game = ListedGame({"name": path.stem})
            reading.add_dump(game, fields | {"name": path.name})
            yield from reading.releases(game)
