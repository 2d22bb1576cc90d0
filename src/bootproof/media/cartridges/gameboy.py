"""Game Boy and Game Boy Color (Pan Docs, "The Cartridge Header"); Game Boy Advance (GBATEK)."""

from zlib import crc32

from bootproof.media.cartridges.dump import CartridgeDump, Sign, game_code, text_field

# The logos are Nintendo's pictures, so only their checksums are kept here.
LOGO_CRC32 = 0x46195417
ADVANCE_LOGO_CRC32 = 0xD0BEB55E
_COLOR_FLAGS = (b"\x80", b"\xc0")


def recognise(data: bytes) -> Sign | None:
    if len(data) < 0x150:
        return None
    system = "gbc" if data[0x143:0x144] in _COLOR_FLAGS else "gb"
    if crc32(data[0x104:0x134]) == LOGO_CRC32:
        return Sign(system)
    jumps = data[0x100:0x102] in (b"\x00\xc3", b"\xf3\xc3")
    return Sign(system, solid=False) if jumps and _header_adds_up(data) else None


def read(data: bytes) -> CartridgeDump:
    if not _header_adds_up(data):
        return CartridgeDump(rom=data, achievement_bytes=data)
    color = data[0x143:0x144] in _COLOR_FLAGS
    # Late cartridges end the title with a game code; nothing marks it but the gap before it.
    serial = game_code(data[0x13F:0x143]) if color and data[0x13E] == 0 else None
    return CartridgeDump(
        rom=data,
        achievement_bytes=data,
        declared_size=32768 << data[0x148] if data[0x148] <= 8 else None,
        serial=serial,
        label=text_field(data[0x134 : 0x143 if color else 0x144]),
    )


def _header_adds_up(data: bytes) -> bool:
    return len(data) >= 0x150 and (sum(data[0x134:0x14E]) + 25) & 0xFF == 0


def recognise_advance(data: bytes) -> Sign | None:
    if len(data) < 0xC0:
        return None
    if crc32(data[4:0xA0]) == ADVANCE_LOGO_CRC32:
        return Sign("gba")
    if data[3] == 0xEA and data[0xB2] == 0x96:
        return Sign("gba", solid=(sum(data[0xA0:0xBE]) + 0x19) & 0xFF == 0)
    return None


def read_advance(data: bytes) -> CartridgeDump:
    if data[0xB2:0xB3] != b"\x96":
        return CartridgeDump(rom=data, achievement_bytes=data)
    return CartridgeDump(
        rom=data, achievement_bytes=data, serial=game_code(data[0xAC:0xB0]), label=text_field(data[0xA0:0xAC])
    )
