"""Gambatte's saved state, whose labelled fields let us leave out its clocks."""

from bootproof.emulators.libretro.host.processors.gambatte import fields

# Everywhere that a program keeps a count. The timers, the program counter and a runaway stack pointer
# come round within a second.
_PLACES = frozenset(b"a b c d e f h l vram sram wram rombank rambank".split())
_HIGH_PAGE = b"hram"
_HARDWARE_REGISTERS = slice(0x100, 0x180)


def program_state(state: bytes) -> bytes | None:
    """If this stays the same, the program cannot be waiting for a time to pass. None for another layout."""
    found = fields(state, _PLACES | {_HIGH_PAGE})
    if not found.keys() >= _PLACES | {_HIGH_PAGE}:
        return None
    high = bytearray(found[_HIGH_PAGE])
    del high[_HARDWARE_REGISTERS]
    return b"".join(found[place] for place in sorted(_PLACES)) + high
