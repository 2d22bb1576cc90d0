"""Which files make one game: a main file, which stands for the game, and its parts.

Parts are the files that a sheet or a playlist names, further sheets of the same image, further volumes, and
companions: files that an emulator looks for under the game's own name.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from bootproof.media.archives.formats import ARCHIVE_EXTENSIONS
from bootproof.media.clutter import is_clutter
from bootproof.media.discs import DISC_EXTENSIONS, is_audio_cd, track_files
from bootproof.media.discs.chd import parents_of
from bootproof.media.discs.locating import is_present
from bootproof.media.discs.sheets import (
    ENCODED_AUDIO,
    PLAYLIST_EXTENSIONS,
    TRACK_SHEET_EXTENSIONS,
    read_playlist,
)
from bootproof.media.distant_sheets import DistantSheets
from bootproof.media.folder_names import FolderNames, folded, names_in
from bootproof.media.pico8 import included_files
from bootproof.media.volumes import is_numbered, volumes_of

KnownParts = Callable[[Path], tuple[Path, ...] | None]

_CARTRIDGES = (
    *(".sfc", ".smc", ".swc", ".fig", ".bs", ".gb", ".gbc", ".gba", ".nes", ".nds", ".n64", ".z64", ".v64"),
    *(".md", ".gen", ".smd", ".32x", ".sms", ".gg", ".pce", ".a26"),
)
_IMAGES = (".bin", ".img", ".mdf", ".raw")
_TRACKS = (*_IMAGES, *ENCODED_AUDIO, ".iso", ".ecm")
_ANY_DISC = frozenset((*DISC_EXTENSIONS, *_IMAGES, *ARCHIVE_EXTENSIONS))
_NAMED_BY_SHEETS = frozenset((*DISC_EXTENSIONS, *_TRACKS, ".adf", ".ipf", ".d64", ".dsk", ".st"))
_ANY_CARTRIDGE = frozenset((*_CARTRIDGES, ".bin", ".rom", *ARCHIVE_EXTENSIONS))
_PACKINGS = (*ARCHIVE_EXTENSIONS, ".ecm")
# DuckStation numbers those of the discs in one PBP.
_SUBCHANNELS = r"(_\d)?\.(sbi|lsd|sub|subq|m3s)"
_DISC_COMPANIONS = re.compile(rf"{_SUBCHANNELS}|\.(cu2|cdt|dkey|key|dvd|bca)")
MSU_PACK = re.compile(r"\.msu1?|-\d{1,5}\.pcm")
# The extensions of a main file, and what follows its stem in the names of its companions.
_COMPANIONS = (
    (_ANY_DISC, _DISC_COMPANIONS),
    ((".iso", ".mdf"), re.compile(r"\.mds")),
    ((".b5i", ".b6i", ".bwi"), re.compile(r"\.(b[56w]t|bw[as]|b\d\d)")),
    (_ANY_CARTRIDGE, MSU_PACK),
    ((".dosz",), re.compile(r"\.dosc")),  # DOSBox Pure's settings for the game.
    ((".int", ".itv", ".bin"), re.compile(r"\.cfg")),  # An Intellivision game's memory map.
)
# The names of a main file, and those of its companions, where a game has a folder to itself.
_FIXED_NAMES = {
    "program.rom": re.compile(r"manifest\.bml|(data|msu1)\.rom|track-\d+\.pcm"),
    "eboot.pbp": re.compile(r"keys\.bin|document\.dat"),
    "game.wud": re.compile(r"common\.key"),
    "game.wux": re.compile(r"common\.key"),
}
_MACHINE_NAME = re.compile(r"[a-z0-9_]{1,16}\.(zip|7z)")
_XBOX_PACKAGE = re.compile(r"[0-9A-Fa-f]{8,42}")


def parts_of(path: Path) -> tuple[Path, ...]:
    """The other files of the game that `path` stands for, in or below its folder, present or not."""
    return GameFiles().parts_of(path)


def main_file_of(path: Path) -> Path:
    """The file that stands for the game, or the set of discs, that `path` is a part of; else `path`."""
    return GameFiles().main_file_of(path)


def companion_stems(path: Path) -> list[str]:
    """The names that its companions go by, the longest first: `Game.bin` and `Game` for `Game.bin.gz`."""
    return GameFiles().companion_stems(path)


def is_playlist(path: Path) -> bool:
    return path.suffix.lower() in PLAYLIST_EXTENSIONS


def can_be_listed(path: Path) -> bool:
    """Whether a playlist that names it makes it one of a game's discs, floppies or tapes."""
    return not (is_playlist(path) or is_clutter(path.name) or path.suffix.lower() in _CARTRIDGES)


