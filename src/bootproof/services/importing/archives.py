"""An archive of several games: unpacking it into the home, and clearing that away again."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

from sqlalchemy import Connection

from bootproof.catalogue import imports
from bootproof.media.archives.destination import Allowance, Destination
from bootproof.media.archives.formats import ARCHIVE_EXTENSIONS, unpack
from bootproof.media.folder_names import names_in
from bootproof.media.game_files import GameFiles, companion_stems
from bootproof.media.scratch import private_folder
from bootproof.media.system_detection import extension_of
from bootproof.model.imports import UNDER_WAY, Import, ImportState
from bootproof.model.problems import MediumError
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.model.text import printable
from bootproof.services.importing import journal
from bootproof.services.importing.intake import arrivals, own_folder
from bootproof.services.shelves.same_file import PROBE, same_bytes
from bootproof.services.workspace import Workspace


def holds_several(item: Import) -> bool:
    """Whether it is an archive of more than the discs of one game."""
    sets = {game.identity.disc_set or game.medium.playlist or game.id for game in item.games if game.listed}
    return (
        len(sets) > 1
        and all(game.medium.path == item.files.path for game in item.games)
        and any(game.medium.member for game in item.games)
    )


def folder_of(workspace: Workspace, archive: Import) -> Path:
    return own_folder(workspace) / "unpacked" / archive.id


def unpacked(workspace: Workspace, item: Import, folder: Path) -> list[Import]:
    """An import for each thing in the archive. Raises MediumError or OSError."""
    shutil.rmtree(folder, ignore_errors=True)
    folder /= _top(workspace.systems, item)
    _unpack_into(folder, item, item.files.path, lambda _: True)
    found = arrivals(workspace, [folder], replace(item.order, move=True))
    return [replace(each, archive=item.id, named=False, state=ImportState.WORKING) for each in found]


def name_inside(systems: Systems, archive: Import, item: Import) -> str:
    """What the archive calls a thing that `unpacked` took out of it."""
    parts = item.source.path.parts
    inside = parts[parts.index(archive.id) + 1 :] if archive.id in parts else parts[-1:]
    return "/".join(inside[1:] if systems.shelf_of(archive.source.path) and inside[1:] else inside)


def outermost(connection: Connection, item: Import) -> Import:
    """The import of the file that the user gave: this one, or the archive that it came out of."""
    while archive := imports.get(connection, item.archive or ""):
        item = archive
    return item


def supersede_earlier(workspace: Workspace, archive: Import) -> None:
    """The games that still wait from an earlier import of this archive have just come out of it again."""
    with workspace.catalogue.reading() as connection:
        earlier = [
            each for each in imports.from_source(connection, archive.source.path) if each.id != archive.id
        ]
        earlier = [
            each for each in earlier if each.state is ImportState.UNPACKED and each.files == each.source
        ]
        contents = [item for each in earlier for item in imports.all_out_of(connection, each.id)]
    for old in earlier:
        clear_leftovers(workspace, old, also_waiting=True)
    for item in contents:
        if item.state is ImportState.BLOCKED and not item.transfer and not os.path.lexists(item.files.path):
            journal.record(workspace, item.now(ImportState.PASSED_OVER, "Its archive was imported again."))


def clear_all_leftovers(workspace: Workspace) -> None:
    """With those of a run that was killed."""
    with journal.exclusively(workspace):
        with workspace.catalogue.reading() as connection:
            found = (
                imports.get(connection, printable(name))
                for name in names_in(own_folder(workspace) / "unpacked")
            )
            tops = {top.id: top for top in (outermost(connection, each) for each in found if each)}
        for top in tops.values():
            clear_leftovers(workspace, top)


def clear_leftovers(workspace: Workspace, item: Import, *, also_waiting: bool = False) -> None:
    """Of an archive that is in its own place, and of whose games none is on its way any more.

    A file goes only if the archive, unpacked anew, gives the very same bytes.
    """
    with workspace.catalogue.reading() as connection:
        top = outermost(connection, imports.get(connection, item.id) or item)
        if top.files.path != top.source.path or imports.ids_out_of(connection, top.id, UNDER_WAY):
            return
        contents = imports.all_out_of(connection, top.id)
    if any(each.state in UNDER_WAY or each.transfer for each in (top, *contents)):
        return
    blocked = [] if also_waiting else [each for each in contents if each.state is ImportState.BLOCKED]
    waiting = {path for each in blocked for path in each.files.paths}
    archives = {each.id: each for each in (top, *contents)}
    for archive in reversed(archives.values()):
        folder = folder_of(workspace, archive)
        if files := {Path(parent, name) for parent, _, names in os.walk(folder) for name in names} - waiting:
            with suppress(MediumError, OSError), _unpacked_anew(workspace, archives, archive, files) as anew:
                for file in files:
                    if file.name.startswith(PROBE) or same_bytes(file, anew / file.relative_to(folder)):
                        file.unlink()
        for parent, _, _ in os.walk(folder, topdown=False):
            with suppress(OSError):
                Path(parent).rmdir()
    for each in contents:
        if each.state is ImportState.UNDONE and (kept := next(filter(Path.exists, each.files.paths), None)):
            sentence = f"It was undone. {kept} is kept, since the archive does not give the same bytes."
            journal.record(workspace, each.now(ImportState.UNDONE, sentence))


@contextmanager
def _unpacked_anew(
    workspace: Workspace, archives: dict[str, Import], archive: Import, files: Collection[Path]
) -> Iterator[Path]:
    """A temporary likeness of the archive's folder, with those of its files."""
    with ExitStack() as stack:
        path, top = archive.files.path, _top(workspace.systems, archive)
        if outer := archives.get(archive.archive or ""):
            around = stack.enter_context(_unpacked_anew(workspace, archives, outer, archive.source.paths))
            path = around / archive.source.path.relative_to(folder_of(workspace, outer))
        anew, stored = stack.enter_context(private_folder(workspace.scratch)), folder_of(workspace, archive)
        _unpack_into(anew / top, archive, path, lambda name: stored / top / name in files)
        yield anew


def _unpack_into(folder: Path, archive: Import, path: Path, wanted: Callable[[str], bool]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    unpack(path, Destination(folder, Allowance.for_archive(path), wanted))
    for name, companion in _companions(archive, path).items():
        if wanted(name) and not os.path.lexists(folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(companion, folder / name)


def _companions(archive: Import, path: Path) -> dict[str, Path]:
    """Those that lie beside the archive, by the names under which its first game finds them."""
    member = PurePosixPath(archive.games[0].medium.member or path.name)
    # An archive inside it is unpacked in its turn, and then hands them on.
    ends = (n for n, part in enumerate(member.parts, 1) if extension_of(part) in ARCHIVE_EXTENSIONS)
    stem = str(PurePosixPath(*member.parts[: next(ends, None)]).with_suffix(""))
    beside = {
        e.relative_to(path.parent).as_posix(): e for e in GameFiles().companions_of(path) if e.is_file()
    }
    starts = companion_stems(path)

    def renamed(name: str) -> str:
        start = next((each for each in starts if name.casefold().startswith(each.casefold())), None)
        return stem + name[len(start) :] if start else name

    return {renamed(name): file for name, file in beside.items()}


def _top(systems: Systems, archive: Import) -> Path:
    """Where its members go within its folder."""
    shelf = systems.shelf_of(archive.source.path)
    top = Path(shelf.id if shelf else "")
    if not all(game.medium.member for game in archive.games):
        # The archive's top is itself a game's folder, which needs a name.
        top /= archive.source.path.stem.removesuffix(".tar").strip(". ") or "game"
    return top
