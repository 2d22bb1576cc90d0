"""Learn: keep media as references for near matches. Only fingerprints are stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from sqlalchemy import Connection

from bootproof.catalogue import games, knowledge, recognition
from bootproof.identity.near.keys import search_keys
from bootproof.identity.near.titles import completed, title_of
from bootproof.model.fingerprints import ReferenceOrigin, Title
from bootproof.model.games import Game
from bootproof.model.media import Kind
from bootproof.plumbing.progress import SILENT, Progress
from bootproof.services.collection.describe import refresh
from bootproof.services.collection.identify import identify
from bootproof.services.collection.recognition.recognising import is_listed, title_of_game
from bootproof.services.workspace import Workspace


@dataclass(frozen=True)
class Lesson:
    game: Game
    name: str | None = None
    """The reference's name, if it is one now."""
    refusal: str | None = None


def learn(
    workspace: Workspace, paths: Sequence[Path], progress: Progress = SILENT, *, forget: bool = False
) -> list[Lesson]:
    """With `forget`, take back what was learnt from these media."""
    found = list(identify(workspace, paths, progress))
    with workspace.catalogue.writing() as connection:
        lessons = [_forget(connection, game) if forget else _learn(connection, game) for game in found]
        knowledge.note_change(connection)
    refresh(workspace)
    with workspace.catalogue.reading() as connection:
        return [Lesson(games.get(connection, e.game.id) or e.game, e.name, e.refusal) for e in lessons]


def _learn(connection: Connection, game: Game) -> Lesson:
    medium, key = game.medium, game.medium.content_key or ""
    fingerprint = recognition.fingerprint_of(connection, key)
    if not fingerprint:
        if medium.problems or medium.kind is Kind.OTHER:
            return Lesson(game, refusal=next((p.message for p in game.problems), "It is no known medium."))
        return Lesson(game, refusal="Only floppies, tapes, programs, CDs and cartridges can be learnt.")
    if not (weights := search_keys(key, fingerprint)):
        return Lesson(game, refusal="It is blank, so there is nothing to recognise it by.")
    title = _title(game)
    recognition.set_known(connection, key, ReferenceOrigin.LEARNT, recognition.Known(title), weights)
    return Lesson(game, title.name)


def _forget(connection: Connection, game: Game) -> Lesson:
    key = game.medium.content_key or ""
    sources = [
        each
        for each in (ReferenceOrigin.LEARNT, ReferenceOrigin.MERGED)
        if recognition.known_as(connection, key, each)
    ]
    for source in sources:
        recognition.forget(connection, key, source)
    return Lesson(game, refusal=None if sources else "It had not been learnt.")


def _title(game: Game) -> Title:
    if is_listed(game):
        return title_of_game(game)
    medium = game.medium
    name = medium.path.stem if medium.package else PurePath(medium.file_name).stem
    return completed(title_of(name, game.system), medium.package)