def subchannel_files(path: Path) -> list[Path]:
    """Those of a disc's companions that hold its subchannel data."""
    found = GameFiles().companions_of(path)
    return [file for file in found if re.fullmatch(_SUBCHANNELS, file.suffix.lower())]


class GameFiles:
    """Remembers each folder and sheet that it has read, so it is for one moment's questions."""

    def __init__(
        self,
        known_parts: KnownParts = lambda _: None,
        listed: FolderNames | None = None,
        distant: DistantSheets | None = None,
    ) -> None:
        self._known_parts = known_parts
        self._names = cache(lambda folder: listed if listed and folder == listed.folder else names_in(folder))
        self._own_parts = cache(self._find_parts)
        if distant:
            self._distant = distant

    # Most files meet no sheet, and making these would cost more than the answer.
    @cached_property
    def _distant(self) -> DistantSheets:
        return DistantSheets()

    @cached_property
    def _tracks(self) -> Callable[[Path], tuple[Path, ...]]:
        return cache(self._read_tracks)

    @cached_property
    def _present_tracks(self) -> Callable[[Path], tuple[Path, ...]]:
        return cache(lambda sheet: tuple(filter(is_present, self._tracks(sheet))))

    @cached_property
    def _sheets_named_otherwise(self) -> Callable[[Path], list[Path]]:
        return cache(self._find_sheets_named_otherwise)

    @cached_property
    def _sheets_by_file(self) -> Callable[[Path, tuple[str, ...]], dict[Path, list[Path]]]:
        return cache(self._find_sheets_by_file)

    def parts_of(self, path: Path) -> tuple[Path, ...]:
        """Its own parts, and the parents of child CHDs, which are games in their own right too."""
        own = self._own_parts(path)
        if not own and not path.name.lower().endswith(".chd"):
            return ()
        parents = (parent for file in (path, *own) for parent in self._parents_of(file))
        return tuple(part for part in dict.fromkeys((*own, *parents)) if part != path)

    def games_among(self, files: Iterable[Path]) -> dict[Path, tuple[Path, ...]]:
        """The main files among them, each with the parts that are no games of their own."""
        games, claimed = {}, set[Path]()
        for path in sorted(files, key=self._precedence):
            if path not in claimed:
                games[path] = self._own_parts(path)
                claimed.update(games[path])
        return {path: parts for path, parts in games.items() if path not in claimed}

    def main_file_of(self, path: Path) -> Path:
        seen = set()
        while path not in seen:
            seen.add(path)
            games = self.games_among({path, *self._possible_owners(path)})
            path = next((main for main, parts in games.items() if path in parts), path)
        return path

    def distant_owners(self, path: Path) -> list[Path]:
        """The sheets and playlists in other folders that may name it."""
        return sorted(self._distant.around(path)) if path.suffix.lower() in _NAMED_BY_SHEETS else []

    def companions_of(self, path: Path) -> list[Path]:
        """The parts that an emulator finds by the game's name, and what those name in turn."""
        path = self._whole(path)
        names, extension = self._names(path.parent), path.suffix.lower()
        found = self._companions_by_name(path)
        if extension in TRACK_SHEET_EXTENSIONS:
            tracks = self._tracks(path)
            found += [each for track in tracks[:1] for each in self._by_stem(track, _DISC_COMPANIONS)]
            return [each for each in dict.fromkeys(found) if each not in tracks]
        if fixed := _FIXED_NAMES.get(path.name.lower()):
            found += [names.folder / name for name in names if fixed.fullmatch(name.lower())]
            found += self._inside(names.find("msu1"), r"data\.rom|track-\d+\.pcm")
        if any(MSU_PACK.fullmatch(each.name[len(path.stem) :].lower()) for each in found):
            found += filter(None, map(names.find, (f"{path.stem}.bml", f"{path.stem}.xml", "manifest.bml")))
        if extension in _ANY_CARTRIDGE:
            found += self._cd_audio(path)
        if extension == ".p8":
            found += [file for file in included_files(path) if file.is_relative_to(path.parent)]
        if _MACHINE_NAME.fullmatch(path.name):
            found += self._inside(names.find(path.stem), r".*\.chd")
        if _XBOX_PACKAGE.fullmatch(path.name):
            found += self._inside(names.find(f"{path.name}.data"), r"data\d{4}")
        return list(dict.fromkeys(found))

    def companion_stems(self, path: Path) -> list[str]:
        return [each.stem for each in _with_unpacked_names(self._whole(path))]

    def _whole(self, path: Path) -> Path:
        """What a set of volumes would be called as one file."""
        volumes = volumes_of(path, self._names(path.parent)) if is_numbered(path.name) else None
        return path.with_name(volumes.name) if volumes and path == volumes.main else path

    def _find_parts(self, path: Path) -> tuple[Path, ...]:
        parts: list[Path] = []
        if is_playlist(path):
            parts = [part for each in _listed_in(path) for part in (each, *self._own_parts(each))]
        elif _is_sheet(path):
            sheets = [path, *self._other_sheets(path)]
            parts = [*self._tracks(path), *sheets, *(each for s in sheets for each in self.companions_of(s))]
        elif self._is_alone(path):
            return ()
        elif not (volumes := volumes_of(path, self._names(path.parent))):
            parts = self.companions_of(path)
        elif path == volumes.main:
            parts = [*volumes.files, *self.companions_of(path)]
        return tuple(part for part in dict.fromkeys(parts) if part != path)

    def _is_alone(self, path: Path) -> bool:
        """As most files are, which is quickly told: no other name starts as its own does."""
        name = path.name
        if name.lower() in _FIXED_NAMES or is_numbered(name) or name.lower().endswith(".p8"):
            return False
        stem = name.partition(".")[0] or name
        rests = (rest for other, rest in self._names(path.parent).starting_with(stem) if other != name)
        return not any(rest[:1] in ".-_" for rest in rests)

    def _parents_of(self, path: Path) -> list[Path]:
        if path.suffix.lower() != ".chd":
            return []
        known = self._known_parts(path)
        return (
            parents_of(path) if known is None else [each for each in known if each.suffix.lower() == ".chd"]
        )

    def _precedence(self, path: Path) -> tuple[object, ...]:
        """Playlists claim sheets, and sheets images. Of one image's sheets, the most usable comes first."""
        if not _is_sheet(path):
            return 0 if is_playlist(path) else 2, str(path)
        tracks = self._tracks(path)
        named_alike = any(folded(track.name).startswith(folded(path.stem)) for track in tracks)
        absent = len(tracks) - len(self._present_tracks(path))
        return 1, absent, TRACK_SHEET_EXTENSIONS.index(path.suffix.lower()), not named_alike, str(path)

    def _read_tracks(self, sheet: Path) -> tuple[Path, ...]:
        if not is_present(sheet):
            return ()
        if (known := self._known_parts(sheet)) is None:
            return track_files(sheet)
        # Companions and other sheets come and go while this one stays as it is.
        return tuple(
            part for part in known if not (_is_sheet(part) or _DISC_COMPANIONS.fullmatch(part.suffix.lower()))
        )

    def _other_sheets(self, sheet: Path) -> list[Path]:
        """Those that name its first file, and no file that it does not. Two discs may share their music."""
        own = self._present_tracks(sheet)
        if not own or own[0].parent != sheet.parent:
            return []
        likely = {
            *self._sharing_name_start(own[0]),
            *self._sharing_name_start(sheet),
            *self._sheets_named_otherwise(sheet.parent),
        }
        others = {other: self._present_tracks(other) for other in likely if _is_sheet(other)}
        return sorted(
            other
            for other, theirs in others.items()
            if other != sheet and theirs[:1] == own[:1] and set(theirs) <= set(own)
        )

    def _find_sheets_named_otherwise(self, folder: Path) -> list[Path]:
        """Those with no track of their own name. The others need not all be read to find one disc's."""
        names = self._names(folder)
        return [
            sheet
            for sheet in self._with_extension(folder, TRACK_SHEET_EXTENSIONS)
            if not any(rest.endswith(_TRACKS) for _, rest in names.starting_with(sheet.stem))
        ]

    def _possible_owners(self, path: Path) -> Iterator[Path]:
        folder, extension = path.parent, path.suffix.lower()
        found = [*self._sharing_name_start(path), *(self._sharing_name_start(folder) if folder.name else ())]
        if extension in _TRACKS and not any(path in self._tracks(each) for each in found if _is_sheet(each)):
            for above in path.parents[:2]:
                found += self._sheets_by_file(above, TRACK_SHEET_EXTENSIONS).get(path, ())
        for above in path.parents[:2]:
            found += filter(None, map(self._names(above).find, _FIXED_NAMES))
        if path.name.lower() == "manifest.bml":
            found += [
                each
                for msu in self._with_extension(folder, (".msu",))
                for each in self._sharing_name_start(msu)
            ]
        if volumes := volumes_of(path, self._names(folder)):
            found.append(volumes.main)
        if _is_sheet(path):
            found += self._sheets_named_otherwise(folder)
            found += [each for track in self._tracks(path)[:1] for each in self._sharing_name_start(track)]
        for above in path.parents[:3] if extension not in _CARTRIDGES else ():
            naming = self._sheets_by_file(above, PLAYLIST_EXTENSIONS)
            found += [playlist for each in (path, *found) for playlist in naming.get(each, ())]
        found += self.distant_owners(path)
        return (each for each in set(found) if not is_clutter(each.name) and is_present(each))

    def _find_sheets_by_file(self, folder: Path, extensions: tuple[str, ...]) -> dict[Path, list[Path]]:
        """The folder's sheets or playlists, by each file that they name."""
        naming = defaultdict(list)
        for each in self._with_extension(folder, extensions):
            for file in self._tracks(each) if _is_sheet(each) else _listed_in(each):
                naming[file].append(each)
        return naming

    def _sharing_name_start(self, path: Path) -> Iterator[Path]:
        """The files beside it that, less their extensions, have its name or its first words."""
        names = self._names(path.parent)
        for end in re.finditer(r"(?<=.)(?=[\W_])|$", path.name):
            yield from (
                names.folder / name for name, _ in names.starting_with(f"{path.name[: end.start()]}.")
            )
            if bare := names.find(path.name[: end.start()]):
                yield bare

    def _with_extension(self, folder: Path, extensions: tuple[str, ...]) -> list[Path]:
        return [
            folder / name for name in self._names(folder).with_extension(extensions) if not is_clutter(name)
        ]

    def _companions_by_name(self, path: Path) -> list[Path]:
        patterns = [pattern for extensions, pattern in _COMPANIONS if path.suffix.lower() in extensions]
        return [file for each in _with_unpacked_names(path) for file in self._by_stem(each, *patterns)]

    def _by_stem(self, path: Path, *patterns: re.Pattern[str]) -> list[Path]:
        names = self._names(path.parent)
        found = (
            names.folder / name
            for mark in (".-_" if patterns else "")
            for name, rest in names.starting_with(path.stem + mark)
            if any(pattern.fullmatch(mark + rest) for pattern in patterns)
        )
        return [file for file in found if file != path and is_present(file)]

    def _cd_audio(self, cartridge: Path) -> list[Path]:
        """MSU-MD and MD+: a disc of the cartridge's name that holds music and nothing else."""
        found = []
        for extension in (".cue", ".chd"):
            if disc := self._names(cartridge.parent).find(cartridge.stem + extension):
                tracks = track_files(disc) if _is_sheet(disc) else ()
                if cartridge not in tracks and is_audio_cd(disc):
                    found += [disc, *tracks]
        return found

    def _inside(self, folder: Path | None, pattern: str) -> list[Path]:
        names = self._names(folder) if folder else ()
        found = (name for name in names if re.fullmatch(pattern, name.lower()) and not is_clutter(name))
        return [folder / name for name in found if folder and is_present(folder / name)]


def _with_unpacked_names(path: Path) -> Iterator[Path]:
    """`Game.bin.ecm` stands for `Game.bin`, and `Game.tar.gz` for `Game.tar`."""
    yield path
    while path.suffix.lower() in _PACKINGS and Path(path.stem).suffix.lower() in _ANY_DISC | _ANY_CARTRIDGE:
        yield (path := path.with_suffix(""))


def _is_sheet(path: Path) -> bool:
    return path.suffix.lower() in TRACK_SHEET_EXTENSIONS


def _listed_in(playlist: Path) -> list[Path]:
    with suppress(Exception):  # Whatever it is, reading the playlist as a game will meet it again and say so.
        return list(filter(can_be_listed, read_playlist(playlist))) if is_present(playlist) else []
    return []
