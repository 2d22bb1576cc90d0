"""The library as a service: what a server answers, and the client that asks it.

Below a base address such as `https://host/api/v1`:
`GET /recognition`, `POST /recognition/nearest` and `GET /recognition/file`.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import httpx
from pydantic import ValidationError

from bootproof.model.errors import BootproofError
from bootproof.model.fingerprints import Reference
from bootproof.plumbing.http_client import SHORT_RETRY_WITH_POST, http_client
from bootproof.services.collection.recognition.files import checked_header
from bootproof.services.collection.recognition.messages import (
    FORMAT,
    VERSION,
    Header,
    LibraryEntry,
    Matches,
    Question,
)
from bootproof.services.collection.recognition.sources import Library

_ABOUT, _NEAREST, _FILE = "/recognition", "/recognition/nearest", "/recognition/file"
_MAX_ANSWER = 16 << 20
_MAX_FILE = 16 << 30
_SECONDS = 10


@dataclass(frozen=True)
class Reply:
    status: int
    body: Iterable[bytes]
    """May read from the library as it is sent."""
    content_type: str = "application/json"


def answer(library: Library, method: str, path: str, body: bytes) -> Reply:
    """`path` is what follows the base address. Checking the token is the server's job."""
    if (method, path) == ("GET", _ABOUT):
        about = Header(format=FORMAT, version=VERSION, edition=library.edition())
        return Reply(200, [about.model_dump_json().encode()])
    if (method, path) == ("GET", _FILE):
        return Reply(200, library.as_file(), "application/gzip")
    if (method, path) != ("POST", _NEAREST):
        return _refusal(404, "The recognition service has no such request.")
    try:
        keys = Question.model_validate_json(body).keys
    except ValidationError as error:
        return _refusal(422, f"The question is not understood: {error.errors()[0]['msg']}.")
    found = Matches.model_construct(references=list(map(LibraryEntry.of, library.nearest(keys))))
    return Reply(200, [found.model_dump_json(exclude_defaults=True).encode()])


def _refusal(status: int, detail: str) -> Reply:
    return Reply(status, [json.dumps({"detail": detail}).encode()])


class ServedLibrary:
    """Every method raises BootproofError when the service does not answer as it should."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._url = url.rstrip("/").removesuffix(_ABOUT)
        scheme, _, rest = self._url.partition("://")
        self._called = f"The recognition service at {scheme}://{rest.rpartition('@')[2]}"
        headers = (
            {"Authorization": f"Bearer {token.strip().encode(errors='replace').decode()}"} if token else {}
        )
        self._client = http_client(_SECONDS, retry=SHORT_RETRY_WITH_POST, headers=headers)

    def edition(self) -> str:
        return checked_header(b"".join(self._asked("GET", _ABOUT, _MAX_ANSWER)), self._called).edition

    def nearest(self, keys: Sequence[int]) -> list[Reference]:
        body = b"".join(self._asked("POST", _NEAREST, _MAX_ANSWER, {"keys": list(keys)}))
        try:
            return [entry.reference() for entry in Matches.model_validate_json(body).references]
        except ValidationError:
            raise BootproofError(f"{self._called} gave an answer that is not understood.") from None

    def as_file(self) -> Iterator[bytes]:
        return self._asked("GET", _FILE, _MAX_FILE)

    def close(self) -> None:
        self._client.close()

    def _asked(self, method: str, path: str, limit: int, question: object = None) -> Iterator[bytes]:
        try:
            with self._client.stream(method, self._url + path, json=question) as response:
                if response.status_code in (401, 403):
                    raise BootproofError(f"{self._called} wants a valid token in BOOTPROOF_LIBRARY_TOKEN.")
                if response.status_code != 200:
                    raise BootproofError(f"{self._called} answered with status {response.status_code}.")
                for part in response.iter_bytes():
                    if (limit := limit - len(part)) < 0:
                        raise BootproofError(f"{self._called} sent more than any library holds.")
                    yield part
        except httpx.LocalProtocolError:
            raise BootproofError(f"{self._called} cannot be sent that token; check it.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise BootproofError(f"{self._called} cannot be reached: {error}.") from error
