"""Genesis Plus GX (state_save in state.c, and Z80_Regs in z80.h).

The state is a row of C structures without labels, so where the registers stand depends on the build.
These places are those of a 64-bit one, and each is believed only if what stands there fits together.
"""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import expect, little, part

_M68K, _Z80_OF_MEGA_DRIVE, _Z80 = 0x23433, 0x2348D, 0x13D66


def trouble(state: bytes) -> str | None:
    expect(state.startswith(b"GENPLUS-GX 1.7.5"))
    if _is_z80(state, _Z80_OF_MEGA_DRIVE):
        sp, pc, user, system, stopped = (little(state, _M68K + at, 4) for at in (60, 64, 70, 74, 86))
        status = little(state, _M68K + 68, 2)
        expect(sp == (system if status & 0x2000 else user) and stopped < 4)
        asleep = stopped > 1 or (stopped == 1 and status >> 8 & 7 >= 6)
        return signs.mega_drive(pc, sp, part(state, 16, 0x10000), asleep=asleep)
    expect(_is_z80(state, _Z80) and not any(part(state, _Z80_OF_MEGA_DRIVE, 88)))
    interrupts, _, halted = part(state, _Z80 + 54, 3)
    pc, sp = little(state, _Z80, 2), little(state, _Z80 + 4, 2)
    return signs.master_system(pc, sp, part(state, 16, 0x2000), asleep=bool(halted and not interrupts))


def _is_z80(state: bytes, at: int) -> bool:
    """It has four flags of which the last is a mode, and ends in a null pointer and a function's address."""
    return (
        max(part(state, at + 54, 4)) <= 2
        and not little(state, at + 72, 8)
        and 1 << 32 <= little(state, at + 80, 8) < 1 << 48
    )
