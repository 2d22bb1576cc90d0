"""PC Engine HuCards. They have no header, so they are known by how their programs start."""

from bootproof.media.cartridges.dump import COPIER_HEADER_SIZE, WITHOUT_COPIER_HEADER, CartridgeDump, Sign
from bootproof.media.integers import little

_BANK = 8192
_MAPS_HARDWARE = b"\xa9\xff\x53\x01"
_MAPS_MEMORY = b"\xa9\xf8\x53\x02"


def recognise(data: bytes) -> Sign | None:
    start = len(data) & COPIER_HEADER_SIZE
    vector = little(data, start + _BANK - 2, 2)
    if vector < 0xE000:
        return None
    start += vector - 0xE000
    code = data[start : start + 64]
    if _MAPS_HARDWARE not in code and _MAPS_MEMORY not in code:
        return None
    return Sign(
        "pcengine", solid=_MAPS_HARDWARE in code and _MAPS_MEMORY in code, kin=("supergrafx", "pcenginecd")
    )


def read(data: bytes) -> CartridgeDump:
    if len(data) <= COPIER_HEADER_SIZE or not len(data) & COPIER_HEADER_SIZE:
        return CartridgeDump(rom=data, achievement_bytes=data)
    rom = data[COPIER_HEADER_SIZE:]
    return CartridgeDump(rom=rom, achievement_bytes=rom, rom_form=WITHOUT_COPIER_HEADER)
