"""A disc in a form that an emulator opens: as it is stored, as a sheet with tracks, or as one image."""

import os
import shutil
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bootproof.media.discs import chd
from bootproof.media.discs.consoles import recognise
from bootproof.media.discs.consoles.sony import PBP_MAGIC
from bootproof.media.discs.consoles.xbox import game_partition
from bootproof.media.discs.layout import (
    RAW_SECTOR,
    SECTOR,
    SECTORS_A_SECOND,
    SUBCODED_SECTOR,
    Disc,
    DiscTrack,
)
from bootproof.media.discs.opening import FOOTER_EXTENSIONS, has_footer, is_container, is_image, open_disc
from bootproof.media.discs.sectors import narrowed
from bootproof.media.discs.sources import ByteSource, FileSource, Slice, chunks
from bootproof.media.game_files import subchannel_files
from bootproof.media.linking import link_or_copy
from bootproof.media.scratch import writing_to
from bootproof.media.system_detection import extension_of
from bootproof.model.problems import Code, MediumError

_HEAD_SIZE = 1 << 16
# Emulators go by the extension, which may not be the container's.
_NAMES_BY_MARK = {
    chd.MAGIC: (".chd",),
    PBP_MAGIC: (".pbp",),
    b"CISO": (".cso", ".ciso"),
    b"ZISO": (".zso",),
    b"RVZ\x01": (".rvz",),
    b"WIA\x01": (".wia",),
    b"WBFS": (".wbfs",),
    b"WUX0": (".wux",),
    bytes.fromhex("01c00bb1"): (".gcz",),
}
_NEW_CODECS = frozenset((b"zstd", b"cdzs"))
_IMAGE_NAMES = (".iso", ".bin", ".img", ".mdf", ".gcm", ".wud")
_MOST_CD_SECTORS = 100 * 60 * SECTORS_A_SECOND
_SECTORS_AT_ONCE = 4096
_SPARE_ROOM = 64 << 20


class NoFormError(Exception):
    """None of the forms that the emulator opens can be made of this disc."""


class ConversionCancelledError(Exception):
    pass


def in_form(
    stored: Path, formats: Collection[str], folder: Path, cancelled: threading.Event, *, plain: bool = False
) -> Path:
    """The path to hand over: `stored`, or something new in `folder`. With `plain`, never what is stored.

    `formats` are extensions; `.xiso` is an Xbox disc's game partition alone.
    Raises NoFormError, CalledOffError, MediumError or OSError.
    """
    extension, made = extension_of(stored.name), _Folder(folder, stored, cancelled)
    with stored.open("rb") as file:
        head = file.read(_HEAD_SIZE)
    packed = next((names for mark, names in _NAMES_BY_MARK.items() if head.startswith(mark)), ())
    name = next((each for each in (extension, *packed) if each in formats and each in packed), None)
    if name and not plain and chd.opens_as_stored(head):
        return stored if name == extension else made.with_subchannels(made.link(stored, made.stem + name))
    with ExitStack() as stack:
        try:
            disc = stack.enter_context(open_disc(stored, folder.parent))
        except MediumError:
            # What Bootproof cannot read is for an emulator that knows the format to judge.
            if extension in formats and not (plain or packed):
                return stored
            raise
        if disc.opens_as_stored and not (plain or packed) and _suits(stored, head, disc, formats):
            return stored
        return _rewritten(disc, formats, made)


def discs_in(stored: Path, scratch: Path) -> int:
    """Only a PBP holds several, of which `in_form` gives the first. Raises MediumError or OSError."""
    with stored.open("rb") as file:
        if file.read(len(PBP_MAGIC)) != PBP_MAGIC:
            return 1
    with open_disc(stored, scratch) as disc:
        return 1 + len(disc.later_discs)


def each_in_form(stored: Path, formats: Collection[str], folder: Path) -> list[Path]:
    """Every disc that it holds, written out in a folder of its own. Raises as `in_form` does."""
    with open_disc(stored, folder.parent) as first:
        return [
            _rewritten(disc, formats, _Folder(folder / str(number), stored, threading.Event(), number))
            for number, disc in enumerate((first, *first.later_discs), 1)
        ]


