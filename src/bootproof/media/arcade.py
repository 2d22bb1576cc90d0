"""Arcade games: an archive of chips is one game, known by its name."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from bootproof.media.cartridges.forms import AS_STORED
from bootproof.media.hashing import hash_stream, read_chunks
from bootproof.media.system_detection import ANY_SYSTEM, extension_of
from bootproof.model.media import Basis, Form, Kind, Medium

ARCADE = "arcade"
_FEWEST_CHIPS = 4
_CHIP_NAME = re.compile(r"[^ ()]+")
# FinalBurn Neo runs console games too; RetroAchievements tells them apart by these folder names.
_CONSOLE_FOLDER = re.compile(
    "nes|fds|sms|msx1?|ngp|pce|chf|sgx|tg16|neocd|coleco(vision)?|sg1000|genesis|gamegear|megadrive?|"
    "pcengine|channelf|(zx)?spectrum|supergrafx|mastersystem"
)


def are_chips(members: Sequence[Medium], on_arcade_shelf: bool) -> bool:
    """Elsewhere than on an arcade shelf, that takes several files with terse names and a chip's size."""
    if on_arcade_shelf:
        return not all(map(_is_whole_game, members))
    chips = sum(
        member.kind is Kind.OTHER and member.hashes is not None and member.hashes.size.bit_count() == 1
        for member in members
    )
    return chips >= max(_FEWEST_CHIPS, len(members) / 2) and all(
        _CHIP_NAME.fullmatch(member.file_name) and not _is_whole_game(member) for member in members
    )


def _is_whole_game(member: Medium) -> bool:
    """Some arcade boards are consoles inside, so a console's header in a `.bin` does not count."""
    return member.basis is Basis.CONTENT and extension_of(member.file_name) not in ANY_SYSTEM


def chip_set(path: Path, on_arcade_shelf: bool) -> Medium:
    with path.open("rb") as file:
        hashes = hash_stream(read_chunks(file))
    folder = path.parent.name.lower()
    name = f"{folder}_{path.stem}" if _CONSOLE_FOLDER.fullmatch(folder) else path.stem
    return Medium(
        path,
        Kind.CARTRIDGE if on_arcade_shelf else Kind.OTHER,
        system=ARCADE,
        basis=Basis.FOLDER if on_arcade_shelf else Basis.EXTENSION,
        hashes=hashes,
        content_key=hashes.sha1,
        forms=(Form(AS_STORED, hashes),),
        ra_hash=hashlib.md5(os.fsencode(name), usedforsecurity=False).hexdigest(),
    )
