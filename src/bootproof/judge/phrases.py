"""The phrases table, and matching it loosely against what was read from a screen."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from bootproof.model.observations import Button
from bootproof.model.tables import load_rows

# Digits that pixel fonts make look like letters.
_LOOK_ALIKES = str.maketrans("01258", "oizsb")


class Meaning(StrEnum):
    """In order of precedence, for a screen that shows several."""

    SETUP = "setup"
    CRASH = "crash"
    INSTALLING = "installing"
    DIALOG = "dialog"
    """The emulator's own question, which a button dismisses."""
    CONSOLE = "console"
    PROMPT = "prompt"
    PREPARING = "preparing"
    LOADING = "loading"
    """The game's own words, but no sign that it has started."""
    OVERLAY = "overlay"
    """The emulator's own note on top of the picture, which means nothing."""


class Channel(StrEnum):
    SCREEN = "screen"
    LOG = "log"
    LOG_FLOOD = "log-flood"
    """A log line that counts only when the emulator repeats it without end."""


@dataclass(frozen=True)
class PhraseRow:
    id: str
    means: Meaning
    phrases: tuple[str, ...]
    where: Channel = Channel.SCREEN
    confirmed: bool = False
    """A log phrase decides only once a real log has shown it; until then it is a hint."""
    whole_line: bool = False
    """The line may hold nothing else. A console screen of such lines may show no other words."""
    final: bool = False
    """A console screen that shows that the machine has given up, so that waiting cannot help."""
    button: Button = Button.START
    systems: tuple[str, ...] = ()
    """Empty for all."""
    emulators: tuple[str, ...] = ()

    def applies_to(self, system: str, emulator: str) -> bool:
        return system in (self.systems or (system,)) and emulator in (self.emulators or (emulator,))


@dataclass(frozen=True)
class PhraseMatch:
    row: PhraseRow
    words: str
    """As they were read."""


def load_phrase_rows(home: Path | None) -> tuple[PhraseRow, ...]:
    return tuple(load_rows(Path(__file__).with_name("phrases.toml"), home, PhraseRow).values())


class ScreenPhrases:
    def __init__(self, rows: Iterable[PhraseRow]) -> None:
        self._phrases = [
            (row, folded, _slack(folded, row))
            for row in rows
            if row.where is Channel.SCREEN
            for text in row.phrases
            if (folded := _fold(text))
        ]

    def matches(self, lines: Sequence[str]) -> Iterator[PhraseMatch]:
        """A phrase may run over from one line to the next."""
        singles = [(line, _fold(line)) for line in lines]
        pairs = [(f"{upper[0]} {lower[0]}", upper[1] + lower[1]) for upper, lower in pairwise(singles)]
        everything = "".join(folded for _, folded in singles)
        for row, phrase, slack in self._phrases if lines else ():
            if not any(map(everything.__contains__, _pieces(phrase, slack))):
                continue
            if row.whole_line:
                yield from (
                    PhraseMatch(row, line) for line, folded in singles if _is_near(phrase, folded, slack)
                )
            elif found := [line for line, folded in singles + pairs if _is_within(phrase, folded, slack)]:
                yield PhraseMatch(row, found[0])


@lru_cache(4096)  # every test folds the same phrases
def _fold(text: str) -> str:
    letters = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text.replace("™", "")))
    return letters.casefold().translate(_LOOK_ALIKES)


def _slack(phrase: str, row: PhraseRow) -> int:
    """How many letters may be misread. A false crash costs more than a needless press."""
    if row.means in (Meaning.CRASH, Meaning.SETUP):
        return max(0, (len(phrase) - 3) // 8)
    if row.means is Meaning.CONSOLE and row.whole_line and len(phrase) > 6:
        return len(phrase) // 4  # a logo's trade mark sign is often read as one more letter
    return (len(phrase) - 2) // 4 if len(phrase) > 8 else 0


@lru_cache(4096)
def _pieces(phrase: str, slack: int) -> tuple[str, ...]:
    """One more than there may be misread letters, so a match holds at least one of them whole."""
    cuts = (len(phrase) * place // (slack + 1) for place in range(slack + 2))
    return tuple(phrase[start:end] for start, end in pairwise(cuts))


def _is_near(phrase: str, text: str, slack: int) -> bool:
    return Levenshtein.distance(phrase, text, score_cutoff=slack) <= slack


def _is_within(phrase: str, line: str, slack: int) -> bool:
    if len(line) <= len(phrase):
        return _is_near(phrase, line, slack)
    place = fuzz.partial_ratio_alignment(phrase, line, score_cutoff=70)
    if not place:
        return False
    return any(
        _is_near(phrase, line[place.dest_start : place.dest_end + extra], slack) for extra in (-1, 0, 1)
    )
