"""A new game against one on a shelf, by the bytes that both have on their drives at this moment."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from bootproof.media.archives.destination import Allowance, Destination
from bootproof.media.archives.formats import unpack
from bootproof.media.discs import SHEET_EXTENSIONS
from bootproof.media.examine import examine
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.game_files import GameFiles, parts_of
from bootproof.media.scratch import private_folder
from bootproof.model.media import Kind, Medium, absolute
from bootproof.model.problems import MediumError
from bootproof.services.importing.intake import entry_at, files_of
from bootproof.services.shelves.same_file import is_one_file, is_start_of, same_bytes
from bootproof.services.workspace import Workspace

_NO_GAME_DATA = (".txt", ".nfo", ".diz", ".url", ".sav", ".scummvm", ".ds_store", "thumbs.db", "desktop.ini")


class CopyMatch(IntEnum):
    """How much of a game a shelved copy holds."""

    CHANGED = 0
    """That copy is not what the catalogue says any more, or cannot be read."""
    LACKING = 1
    """It is the same release, but lacks some of the new game's data."""
    SAME_DATA = 2
    """It holds all the game data, but in another container, under another header or without some notes."""
    SAME_BYTES = 3


@dataclass(frozen=True)
class _Game:
    files: dict[str, Path]
    """By their names within the game, in lower case."""
    hashed: set[Path]
    """Those that the medium's hashes cover."""


def compare(workspace: Workspace, new: Medium, shelved: Medium) -> CopyMatch:
    # Two equal archives need not be unpacked.
    if new.member and not parts_of(new.path) and _are_twins(new.path, shelved.path):
        return CopyMatch.SAME_BYTES
    try:
        with _laid_out(workspace, new) as ours, _laid_out(workspace, shelved) as theirs:
            missing = _without_twin(ours.files, theirs.files)
            if new.tracks and _track_hashes(new) == _track_hashes(shelved):
                # A sheet holds the names of its tracks, so a renamed copy has another.
                missing = [name for name in missing if not name.endswith(SHEET_EXTENSIONS)]
            if not missing:
                return CopyMatch.SAME_BYTES
            for name in missing:
                path, other = ours.files[name], theirs.files.get(name)
                is_data = path not in ours.hashed and not name.endswith((*_NO_GAME_DATA, *SHEET_EXTENSIONS))
                if is_data and not (other and is_start_of(path, other)):
                    return CopyMatch.LACKING
    except (MediumError, OSError):
        return CopyMatch.CHANGED
    return CopyMatch.SAME_DATA if reads_as_stored(workspace, shelved) else CopyMatch.CHANGED


def is_within(workspace: Workspace, part: Medium, whole: Medium) -> bool:
    """Whether every file of `part` is one of `whole`, or the start of one."""
    try:
        if part.kind is Kind.BROKEN and not part.member and not parts_of(part.path):
            return is_start_of(part.path, whole.path)
        with _laid_out(workspace, part) as ours, _laid_out(workspace, whole) as theirs:
            return all(
                name.endswith(SHEET_EXTENSIONS)
                or any(
                    is_start_of(path, e)
                    for e in ([theirs.files[name]] if name in theirs.files else theirs.hashed)
                )
                for name, path in ours.files.items()
            )
    except (MediumError, OSError):
        return False


def _are_twins(one: Path, other: Path) -> bool:
    return not is_one_file(one, other, probe=False) and same_bytes(one, other)


def _without_twin(ours: dict[str, Path], theirs: dict[str, Path]) -> list[str]:
    """A file may have another name there, as after a repair."""
    renamed = defaultdict(list)
    for name in theirs.keys() - ours.keys():
        renamed[theirs[name].stat().st_size].append(theirs[name])
    return [
        name
        for name, path in ours.items()
        if not any(
            _are_twins(path, e) for e in ([theirs[name]] if name in theirs else renamed[path.stat().st_size])
        )
    ]


def _track_hashes(medium: Medium) -> list[object]:
    return [(track.audio, [form.hashes for form in track.forms[:1]]) for track in medium.tracks]


def reads_as_stored(workspace: Workspace, medium: Medium) -> bool:
    entry = entry_at(workspace, medium.path)
    found = examine(entry, workspace.systems, workspace.scratch, load_signatures(workspace.home))
    return any(_facts(each) == _facts(medium) for each in found)


def _facts(medium: Medium) -> object:
    return medium.member, medium.hashes, medium.content_key, _track_hashes(medium)


@contextmanager
def _laid_out(workspace: Workspace, medium: Medium) -> Iterator[_Game]:
    """Its files, out of any archive."""
    with ExitStack() as stack:
        path, steps = medium.path, medium.member.split("/") if medium.member else []
        beside_archive = {f"../{name}": file for name, file in _parts(path).items() if steps}
        while True:
            if not path.is_dir() and (steps or medium.kind is Kind.FOLDER):
                folder = stack.enter_context(private_folder(workspace.scratch))
                unpack(path, Destination(folder, Allowance.for_archive(path)))
                path = folder
            if not steps:
                break
            path /= steps.pop(0)
        if path.is_dir():
            inside = files_of(workspace, entry_at(workspace, path)).paths
            if not inside:
                raise OSError("It is no game any more")
            yield _Game({file.relative_to(path).as_posix().casefold(): file for file in inside}, set())
        else:
            files = {path.suffix.casefold(): path} | _parts(path) | beside_archive
            companions = set(map(absolute, GameFiles().companions_of(path)))
            yield _Game(files, set(files.values()) - companions - set(beside_archive.values()))


def _parts(main: Path) -> dict[str, Path]:
    """By their names without the game's, so that a renamed copy has the same."""
    parts = filter(Path.is_file, map(absolute, parts_of(main)))
    stem = main.stem.casefold()
    return {os.path.relpath(e, main.parent).casefold().replace(stem, "/"): e for e in parts}
