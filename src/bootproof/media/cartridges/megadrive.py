"""Mega Drive and 32X (plutiedev.com, "ROM header reference"), plain or as a Super Magic Drive wrote it."""

import re

from bootproof.media.cartridges.dump import (
    COPIER_HEADER_SIZE,
    WITHOUT_COPIER_HEADER,
    CartridgeDump,
    Sign,
    text_field,
)
from bootproof.media.integers import big

_BLOCK = 16384
_CONSOLE = re.compile(rb" ?SEGA")
# Every 32X game must begin with Sega's own code, whatever its header says.
_32X_START_UP = bytes.fromhex("287cffffffc0 23fc0000000000a15128")
_TEMPLATE_SIZES = (1 << 20, 4 << 20)
_SGDK_ALIGNMENT = 128 << 10
_SERIAL = re.compile(r"(?:[A-Z]{2} +)?(.*?(\d{4,}).*)")


def recognise(data: bytes) -> Sign | None:
    head, _ = _plain(data[: COPIER_HEADER_SIZE + _BLOCK])
    if not has_header(head):
        return Sign("megadrive", solid=False) if _has_vectors(data) else None
    named = b"32X" in head[0x100:0x110] or head.startswith(b"MARS CHECK MODE", 0x3C0)
    if named or head.startswith(_32X_START_UP, 0x3F0):
        return Sign("sega32x")
    # The Pico's cartridges and the Sega CD's firmware have the same header.
    return Sign("megadrive", kin=("sega32x", "segacd"))


def read(data: bytes) -> CartridgeDump:
    rom, form = _plain(data)
    if not has_header(rom):
        return CartridgeDump(rom=data, achievement_bytes=data)
    serial = _SERIAL.fullmatch(text_field(rom[0x180:0x18E]) or "")
    return CartridgeDump(
        rom=rom,
        achievement_bytes=data,
        rom_form=form,
        declared_size=_declared_size(rom),
        runs_as_stored=False,
        serial=serial[1].replace(" ", "") if serial and int(serial[2]) else None,
        label=text_field(rom[0x150:0x180], "shift_jis") or text_field(rom[0x120:0x150], "shift_jis"),
    )


def has_header(data: bytes) -> bool:
    return bool(_CONSOLE.match(data, 0x100)) and b"\0" in data[:0x100]


def _has_vectors(data: bytes) -> bool:
    """The 68000's exception vectors are even addresses in the cartridge, and the video chip is used."""
    vectors = [big(data, offset, 4) for offset in range(4, 0x20, 4)]
    return all(0x100 <= at < len(data) and at % 2 == 0 for at in vectors) and b"\0\xc0\0\x04" in data


def _plain(data: bytes) -> tuple[bytes, str | None]:
    if has_header(data):
        return data, None
    if has_header(data[COPIER_HEADER_SIZE:_BLOCK]):
        return data[COPIER_HEADER_SIZE:], WITHOUT_COPIER_HEADER
    for start in (COPIER_HEADER_SIZE, 0):
        if len(data) >= start + _BLOCK and has_header(_deinterleaved_head(data, start)):
            return _deinterleaved(data[start:]), "de-interleaved from the SMD format"
    return data, None


def _deinterleaved_head(data: bytes, start: int) -> bytes:
    """Enough for a header. Every file of an unknown kind is asked for one."""
    head, middle = bytearray(0x200), start + _BLOCK // 2
    head[1::2], head[::2] = data[start : start + 0x100], data[middle : middle + 0x100]
    return bytes(head)


def _deinterleaved(data: bytes) -> bytes:
    """Each block holds its odd bytes, then its even ones."""
    rom = bytearray(data)
    for start in range(0, len(data) - _BLOCK + 1, _BLOCK):
        middle, end = start + _BLOCK // 2, start + _BLOCK
        rom[start + 1 : end : 2] = data[start:middle]
        rom[start:end:2] = data[middle:end]
    return bytes(rom)


def adds_up_as_in_sgdk(rom: bytes) -> bool:
    """That kit chooses the checksum so that all the words, joined by exclusive or, give zero."""
    import numpy as np

    return not np.bitwise_xor.reduce(np.frombuffer(rom, np.uint16, len(rom) // 2))


def _declared_size(rom: bytes) -> int | None:
    """Homebrew leaves a template's size, and no checksum or a stale one. A whole game may add up anyway."""
    size, checksum = big(rom, 0x1A4, 4) + 1, big(rom, 0x18E, 2)
    if not checksum or big(rom, 0x1A0, 4) or size % 0x8000 or size > 16 << 20:
        return None
    if size <= len(rom):
        return size
    if ((sum(rom[0x200::2]) << 8) + sum(rom[0x201::2])) & 0xFFFF == checksum or adds_up_as_in_sgdk(rom):
        return None
    if b"SGDK" in rom[0x110:0x120]:
        return size if len(rom) % _SGDK_ALIGNMENT else None
    has_no_serial = not rom[0x182:0x18B].strip(b" 0X-\0")
    return None if has_no_serial and size in _TEMPLATE_SIZES else size
