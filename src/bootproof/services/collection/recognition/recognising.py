"""A game against the recognition library, and the library's upkeep as games are stored."""

from sqlalchemy import Connection

from bootproof.catalogue import recognition
from bootproof.catalogue.recognition import Known
from bootproof.identity.near.deciding import Recognition, decide, ranked
from bootproof.identity.near.keys import search_keys
from bootproof.identity.near.scoring import Likeness, compare
from bootproof.model.fingerprints import Fingerprint, ReferenceOrigin, Title
from bootproof.model.games import Game
from bootproof.model.identity import Identity, Status
from bootproof.model.media import Medium
from bootproof.model.replacing import replace
from bootproof.services.collection.recognition.live import live_service
from bootproof.services.collection.recognition.sources import LocalLibrary
from bootproof.services.workspace import Workspace


def recognise(connection: Connection, workspace: Workspace, medium: Medium, listed: Identity) -> Recognition:
    """For a medium that no reference list identifies; `listed` is what they had to say."""
    key = medium.content_key
    ours = recognition.fingerprint_of(connection, key) if key else None
    choice = recognition.choice_for(connection, key) if key else None
    found = likenesses(connection, workspace, medium, ours) if ours else []
    result = decide(medium, ours, found, listed, choice, workspace.settings)
    service, identity = live_service(workspace), result.identity
    if ours and service and service.failure and identity.status is not Status.EXACT:
        return replace(result, identity=replace(identity, reason=f"{identity.reason} {service.failure}"))
    return result


def likenesses(
    connection: Connection, workspace: Workspace, medium: Medium, ours: Fingerprint
) -> list[Likeness]:
    """Ranked. A score of 100 in the local library ends the search."""
    key = medium.content_key or ""
    service = live_service(workspace)
    if not workspace.settings.uses_library or not (service or recognition.has_references(connection)):
        return []
    if not (keys := list(search_keys(key, ours))):
        return []
    found: dict[str, Likeness] = {}
    local = LocalLibrary(connection, medium.hashes.sha1 if medium.hashes else None)
    for library in (local, service):
        if library and all(each.score < 100 for each in found.values()):
            for reference in library.nearest(keys):
                if reference.fingerprint.layout is ours.layout:
                    found.setdefault(reference.content_key, compare(key, ours, reference))
    return ranked(found.values(), ours, workspace.settings)


def save_fingerprint(connection: Connection, medium: Medium) -> Medium:
    """Move a fresh medium's fingerprint into its own table, so that the game's row stays small."""
    if not medium.fingerprint:
        return medium
    if key := medium.content_key:
        recognition.save(connection, key, medium.fingerprint, search_keys)
    return replace(medium, fingerprint=None)


def is_listed(game: Game) -> bool:
    return game.identity.status is Status.EXACT and game.identity.dump is not None


def title_of_game(game: Game) -> Title:
    found = game.identity
    return Title(found.name or "", found.title, found.publisher, found.year, game.system, found.configuration)


def learn_if_listed(connection: Connection, game: Game) -> None:
    """A file that a list vouches for is a reference for as long as the list does."""
    key, hashes = game.medium.content_key, game.medium.hashes
    if not key or not hashes:
        return
    before = recognition.known_as(connection, key, ReferenceOrigin.LISTED)
    now = Known(title_of_game(game), hashes.sha1) if is_listed(game) and not game.identity.firmware else None
    # Another copy of the same data, such as one without a header, may be the one that the list holds.
    if now == before or (before and before.sha1 != hashes.sha1):
        return
    if (fingerprint := recognition.fingerprint_of(connection, key)) and not fingerprint.is_blank:
        weights = search_keys(key, fingerprint)
        if now:
            recognition.set_known(connection, key, ReferenceOrigin.LISTED, now, weights)
        else:
            recognition.forget(connection, key, ReferenceOrigin.LISTED)
        recognition.outdate_likes(connection, key, weights, search_keys)
