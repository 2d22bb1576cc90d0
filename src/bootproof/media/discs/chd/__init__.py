"""MAME's CHD, version 5: a CD, GD-ROM or DVD, read in place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bootproof.media.discs.chd.hunks import open_hunks
from bootproof.media.discs.layout import MAX_TRACKS, RAW_SECTOR, SUBCODED_SECTOR, Disc, DiscTrack
from bootproof.media.discs.locating import is_present
from bootproof.media.discs.sources import Blocks, ByteSource, Slice, damaged, exactly, swap_pairs
from bootproof.media.folder_names import names_in
from bootproof.media.integers import big
from bootproof.model.media import Form, Hashes
from bootproof.model.problems import Code, MediumError

MAGIC = b"MComprHD"
_HEADER_SIZE, _PARENT_SHA1 = 124, 104
_MAX_PARENTS = 8
_SHA1_OFFSETS = {3: 80, 4: 48, 5: 84}
_OLD_GD_ROM, _GD_ROM = b"CHGT", b"CHGD"
_TRACK_TAGS = (b"CHTR", b"CHT2", _OLD_GD_ROM, _GD_ROM)
_SECTOR_SIZES = {
    "MODE1": 2048,
    "MODE2_FORM1": 2048,
    "MODE2_FORM2": 2324,
    "MODE2": 2336,
    "MODE2_FORM_MIX": 2336,
}
_TRACK_ALIGNMENT = 4
_FRAMES_A_BLOCK = 8
_MAX_METADATA = 1000


def header_forms(head: bytes) -> tuple[Form, ...]:
    """MAME's lists know a CHD by the SHA-1 in its header."""
    offset = _SHA1_OFFSETS.get(big(head, 12), len(head))
    sha1 = head[offset : offset + 20] if head.startswith(MAGIC) else b""
    return (Form("by the SHA-1 in its CHD header", Hashes(0, "", "", sha1.hex())),) if any(sha1) else ()


def is_audio_cd(file: ByteSource) -> bool:
    header = file.read(0, _HEADER_SIZE)
    if not header.startswith(MAGIC) or big(header, 12) != 5:
        return False
    return {fields.get("TYPE") for _, fields in _track_descriptions(file, big(header, 48, 8))} == {"AUDIO"}


def parents_of(path: Path) -> list[Path]:
    """A child CHD holds only its differences from a parent. Those that lie beside it, the nearest first."""
    parents: list[Path] = []
    header = _header_of(path)
    while any(wanted := header[_PARENT_SHA1:]) and len(parents) < _MAX_PARENTS:
        beside = (path.with_name(name) for name in names_in(path.parent).with_extension([".chd"]))
        parent = next(
            (each for each in beside if _header_of(each)[_SHA1_OFFSETS[5] : _PARENT_SHA1] == wanted), None
        )
        if not parent:
            break
        parents.append(parent)
        header = _header_of(parent)
    return parents


def _header_of(path: Path) -> bytes:
    """Empty unless it is a CHD of version 5."""
    with suppress(OSError):
        if is_present(path):
            with path.open("rb") as file:
                header = file.read(_HEADER_SIZE)
            return header if header.startswith(MAGIC) and big(header, 12) == 5 else b""
    return b""


def _data(file: ByteSource, parents: Sequence[ByteSource]) -> ByteSource:
    header = exactly(file, 0, _HEADER_SIZE)
    if (version := big(header, 12)) != 5:
        raise MediumError(
            Code.UNSUPPORTED,
            f"This CHD is of version {version}, and Bootproof reads version 5; the game itself may be fine. "
            "Convert it with `chdman copy`.",
        )
    if not any(header[_PARENT_SHA1:]):
        return open_hunks(file, header)
    if not parents:
        raise MediumError(
            Code.UNSUPPORTED,
            "This CHD holds only its differences from a parent CHD, which is not in its folder. "
            "Put the parent beside it, or join the two with `chdman copy -ip`.",
        )
    return open_hunks(file, header, _data(parents[0], parents[1:]))


def open_chd(name: str, file: ByteSource, parents: Sequence[ByteSource] = ()) -> Disc:
    data, header = _data(file, parents), file.read(0, _HEADER_SIZE)
    tracks, frame, address = [], 0, 0
    descriptions = list(_track_descriptions(file, big(header, 48, 8)))
    if not descriptions:
        return replace(Disc.of_image(name, data), opens_as_stored=not parents)
    gd_rom = descriptions[0][0] in (_GD_ROM, _OLD_GD_ROM)
    for number, (tag, fields) in enumerate(descriptions, 1):
        frames, padding, pregap = (_number(fields, key) for key in ("FRAMES", "PAD", "PREGAP"))
        if (frame + frames) * SUBCODED_SECTOR > data.size or padding > frames:
            raise damaged(f"track {number} lies beyond its data")
        audio = fields.get("TYPE") == "AUDIO"
        size = _SECTOR_SIZES.get(fields.get("TYPE", ""), RAW_SECTOR)
        stored = Slice(data, frame * SUBCODED_SECTOR, (frames - padding) * SUBCODED_SECTOR)
        sectors = _sectors(stored, size, swapped=audio and tag != _OLD_GD_ROM)
        held, omitted = (pregap, 0) if fields.get("PGTYPE", "").startswith("V") else (0, pregap)
        origin = address + held if gd_rom else None
        tracks.append(DiscTrack(number, f"Track {number}", sectors, audio, size, held, omitted, origin))
        frame += frames + -frames % _TRACK_ALIGNMENT
        address += frames
    return Disc(tuple(tracks), one_image=not gd_rom, opens_as_stored=not parents)


def _track_descriptions(file: ByteSource, offset: int) -> Iterator[tuple[bytes, dict[str, str]]]:
    tracks = 0
    for _ in range(_MAX_METADATA):
        if not offset:
            return
        head = exactly(file, offset, 16)
        if head[:4] in _TRACK_TAGS:
            if (tracks := tracks + 1) > MAX_TRACKS:
                break
            words = exactly(file, offset + 16, min(big(head, 5, 3), 256)).decode("latin-1")
            yield head[:4], dict(re.findall(r"(\w+):(\w+)", words, re.ASCII))
        offset = big(head, 8, 8)
    raise damaged("its list of tracks has no end")


def _number(fields: dict[str, str], key: str) -> int:
    if not (value := fields.get(key, "0")).isdigit():
        raise damaged("its list of tracks is malformed")
    return int(value)


def _sectors(frames: ByteSource, sector_size: int, *, swapped: bool) -> ByteSource:
    """Every frame has room for a raw sector and its subcode, and sound is stored high byte first."""

    def block(index: int) -> bytes:
        stored = frames.read(index * _FRAMES_A_BLOCK * SUBCODED_SECTOR, _FRAMES_A_BLOCK * SUBCODED_SECTOR)
        data = b"".join(
            stored[start : start + sector_size] for start in range(0, len(stored), SUBCODED_SECTOR)
        )
        return swap_pairs(data) if swapped else data

    return Blocks(frames.size // SUBCODED_SECTOR * sector_size, _FRAMES_A_BLOCK * sector_size, block)
