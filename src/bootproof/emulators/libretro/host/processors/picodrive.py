"""PicoDrive (state_save in state.c, SekPackCpu in sek.c, z80_state in z80if.c)."""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import chunks, expect, little, sized

_M68K, _RAM, _Z80_RAM, _Z80, _MASTER_SYSTEM = b"\x01", b"\x02", b"\x04", b"\x09", b"\x19"


def trouble(state: bytes) -> str | None:
    expect(state.startswith(b"PicoSEXT"))
    if state[12:13] == _MASTER_SYSTEM:
        found = chunks(state, 12, 1, {_Z80_RAM, _Z80})
        z80 = found[_Z80]
        expect(z80.startswith(b"Z80a"))
        ram, asleep = sized(found[_Z80_RAM], 0x2000), bool(z80[30] and not z80[31])
        return signs.master_system(little(z80, 28, 2), little(z80, 26, 2), ram, asleep=asleep)
    found = chunks(state, 12, 1, {_M68K, _RAM})
    cpu = sized(found[_M68K], 0x60)
    asleep = bool(cpu[0x4D]) and little(cpu, 0x44, 2) >> 8 & 7 >= 6
    return signs.mega_drive(
        little(cpu, 0x40, 4), little(cpu, 0x3C, 4), sized(found[_RAM], 0x10000), asleep=asleep
    )
