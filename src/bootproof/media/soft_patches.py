"""Cartridges with the patches that lie beside them, which are as much a part of a test as their own bytes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bootproof.media.hashing import hash_bytes, sha1_of
from bootproof.media.launch import stored_file
from bootproof.media.patches.beside import Listing, apply_as_retroarch, patches_beside
from bootproof.media.patches.draft import PatchError, WrongBaseError
from bootproof.media.scratch import private_folder
from bootproof.media.walk import stamp_of
from bootproof.model.games import Game
from bootproof.model.media import Entry, Kind, Medium
from bootproof.model.patches import SoftPatch
from bootproof.model.problems import MediumError


def with_patches(entry: Entry, media: Sequence[Medium], scratch: Path) -> tuple[Medium, ...]:
    return tuple(
        _with_tried(medium, patches, scratch) if patches else medium
        for medium, patches in zip(media, _beside(media, None, entry), strict=True)
    )


def have_same_patches(
    media: Sequence[Medium], listing: Listing | None = None, entry: Entry | None = None
) -> bool:
    """Whether none has come, gone or been written since the media of one entry were read."""
    return all(
        [(each.name, each.stamp) for each in medium.patches] == [(each.name, stamp_of(each)) for each in now]
        for medium, now in zip(media, _beside(media, listing, entry), strict=True)
    )


def medium_as_tested(game: Game) -> Medium:
    is_unpatched = game.boot and game.boot.unpatched
    return replace(game.medium, system=game.system, patches=() if is_unpatched else game.medium.patches)


def patch_digest(medium: Medium) -> str:
    """Of the patches that take effect, in order. It is empty if none does."""
    applied = " ".join(patch.sha1 for patch in medium.patches if not patch.refusal)
    return applied and hash_bytes(applied.encode()).sha1


def _beside(media: Sequence[Medium], listing: Listing | None, entry: Entry | None) -> list[list[Path]]:
    if entry and entry.status and not (entry.status.may_have_patches or entry.parts):
        return [[] for _ in media]
    is_alone = sum(medium.kind is Kind.CARTRIDGE for medium in media) == 1
    return [
        patches_beside(medium.path, medium.member, is_alone=is_alone, listing=listing)
        if medium.kind is Kind.CARTRIDGE
        else []
        for medium in media
    ]


def _with_tried(medium: Medium, files: list[Path], scratch: Path) -> Medium:
    try:
        with stored_file(medium, scratch) as game, private_folder(scratch) as folder:
            patches = []
            for file in files:
                patches.append(_tried(file, game, folder / "draft"))
                if not patches[-1].refusal:
                    game = (folder / "draft").replace(folder / "patched")
    except (MediumError, OSError):
        # The test meets the same, and says so. Without a stamp, the next scan tries again.
        patches = [SoftPatch(file.name, sha1="unread") for file in files]
    medium = replace(medium, patches=tuple(patches))
    if digest := patch_digest(medium):
        return replace(medium, folder_stamp=f"{medium.folder_stamp or ''}{digest}")
    return medium


def _tried(file: Path, game: Path, draft: Path) -> SoftPatch:
    patch = SoftPatch(file.name, stamp_of(file), sha1_of(file))
    try:
        apply_as_retroarch(file, game, draft)
    except PatchError as error:
        return replace(
            patch, refusal=str(error), needs=error.needs if isinstance(error, WrongBaseError) else None
        )
    return patch
