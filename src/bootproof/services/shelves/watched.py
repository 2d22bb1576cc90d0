"""The folders that Bootproof watches, and the rule that keeps the inbox apart from them."""

import os
from collections.abc import Sequence
from pathlib import Path

from bootproof.catalogue import entries
from bootproof.media.folder_names import names_in
from bootproof.model.errors import BootproofError
from bootproof.model.media import absolute
from bootproof.model.settings import Settings
from bootproof.model.text import printable
from bootproof.services.shelves.same_file import is_one_folder
from bootproof.services.workspace import Workspace


def configured(folder: str | Path) -> Path:
    return absolute(Path(os.path.expanduser(folder)))  # noqa: PTH111 (never raises)


def watched_folders(workspace: Workspace) -> list[Path]:
    return [*map(configured, workspace.settings.shelves), *workspace.served]


def check_inbox(settings: Settings, home: Path, served: Sequence[Path], where: str) -> None:
    """The server takes away whatever lies in the inbox, so that must be nothing else's folder."""
    if not settings.inbox:
        return
    inbox = configured(settings.inbox)
    shelves: tuple[str | Path, ...] = (*settings.shelves, *served, *filter(None, [settings.import_to]))
    others = {configured(each): "the source" for each in settings.sources}
    others |= {configured(each): "the shelf" for each in shelves} | {absolute(home): "Bootproof's home"}
    for other, what in others.items():
        inside, around = _lies_in(inbox, other), _lies_in(other, inbox)
        if inside or around:
            relation = "is" if inside and around else "lies within" if inside else "holds"
            raise BootproofError(
                f"{where}: the inbox {inbox} {relation} {what} {other}, and what is in an inbox gets moved "
                "away. Give the inbox a folder of its own, with `bootproof settings inbox FOLDER`."
            )


def check_new_inbox(workspace: Workspace, inbox: str, where: str) -> None:
    """Shelves that were only ever named in commands are known to the catalogue, and not to the settings."""
    if not inbox or (workspace.settings.inbox and configured(inbox) == configured(workspace.settings.inbox)):
        return
    with workspace.catalogue.reading() as connection:
        for folder in {configured(inbox), Path(os.path.realpath(configured(inbox)))}:
            for path in filter(workspace.systems.shelf_of, entries.under(connection, folder)):
                # A file that only waits for its import has no stamp.
                if os.path.lexists(path) and entries.recall(connection, [path])[path].stamp:
                    raise BootproofError(
                        f"{where}: the inbox {folder} holds shelved games, such as {printable(str(path))}, "
                        "and what is in an inbox gets moved away. Give the inbox a folder of its own."
                    )


def _lies_in(inner: Path, outer: Path) -> bool:
    """Or is it; through any link or mount."""
    for path in dict.fromkeys((inner, Path(os.path.realpath(inner)))):
        if path.is_relative_to(outer) or path.is_relative_to(os.path.realpath(outer)):
            return True
        for folder in (path, *path.parents):
            if is_one_folder(folder, outer, probe=_look_alike(folder, outer)):
                return True
    return False


def _look_alike(one: Path, other: Path) -> bool:
    """Only then is a probe worth writing."""
    return set(names_in(one)) == set(names_in(other))
