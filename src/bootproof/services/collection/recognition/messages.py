"""References as they travel, in a library file or from a service. Nothing in them is trusted."""

import base64
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bootproof.catalogue.recognition import MOST_COMPARED
from bootproof.identity.near.keys import MAX_KEYS
from bootproof.model.fingerprints import (
    CHUNK,
    MAX_CHUNKS,
    MAX_FILES,
    MAX_PROPERTIES,
    SLICES,
    Fingerprint,
    Layout,
    Reference,
    Title,
)
from bootproof.model.text import printable

FORMAT: Literal["bootproof-recognition-library"] = "bootproof-recognition-library"
VERSION = 1

_Text = Annotated[str, Field(max_length=2000)]
_Word = Annotated[str, Field(pattern=r"^[\w+][\w+.-]{0,39}$")]
_Sha1 = Annotated[str, Field(pattern="^[0-9a-f]{40}$")]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Header(_Message):
    """The first line of a library file, and a service's answer about itself."""

    format: Literal["bootproof-recognition-library"]
    version: int
    edition: _Text = ""
    """Changes whenever the references do."""


class LibraryEntry(_Message):
    content_key: _Sha1
    name: Annotated[_Text, Field(min_length=1)]
    title: _Text | None = None
    publisher: _Text | None = None
    year: Annotated[int, Field(ge=0, le=9999)] | None = None
    system: _Word | None = None
    configuration: Annotated[dict[_Word, _Word], Field(max_length=20)] = {}
    layout: Layout
    size: Annotated[int, Field(ge=0, lt=2**32)]
    chunks: Annotated[str, Field(max_length=(MAX_CHUNKS + 1) * CHUNK.size * 4 // 3 + 4)]
    slices: tuple[_Sha1, ...] = ()
    blank: Annotated[tuple[Annotated[int, Field(ge=0, lt=SLICES)], ...], Field(max_length=SLICES)] = ()
    properties: Annotated[dict[_Text, _Text], Field(max_length=MAX_PROPERTIES)] = {}
    files: Annotated[dict[_Text, _Word], Field(max_length=MAX_FILES)] = {}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.slices) != (0 if self.layout is Layout.CARTRIDGE else SLICES):
            raise ValueError(f"a {self.layout} cannot have {len(self.slices)} slices")
        chunks = base64.b64decode(self.chunks, validate=True)
        if len(chunks) % CHUNK.size:
            raise ValueError("its chunks are cut off")
        offsets = [*(offset for _, offset, _ in CHUNK.iter_unpack(chunks)), self.size]
        if offsets != sorted(offsets):
            raise ValueError("its chunks are out of order")
        return self

    @classmethod
    def of(cls, reference: Reference) -> "LibraryEntry":
        title = {key: printable(v) if isinstance(v, str) else v for key, v in asdict(reference.title).items()}
        chunks = {"chunks": base64.b64encode(reference.fingerprint.chunks).decode()}
        fields: dict[str, Any] = vars(reference.fingerprint) | chunks | title
        return cls.model_construct(content_key=reference.content_key, **fields)

    def reference(self) -> Reference:
        title = Title(self.name, self.title, self.publisher, self.year, self.system, self.configuration)
        chunks = base64.b64decode(self.chunks)
        fingerprint = Fingerprint(
            self.layout, self.size, chunks, self.slices, self.blank, self.properties, self.files
        )
        return Reference(self.content_key, title, fingerprint)


class Question(_Message):
    keys: Annotated[list[Annotated[int, Field(ge=0, lt=2**63)]], Field(max_length=MAX_KEYS)]


class Matches(_Message):
    references: Annotated[list[LibraryEntry], Field(max_length=MOST_COMPARED)]
