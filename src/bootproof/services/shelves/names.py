"""Which names a move would clash with, and which of its files another game needs too."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary

from bootproof.media.clutter import is_clutter
from bootproof.media.discs import SHEET_EXTENSIONS
from bootproof.media.folder_names import FolderNames, folded, names_in
from bootproof.media.game_files import GameFiles
from bootproof.model.media import absolute
from bootproof.model.moves import Files


@dataclass
class _Claims:
    read: set[str] = field(default_factory=set)
    sheets: dict[Path, list[Path]] = field(default_factory=lambda: defaultdict(list))
    """By each file that they name."""


# A folder's sheets are read once for as long as its listing stands.
_CLAIMS: WeakKeyDictionary[FolderNames, _Claims] = WeakKeyDictionary()


def tops_of(files: Files) -> set[Path]:
    return {files.folder / name.partition("/")[0] for name in files.names}


def clashes(target: Files, taken: Collection[Path] = ()) -> list[Path]:
    """What has one of these names already, in any letter case. `taken` will be there."""
    tops, names = tops_of(target), names_in(target.folder)
    spellings = {
        target.folder / name for top in tops for name, rest in names.starting_with(top.name) if not rest
    }
    wanted = {folded(top.name) for top in tops}
    planned = {path for path in taken if folded(path.name) in wanted and path.parent == target.folder}
    return sorted({*filter(os.path.lexists, tops | spellings), *planned})


def shared_parts(files: Files, listing: Callable[[Path], FolderNames] = names_in) -> tuple[str, ...]:
    """The names of those that a game which does not travel with them needs too.

    A sheet beside the game, or one folder up, may name any file. Other companions go by the game's name.
    """
    if files.names == (files.main,) or files.path.is_dir():
        return ()
    own, names = set(files.paths), listing(files.folder)
    claims = [_claims_in(names), _claims_in(listing(files.folder.parent))]
    needed = {
        path for path in own for each in claims for sheet in each.get(path, ()) if _is_other(sheet, own)
    }
    game_files = GameFiles(listed=names)
    for name, _ in names.starting_with(f"{game_files.companion_stems(files.path)[-1]}."):
        if not is_clutter(name) and _is_other(files.folder / name, own):
            needed.update(game_files.parts_of(files.folder / name))
    return tuple(name for name in files.names if files.folder / name in needed)


def _is_other(path: Path, own: set[Path]) -> bool:
    return path not in own and os.path.isfile(path)  # noqa: PTH113 (never raises)


def _claims_in(names: FolderNames) -> dict[Path, list[Path]]:
    claims, game_files = _CLAIMS.setdefault(names, _Claims()), GameFiles(listed=names)
    for name in set(names.with_extension(SHEET_EXTENSIONS)) - claims.read:
        claims.read.add(name)
        for part in () if is_clutter(name) else game_files.parts_of(names.folder / name):
            claims.sheets[absolute(part)].append(names.folder / name)
    return claims.sheets
