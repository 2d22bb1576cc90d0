"""Nintendo 64, in its three byte orders (n64brew.dev, "ROM Header")."""

import io
from array import array
from collections.abc import Iterator
from functools import partial

from bootproof.media.cartridges.dump import CartridgeDump, Sign, game_code, text_field
from bootproof.media.hashing import split

_MAGIC = (b"\x80\x37\x12\x40", b"\x37\x80\x40\x12", b"\x40\x12\x37\x80")
# By the first byte: the name of the order, and the array type whose bytes it reverses.
_SWAPPED = {b"\x37": ("byte-swapped (v64)", "H"), b"\x40": ("little-endian (n64)", "I")}
_DISK_DRIVE = (b"\xe8", b"\x22")


def recognise(data: bytes) -> Sign | None:
    return Sign("n64") if data.startswith(_MAGIC) else None


def read(data: bytes) -> CartridgeDump:
    first = data[:1]
    if first != b"\x80" and first not in _SWAPPED:
        if first in _DISK_DRIVE:
            return CartridgeDump(rom=data, achievement_bytes=data, extension=".ndd")
        return CartridgeDump(rom=data, achievement_bytes=None)
    rom = _joined(_swapped(data, _SWAPPED[first][1])) if first in _SWAPPED else data
    return CartridgeDump(
        rom=rom,
        achievement_bytes=rom,
        rom_form="in big-endian (z64) order" if first in _SWAPPED else None,
        other_forms={
            f"in {name} order": partial(_swapped, rom, word)
            for start, (name, word) in _SWAPPED.items()
            if start != first
        },
        runs_as_stored=False,
        serial=game_code(rom[0x3B:0x3F]),
        label=text_field(rom[0x20:0x34], "shift_jis"),
    )


def _swapped(data: bytes, word: str) -> Iterator[bytes]:
    for chunk in split(data):
        words = array(word)
        whole = len(chunk) - len(chunk) % words.itemsize
        words.frombytes(chunk[:whole])
        words.byteswap()
        yield words.tobytes() + chunk[whole:]


def _joined(chunks: Iterator[bytes]) -> bytes:
    """`bytes.join` would hold all 64 MiB twice."""
    buffer = io.BytesIO()
    buffer.writelines(chunks)
    return buffer.getvalue()
