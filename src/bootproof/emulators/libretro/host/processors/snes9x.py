"""Snes9x (SnapCPU and SnapRegisters in snapshot.cpp). A block is `NAM:000010:` and that many bytes."""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import big, expect, part, sized

_STOPPED = 1 << 12


def trouble(state: bytes) -> str | None:
    expect(state.startswith(b"#!s9xsnp:") and b"0007" <= state[9:13] <= b"0012")
    blocks, at = {}, 14
    while b"RAM" not in blocks:
        heading = part(state, at, 11)
        expect(heading[4:10].isdigit())
        blocks[heading[:3]] = state[at + 11 : at + 11 + min(int(heading[4:10]), 0x2000)]
        at += 11 + int(heading[4:10])
    registers = sized(blocks[b"REG"], 16)
    pc, sp = registers[0] << 16 | big(registers, 14, 2), big(registers, 8, 2)
    stopped = bool(big(blocks[b"CPU"], 12, 4) & _STOPPED)
    return signs.super_nes(pc, sp, sized(blocks[b"RAM"], 0x2000), stopped=stopped)
