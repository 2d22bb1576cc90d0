"""The two ways in which `request` reaches the fleet: through the server's own catalogue, or its API."""

import json
import os
import ssl
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx

from bootproof.fleet.submitting import submit
from bootproof.fleet.views import job_records
from bootproof.model.errors import BootproofError
from bootproof.model.jobs import Priority
from bootproof.model.text import printable, without_password
from bootproof.plumbing.http_client import http_client
from bootproof.plumbing.progress import Progress
from bootproof.services.collection.identify import identify
from bootproof.services.workspace import Workspace

_TIMEOUT_SECONDS = 30

Records = list[dict[str, Any]]


class UnreachableError(BootproofError):
    """The server may be back in a moment."""


class AtHome:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self._workspace, self._progress = workspace, progress

    def request(self, paths: Sequence[Path], machine: str, requester: str) -> Records:
        games = identify(self._workspace, paths, self._progress)
        jobs = submit(self._workspace, games, Priority.REQUESTED, machine=machine, requester=requester)
        return self.jobs([job.id for job in jobs])

    def jobs(self, job_ids: Sequence[str]) -> Records:
        return job_records(self._workspace, job_ids)


class Remote:
    def __init__(self, server: str, token: str) -> None:
        if not token or not token.isascii() or not token.isprintable():
            raise BootproofError("Put an admin's token in BOOTPROOF_TOKEN. `bootproof token add` makes one.")
        self._server, self._headers = server.rstrip("/"), {"Authorization": f"Bearer {token}"}
        self._trusted = ssl.create_default_context()

    def request(self, paths: Sequence[Path], machine: str, requester: str) -> Records:
        # A path of the server's is left as it is: on Windows it would otherwise gain a drive.
        full = [path.as_posix() if path.root else os.path.abspath(path) for path in paths]  # noqa: PTH100
        body = json.dumps({"paths": full, "machine": machine, "requester": requester})
        return self._ask("POST", content=body, timeout=httpx.Timeout(_TIMEOUT_SECONDS, read=None))

    def jobs(self, job_ids: Sequence[str]) -> Records:
        return self._ask("GET", params={"id": list(job_ids)})

    def _ask(self, method: str, **options: Any) -> Records:
        shown, headers = without_password(self._server), self._headers | {"Content-Type": "application/json"}
        try:
            with http_client(_TIMEOUT_SECONDS, headers=headers, verify=self._trusted) as client:
                answer = client.request(method, f"{self._server}/api/v1/jobs", **options)
            if answer.is_server_error:
                raise UnreachableError(f"The server at {shown} answered with error {answer.status_code}.")
            if not answer.is_success:
                raise BootproofError(f"The server refused: {printable(str(answer.json()['detail']))}")
            return list(answer.json()["items"])
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnreachableError(f"Cannot reach the server at {shown}: {error}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise BootproofError(f"What answers at {shown} is no Bootproof server.") from error
