"""What cue, gdi, ccd and m3u files say."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from bootproof.media.discs.layout import MAX_TRACKS, RAW_SECTOR, SECTOR, sectors_in
from bootproof.media.discs.locating import locate
from bootproof.model.problems import Code, MediumError
from bootproof.model.text import decode_text, printable

TRACK_SHEET_EXTENSIONS = (".cue", ".gdi", ".ccd")
MAX_SHEET_SIZE = 1 << 20
MAX_DISCS = 99
_MAX_LINE = 2000
_SECTOR_SIZES = (2048, 2324, 2336, 2352, 2448)
_CUE_MODES = {"AUDIO": 2352, "CDG": 2448, "MODE1": 2048, "MODE2": 2336, "MODE1_RAW": 2352, "MODE2_RAW": 2352}
_FILE_TYPES = ("BINARY", "MOTOROLA", "WAVE", "WAV", "MP3", "AIFF", "FLAC", "OGG", "OPUS")
_GDI_TRACK = re.compile(r"(\d{1,3})\s+(\d{1,7})\s+(\d)\s+(\d{1,4})\s+(\S.*?)(?<=\S)(\s++-?\d+)?")
_QUOTES = "\"'\u201c\u201d"


@dataclass
class SheetTrack:
    number: int
    audio: bool
    sector_size: int
    indexes: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For index 0 and 1: which of the sheet's files, and the sector in it."""
    omitted_pregap: int = 0
    address: int | None = None


@dataclass
class Sheet:
    files: list[Path] = field(default_factory=list)
    tracks: list[SheetTrack] = field(default_factory=list)
    companions: list[Path] = field(default_factory=list)
    """Files that belong to the disc and hold no track."""


def read_sheet(path: Path) -> Sheet:
    parse = {".cue": _parse_cue, ".gdi": _parse_gdi, ".ccd": _parse_ccd}[path.suffix.lower()]
    sheet = parse(path, _lines(path))
    if not sheet.tracks:
        raise _unreadable("it lists no track")
    if max(len(sheet.tracks), len(sheet.files)) > MAX_TRACKS:
        raise _unreadable(f"it lists more than the {MAX_TRACKS} tracks that a disc can have")
    for track in sheet.tracks:
        if not track.indexes:
            raise _unreadable(f"track {track.number} has no INDEX line")
    places = [place for track in sheet.tracks for _, place in sorted(track.indexes.items())]
    if places != sorted(places):
        raise _unreadable("its INDEX times run backwards")
    return sheet


def read_playlist(path: Path) -> tuple[Path, ...]:
    # RetroArch allows `disc.cue|Label`.
    names = dict.fromkeys(_unquoted(line.partition("|")[0]) for line in _lines(path) if line[0] != "#")
    if len(names) > MAX_DISCS:
        raise _unreadable(f"it lists more than {MAX_DISCS} discs")
    discs = (locate(path, unquote(name) if name.startswith("file:") else name) for name in names if name)
    return tuple(dict.fromkeys(discs))


def _lines(path: Path) -> list[str]:
    with path.open("rb") as file:
        data = file.read(MAX_SHEET_SIZE + 1)
    if len(data) > MAX_SHEET_SIZE:
        raise MediumError(
            Code.TOO_LARGE, "It is too large for a list of tracks or discs; the limit is 1 MiB."
        )
    lines = (line.strip().strip("\0\ufeff")[:_MAX_LINE] for line in decode_text(data).split("\n"))
    return [line for line in lines if line]


def _unquoted(name: str) -> str:
    name = name.strip()
    return name[1:-1] if len(name) > 1 and name[0] in _QUOTES and name[-1] in _QUOTES else name.strip('"')


def _unreadable(cause: str) -> MediumError:
    return MediumError(Code.UNREADABLE, f"The sheet cannot be used: {cause}. Correct or replace it.")


def _bad_line(line: str) -> MediumError:
    return _unreadable(f"the line `{printable(line[:120])}` is not understood")


def _parse_cue(path: Path, lines: list[str]) -> Sheet:
    sheet = Sheet()
    for line in lines:
        if len(sheet.files) > MAX_TRACKS:
            break
        match line.upper().split():
            case [first, *_] if re.match(r'FILE($|")', first):
                sheet.files.append(locate(path, _cue_file_name(line[4:].strip())))
            case ["TRACK", number, mode, *_] if sheet.files and re.fullmatch(r"\d{1,3}", number):
                size = _CUE_MODES.get(mode) or next((s for s in _SECTOR_SIZES if mode.endswith(f"/{s}")), 0)
                if not size:
                    raise _bad_line(line)
                sheet.tracks.append(SheetTrack(int(number), mode.startswith(("AUDIO", "CDG")), size))
            case ["INDEX", number, time, *_] if sheet.tracks and re.fullmatch(r"\d{1,2}", number):
                if int(number) <= 1:
                    sheet.tracks[-1].indexes[int(number)] = (len(sheet.files) - 1, _time(time, line))
            case ["PREGAP", time, *_] if sheet.tracks:
                sheet.tracks[-1].omitted_pregap = _time(time, line)
            case ["TRACK" | "INDEX", *_]:
                raise _bad_line(line)
    return sheet


def _cue_file_name(rest: str) -> str:
    if quoted := re.match(r'"(.*)"', rest):
        return quoted[1]
    words = rest.rsplit(None, 1)
    return _unquoted(words[0] if len(words) == 2 and words[1].upper() in _FILE_TYPES else rest)


def _time(text: str, line: str) -> int:
    if not (time := re.fullmatch(r"(\d{1,3}):(\d{1,2}):(\d{1,2})", text)):
        raise _bad_line(line)
    return sectors_in(*map(int, time.groups()))


def _parse_gdi(path: Path, lines: list[str]) -> Sheet:
    sheet, promised = Sheet(), 0
    for line in lines[: 2 * MAX_TRACKS]:
        if re.fullmatch(r"\d{1,3}", line):
            promised = int(line)
        elif line[0].isdigit():
            row = _GDI_TRACK.fullmatch(line)
            if not row or (size := int(row[4]) or SECTOR) not in _SECTOR_SIZES:
                raise _bad_line(line)
            start = {1: (len(sheet.files), 0)}
            sheet.tracks.append(SheetTrack(int(row[1]), row[3] == "0", size, start, address=int(row[2])))
            sheet.files.append(locate(path, _unquoted(row[5])))
    if promised > len(sheet.tracks):
        raise _unreadable(f"it promises {promised} tracks and lists {len(sheet.tracks)}")
    return sheet


def _parse_ccd(path: Path, lines: list[str]) -> Sheet:
    sheet = Sheet([locate(path, path.with_suffix(".img").name)])
    sheet.companions.append(locate(path, path.with_suffix(".sub").name))
    for line in map(str.upper, lines):
        if section := re.fullmatch(r"\[TRACK (\d{1,3})\]", line):
            sheet.tracks.append(SheetTrack(int(section[1]), False, RAW_SECTOR))
        elif sheet.tracks and re.fullmatch(r"MODE\s*=\s*0", line):
            sheet.tracks[-1].audio = True
        elif sheet.tracks and (index := re.fullmatch(r"INDEX ([01])\s*=\s*(\d{1,7})", line)):
            sheet.tracks[-1].indexes[int(index[1])] = (0, int(index[2]))
    return sheet
