"""Discs in any container: their tracks, hashes, serial and RetroAchievements hash.

To read a disc's sectors, use `opening.open_disc` and `DiscTrack.read`.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bootproof.media.complaints import unreadable
from bootproof.media.discs.consoles.xbox import has_partition
from bootproof.media.discs.examining import examine
from bootproof.media.discs.locating import is_present
from bootproof.media.discs.opening import CONTAINER_EXTENSIONS, IMAGE_EXTENSIONS, is_container, is_image
from bootproof.media.discs.sheets import TRACK_SHEET_EXTENSIONS, read_playlist, read_sheet
from bootproof.media.discs.sources import FileSource
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.systems import Systems
from bootproof.model.text import printable

SHEET_EXTENSIONS = (*TRACK_SHEET_EXTENSIONS, ".m3u")
_DISC_EXTENSIONS = (*TRACK_SHEET_EXTENSIONS, *CONTAINER_EXTENSIONS, *IMAGE_EXTENSIONS)
_XISO_LEAD_IN = bytes(0x8000)


def sheet_parts(path: Path) -> tuple[Path, ...]:
    """The files that a sheet claims, present or not. An m3u claims its discs and their tracks."""
    parts: list[Path] = []
    with suppress(Exception):  # Whatever it is, reading the sheet as a game will meet it again and say so.
        if _is_playlist(path):
            parts = [part for disc in _discs_in(read_playlist(path)) for part in (disc, *sheet_parts(disc))]
        elif path.suffix.lower() in TRACK_SHEET_EXTENSIONS and is_present(path):
            sheet = read_sheet(path)
            parts = [*sheet.files, *sheet.companions]
    return tuple(part for part in dict.fromkeys(parts) if part != path)


def is_disc(path: Path, head: bytes) -> bool:
    """`head` is the file's first 64 KiB."""
    if is_container(head) or is_image(head) or path.suffix.lower() in (*_DISC_EXTENSIONS, ".m3u"):
        return True
    # An xiso's mark lies just beyond the head.
    if head.startswith(_XISO_LEAD_IN):
        with suppress(OSError), path.open("rb") as file:
            return has_partition(FileSource(file))
    return False


def examine_disc(path: Path, systems: Systems, scratch: Path) -> tuple[Medium, ...]:
    """One medium; for an m3u, one for each disc, and one more that names the absent ones.

    An m3u's floppies and archives are left to be found as files of their own.
    """
    if not _is_playlist(path):
        return (examine(path, systems, scratch),)
    listed = read_playlist(path)
    if not listed:
        raise MediumError(Code.UNREADABLE, "The playlist names no disc. Correct or remove it.")
    media = [_examine_listed(disc, systems, scratch) for disc in _discs_in(listed) if is_present(disc)]
    if absent := tuple(_absent(disc, path) for disc in listed if not is_present(disc)):
        media.append(Medium(path, Kind.BROKEN, problems=absent))
    return tuple(replace(medium, playlist=path) for medium in media)


def _is_playlist(path: Path) -> bool:
    return path.suffix.lower() == ".m3u"


def _discs_in(listed: tuple[Path, ...]) -> list[Path]:
    return [path for path in listed if path.suffix.lower() in (*_DISC_EXTENSIONS, ".bin", ".img")]


def _examine_listed(path: Path, systems: Systems, scratch: Path) -> Medium:
    try:
        return examine(path, systems, scratch)
    except OSError as error:
        return Medium(path, Kind.BROKEN, problems=(unreadable(error),))


def _absent(disc: Path, playlist: Path) -> Problem:
    name = printable(disc.relative_to(playlist.parent).as_posix())
    return Problem(
        Code.MISSING_TRACK,
        f'A disc is missing: there is no "{name}" in the playlist\'s folder. '
        "Put it back, or correct its name in the playlist.",
    )