def has_new_codec(stored: Path) -> bool:
    """CHD gained Zstandard in 2024. An older core may open such a file, and then read nothing from it."""
    with stored.open("rb") as file:
        head = file.read(32)
    return head.startswith(chd.MAGIC) and not _NEW_CODECS.isdisjoint(
        head[at : at + 4] for at in range(16, 32, 4)
    )


def _suits(stored: Path, head: bytes, disc: Disc, formats: Collection[str]) -> bool:
    extension = extension_of(stored.name)
    with stored.open("rb") as file:
        if has_footer(FileSource(file)):
            return extension in formats and extension in FOOTER_EXTENSIONS
    if _is_one_image(stored, disc) and (image := disc.tracks[0].data):
        if partition := game_partition(image):
            whole = partition.size == image.size
            return extension in formats or (whole and ".xiso" in formats and extension == ".iso")
        return extension in formats and (extension in _IMAGE_NAMES or not is_image(head))
    return extension in formats and (".iso" in formats or not _lacks_mode_2(disc))


def _is_one_image(stored: Path, disc: Disc) -> bool:
    return [track.name for track in disc.tracks] == [stored.name]


def _lacks_mode_2(disc: Disc) -> bool:
    """A PlayStation reads every sector as Mode 2, and an emulator takes 2048-byte sectors for Mode 1."""
    return disc.tracks[0].sector_size == SECTOR and recognise(disc).system == "psx"


def _rewritten(disc: Disc, formats: Collection[str], made: "_Folder") -> Path:
    for problem in disc.problems:
        if problem.code in (Code.UNSUPPORTED, Code.MISSING_TRACK):
            raise MediumError(problem.code, problem.message)
    if not disc.tracks or not all(track.data for track in disc.tracks):
        raise NoFormError
    first = disc.tracks[0]
    assert first.data
    # Such as a PSP's program, which is in a container and holds no disc.
    if is_container(first.data.read(0, _HEAD_SIZE)):
        raise NoFormError
    if ".xiso" in formats and (partition := game_partition(first.data)):
        return made.holding(f"{made.stem}.iso", partition, first.name)
    if ".cue" in formats and (first.sector_size != SECTOR or first.sector_count <= _MOST_CD_SECTORS):
        return _sheet(disc, made)
    if disc.data_tracks == (first,):
        if first.sector_size == RAW_SECTOR and ".bin" in formats:
            image = Slice(first.data, first.pregap * RAW_SECTOR)
            return made.with_subchannels(made.holding(f"{made.stem}.bin", image, first.name))
        if ".iso" in formats and first.sector_size == SECTOR:
            return made.holding(f"{made.stem}.iso", Slice(first.data, first.pregap * SECTOR), first.name)
        if ".iso" in formats:
            return made.write(f"{made.stem}.iso", _user_data(first), first.sector_count * SECTOR)
    raise NoFormError


def _sheet(disc: Disc, made: "_Folder") -> Path:
    """A file to each track, as Redump has it."""
    lines: list[str] = []
    mode_2 = _lacks_mode_2(disc)
    has_sessions = disc.tracks[-1].session > 1
    for before, track in zip((None, *disc.tracks), disc.tracks, strict=False):
        name = f"track{track.number:02}.bin"
        mode = _write_track(track, name, made, mode_2)
        if has_sessions and (not before or before.session != track.session):
            lines.append(f"REM SESSION {track.session:02}")
        if track.opens_high_density_area:
            lines = ["REM SINGLE-DENSITY AREA", *lines, "REM HIGH-DENSITY AREA"]
        lines += [f'FILE "{name}" BINARY', f"  TRACK {track.number:02} {mode}"]
        gap = track.omitted_pregap or _unstated_pregap(before, track)
        lines += [f"    PREGAP {_time(gap)}"] * bool(gap)
        lines += [f"    INDEX 00 {_time(0)}"] * bool(track.pregap) + [f"    INDEX 01 {_time(track.pregap)}"]
    return made.with_subchannels(made.write(f"{made.stem}.cue", ["\n".join([*lines, ""]).encode()], 0))


