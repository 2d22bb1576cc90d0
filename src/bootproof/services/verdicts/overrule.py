"""Overrule: the user's word in place of a test's verdict. It lasts as long as the game's content."""

from datetime import UTC, datetime

from sqlalchemy import Connection

from bootproof.catalogue import activity, games, history
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.text import printable
from bootproof.model.verdicts import Overrule, Verdict
from bootproof.services.antivirus.clearance import is_threat
from bootproof.services.workspace import Workspace

CHOICES = (Verdict.BOOTED, Verdict.FAILED, Verdict.GARBLED, Verdict.BLACK, Verdict.CONSOLE_ONLY)
"""What a person can see for themselves."""
MAX_NOTE = 300


def overrule(workspace: Workspace, game_id: str, verdict: Verdict, by: str, note: str = "") -> Game:
    """Later tests are recorded, but do not end it. Machines' trust rests on the tests alone."""
    note = printable(" ".join(note.split()))
    if verdict not in CHOICES:
        raise BootproofError(f"A verdict can be overruled with one of: {', '.join(CHOICES)}.")
    if len(note) > MAX_NOTE:
        raise BootproofError(f"The note is too long: the limit is {MAX_NOTE} characters.")
    with workspace.catalogue.writing() as connection:
        game = games.get_shown(connection, game_id)
        if not game or not game.boot:
            raise BootproofError("This game has no verdict to overrule yet. Test it first.")
        if is_threat(game.boot):
            raise BootproofError("A threat cannot be overruled. Only a new scan clears it.")
        sentence = f"{by} overruled the verdict of {game.title}: {verdict} instead of {game.verdict}."
        sentence += f" Their note: {note}" if note else ""
        _log_activity(connection, game, history.EventKind.OVERRULED, sentence)
        word = Overrule(verdict, by, datetime.now(UTC), game.content, note)
        return games.set_overrule(connection, game, word)


def take_back(workspace: Workspace, game_id: str, by: str) -> Game:
    with workspace.catalogue.writing() as connection:
        game = games.get_shown(connection, game_id)
        if not game or not game.overrule:
            raise BootproofError("This game's verdict is not overruled.")
        game = games.set_overrule(connection, game, None)
        sentence = f"{by} took back the overruling, so {game.title} is {game.verdict} again."
        _log_activity(connection, game, history.EventKind.TAKEN_BACK, sentence)
        return game


def _log_activity(connection: Connection, game: Game, step: history.EventKind, sentence: str) -> None:
    history.add(connection, game.id, step, sentence)
    activity.add(connection, "overruled", sentence, game_id=game.id)
