"""Nestopia (Cpu::SaveState in NstCpu.cpp)."""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import chunks, expect, little, sized


def trouble(state: bytes) -> str | None:
    expect(state.startswith(b"NST\x1a"))
    cpu = chunks(chunks(state, 8, 4, {b"CPU\0"})[b"CPU\0"], 0, 4, {b"REG\0", b"RAM\0", b"FRM\0"})
    ram = sized(cpu[b"RAM\0"], 0x801)
    expect(ram[0] == 0)  # not compressed
    return signs.nes(little(sized(cpu[b"REG\0"], 7), 0, 2), ram[1:], jammed=bool(cpu[b"FRM\0"][0] & 0x40))
