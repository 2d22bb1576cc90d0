"""Stella 3.9 (M6502::save and M6532::save). Each part begins with its sized name."""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import expect, little, part


def trouble(state: bytes) -> str | None:
    expect(state[4:17] == b"03090100state")
    cpu, memory = (state.find(b"\5\0\0\0" + name) for name in (b"M6502", b"M6532"))
    expect(0 < cpu < memory)
    return signs.atari_2600(little(state, cpu + 14, 2), part(state, memory + 9, 128))
