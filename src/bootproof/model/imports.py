"""An import with its eight steps, and the games that are wanted."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from bootproof.model.games import Game
from bootproof.model.moves import Files
from bootproof.model.replacing import replace


class ImportStep(StrEnum):
    """In order."""

    SETTLED = "settled"
    INTACT = "intact"
    SAFE = "safe"
    IDENTIFIED = "identified"
    PLATFORM = "platform"
    UNIQUE = "unique"
    LANGUAGE = "language"
    START = "start"

    @property
    def label(self) -> str:
        return _STEP_LABELS[self]


_STEP_LABELS = {
    ImportStep.SETTLED: "Settled",
    ImportStep.INTACT: "Unpacked and intact",
    ImportStep.SAFE: "Safe",
    ImportStep.IDENTIFIED: "Identified",
    ImportStep.PLATFORM: "Right platform",
    ImportStep.UNIQUE: "Not a duplicate",
    ImportStep.LANGUAGE: "Right language",
    ImportStep.START: "A real start",
}


class StepMark(StrEnum):
    NOT_REACHED = "not-reached"
    WAITING = "waiting"
    PASSED = "passed"
    DOUBTFUL = "doubtful"
    """It goes on, with a remark."""
    BLOCKED = "blocked"
    FAILED = "failed"


@dataclass(frozen=True)
class StepResult:
    step: ImportStep
    mark: StepMark = StepMark.NOT_REACHED
    sentence: str = ""


class ImportState(StrEnum):
    SETTLING = "settling"
    WORKING = "working"
    TESTING = "testing"
    BLOCKED = "blocked"
    SHELVED = "shelved"
    DUPLICATE = "duplicate"
    SET_ASIDE = "set-aside"
    QUARANTINED = "quarantined"
    UNPACKED = "unpacked"
    """An archive of several games, each of which has an import of its own."""
    UNDONE = "undone"
    PLANNED = "planned"
    """Only in a dry run: it would be tested, and then shelved."""
    PASSED_OVER = "passed-over"
    """No game, or a file in a source that nobody wants. Listed only on request."""


UNDER_WAY = (ImportState.SETTLING, ImportState.WORKING, ImportState.TESTING)


class ImportAction(StrEnum):
    SHELVE = "shelve"
    KEEP_BOTH = "keep-both"
    RETRY = "retry"
    RESTORE = "restore"
    UNDO = "undo"

    @property
    def label(self) -> str:
        """For its button."""
        return _ACTION_LABELS[self]


_ACTION_LABELS = {
    ImportAction.SHELVE: "Shelve it anyway",
    ImportAction.KEEP_BOTH: "Keep both",
    ImportAction.RETRY: "Try again",
    ImportAction.RESTORE: "Restore",
    ImportAction.UNDO: "Undo",
}


class ImportOrigin(StrEnum):
    COMMAND = "command"
    INBOX = "inbox"
    SOURCE = "source"
    """Taken only if its game is wanted."""
    SHELF = "shelf"
    """It was on a shelf: it moves to the right one, or makes way for a better copy."""


@dataclass(frozen=True)
class Order:
    shelves: Path
    move: bool = False
    origin: ImportOrigin = ImportOrigin.COMMAND
    allow_untested: bool = False
    rename: bool = False
    """An exact match takes its listed name."""


@dataclass(frozen=True)
class Transfer:
    """What an import becomes when a move in the journal has ended."""

    move_id: str
    state: ImportState
    sentence: str
    state_before: ImportState | None = None
    """With `sentence_before`, what it is again if the move is dropped. With none, it is forgotten."""
    sentence_before: str = ""


@dataclass(frozen=True)
class Import:
    id: str
    order: Order
    source: Files
    files: Files
    """Where it is now."""
    stamp: str
    """The sizes and times of the source."""
    changed_at: datetime
    state: ImportState = ImportState.SETTLING
    sentence: str = "It waits until nothing writes to it any more."
    results: tuple[StepResult, ...] = ()
    games: tuple[Game, ...] = ()
    """One for each disc. Only those on a shelf, or under test, are in the catalogue."""
    named: bool = False
    remedy: ImportAction | None = None
    needs_person: bool = False
    waived: tuple[ImportStep, ...] = ()
    keep_both: bool = False
    tried_with: str = ""
    """The lists, cores, firmware and machines at the last try."""
    transfer: Transfer | None = None
    archive: str | None = None
    """The import that it was unpacked from."""
    replaces: str | None = None
    """The import that keeps the copy which it replaced."""
    put_back: str = ""
    """Tells the file that an undo put back from one that has been put there since."""

    @property
    def title(self) -> str:
        identity = self.games[0].identity if self.games and self.state is not ImportState.UNPACKED else None
        return (identity and (identity.disc_set or identity.name)) or self.source.path.name

    @property
    def steps(self) -> list[StepResult]:
        """All eight."""
        return list(map(self.result, ImportStep))

    @property
    def stopped_at(self) -> ImportStep | None:
        return next(
            (each.step for each in self.results if each.mark in (StepMark.BLOCKED, StepMark.FAILED)), None
        )

    @property
    def action(self) -> ImportAction | None:
        """Its one button."""
        if self.state is ImportState.BLOCKED:
            return self.remedy
        if self.state is ImportState.SET_ASIDE or (
            self.state is ImportState.DUPLICATE and self.files != self.source
        ):
            return ImportAction.RESTORE
        return ImportAction.UNDO if self.state is ImportState.SHELVED else None

    @property
    def game_id(self) -> str | None:
        """Of the game's page, where it has one."""
        return (
            self.games[0].id
            if self.games and self.state in (ImportState.SHELVED, ImportState.TESTING)
            else None
        )

    def result(self, step: ImportStep) -> StepResult:
        return next((each for each in self.results if each.step is step), StepResult(step))

    def noting(self, step: ImportStep, mark: StepMark, sentence: str) -> "Import":
        others = (each for each in self.results if each.step is not step)
        return replace(self, results=(*others, StepResult(step, mark, sentence)))

    def now(
        self, state: ImportState, sentence: str, remedy: ImportAction | None = None, ask: bool = False
    ) -> "Import":
        return replace(self, state=state, sentence=sentence, remedy=remedy, needs_person=ask)


class WantedCause(StrEnum):
    SET_ASIDE = "set-aside"
    REFUSED = "refused"
    MONITORED = "monitored"


class WantedState(StrEnum):
    WANTED = "wanted"
    FOUND = "found"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Wanted:
    id: str
    system: str
    name: str
    why: WantedCause
    sentence: str
    since: datetime
    state: WantedState = WantedState.WANTED
    titles: tuple[str, ...] = ()
    """The title keys under which another release will do; with none, only this very release."""
    disc: int | None = None
    game_id: str | None = None
    """The refused copy on a shelf."""
    import_id: str | None = None
    """The copy that was set aside, or the one that was found."""
    cut_off: str = ""
    """The name of its incomplete file, without the extension. Any whole game of that name will do."""
