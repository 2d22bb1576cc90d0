"""Saves, states and patches: the files that go by a game's name, and move with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from bootproof.catalogue import imports
from bootproof.media.clutter import is_clutter
from bootproof.media.folder_names import names_in
from bootproof.model.imports import Import
from bootproof.model.moves import Files
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.services.shelves.extensions import stem_of
from bootproof.services.shelves.names import clashes
from bootproof.services.workspace import Workspace

_OF_THE_DOWNLOAD = (
    *(".part", ".crdownload", ".!qb", ".tmp", ".torrent", ".par2", ".sfv", ".md5", ".sha1", ".sha256"),
    *(".txt", ".nfo", ".diz", ".url", ".htm", ".html", ".log"),
)


@dataclass(frozen=True)
class Sidecars:
    moving: dict[str, str] = field(default_factory=dict)
    """Each one's name beside the source, and beside the target."""
    staying: tuple[str, ...] = ()

    def added_to(self, item: Import, target: Files) -> tuple[Import, Files]:
        if not self.moving:
            return item, target
        files = replace(item.files, names=(*self.moving, *item.files.names))
        target = replace(target, names=(*self.moving.values(), *target.names))
        return replace(item, source=files, files=files), target

    @property
    def sentences(self) -> list[str]:
        lists = {"Along with it": tuple(self.moving), "Left where it came from": self.staying}
        return [f"{what}: {', '.join(names)}." for what, names in lists.items() if names]


def sidecars_of(workspace: Workspace, item: Import, target: Files | None = None) -> Sidecars:
    """They move only from beside the game to a shelf, where their names must be free.

    They also stay if another game goes by the same name.
    """
    source = item.source
    starts = _starts(workspace.systems, source, target or source)
    for member in filter(None, (game.medium.member for game in item.games)):
        # RetroArch's playlists start the member, and its saves and patches then go by that name.
        stem = f"{PurePosixPath(member).stem}."
        starts.setdefault(stem, str(PurePosixPath((target or source).main).with_name(stem)))
    if not item.order.move:
        return _patches_of(item, target, starts) if target and item.files == source else Sidecars()
    beside = [
        name
        for start in starts
        for name, _ in names_in(source.folder).starting_with(start)
        if name.startswith(start) and (source.folder / name).is_file()
    ]
    others = sorted(set(beside) - set(source.names))
    rivals = [name for name in others if not is_clutter(name)]
    names = [name for name in others if _is_sidecar(name, starts, rivals)]
    moving: dict[str, str] = {}
    if names and target and item.files == source:
        departed = _departed(workspace, item)
        for name in names:
            start = _longest_start(name, starts)
            earlier = [each.source.main for each in departed if _lay_there(source.folder / name, each)]
            if len(_longest_start(name, _starts_of(*rivals, *earlier))) >= len(start):
                continue
            new = target.folder / (starts[start] + name.removeprefix(start))
            taken = [target.folder / each for each in (*moving.values(), *target.names)]
            if not clashes(Files(new.parent, (new.name,), new.name), taken):
                moving[name] = new.relative_to(target.folder).as_posix()
    return Sidecars(moving, tuple(name for name in names if name not in moving))


def _patches_of(item: Import, target: Files, starts: dict[str, str]) -> Sidecars:
    """A copy leaves the saves alone, but is the game that was tested only with its patches."""
    moving = {}
    for name in (patch.name for game in item.games for patch in game.medium.patches):
        start = _longest_start(name, starts)
        new = target.folder / (starts.get(start, "") + name.removeprefix(start))
        if not clashes(Files(new.parent, (new.name,), new.name)):
            moving[name] = new.relative_to(target.folder).as_posix()
    return Sidecars(moving)


def _is_sidecar(name: str, starts: Iterable[str], rivals: Iterable[str]) -> bool:
    """`Bros. 3.srm` is no save of `Bros.nes`, and `v1.1.srm` none of `v1.nes` beside `v1.1.nes`."""
    start = _longest_start(name, starts)
    return (
        is_clutter(name)
        and not name.lower().endswith(_OF_THE_DOWNLOAD)
        and " " not in name.removeprefix(start)
        and len(_longest_start(name, _starts_of(*rivals))) <= len(start)
    )


def _longest_start(name: str, starts: Iterable[str]) -> str:
    return max(filter(name.startswith, starts), key=len, default="")


def _starts_of(*games: str) -> list[str]:
    return [f"{start}." for name in games for start in (name, PurePosixPath(name).stem)]


def _departed(workspace: Workspace, item: Import) -> list[Import]:
    """The games of the same name that were moved away from beside it."""
    source, systems = item.source, workspace.systems
    stem = stem_of(systems, source.main)
    with workspace.catalogue.reading() as connection:
        found = imports.from_any_extension(connection, source.folder / stem)
    moved = (each for each in found if each.order.move and each.files != each.source)
    return [e for e in moved if e.source.path != source.path and stem_of(systems, e.source.main) == stem]


def _lay_there(sidecar: Path, departed: Import) -> bool:
    """One that came after that game had left cannot be that game's."""
    try:
        return sidecar.lstat().st_ctime <= departed.changed_at.timestamp()
    except OSError:
        return True


def _starts(systems: Systems, source: Files, target: Files) -> dict[str, str]:
    """How a sidecar's name begins here and there: `Game.srm` and `Game.gb.sav`, for each disc of a set."""
    starts = {}
    for here, there in (*zip(source.names, target.names, strict=True), (source.main, target.main)):
        if "/" not in here:
            path = PurePosixPath(there)
            starts[f"{stem_of(systems, here)}."] = str(path.with_name(f"{stem_of(systems, path.name)}."))
            starts.setdefault(f"{here}.", f"{there}.")
    return starts
