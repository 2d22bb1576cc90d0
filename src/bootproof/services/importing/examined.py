"""What an import has read of a game, kept so that the game need not be examined again on its shelf.

That holds only if the files there have the very bytes that were examined, and the shelf could not make
anything else of them. In any doubt they are examined again.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bootproof.catalogue import recognition
from bootproof.media import unsupported
from bootproof.media.archives.directory import listed_chips
from bootproof.media.archives.formats import WHOLE_ARCHIVE
from bootproof.media.cartridges.forms import AS_STORED
from bootproof.media.discs.examining import JOINED, PACKED
from bootproof.media.hashing import sha1_of
from bootproof.media.soft_patches import have_same_patches
from bootproof.media.system_detection import ANY_SYSTEM, extension_of
from bootproof.model.games import Game
from bootproof.model.media import Basis, Entry, Kind, Medium
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.services.collection.file_hashes import files_of, hash_files, inode_of, seal_as_found, uncovered
from bootproof.services.collection.readings import Reading
from bootproof.services.collection.removed import retire_demo
from bootproof.services.collection.scan import Scan
from bootproof.services.workspace import Workspace

_KINDS = (Kind.CARTRIDGE, Kind.DISC, Kind.FLOPPY, Kind.TAPE)


@dataclass(frozen=True)
class Examined:
    medium: Medium
    """Without its fingerprint, which is in the catalogue if it `has_fingerprint`."""
    has_fingerprint: bool
    sha1s: dict[str, str]
    """Of the main file under the empty name, and of each part by its path from there."""


def as_examined(entry: Entry, media: Sequence[Medium]) -> Examined | None:
    if len(media) != 1 or (medium := media[0]).kind not in _KINDS or medium.path != entry.path:
        return None
    if medium.problems or medium.patches or medium.chips or medium.playlist:
        return None
    files = [entry.path, *entry.parts]
    others = uncovered(entry, files, media)
    try:
        sha1s = {file: sha1_of(file) if file in others else _stored_sha1(medium, file) for file in files}
    except OSError:
        return None
    named = {_name(entry, file): sha1 for file, sha1 in sha1s.items() if sha1}
    if len(named) < len(files):
        return None
    return Examined(replace(medium, fingerprint=None), bool(medium.fingerprint), named)


def listed_as_examined(workspace: Workspace, arrived: Mapping[Path, Examined]) -> dict[Path, list[Game]]:
    """Enter each game at the path where it has arrived. Those that must be examined again are left out."""
    if not arrived:
        return {}
    scan, found = Scan.of(workspace), {}
    # A file that has become a part of another game gives that game's entry.
    entries = (entry for entry in scan.walk(list(arrived)) if entry.path in arrived and not entry.problem)
    readings = [_as_read(scan, arrived[entry.path], replace(entry, named=True)) for entry in entries]
    with workspace.catalogue.writing() as connection:
        for entry, reading in filter(None, readings):
            # It may have been pruned meanwhile.
            if not arrived[entry.path].has_fingerprint or recognition.has_fingerprint(
                connection, reading.media[0].content_key or ""
            ):
                found[entry.path] = scan.recorder.record(connection, entry, reading)
    if found:
        retire_demo(workspace, list(found))
    return found


def _as_read(scan: Scan, examined: Examined, entry: Entry) -> tuple[Entry, Reading] | None:
    medium = replace(examined.medium, path=entry.path)
    with suppress(OSError):
        if not _reads_alike(scan.workspace.systems, examined.medium, entry.path):
            return None
        files = files_of(entry, scan.finder)
        seal = seal_as_found(entry, files)
        sha1s = {_name(entry, file): sha1_of(file) for file in files}
        if sha1s == examined.sha1s and have_same_patches([medium]):
            hashes = hash_files(entry, uncovered(entry, files, [medium]), {})
            return entry, Reading((medium,), hashes, seal, inode_of(entry), True)
    return None


def _name(entry: Entry, file: Path) -> str:
    return "" if file == entry.path else os.path.relpath(file, entry.path.parent)


def _stored_sha1(medium: Medium, file: Path) -> str | None:
    """Of the whole file, if examining it took that."""
    if file == medium.path:
        forms, whole = medium.forms, (WHOLE_ARCHIVE,) if medium.member else (PACKED, AS_STORED, JOINED)
    elif len(tracks := [track for track in medium.tracks if Path(track.name).name == file.name]) == 1:
        forms, whole = tracks[0].forms, (AS_STORED,)
    else:
        forms, whole = medium.forms, (JOINED,)
    size = file.stat().st_size
    return next((form.hashes.sha1 for form in forms if form.name in whole and form.hashes.size == size), None)


def _reads_alike(systems: Systems, medium: Medium, target: Path) -> bool:
    """Whether the same bytes give the same medium at `target`. A shelf or a name can decide a system."""
    source = medium.path
    here, there = systems.shelf_of(source), systems.shelf_of(target)
    if not there or there.chip_sets or extension_of(source.name) != extension_of(target.name):
        return False
    if here == there and source.name == target.name:
        return True
    extension = extension_of(medium.file_name)
    is_plain = not (medium.also_for or unsupported.by_extension(extension))
    is_told = medium.basis is Basis.CONTENT or (
        medium.basis is Basis.EXTENSION and extension not in ANY_SYSTEM
    )
    by_itself = not here and there.id == medium.system and is_plain and is_told
    by_itself = by_itself and {extension, extension_of(source.name)}.isdisjoint(there.shelf_extensions)
    # Another member, which was nothing before, may be a game there.
    return (here == there or by_itself) and (not medium.member or len(listed_chips(target) or ()) == 1)
