"""What must be unpacked with a game that is launched, and what must lie beside its copy."""

import re
from pathlib import Path

from bootproof.media.discs.locating import is_present
from bootproof.media.discs.sheets import ENCODED_AUDIO
from bootproof.media.folder_names import folded
from bootproof.media.game_files import MSU_PACK, GameFiles

_NAMED_FREELY = (*ENCODED_AUDIO, ".pcm", "manifest.bml", "data.rom", "msu1.rom")
_INNER_ARCHIVE = re.compile(r"\.(zip|7z|rar|iso|wud|0|00|00[01]|66600)(?=/)")


def may_be_part_of(member: str, name: str) -> bool:
    """Whether the file `name` in an archive may belong to the game `member`, and so is unpacked with it."""
    member, name = member.lower(), name.lower()
    # A member that lies in an inner archive starts with that archive's name.
    inner = (member[: found.end()] for found in _INNER_ARCHIVE.finditer(member))
    for main in (*inner, member):
        folder, slash, own = main.rpartition("/")
        if name.startswith(folder + slash):
            rest, stem = name[len(folder + slash) :], re.sub(r"(_part\d+|_\d)?\..*", "", own)
            if rest.startswith(tuple(stem + mark for mark in ".-_/")) or rest.endswith(_NAMED_FREELY):
                return True
            if rest.endswith((".lua", ".p8")) and own.endswith(".p8"):
                return True
            if rest.endswith(".bin") and own.endswith((".md", ".gen", ".smd", ".32x")):
                return True
    return False


def files_beside(stored: Path, outer: Path, copy: Path) -> dict[Path, Path]:
    """What must lie beside the `copy` of a cartridge that is launched, and the source of each.

    `stored` is the cartridge, and `outer` the archive that it came out of, or the same.
    """
    files = GameFiles()
    beside = {}
    for main in dict.fromkeys((outer, stored)):
        for source in filter(is_present, files.companions_of(main)):
            name = source.relative_to(main.parent).as_posix()
            # The tracks of a cue keep the names that it gives them.
            if stem := next((e for e in files.companion_stems(main) if _is_found_by_stem(name, e)), None):
                name = copy.stem + name[len(stem) :].lower()
            beside[copy.parent / name] = source
    return {target: source for target, source in beside.items() if target != copy}


def _is_found_by_stem(name: str, stem: str) -> bool:
    rest = name[len(stem) :].lower()
    own = MSU_PACK.fullmatch(rest) or rest in (".cue", ".chd", ".bml", ".xml", ".cfg")
    return bool(own) and folded(name).startswith(folded(stem))
