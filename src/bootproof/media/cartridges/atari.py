"""Atari 2600, known by its code alone; 7800 (7800.8bitdev.org, "A78 Header") and Lynx, by their headers."""

import re

from bootproof.media.cartridges.dump import CartridgeDump, Sign, text_field
from bootproof.media.integers import big, little

_A78, _LYNX = b"ATARI7800", b"LYNX\0"
_MAX_2600_SIZE = 64 << 10
# A 2600 program draws each line itself: it stores to WSYNC and VSYNC, and reads the timer or switches.
_WAITS_FOR_LINE = re.compile(rb"[\x84-\x86][\x02\x42]")
_STARTS_FRAME = re.compile(rb"[\x84-\x86][\x00\x40]")
_USES_RIOT = re.compile(rb"[\xac-\xae\x2c][\x80\x82\x84\x85]\x02|[\x8c-\x8e][\x95-\x97]\x02")
_POLLS_NES_PICTURE = re.compile(rb"[\xad\x2c]\x02\x20\x10")


def recognise(data: bytes) -> Sign | None:
    if data.startswith(_A78, 1):
        return Sign("atari7800")
    if data.startswith(_LYNX):
        return Sign("atarilynx")
    if (
        not 2048 <= len(data) <= _MAX_2600_SIZE
        or len(data) % 2048
        or not little(data, len(data) - 4, 2) & 0x1000
    ):
        return None
    lines = len(_WAITS_FOR_LINE.findall(data))
    if lines < 4 + len(data) // 4096 or not _STARTS_FRAME.search(data) or _POLLS_NES_PICTURE.search(data):
        return None
    bank = data[-4096:]
    start = little(bank, len(bank) - 4, 2) % len(bank)
    solid = bank.startswith((b"\x78\xd8", b"\xd8\x78"), start) and bool(_USES_RIOT.search(data))
    return Sign("atari2600", solid, kin=("atari7800",))


def read_7800(data: bytes) -> CartridgeDump:
    if len(data) <= 128 or not data.startswith(_A78, 1):
        return CartridgeDump(rom=data, achievement_bytes=data)
    rom = data[128:]
    return CartridgeDump(
        rom=rom,
        achievement_bytes=rom,
        rom_form="without its 128-byte A78 header",
        declared_size=big(data, 49, 4),
        label=text_field(data[17:49]),
    )


def read_lynx(data: bytes) -> CartridgeDump:
    if len(data) <= 64 or not data.startswith(_LYNX):
        return CartridgeDump(rom=data, achievement_bytes=data, extension=".lyx")
    rom = data[64:]
    return CartridgeDump(
        rom=rom,
        achievement_bytes=rom,
        rom_form="without its 64-byte Lynx header",
        label=text_field(data[10:42]),
    )
