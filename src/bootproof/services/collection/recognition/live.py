"""The service in the `recognition_service` setting, as one run uses it."""

import os
import time
from collections.abc import Sequence
from weakref import WeakKeyDictionary, finalize

from bootproof.catalogue.database import Catalogue
from bootproof.model.errors import BootproofError
from bootproof.model.fingerprints import Reference
from bootproof.services.workspace import Workspace

TOKEN_VARIABLE = "BOOTPROOF_LIBRARY_TOKEN"
# A server's run lasts for months, in which the service recovers and gains references.
RENEWED_SECONDS = 900


class LiveService:
    """After one failure it is left alone, and the run goes on with the local library."""

    def __init__(self, url: str) -> None:
        from bootproof.services.collection.recognition.service import ServedLibrary

        self._library = ServedLibrary(url, os.environ.get(TOKEN_VARIABLE))
        finalize(self, self._library.close)
        self.since = time.monotonic()
        self.failure: str | None = None
        self.failed_since_edition = False
        """Games are then being described with less than `edition` promises."""
        try:
            self.edition = self._library.edition()
        except BootproofError as error:
            self.edition = self.failure = str(error)

    def nearest(self, keys: Sequence[int]) -> list[Reference]:
        try:
            return [] if self.failure else self._library.nearest(keys)
        except BootproofError as error:
            self.failure, self.failed_since_edition = str(error), True
            return []


_OF_RUN: WeakKeyDictionary[Catalogue, LiveService] = WeakKeyDictionary()


def live_service(workspace: Workspace) -> LiveService | None:
    settings = workspace.settings
    if not settings.recognition_service or not settings.uses_library:
        return None
    old = _OF_RUN.get(workspace.catalogue)
    if old and time.monotonic() - old.since < RENEWED_SECONDS:
        return old
    new = _OF_RUN[workspace.catalogue] = LiveService(settings.recognition_service)
    new.failed_since_edition = bool(old and old.failed_since_edition)
    return new
