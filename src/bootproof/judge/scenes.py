"""What kind of screen one observation shows."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bootproof.judge.looks import is_flat, is_garbled
from bootproof.judge.phrases import Meaning, ScreenPhrases
from bootproof.model.observations import Button, Line, Look

_WORD = re.compile(r"[^\W\d_]{3,}")
_VOWEL = re.compile(r"[aeiouy]|[^\x00-\x7f]", re.IGNORECASE)
_REGISTER = re.compile(
    r"\b(AF|BC|DE|HL|SP|PC|SR|LR|CPSR|[DAR][0-7O]) ?[:=] ?\$?[0-9A-FOIS]{4}", re.IGNORECASE
)


class Kind(Enum):
    BLANK = auto()
    GARBLED = auto()
    PICTURE = auto()
    """Something is drawn, and no words were read in it but those of a loading screen."""
    WORDS = auto()
    PROMPT = auto()
    INSTALLING = auto()
    PREPARING = auto()
    DIALOG = auto()
    CONSOLE = auto()
    CRASH = auto()
    SETUP = auto()


@dataclass(frozen=True)
class Scene:
    kind: Kind
    words: str | None = None
    button: Button | None = None
    final: bool = False

    @property
    def is_the_games(self) -> bool:
        return self.kind in (Kind.PICTURE, Kind.WORDS, Kind.PROMPT, Kind.INSTALLING)


def scene_of(look: Look | None, lines: tuple[Line, ...], phrases: ScreenPhrases) -> Scene:
    if look is None or is_flat(look):
        return Scene(Kind.BLANK)
    garbled = is_garbled(look) and not _is_a_page_of_text(lines)
    matches = sorted(
        phrases.matches([line.text for line in lines]), key=lambda m: list(Meaning).index(m.row.means)
    )
    overlay, loading, console = (
        [match.words for match in matches if match.row.means is meaning]
        for meaning in (Meaning.OVERLAY, Meaning.LOADING, Meaning.CONSOLE)
    )
    worded = [
        line.text for line in lines if _has_words(line, strict=garbled) and line.text not in overlay + loading
    ]
    for match in matches:
        # "Not licensed by / Nintendo" is a game's own screen.
        mere_mention = (
            match.row.means is Meaning.CONSOLE and match.row.whole_line and not set(worded) <= set(console)
        )
        if not mere_mention and match.row.means not in (Meaning.OVERLAY, Meaning.LOADING):
            return Scene(Kind[match.row.means.name], match.words, match.row.button, match.row.final)
    if dump := _register_dump(lines):
        return Scene(Kind.CRASH, dump)
    if worded:
        return Scene(Kind.WORDS, " / ".join(worded[:3]))
    if loading and not garbled:
        return Scene(Kind.PICTURE, loading[0])
    if overlay and look.plain_middle:
        return Scene(Kind.BLANK)
    return Scene(Kind.GARBLED if garbled else Kind.PICTURE)


def _is_a_page_of_text(lines: tuple[Line, ...]) -> bool:
    """From afar, a screen full of figures is as shapeless as noise."""
    return len({line.text for line in lines if line.confidence >= 0.95 and len(set(line.text)) > 5}) >= 2


def _has_words(line: Line, *, strict: bool) -> bool:
    """Patterns get read as `IIIII`, or as a doubtful jumble. Over noise, only clear words count."""
    words = [word for word in _WORD.findall(line.text) if len(set(word.lower())) > 2 and _VOWEL.search(word)]
    letters = sum(map(len, words))
    if len(set(line.text)) * 5 <= min(len(line.text), 30):
        return False
    if strict:
        return line.confidence >= 0.93 and letters >= max(5, 0.6 * len(line.text))
    return letters >= 4 and line.confidence >= 0.85


def _register_dump(lines: tuple[Line, ...]) -> str | None:
    """Crash handlers have many headings, but nearly all show the processor's registers."""
    texts = [line.text for line in lines if _REGISTER.search(line.text)]
    names = {name.upper() for text in texts for name in _REGISTER.findall(text)}
    return " / ".join(texts[:2]) if len(names) >= 3 else None
