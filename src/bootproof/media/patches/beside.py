"""The patches that RetroArch applies by itself, since they lie beside a game under its name.

It takes the first of `.ips`, `.bps`, `.ups` and `.xdelta`, then the first of `.ips1`, `.bps1` and so on up
to 9, and stops at the first number that has none. One that it cannot apply is passed over.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from bootproof.media.folder_names import FolderNames
from bootproof.media.patches.draft import PatchError
from bootproof.model.problems import Code, MediumError
from bootproof.model.text import printable

Listing = Callable[[Path], FolderNames]

_FIRST = (".ips", ".bps", ".ups", ".xdelta")
_NUMBERS = ("", *"123456789")


def has_patches(names: FolderNames) -> bool:
    return bool(names.with_extension(_FIRST))


def patches_beside(
    path: Path,
    member: str | None = None,
    *,
    is_alone: bool = True,
    listing: Listing | None = None,
) -> list[Path]:
    """In the order in which they are applied.

    Front ends start an archive by its own name, which suits a game that `is_alone` in it. RetroArch's
    playlists name the member, and the patch then goes by that name.
    """
    # For many games, one listing spares a look for each name. For one game it costs far more.
    names = listing(path.parent) if listing else None
    if names and not has_patches(names):
        return []
    stems = [path.stem] * is_alone + ([PurePosixPath(member).stem] if member else [])
    return next(filter(None, (_chain(path.parent, stem, names) for stem in stems)), [])


def apply_as_retroarch(patch: Path, source: Path, target: Path) -> None:
    """It goes by the extension alone. Raises as `apply_patch` does."""
    from bootproof.media.patches.formats import apply_patch, format_of

    if (real := format_of(patch)) != patch.suffix[1:].rstrip("123456789"):
        raise PatchError(f"is in the {real.upper()} format, which is not what its extension says")
    apply_patch(patch, source, target)


def patched_copy(stored: Path, patches: Iterable[Path], folder: Path) -> Path:
    """The cartridge as RetroArch would run it, under its own name in `folder`."""
    copy, draft = folder / stored.name, folder / ".draft"
    for patch in patches:
        try:
            apply_as_retroarch(patch, stored, draft)
        except PatchError as error:
            message = f"The patch {printable(patch.name)} {error}. It has changed since it was last read."
            raise MediumError(Code.UNREADABLE, message) from error
        stored = draft.replace(copy)
    return stored


def _chain(folder: Path, stem: str, names: FolderNames | None) -> list[Path]:
    found = []
    for number in _NUMBERS:
        possible = (f"{stem}{extension}{number}" for extension in _FIRST)
        likely = (folder / name for name in possible if not names or names.find(name))
        # Whether letter case matters is the file system's say.
        if not (patch := next(filter(os.path.isfile, likely), None)):
            break
        found.append(patch)
    return found
