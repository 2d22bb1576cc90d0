"""Settle: the user says which title a medium is, and that is remembered for its content."""

from pathlib import Path

from bootproof.catalogue import games, recognition
from bootproof.identity.near.titles import title_of
from bootproof.model.errors import BootproofError
from bootproof.model.fingerprints import Choice, Title
from bootproof.model.games import Game
from bootproof.model.identity import Status
from bootproof.model.text import counted
from bootproof.services.collection.describe import refresh
from bootproof.services.collection.identify import identify
from bootproof.services.collection.recognition.recognising import likenesses
from bootproof.services.workspace import Workspace


def game_at(workspace: Workspace, path: Path, member: str | None = None) -> Game:
    found = [game for game in identify(workspace, [path]) if member in (None, game.medium.member)]
    if len(found) > 1:
        found = [game for game in found if game.identity.status is Status.ASK] or found
    if len(found) != 1:
        advice = "Give one file, and for an archive `--member` with the name inside it."
        raise BootproofError(f"{path} holds {counted(len(found), 'such game')}. {advice}")
    return found[0]


def settle(workspace: Workspace, game: Game, answer: str | None) -> Game:
    """`answer` is a candidate's name, or its number from 1; None is "none of these"."""
    identity = game.identity
    if identity.status is Status.EXACT or identity.dump:
        raise BootproofError(f"{game.medium.path} is {identity.name}, so there is nothing to settle.")
    return _remembered(workspace, game, Choice(None if answer is None else _title(workspace, game, answer)))


def unsettle(workspace: Workspace, game: Game) -> Game:
    return _remembered(workspace, game, None)


def _title(workspace: Workspace, game: Game, answer: str) -> Title:
    names = [candidate.name for candidate in game.identity.candidates]
    spellings = {str(number): name for number, name in enumerate(names, 1)}
    spellings = {name.casefold(): name for name in names} | spellings
    if not (name := spellings.get(answer.strip().casefold())):
        offered = "; ".join(f"{number}: {name}" for number, name in enumerate(names, 1)) or "it has none"
        raise BootproofError(f"`{answer}` is not a candidate for {game.medium.path} ({offered}).")
    with workspace.catalogue.reading() as connection:
        ours = recognition.fingerprint_of(connection, game.medium.content_key or "")
        found = likenesses(connection, workspace, game.medium, ours) if ours else []
    titles = (each.reference.title for each in found if each.reference.title.name == name)
    return next(titles, title_of(name, game.system))


def _remembered(workspace: Workspace, game: Game, choice: Choice | None) -> Game:
    if not (key := game.medium.content_key):
        raise BootproofError(f"{game.medium.path} cannot be read in full, so no answer can be kept for it.")
    with workspace.catalogue.writing() as connection:
        recognition.set_choice(connection, key, choice)
    refresh(workspace)
    with workspace.catalogue.reading() as connection:
        return games.get(connection, game.id) or game
