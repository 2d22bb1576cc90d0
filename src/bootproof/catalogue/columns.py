"""Column types for values that a plain text column would refuse, and the schema's one MetaData."""

import json
import os
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import cattrs
from sqlalchemy import Dialect, LargeBinary, MetaData, Text, TypeDecorator

metadata = MetaData()
BYTEWISE = Text().with_variant(Text(collation="C"), "postgresql")
"""Text that sorts alike in every database, whatever its locale."""

_T = TypeVar("_T")
_path = lru_cache(256)(Path)
_converter = cattrs.Converter(omit_if_default=True, detailed_validation=False)
_converter.register_unstructure_hook(datetime, datetime.isoformat)
_converter.register_structure_hook(Path, lambda text, _: _path(text))
_converter.register_structure_hook(datetime, lambda text, _: datetime.fromisoformat(text))
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def to_json(value: _T, kind: type[_T]) -> str:
    return _encode(_converter.unstructure(value, kind))


def from_json(text: str, kind: type[_T]) -> _T:
    return _converter.structure(json.loads(text), kind)


# One file's way through a scan or an import reads the same few values again and again.
_recent, _LONGEST_KEPT = lru_cache(256)(from_json), 20_000


def indexable(key: str) -> str:
    """An entry of PostgreSQL's ordered index holds 2,700 bytes, and a character takes up to four."""
    return key[:500]


class PathColumn(TypeDecorator[Path]):
    """A path as the file system's own bytes: names on old shares are often not valid UTF-8."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Path | str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else os.fsencode(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Path | None:
        return None if value is None else _path(os.fsdecode(value))


class ValueColumn(TypeDecorator[Any]):
    """A frozen value as JSON. A field that is added with a default needs no migration."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else to_json(value, self.kind)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        if value is None:
            return None
        return _recent(value, self.kind) if len(value) < _LONGEST_KEPT else from_json(value, self.kind)
