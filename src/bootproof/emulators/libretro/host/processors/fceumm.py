"""FCEUmm (SFCPU and SFCPUC in state.c)."""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import chunks, expect, little, sized


def trouble(state: bytes) -> str | None:
    expect(state.startswith(b"FCS\xff"))
    sections = chunks(state, 16, 1, {b"\1", b"\2"})
    cpu = chunks(sections[b"\1"], 0, 4, {b"PC\0\0", b"RAM\0"})
    jammed = any(chunks(sections[b"\2"], 0, 4, {b"JAMM"})[b"JAMM"])
    return signs.nes(little(sized(cpu[b"PC\0\0"], 2), 0, 2), sized(cpu[b"RAM\0"], 0x800), jammed=jammed)
