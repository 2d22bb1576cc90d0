"""Where references come from: one interface, for this machine's library and for a service."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import Connection

from bootproof.catalogue import knowledge, recognition
from bootproof.model.fingerprints import Reference


class Library(Protocol):
    def edition(self) -> str:
        """Changes whenever the references do."""

    def nearest(self, keys: Sequence[int]) -> list[Reference]:
        """The few references that share the most of these search keys."""

    def as_file(self) -> Iterator[bytes]:
        """All of it, as a library file."""


@dataclass(frozen=True)
class LocalLibrary:
    """What was learnt here, with the library files that were merged or installed."""

    connection: Connection
    unlisted: str | None = None
    """The SHA-1 of a file that no reference list holds any more."""

    def edition(self) -> str:
        return f"{knowledge.edition(self.connection)}.{sum(recognition.counts(self.connection).values())}"

    def nearest(self, keys: Sequence[int]) -> list[Reference]:
        return recognition.nearest(self.connection, keys, self.unlisted)

    def as_file(self) -> Iterator[bytes]:
        from bootproof.services.collection.recognition.files import encoded

        return encoded(recognition.all_references(self.connection))
