"""Asking at a terminal which of its candidates a game is."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bootproof.cli.terminal import console, note
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.identity import Status
from bootproof.model.text import printable
from bootproof.services.references.settle import settle
from bootproof.services.workspace import Workspace


def can_ask(*, as_json: bool) -> bool:
    return not as_json and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


class Questions:
    """Holds back the games in doubt, so that a long run does not stop for an answer."""

    def __init__(self, workspace: Workspace, *, as_json: bool) -> None:
        self._workspace, self._wanted = workspace, can_ask(as_json=as_json)
        self._waiting: list[Game] = []

    def without_doubtful(self, games: Iterable[Game]) -> Iterator[Game]:
        for game in games:
            if self._wanted and game.identity.status is Status.ASK and game.medium.content_key:
                self._waiting.append(game)
            else:
                yield game

    def ask(self) -> Iterator[Game]:
        """Yield the games that were held back. Copies of the same data are asked about once."""
        answered: dict[str | None, Game] = {}
        for game in self._waiting:
            key = game.medium.content_key
            if key not in answered and self._wanted:
                if result := asked(self._workspace, game):
                    answered[key] = result
                self._wanted = result is not None
            yield replace(game, identity=answered[key].identity) if key in answered else game


def asked(workspace: Workspace, game: Game) -> Game | None:
    """The game as the answer leaves it, or None if the user wants no more questions."""
    show_candidates(game)
    while True:
        try:
            answer = input("Which is it? A number, n for none, Enter to skip, q to skip all: ").strip()
        except EOFError:
            return None
        if answer.lower() in ("", "q"):
            return None if answer else game
        try:
            return settle(workspace, game, None if answer.lower() in ("n", "none") else answer)
        except BootproofError as error:
            note(str(error))


def show_candidates(game: Game) -> None:
    out, medium = console(), game.medium
    out.print(printable(" > ".join(filter(None, (str(medium.path), medium.member)))), style="bold")
    for number, each in enumerate(game.identity.candidates, 1):
        out.print(printable(f"  {number}. {each.name}  (score {each.score}, resemblance {each.resemblance})"))
        for line in (*each.evidence, *each.differences):
            out.print(printable(f"       {line}"), style="dim")
    if not game.identity.candidates:
        out.print("  It has no candidates.")
