"""From a person's command line to one that a test can run without touching their settings and saves."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bootproof.agent.running import Sighting
from bootproof.emulators.standalone.session import StandaloneEmulator
from bootproof.emulators.standalone.versions import probe_version
from bootproof.media.folders.programs import is_program_name
from bootproof.model.media import absolute
from bootproof.model.wire import Message

# An option and its value as one word: `--path=DIR`, `-pDIR`.
_JOINED = re.compile(r"(--?[\w.-]+=|-[A-Za-z](?=[./\\~]|[A-Za-z]:))(.+)", re.DOTALL)
_BRACE = "{brace}"


class SeenLine(Message):
    profile: str
    program: str
    arguments: tuple[str, ...]
    """As in a profile, with placeholders."""
    settings_file: str | None = None


def named_paths(sighting: Sighting) -> Iterator[tuple[int, Path]]:
    """The files and folders among the arguments, with their places; the last first, where games stand."""
    for place, word in reversed(list(enumerate(sighting.arguments))):
        if path := _existing(_split(word)[1], sighting):
            yield place, path


def settings_file(sighting: Sighting) -> Path | None:
    options = sighting.profile.seen.settings if sighting.profile else ()
    values = (value for _, value in _given(sighting.arguments, options))
    return next((path for value in values if (path := _existing(value, sighting)) and path.is_file()), None)


def seen_line(sighting: Sighting, place: int | None, named: Path) -> SeenLine | None:
    """`named` is the game, at that place among the arguments. None if the line would not start it."""
    profile = sighting.profile
    if not profile or not sighting.program:
        return None
    starts_program = profile.uses("program") or profile.uses("program_name")
    if starts_program and not is_program_name(named.name):
        return None
    rules = profile.seen
    dropped = {at for places, _ in _given(sighting.arguments, rules.settings + rules.drops) for at in places}
    game = "{program}" if starts_program else "{game}"
    words = [
        _escaped(_split(word)[0]) + game if at == place else _escaped(_anchored(word, sighting))
        for at, word in enumerate(sighting.arguments)
        if at not in dropped
    ]
    if not any(game in word for word in (*rules.adds, *words)):
        return None
    file = settings_file(sighting)
    return SeenLine(
        profile=profile.id,
        program=str(sighting.program),
        arguments=(*rules.adds, *words),
        settings_file=str(file) if file else None,
    )


def as_seen(usual: StandaloneEmulator, line: SeenLine) -> StandaloneEmulator | None:
    """The profile's emulator, started by the person's line. None if their program has gone."""
    plan, program, name = usual.plan, Path(line.program), usual.name
    if not program.is_file():
        return None
    if not plan.program or not program.samefile(plan.program):
        name = f"{plan.profile.title} {probe_version(plan.profile, program, plan.hidden)}".strip()
    plan = replace(
        plan,
        # The options that silence it are not on this line, so the mixer must.
        profile=replace(plan.profile, arguments=line.arguments, silent=False),
        program=program,
        values={**plan.values, "brace": "{"},
        settings_file=Path(line.settings_file) if line.settings_file else None,
    )
    return replace(usual, name=name, plan=plan, conditions=f"{usual.conditions} {line!a}")


def _split(word: str) -> tuple[str, str]:
    joined = _JOINED.fullmatch(word)
    return (joined[1], joined[2]) if joined else ("", word)


def _given(words: Sequence[str], options: Sequence[str]) -> Iterator[tuple[tuple[int, ...], str]]:
    """The value of each use of these options, with the places of the words that make it up."""
    for place, word in enumerate(words):
        option, value = _split(word)
        if word in options and place + 1 < len(words):
            yield (place, place + 1), words[place + 1]
        elif option.removesuffix("=") in options:
            yield (place,), value


def _existing(value: str, sighting: Sighting) -> Path | None:
    path = (sighting.folder or Path()) / value
    return absolute(path) if value and path.is_absolute() and os.path.exists(path) else None  # noqa: PTH110


def _anchored(word: str, sighting: Sighting) -> str:
    """A test runs in a folder of its own. A plain word may be an id that a folder happens to share."""
    option, value = _split(word)
    path = _existing(value, sighting) if re.search(r"[./\\]", value) else None
    return f"{option}{path}" if path else word


def _escaped(word: str) -> str:
    return word.replace("{", _BRACE)
