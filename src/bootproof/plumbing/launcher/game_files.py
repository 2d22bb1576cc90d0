"""The files that an emulator must be able to read to run one game."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bootproof.plumbing.launcher.view import is_narrow

_SHEETS = (".cue", ".gdi", ".toc", ".m3u")
_TRACKS = (".bin", ".iso", ".img", ".raw", ".chd", ".wav", ".flac", ".ogg", ".mp3", ".ape")
_LARGEST_SHEET = 1 << 20
_DEEPEST_GAME = 32
# Each file is a mount of its own. More files than a disc has tracks are a game's own folder.
_MOST_FILES_OF_A_FOLDER = 200


def game_files(game: Path, test_folder: Path) -> list[Path]:
    """The test's folder lies in the scratch folder, beside the private folders of unpacked games."""
    scratch = test_folder.parent
    if game.is_relative_to(test_folder):
        return [*link_targets(test_folder, _DEEPEST_GAME), *_named_in(game)]
    if game.is_relative_to(scratch):
        private = scratch / game.relative_to(scratch).parts[0]
        return [*with_link_targets(private, _DEEPEST_GAME), *_named_in(game)]
    if game.is_dir():
        return with_link_targets(game, _DEEPEST_GAME)
    files = [game, *_named_in(game)]
    for playlist in [file for file in files[1:] if game.suffix.lower() == ".m3u"]:
        files += _named_in(playlist)
    return [*files, *_namesakes(game)]


def with_link_targets(folder: Path, depth: int) -> list[Path]:
    return [folder, *link_targets(folder, depth)]


def link_targets(folder: Path, depth: int) -> list[Path]:
    """Links, which bring their targets into a view. One that leads above its own folder is left dangling."""
    links = {link: Path(os.path.realpath(link)) for link in _links_in(str(folder), depth)}
    real = Path(os.path.realpath(folder)) if links else folder
    links = {link: to for link, to in links.items() if not real.is_relative_to(to) and is_narrow(to)}
    counts = Counter(target.parent for target in links.values())
    crowded = [parent for parent, count in counts.items() if count > _MOST_FILES_OF_A_FOLDER]
    return [*links, *filter(is_narrow, crowded)]


def _links_in(folder: str, depth: int) -> Iterator[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():
                yield Path(entry.path)
            elif depth > 1 and entry.is_dir():
                yield from _links_in(entry.path, depth - 1)


def _namesakes(game: Path) -> list[Path]:
    """Emulators find an image's data, its subchannels and its key by its name."""
    stem = f"{game.stem.casefold()}."
    return [file for file in _beside(game) if file.name.casefold().startswith(stem) and file.is_file()]


def _named_in(sheet: Path) -> list[Path]:
    """The files beside it that a line, a word or a quotation names, and the tracks that lie elsewhere."""
    if sheet.suffix.lower() not in _SHEETS:
        return []
    text = ""
    with suppress(OSError), sheet.open("rb") as file:
        text = file.read(_LARGEST_SHEET).decode(sys.getfilesystemencoding(), "surrogateescape")
    text = text.replace("\\", "/").replace("\0", "").lstrip("\ufeff")
    names = {*re.findall(r'"([^"\n]+)"', text), *text.split(), *map(str.strip, text.splitlines())}
    # Without quotes, a cue sheet's name is all that stands between FILE and the kind.
    entries = (line.split(None, 1) for line in text.splitlines())
    names |= {words[1].rsplit(None, 1)[0] for words in entries if words[1:] and words[0].upper() == "FILE"}
    wanted = {name.rpartition("/")[2].casefold() for name in names}
    files = [file for file in _beside(sheet) if file.name.casefold() in wanted]
    elsewhere = (name for name in sorted(names) if "/" in name and name.lower().endswith(_TRACKS + _SHEETS))
    files += [sheet.parent / name for name in elsewhere]
    return list(filter(os.path.isfile, files))


def _beside(file: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(file.parent.iterdir())
    return []
