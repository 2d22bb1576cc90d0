"""Master System and Game Gear (smspower.org, "ROM Header")."""

from bootproof.media.cartridges.dump import COPIER_HEADER_SIZE, WITHOUT_COPIER_HEADER, CartridgeDump, Sign
from bootproof.media.integers import little

# Released games often carry the other machine's region code, so the header cannot tell these apart.
_FAMILY = ("mastersystem", "gamegear", "sg-1000")
_GAME_GEAR_REGIONS = (5, 6, 7)
CHECKED_SIZES = {0xE: 64 << 10, 0xF: 128 << 10, 0x0: 256 << 10, 0x1: 512 << 10, 0x2: 1 << 20}


def recognise(data: bytes) -> Sign | None:
    start = _copier_header_size(data)
    if header := header_of(data[start : start + 0x8000]):
        return Sign("gamegear" if header[15] >> 4 in _GAME_GEAR_REGIONS else "mastersystem", kin=_FAMILY)
    # Japanese games have no header: look for `di`, `im 1` and writes to the video chip's port.
    code = data[start : start + 0x8000]
    if code.startswith((b"\xf3", b"\xed\x56", b"\x31")) and b"\xed\x56" in code[:256] and b"\xd3\xbf" in code:
        return Sign("mastersystem", solid=False, kin=_FAMILY)
    return None


def read(data: bytes) -> CartridgeDump:
    start = _copier_header_size(data)
    rom = data[start:]
    header = header_of(rom)
    return CartridgeDump(
        rom=rom,
        achievement_bytes=data,
        rom_form=WITHOUT_COPIER_HEADER if start else None,
        declared_size=_declared_size(rom, header) if header else None,
        serial=_product_code(header) if header else None,
    )


def _copier_header_size(data: bytes) -> int:
    has_one = len(data) % 8192 == COPIER_HEADER_SIZE and not any(data[64:COPIER_HEADER_SIZE])
    return COPIER_HEADER_SIZE if has_one else 0


def header_of(rom: bytes) -> bytes | None:
    places = (rom[start : start + 16] for start in (0x7FF0, 0x3FF0, 0x1FF0))
    return next((header for header in places if len(header) == 16 and header[:8] == b"TMR SEGA"), None)


def _declared_size(rom: bytes, header: bytes) -> int | None:
    """The header gives only the range of its checksum, which whole games both under- and overstate."""
    size = CHECKED_SIZES.get(header[15] & 0x0F, 0)
    checksum = little(header, 10, 2)
    if size <= len(rom) or checksum in (0, 0xFFFF) or header[15] >> 4 in _GAME_GEAR_REGIONS:
        return None
    return None if (sum(rom) - sum(header)) & 0xFFFF == checksum else size


def _product_code(header: bytes) -> str | None:
    digits = f"{header[14] >> 4 or ''}{header[13]:02x}{header[12]:02x}"
    return digits if digits.isdigit() and int(digits) else None