def _unstated_pregap(before: DiscTrack | None, track: DiscTrack) -> int:
    """What the addresses leave between two tracks of one session."""
    if (
        not before
        or track.address is None
        or before.session != track.session
        or track.opens_high_density_area
    ):
        return 0
    return max(0, track.address - track.pregap - before.origin - before.sector_count)


def _write_track(track: DiscTrack, name: str, made: "_Folder", mode_2: bool) -> str:
    """Gives the mode for its line in the sheet."""
    assert track.data
    size, count = track.sector_size, track.data.size // track.sector_size
    if size == SECTOR and mode_2:
        made.write(name, _as_mode_2(track), count * RAW_SECTOR)
        return f"MODE2/{RAW_SECTOR}"
    if size == SUBCODED_SECTOR:
        made.write(name, chunks(narrowed(track.data, size, RAW_SECTOR)), count * RAW_SECTOR)
        size = RAW_SECTOR
    else:
        made.holding(name, track.data, track.name)
    if track.audio:
        return "AUDIO"
    mode_byte = track.data.read(track.pregap * track.sector_size + 15, 1)
    return f"MODE{1 if size == SECTOR or (size == RAW_SECTOR and mode_byte != bytes([2])) else 2}/{size}"


def _time(sectors: int) -> str:
    seconds, frames = divmod(sectors, SECTORS_A_SECOND)
    return f"{seconds // 60:02}:{seconds % 60:02}:{frames:02}"


def _user_data(track: DiscTrack) -> Iterator[bytes]:
    for first in range(0, track.sector_count, _SECTORS_AT_ONCE):
        yield track.read(first, _SECTORS_AT_ONCE * SECTOR)


def _as_mode_2(track: DiscTrack) -> Iterator[bytes]:
    from bootproof.media.discs.parity import data_sectors

    assert track.data
    step = _SECTORS_AT_ONCE * SECTOR
    for offset in range(0, track.data.size, step):
        data = track.data.read(offset, step)
        yield data_sectors(offset // SECTOR, data + bytes(-len(data) % SECTOR), mode=2)


@dataclass(frozen=True)
class _Folder:
    """Where a form is made. What is there already as a whole file is linked, not copied."""

    path: Path
    stored: Path
    cancelled: threading.Event
    disc: int = 1
    """Which of the discs in the stored file."""

    @property
    def stem(self) -> str:
        """Kept, since emulators find a game's own settings by it."""
        return self.stored.stem.encode(errors="ignore")[:200].decode(errors="ignore") or "disc"

    def with_subchannels(self, main: Path) -> Path:
        """Some copy protections read them. Those of a set in one file are numbered."""
        for file in sorted(subchannel_files(self.stored), reverse=True):
            if (file.stem[len(self.stored.stem) :] or "_1") == f"_{self.disc}":
                self.link(file, main.stem + file.suffix.lower())
        return main

    def holding(self, name: str, data: ByteSource, stored_name: str) -> Path:
        file = self.stored.parent / stored_name
        if os.path.isfile(file):  # noqa: PTH113 (a sheet may give a name that is too long for any file)
            with file.open("rb") as stream:
                whole = FileSource(stream)
                if whole.size == data.size and whole.read(0, _HEAD_SIZE) == data.read(0, _HEAD_SIZE):
                    return self.link(file, name)
        return self.write(name, chunks(data), data.size)

    def link(self, file: Path, name: str) -> Path:
        return link_or_copy(file, self.path / name, self.path)

    def write(self, name: str, pieces: Iterable[bytes], size: int) -> Path:
        with writing_to(self.path):
            self.path.mkdir(exist_ok=True)
            free = shutil.disk_usage(self.path).free
            file = (self.path / name).open("xb", buffering=0)
        with file:
            if size and size + _SPARE_ROOM > free:
                raise MediumError(
                    Code.UNSUPPORTED,
                    f"Unpacking this disc for the emulator needs {(size + _SPARE_ROOM) >> 20:,} MB free in "
                    f"{self.path.parent.parent}. The game may be fine; make room there and run again.",
                )
            for piece in pieces:
                if self.cancelled.is_set():
                    raise ConversionCancelledError
                with writing_to(self.path):
                    view = memoryview(piece)
                    while view:
                        view = view[file.write(view) :]
        return self.path / name
