"""PlayStation 1, 2 and 3, and the PSP."""

import re

from bootproof.media.discs import sfo
from bootproof.media.discs.consoles.facts import RA_FILE_LIMIT, Facts, md5_of, text, tidy
from bootproof.media.discs.iso9660 import Volume
from bootproof.media.discs.layout import SECTOR, Disc
from bootproof.media.discs.sources import ByteSource, Slice, chunks
from bootproof.media.integers import little

PBP_MAGIC = b"\0PBP"
_BOOT_LINE = re.compile(rb"^[ \t]*BOOT(2?)\s*=\s*(?:cdrom0?:)?\\*([^\s;\0]+)", re.MULTILINE | re.IGNORECASE)
_SERIAL = re.compile(rb"([A-Z]{4})[_-]?(\d{3})\.?(\d{2})(?!\d)")


def ps1_or_ps2(disc: Disc) -> Facts | None:
    track = disc.data_tracks[0]
    volume = Volume(disc, track)
    label = text(volume.label)
    line = _BOOT_LINE.search(volume.contents(b"SYSTEM.CNF", SECTOR - 1))
    path = line[2] if line else b""
    serial = _serial(path)
    if line and line[1]:
        return Facts("ps2", serial, label, _executable_hash(volume, path, ps1=False))
    ra_hash = _executable_hash(volume, path, ps1=True) or _executable_hash(volume, b"PSX.EXE", ps1=True)
    # A PS2's DVD has the same system id, but no raw sectors.
    if line or ra_hash or (volume.system_id.startswith(b"PLAYSTATION") and track.sector_size != SECTOR):
        return Facts("psx", serial, label, ra_hash)
    return None


def _serial(path: bytes) -> str | None:
    named = _SERIAL.match(re.split(rb"[\\/:]", path.upper())[-1])
    return (b"%s-%s%s" % named.groups()).decode() if named else None


def _executable_hash(volume: Volume, path: bytes, *, ps1: bool) -> str | None:
    file = volume.find(path) if path else None
    if file is None or not (head := volume.read(file.sector, 32)):
        return None
    size = little(head, 0x1C) + SECTOR if ps1 and head.startswith(b"PS-X EX") else file.size
    return md5_of((path, *volume.pieces(file.sector, min(size, RA_FILE_LIMIT))))


def psp(disc: Disc) -> Facts | None:
    track = disc.data_tracks[0]
    if track.data and track.read(0, 4) == PBP_MAGIC:
        return _psp_eboot(track.data)
    volume = Volume(disc, track)
    if not (volume.find(b"PSP_GAME") or volume.system_id.startswith(b"PSP GAME")):
        return None
    parameters = volume.contents(b"PSP_GAME\\PARAM.SFO", sfo.MAX_SIZE)
    values = sfo.read_strings(parameters)
    pressed = volume.contents(b"UMD_DATA.BIN", 16).partition(b"|")[0].replace(b"-", b"")
    eboot = volume.find(b"PSP_GAME\\SYSDIR\\EBOOT.BIN")
    ra_hash = None
    if parameters and eboot:
        ra_hash = md5_of((parameters, *volume.pieces(eboot.sector, min(eboot.size, RA_FILE_LIMIT))))
    serial = tidy(values.get("DISC_ID", "")) or text(pressed)
    return Facts("psp", serial, tidy(values.get("TITLE", "")) or text(volume.label), ra_hash)


def _psp_eboot(file: ByteSource) -> Facts:
    head = file.read(0, 0x28)
    values = sfo.read_strings(file.read(little(head, 8), sfo.MAX_SIZE))
    serial, label = tidy(values.get("DISC_ID", "")), tidy(values.get("TITLE", ""))
    # The shop's PS1 games are encrypted, so that only this much of them can be read.
    if values.get("CATEGORY") == "ME":
        return Facts("psx", _serial((serial or "").encode()), label, needed_size=little(head, 0x24))
    ra_hash = md5_of(chunks(Slice(file, 0, RA_FILE_LIMIT)))
    return Facts("psp", serial, label, ra_hash, needed_size=little(head, 0x24))


def ps3(disc: Disc) -> Facts | None:
    track = disc.data_tracks[0]
    volume = Volume(disc, track)
    values = sfo.read_strings(volume.contents(b"PS3_GAME\\PARAM.SFO", sfo.MAX_SIZE))
    mark = track.read(1, 0x30)
    if not values and not mark.startswith(b"PlayStation3"):
        return None
    serial = tidy(values.get("TITLE_ID", "")) or text(mark[0x10:].replace(b"-", b""))
    return Facts("ps3", serial, tidy(values.get("TITLE", "")) or text(volume.label))
