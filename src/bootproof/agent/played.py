"""The games that people were seen playing, and the command lines that they used. These never leave here."""

import hashlib
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bootproof.agent.running import Sighting
from bootproof.agent.seen_lines import SeenLine, named_paths, seen_line, settings_file
from bootproof.agent.shares import Shares
from bootproof.emulators.lineups import Computer
from bootproof.emulators.standalone.programs import find_settings
from bootproof.media.archives.formats import ARCHIVE_EXTENSIONS
from bootproof.media.discs import SHEET_EXTENSIONS
from bootproof.media.discs.opening import CONTAINER_EXTENSIONS, IMAGE_EXTENSIONS
from bootproof.media.examine import examine
from bootproof.media.folders.finding import LAUNCHER
from bootproof.media.folders.programs import PC_SYSTEMS, PROGRAM_EXTENSIONS
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.game_files import parts_of
from bootproof.media.system_detection import ANY_SYSTEM
from bootproof.model.media import Entry, Kind, Medium
from bootproof.model.text import decode_text
from bootproof.model.wire import MAX_PLAYED, Message, Played
from bootproof.plumbing.atomic_write import atomic_write

_MOST_KEPT = 500
_ANY_GAME = (*ARCHIVE_EXTENSIONS, *SHEET_EXTENSIONS, *CONTAINER_EXTENSIONS, *IMAGE_EXTENSIONS, *ANY_SYSTEM)

Key = TypeVar("Key")
Value = TypeVar("Value")
_log = logging.getLogger(__name__)


class _Play(Message):
    path: str
    line: SeenLine | None = None
    reported: bool = False


class _Plays(Message):
    plays: dict[str, _Play]
    """By key, the latest last."""


class PlayedGames:
    """Kept in a file, since people often switch the machine off when they have finished playing."""

    def __init__(self, file: Path, machine: Computer, shares: Shares) -> None:
        self._file, self._machine, self._shares = file, machine, shares
        self._signatures = load_signatures(machine.home)
        self._noticed: dict[int, tuple[object, ...]] = {}
        self._plays: dict[str, _Play] = {}
        with suppress(OSError, ValueError):
            self._plays = _Plays.decode(file.read_bytes()).plays

    def notice(self, sighting: Sighting) -> None:
        found = next(self._games_in(sighting), None)
        if not found or self._noticed.get(sighting.pid) == found:
            return
        self._noticed = _latest(self._noticed | {sighting.pid: found})
        game, line = found
        key = hashlib.sha256(ascii(str(game)).encode()).hexdigest()[:32]
        self._plays.pop(key, None)
        self._plays = _latest(self._plays | {key: _Play(path=str(game), line=line)})
        self._save()
        _log.info("Someone is playing %s in %s. It will be tested first.", game, sighting.title)

    def unreported(self, *, may_read: bool) -> tuple[Played, ...]:
        """A game outside the shares is told by its content, which is not read while someone plays."""
        reports: list[Played] = []
        for key, play in reversed(self._plays.items()):
            path = Path(play.path)
            if play.reported or len(reports) == MAX_PLAYED:
                continue
            if on_server := self._shares.on_server(path):
                reports.append(Played(key=key, name=path.name, path=on_server))
            elif may_read:
                medium = self._medium(path, named=True) or Medium(path, Kind.OTHER)
                reports.append(
                    Played(key=key, name=path.name, content_key=medium.content_key, release=medium.release)
                )
        return tuple(reports)

    def mark_reported(self, reports: Sequence[Played]) -> None:
        for report in reports:
            self._plays[report.key] = self._plays[report.key].model_copy(update={"reported": True})
        if reports:
            self._save()

    def line_for(self, key: str | None) -> SeenLine | None:
        play = self._plays.get(key or "")
        return play.line if play else None

    def _games_in(self, sighting: Sighting) -> Iterator[tuple[Path, SeenLine | None]]:
        """By its arguments, then by its settings; one chosen from its menu, by the files it has open."""
        for place, path in named_paths(sighting):
            if game := self._game_at(path, sighting):
                yield game, seen_line(sighting, place, path)
        if (listed := _listed_in_settings(sighting)) and (game := self._game_at(listed, sighting)):
            yield game, seen_line(sighting, None, listed)
        for file in sorted(sighting.open_files):
            vague = file.suffix.lower() in (*ANY_SYSTEM, *ARCHIVE_EXTENSIONS)
            theirs = not vague or self._machine.systems.shelf_of(file) or self._shares.on_server(file)
            for path in (file.parent, file) if theirs else (file.parent,):
                if game := self._game_at(path, sighting):
                    yield game, None

    def _game_at(self, path: Path, sighting: Sighting) -> Path | None:
        """Goes by names and a folder's index files alone, so as not to slow the game down."""
        systems = (sighting.profile and sighting.profile.systems) or tuple(self._machine.systems)
        suffix, pc = path.suffix.lower(), bool(set(systems) & set(PC_SYSTEMS))
        with suppress(OSError):
            if path.is_dir():
                medium = self._medium(path, named=False)
                return path if medium and medium.system in systems else None
            if suffix == LAUNCHER or (pc and suffix in (*PROGRAM_EXTENSIONS, ".bat")):
                medium = self._medium(path.parent, named=pc)
                return path.parent if medium and medium.kind is Kind.FOLDER else path
            if suffix == ".m3u":
                return next(iter(parts_of(path)), None)
            rows = (row for system in systems if (row := self._machine.systems.get(system)))
            if suffix and (suffix in _ANY_GAME or any(suffix in row.extensions for row in rows)):
                return path
        return None

    def _medium(self, path: Path, *, named: bool) -> Medium | None:
        machine = self._machine
        media = examine(Entry(path, "", named=named), machine.systems, machine.scratch, self._signatures)
        return next((medium for medium in media if medium.system), None)

    def _save(self) -> None:
        try:
            # A command line may hold a password.
            with atomic_write(self._file, private=True) as draft:
                draft.write_bytes(_Plays(plays=self._plays).encode())
        except OSError as error:
            _log.warning("Cannot write %s: %s.", self._file, error.strerror)


def _latest(items: dict[Key, Value]) -> dict[Key, Value]:
    return dict(list(items.items())[-_MOST_KEPT:])


def _listed_in_settings(sighting: Sighting) -> Path | None:
    """`scummvm monkey` starts the folder that the section `[monkey]` of its settings gives."""
    profile = sighting.profile
    if not profile or not profile.uses("target") or not profile.copy or not sighting.arguments:
        return None
    folder = find_settings(profile, sighting.program)
    file = settings_file(sighting) or (folder and folder / profile.copy[0])
    section = rf"^\[{re.escape(sighting.arguments[-1])}\]\n(?:[^\[\n].*\n|\n)*?path=(.+)"
    with suppress(OSError):
        if file and (found := re.search(section, decode_text(file.read_bytes()), re.MULTILINE)):
            return Path(found[1])
    return None
