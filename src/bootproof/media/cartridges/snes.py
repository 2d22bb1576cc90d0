"""SNES (snes.nesdev.org, "ROM header"). There is no magic: a header is known by making sense."""

import re

from bootproof.media.cartridges.dump import (
    COPIER_HEADER_SIZE,
    WITHOUT_COPIER_HEADER,
    CartridgeDump,
    Sign,
    game_code,
    text_field,
)
from bootproof.media.integers import little

BLANK_CHECKSUMS = (0, 0xFFFF, 0x5555, 0xAAAA)
_KIN = ("satellaview", "sufami")
_PLACES = (0x7FC0, 0xFFC0, 0x40FFC0)
_EXTENDED_HEADER = 0x33
# `clc; xce`, perhaps after `sei`, `cld` or `phk; plb`: how a 65816 leaves its 6502 mode.
_GOES_NATIVE = re.compile(rb"[\x78\xd8\x4b\xab]{0,4}\x18[\x78\xd8]{0,2}\xfb")
_JUMPS = re.compile(rb"\x78?[\x4c\x5c]")


def recognise(data: bytes) -> Sign | None:
    # Both starts are tried, since a cut-off file's size no longer shows its copier header.
    places = [start + place for start in (0, COPIER_HEADER_SIZE) for place in _PLACES]
    if any(_is_header(data, at) for at in places):
        return Sign("snes", kin=_KIN)
    for at in places:
        code = _reset_code(data, at)
        if _GOES_NATIVE.match(code):
            return Sign("snes", solid=code.startswith(b"\x78\x18\xfb"), kin=_KIN)
        if code and b"\x18\xfb" in code and data[at + 0x15] & 0xE0 == 0x20:
            return Sign("snes", solid=False, kin=_KIN)
    return None


def read(data: bytes) -> CartridgeDump:
    has_copier_header = len(data) % 8192 == COPIER_HEADER_SIZE < len(data)
    rom = data[COPIER_HEADER_SIZE:] if has_copier_header else data
    at = header_place(rom)
    return CartridgeDump(
        rom=rom,
        achievement_bytes=rom,
        rom_form=WITHOUT_COPIER_HEADER if has_copier_header else None,
        declared_size=_declared_size(rom, at) if at else None,
        runs_as_stored=False,
        serial=game_code(rom[at - 14 : at - 10]) if at and rom[at + 0x1A] == _EXTENDED_HEADER else None,
        label=text_field(rom[at : at + 21], "shift_jis") if at else None,
    )


def header_place(rom: bytes) -> int | None:
    return next((place for place in _PLACES if _is_header(rom, place)), None)


def _is_header(data: bytes, at: int) -> bool:
    return (
        len(data) >= at + 0x40
        and little(data, at + 0x1C, 2) ^ little(data, at + 0x1E, 2) == 0xFFFF
        and data[at + 0x15] & 0xE0 == 0x20
        and 0 < data[at + 0x17] <= 0x0D
        and data[at + 0x18] <= 0x0B
        and data[at + 0x19] <= 0x14
        and little(data, at + 0x3C, 2) >= 0x8000
    )


def _reset_code(data: bytes, at: int) -> bytes:
    code = _code_at(data, at, little(data, at + 0x3C, 2))
    jump = _JUMPS.match(code)
    return _code_at(data, at, little(code, jump.end(), 2)) if jump else code


def _code_at(data: bytes, at: int, address: int) -> bytes:
    """The header ends the bank that is mapped at the top of memory."""
    start = at + 0x40 - 0x10000 + address
    return data[start : start + 32] if address >= 0x8000 else b""


def _declared_size(rom: bytes, at: int) -> int | None:
    """The header rounds up to a power of two, and homebrew overstates; then the checksum decides."""
    size, checksum = 1024 << rom[at + 0x17], little(rom, at + 0x1E, 2)
    if len(rom) >= size:
        return size
    if checksum in BLANK_CHECKSUMS or (len(rom) > size // 2 and len(rom) % 0x8000 == 0):
        return None
    return None if sum(rom) & 0xFFFF == checksum else size
