"""From the catalogue's games to what a front end starts: a file, a folder, or a set of discs."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path, PurePath

from bootproof.model.games import Game
from bootproof.model.identity import Status
from bootproof.model.media import Kind
from bootproof.model.problems import Code
from bootproof.model.text import printable
from bootproof.model.verdicts import Verdict
from bootproof.services.exports.written_files import WrittenFiles

_NOT_IN_FILE_NAMES = re.compile(r'[*/:"<>?\\|]')
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Playable:
    system: str
    path: Path
    member: str | None
    kind: Kind
    name: str
    booted: bool
    picture: Path | None
    """Only of a game that started: an error message is no title screen."""
    crc32: str | None
    disc: int | None
    disc_set: str | None
    playlist: Path | None


def playables(games: Iterable[Game], outcome: WrittenFiles) -> Iterator[Playable]:
    for game in games:
        if game.identity.firmware or game.medium.kind is Kind.FIRMWARE:
            continue
        if reason := _obstacle(game):
            outcome.left_out[reason].append(game.medium.path)
        elif game.system:
            yield _playable(game, game.system)


def disc_sets(items: Iterable[Playable]) -> list[list[Playable]]:
    """Each release's discs in order, with every copy of each."""
    sets = defaultdict(list)
    for item in items:
        if item.disc_set:
            sets[item.system, item.disc_set].append(item)
    return [sorted(discs, key=_disc_order) for discs in sets.values()]


def playlist_name(disc_set: str) -> str:
    return f"{_NOT_IN_FILE_NAMES.sub('_', disc_set)}.m3u"


def menu_items(games: Iterable[Game], outcome: WrittenFiles, *, only_booted: bool) -> Iterator[Playable]:
    """Discs that have an m3u are one item. Later discs rarely start alone, so the first speaks for all."""
    for _, of_system in groupby(playables(games, outcome), lambda item: item.system):
        items: dict[tuple[Path, str | None], Playable] = {}
        booting_sets = set()
        for item in sorted(of_system, key=_disc_order):
            if item.booted and item.disc_set:
                booting_sets.add(item.disc_set)
            if playlist := _playlist_of(item):
                name = item.disc_set or playlist.stem
                item = replace(item, path=playlist, member=None, name=name, crc32=None)
            elif item.disc_set in booting_sets and (item.disc or 0) > 1:
                item = replace(item, booted=True)
            items.setdefault((item.path, item.member), item)
        wanted = (item for item in items.values() if item.booted or not only_booted)
        yield from sorted(wanted, key=lambda item: (item.name.casefold(), item.path))


def _disc_order(item: Playable) -> tuple[int, str, Path]:
    return item.disc or 0, item.name, item.path


def _playlist_of(item: Playable) -> Path | None:
    if item.playlist or not item.disc_set:
        return item.playlist
    # The catalogue knows of no m3u for floppies, nor of one that was exported since the last check.
    beside = item.path.with_name(playlist_name(item.disc_set))
    return beside if os.path.isfile(beside) else None  # noqa: PTH113


def _obstacle(game: Game) -> str | None:
    medium = game.medium
    if any(problem.code is Code.THREAT for problem in game.problems):
        return "the scanner found a threat"
    if medium.kind is Kind.BROKEN:
        return "the file is broken"
    if not game.system:
        return "the system is unknown"
    place = f"{medium.path}{medium.member or ''}{medium.playlist or ''}"
    if _as_text(place) != place:
        return "the path holds control characters or is not UTF-8"
    return None


def _playable(game: Game, system: str) -> Playable:
    medium, identity, boot = game.medium, game.identity, game.boot
    own_name = PurePath(medium.file_name).stem
    if medium.kind is Kind.FOLDER and (medium.member or medium.path.is_dir()):
        own_name = medium.file_name
    # A hack is only near its original, and under that name the two could not be told apart.
    name = identity.name if identity.status is Status.EXACT and identity.name else own_name
    return Playable(
        system=system,
        path=medium.path,
        member=medium.member,
        kind=medium.kind,
        name=_as_text(name),
        booted=game.verdict is Verdict.BOOTED,
        picture=boot.picture if boot and boot.ruling.verdict is Verdict.BOOTED else None,
        crc32=medium.hashes.crc32 if medium.hashes and medium.kind is not Kind.DISC else None,
        disc=identity.disc,
        disc_set=identity.disc_set and _as_text(identity.disc_set),
        playlist=None if medium.member else medium.playlist,
    )


def _as_text(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", printable(text))
