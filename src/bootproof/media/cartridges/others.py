"""Formats that need no more than a mark at a fixed place."""

import re

from bootproof.media.cartridges.dump import CartridgeDump, Sign

_CASSETTE_VISION = b"EmuSCV"
_MARKS = (
    (0, b"C64 CARTRIDGE   ", Sign("c64")),
    (0, b"C64-TAPE-RAW", Sign("c64")),
    (0, b"C64 tape image", Sign("c64")),
    (0, b"C64S tape", Sign("c64")),
    (0, b"GCR-1541", Sign("c64")),
    (0, b"DMS!", Sign("amiga")),
    (0, b"ZXTape!\x1a", Sign("zxspectrum", kin=("amstradcpc", "msx"))),
    (0, b"COPYRIGHT BY SNK CORPORATION", Sign("ngp", kin=("ngpc",))),
    (0, b" LICENSED BY SNK CORPORATION", Sign("ngp", kin=("ngpc",))),
    (0, b"g GCE ", Sign("vectrex")),
    (0, b"UZEBOX", Sign("uzebox")),
    (0, _CASSETTE_VISION, Sign("scv")),
    (0x21A4, b"NINTENDO", Sign("pokemini")),
)
_NEO_GEO_POCKET_COLOR = b"\x10"


def recognise(data: bytes) -> Sign | None:
    sign = next((sign for offset, mark, sign in _MARKS if data.startswith(mark, offset)), None)
    if sign and sign.system == "ngp" and data.startswith(_NEO_GEO_POCKET_COLOR, 0x23):
        return Sign("ngpc", kin=("ngp",))
    return sign


def read_cassette_vision(data: bytes) -> CartridgeDump:
    if len(data) <= 32 or not data.startswith(_CASSETTE_VISION):
        return CartridgeDump(rom=data, achievement_bytes=data)
    rom = data[32:]
    return CartridgeDump(rom=rom, achievement_bytes=rom, rom_form="without its 32-byte EmuSCV header")


def read_arduboy(data: bytes) -> CartridgeDump:
    """Intel hex text, whose line endings depend on the computer that built it."""
    text = re.sub(rb"\r\n?", b"\n", data).removesuffix(b"\n") + b"\n"
    return CartridgeDump(
        rom=text,
        achievement_bytes=text,
        rom_form=None if text == data else "with Unix line endings",
        other_forms={"with Windows line endings": lambda: [text.replace(b"\n", b"\r\n")]},
    )
