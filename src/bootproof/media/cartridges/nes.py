"""NES and Famicom Disk System (nesdev.org: iNES, NES 2.0, UNIF, FDS file format)."""

from bootproof.media.cartridges.dump import CartridgeDump, Sign

_INES, _FDS, _UNIF = b"NES\x1a", b"FDS\x1a", b"UNIF"
_DISK_SIDE = b"\x01*NINTENDO-HVC*"
_HEADER_SIZE = 16
BANK_SIZE = 8192
_SIDE_SIZE = 65500


def recognise(data: bytes) -> Sign | None:
    if data.startswith((_INES, _UNIF)):
        return Sign("nes")
    return Sign("fds") if data.startswith((_FDS, _DISK_SIDE)) else None


def read(data: bytes) -> CartridgeDump:
    if len(data) <= _HEADER_SIZE or not data.startswith((_INES, _FDS)):
        return CartridgeDump(
            rom=data, achievement_bytes=data, extension=".unf" if data.startswith(_UNIF) else None
        )
    rom, is_disk = data[_HEADER_SIZE:], data.startswith(_FDS)
    return CartridgeDump(
        rom=rom,
        achievement_bytes=rom,
        rom_form=f"without its 16-byte {'FDS' if is_disk else 'iNES'} header",
        declared_size=_disk_size(data) if is_disk else _declared_size(data),
    )


def _disk_size(data: bytes) -> int | None:
    """Some assemblers count the header into the sides' size; the lost bytes are unused filler."""
    size = data[4] * _SIDE_SIZE
    return None if len(data) == size else size


def _declared_size(header: bytes) -> int:
    high = header[9] if header[7] & 0x0C == 0x08 else 0
    trainer = 512 if header[6] & 0x04 else 0
    return trainer + _chip_size(header[4], high & 0x0F, 16384) + _chip_size(header[5], high >> 4, 8192)


def _chip_size(low: int, high: int, unit: int) -> int:
    if high == 0x0F:
        return (1 << (low >> 2)) * ((low & 3) * 2 + 1)
    return (high << 8 | low) * unit
