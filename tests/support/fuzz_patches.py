"""Patches, and the names in sheets and zips that `organise` rewrites, as fuzz targets."""

import binascii
import hashlib
import struct
import zlib
from contextlib import suppress
from unittest.mock import patch

from support.archives import zip_of
from support.fuzz_samples import Sample
from support.patches import bps, ips, number, ups

from bootproof.media.archives.zip_names import UnrenamableError, member_splices
from bootproof.media.discs.sheet_names import files_named_in, with_new_names
from bootproof.media.patches import draft
from bootproof.media.patches.formats import apply_patch, base_of

GAME = bytes(range(200))
HACK = GAME[:50] + b"hack" + GAME[60:] + GAME[:9]


def patches():
    sums = b"".join(hashlib.md5(each).digest() for each in (GAME, HACK))
    crc = binascii.crc_hqx(GAME.ljust(1 << 16, b"\0"), 0xFFFF)
    contents = {
        "a.ips": ips(GAME, HACK)[:-3] + b"\0\0\1\0\0\0\3xEOF\0\0\x80",
        "a.ips32": b"IPS32\0\0\0\5\0\2abEEOF",
        "a.bps": bps(GAME, HACK),
        "b.bps": bps(GAME, b"\0\1\2\2\2", number(4) + number(2) + number(4) + number(7) + number(4)),
        "a.ups": ups(GAME, HACK),
        "a.ppf": b"PPF30\2" + bytes(50) + b"\0\0\1\0\5" + bytes(7) + b"\2ab\5\6",
        "a.aps": b"APS10" + bytes(52) + b"\xc8\0\0\0\5\0\0\0\2ab\x09\0\0\0\0x\4",
        "gba.aps": b"APS1" + struct.pack("<3I2H", len(GAME), len(GAME), 0, crc, crc) + bytes(1 << 16),
        "a.rup": b"NINJA2".ljust(0x800, b"\0") + b"\1\0\0\1\xc8\1\xcb" + sums + b"A\1\3abc\2\1\5\1\2ab\0",
        "a.xdelta": bytes.fromhex("d6c3c400000009020002010061620003"),
    }
    return [Sample(name, data, {"game": GAME}) for name, data in contents.items()]


def apply(path):
    # With its checksum mended, a changed BPS or UPS gets past the first look.
    if (data := path.read_bytes()).startswith((b"BPS1", b"UPS1")):
        path.write_bytes(data[:-4] + zlib.crc32(data[:-4]).to_bytes(4, "little"))
    with patch.object(draft, "MAX_GROWTH", 1 << 20), suppress(draft.PatchError):
        base_of(path)
        apply_patch(path, path.with_name("game"), path.with_name("result"))


def naming_files():
    sheets = {
        "s.cue": 'FILE "a.bin" BINARY\r\n',
        "s.gdi": "1\n1 0 4 2352 a.bin 0\n",
        "s.m3u": "a.bin|A\nb.zip#c\n",
    }
    archive = Sample("a.zip", zip_of({"a.gb": GAME, "b.txt": b"b"}))
    return [archive, *(Sample(name, text.encode(), {"a.bin": b""}) for name, text in sheets.items())]


def rename_inside(path):
    if path.suffix == ".zip":
        with suppress(UnrenamableError, OSError):
            member_splices(path, {"a.gb": "é.gb"})
    else:
        with_new_names(path, path.read_bytes(), {str(each): f"{each} b" for each in files_named_in(path)})
