"""The wanted list for other tools: a fixdat, and a webhook."""

import hashlib
import json
from datetime import UTC, datetime
from itertools import groupby
from typing import IO

from bootproof.identity.have_missing import Item, ReleaseState
from bootproof.identity.names import parse_name
from bootproof.identity.preference import Preference
from bootproof.identity.scoring import game_dumps
from bootproof.model.errors import BootproofError
from bootproof.model.imports import Wanted, WantedCause
from bootproof.model.references import Release
from bootproof.plumbing.atomic_write import atomic_write
from bootproof.services.collection.have_missing import SystemReleases
from bootproof.services.collection.reference_index import Index
from bootproof.services.exports.fixdat import write_fixdat
from bootproof.services.importing.wanted import list_wanted, wanted_record
from bootproof.services.workspace import Workspace

_TIMEOUT_SECONDS = 10


def write_wanted_fixdat(workspace: Workspace, file: IO[str], system: str | None = None) -> int:
    """Counts the games. One that no list knows has no checksums, and is left out."""
    entries = sorted(list_wanted(workspace, system), key=lambda entry: (entry.system, entry.name))
    preference, by_system = Preference(workspace.settings.languages), []
    with workspace.catalogue.reading() as connection:
        index = Index(connection, workspace.systems)
        for each, group in groupby(entries, lambda entry: entry.system):
            releases = filter(None, (_release(index, preference, entry) for entry in group))
            items = tuple(
                Item(release, ReleaseState.MISSING, tuple(game_dumps(release))) for release in releases
            )
            by_system.append(SystemReleases(each, workspace.systems.name_of(each), items))
    return write_fixdat(file, by_system, datetime.now(UTC))


def announce_wanted(workspace: Workspace) -> bool:
    """Send the whole list to the user's webhook, unless it has this one already. Whether it was sent."""
    if not (url := workspace.settings.wanted_webhook):
        return False
    body = json.dumps({"event": "wanted", "items": list(map(wanted_record, list_wanted(workspace)))})
    digest, sent = hashlib.sha256(f"{url} {body}".encode()).hexdigest(), workspace.home / "wanted.sent"
    if sent.is_file() and sent.read_bytes() == digest.encode():
        return False
    import httpx

    from bootproof.plumbing.http_client import SHORT_RETRY_WITH_POST, http_client

    # The address is left out of the messages, since a webhook's path is often its password.
    try:
        with http_client(_TIMEOUT_SECONDS, retry=SHORT_RETRY_WITH_POST) as client:
            answer = client.post(url, content=body, headers={"Content-Type": "application/json"})
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise BootproofError(f"Cannot reach `wanted_webhook` ({type(error).__name__}).") from error
    if not answer.is_success:
        raise BootproofError(f"`wanted_webhook` answered with status {answer.status_code}.")
    with atomic_write(sent) as draft:
        draft.write_bytes(digest.encode())
    return True


def _release(index: Index, preference: Preference, entry: Wanted) -> Release | None:
    family = [each.release for each in index.with_clones([entry.name]) if each.system == entry.system]
    own = next((release for release in family if release.name == entry.name), None)
    if entry.why is WantedCause.MONITORED or (own and not any(preference.rank(own)[:2])):
        return own
    return min(
        (r for r in family if parse_name(r.name).disc == entry.disc), key=preference.rank, default=None
    )
