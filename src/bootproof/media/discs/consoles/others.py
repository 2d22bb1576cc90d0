"""3DO, CD-i, Neo Geo CD and Amiga CD32: discs with a label and no serial."""

import re
import zlib
from itertools import chain

from bootproof.media.discs.consoles.facts import RA_FILE_LIMIT, Facts, md5_of, text
from bootproof.media.discs.iso9660 import DESCRIPTOR_SECTOR, Volume
from bootproof.media.discs.layout import SECTOR, Disc, DiscTrack
from bootproof.media.integers import big

THREE_DO_MAGIC = b"\x01ZZZZZ\x01"
_MAX_DIRECTORY_BLOCKS = 256
_CD32_TRADEMARK_SECTOR = 21
_CD32_TRADEMARK_CRC = 0xE56C340F


def three_do(disc: Disc) -> Facts | None:
    track = disc.data_tracks[0]
    head = track.read(0, 132)
    if not head.startswith(THREE_DO_MAGIC):
        return None
    program = _launch_me(track, head)
    return Facts("3do", None, text(head[0x28:0x48]), md5_of((head, program)) if program else None)


def _launch_me(track: DiscTrack, head: bytes) -> bytes:
    block_size, root, block = big(head, 0x4D, 3), big(head, 0x65, 3), 0
    for _ in range(_MAX_DIRECTORY_BLOCKS):
        directory = track.read((root + block) * block_size // SECTOR)
        offset, end = big(directory, 0x12, 2), min(big(directory, 0x0D, 3), len(directory) - 0x47)
        while offset < end:
            entry = directory[offset : offset + 0x48]
            if entry[3] == 2 and entry[0x20:0x29].lower() == b"launchme\0":
                return track.read(big(entry, 0x45, 3) * big(entry, 0x0D, 3) // SECTOR, big(entry, 0x11, 3))
            offset += 0x48 + 4 * entry[0x43]
        if (block := big(directory, 2, 2)) == 0xFFFF:
            break
    return b""


def cd_i(disc: Disc) -> Facts | None:
    descriptor = disc.data_tracks[0].read(DESCRIPTOR_SECTOR, 72)
    return Facts("cdimono1", None, text(descriptor[40:])) if descriptor[1:6] == b"CD-I " else None


def neo_geo(disc: Disc) -> Facts | None:
    volume = Volume(disc, disc.data_tracks[0])
    loaded = re.split(rb"\0|\n\x1a", volume.contents(b"IPL.TXT", 1023))[0]
    names = re.findall(rb"^[^.\n]*\.PRG", loaded, re.MULTILINE | re.IGNORECASE)
    if not names:
        return None
    files = [file for name in names if (file := volume.find(name))]
    ra_hash = None
    if len(files) == len(names) and sum(file.size for file in files) <= RA_FILE_LIMIT:
        ra_hash = md5_of(chain.from_iterable(volume.pieces(file.sector, file.size) for file in files))
    return Facts("neogeocd", None, text(volume.label), ra_hash)


def amiga(disc: Disc) -> Facts | None:
    track = disc.data_tracks[0]
    volume = Volume(disc, track)
    # Only a trademark file tells the two machines apart, and the CD32 plays CDTV discs too.
    if (
        volume.system_id.startswith((b"CDTV", b"CD32", b"COMMODORE"))
        or volume.find(b"CD32.TM")
        or zlib.crc32(track.read(_CD32_TRADEMARK_SECTOR)) == _CD32_TRADEMARK_CRC
    ):
        return Facts("amigacd32", None, text(volume.label))
    return None
