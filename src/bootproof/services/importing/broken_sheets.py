"""A track that its sheet cannot find, because one of them was renamed or packed, must not leave alone."""

import re
from pathlib import Path, PurePath

from bootproof.media.discs import track_files
from bootproof.media.discs.locating import is_present
from bootproof.media.discs.sheets import TRACK_SHEET_EXTENSIONS
from bootproof.media.folder_names import folded, names_in
from bootproof.model.imports import Import

_TRACK = re.compile(r"(.+?)(?:[ _-]*\(?track ?\d+\)?)?\.(?:bin|img|raw|iso|mdf)", re.IGNORECASE | re.DOTALL)


def broken_sheet_of(item: Import) -> Path | None:
    """A sheet that lacks a track, and lies beside a bare track with the same name."""
    names = names_in(item.files.folder)
    own = (PurePath(game.medium.member or game.medium.path).name for game in item.games)
    for track in filter(None, map(_TRACK.fullmatch, own)):
        for sheet in filter(None, (names.find(track[1] + each) for each in TRACK_SHEET_EXTENSIONS)):
            if sheet in item.files.paths or not is_present(sheet):
                continue
            absent = [folded(file.name) for file in track_files(sheet) if not is_present(file)]
            if folded(track[0]) in absent or (absent and track[0] == item.files.main):
                return sheet
    return None
