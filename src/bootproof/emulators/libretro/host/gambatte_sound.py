"""Sparing Gambatte the making of sound that nobody hears, which is half of all its work.

It has no switch for that. So in this process's copy of a known build, the functions that turn the channels'
output into samples are bypassed. They come after the emulated machine, which cannot tell.
"""

import ctypes
from zlib import crc32

from bootproof.emulators.libretro.host.machine_code import RUNS_HERE, allow_running

CLICK_BYTES = 4 * 80
"""After a bypass, the resampler's first samples still hold the end of what it was given before."""
_COMPARED_BYTES = 128
# In place of `blipper_push_samples`, which feeds the resampler.
_RETURN = "C3"
# In place of `PSG::fillBuffer`, which turns steps into levels. Only the last level is needed.
_ADD_UP = (
    "488B97C8020000"  # mov rdx, [rdi + 0x2C8]               the steps
    "488B87D0020000 89C1"  # mov rax, [rdi + 0x2D0]; mov ecx, eax       their count, which is returned
    "660F6E87E8020000 EB15"  # movd xmm0, [rdi + 0x2E8]; jmp count      the level so far
    "F30F6F0A F30F6F5210"  # eight: movdqu xmm1, [rdx]; movdqu xmm2, [rdx + 16]
    "660FFECA 660FFEC1 4883C220"  # paddd xmm1, xmm2; paddd xmm0, xmm1; add rdx, 32
    "83E908 73E6"  # count: sub ecx, 8; jae eight
    "660F70C84E 660FFEC1"  # pshufd xmm1, xmm0, 0x4E; paddd xmm0, xmm1
    "660F70C8B1 660FFEC1"  # pshufd xmm1, xmm0, 0xB1; paddd xmm0, xmm1
    "660F7EC6 83E107 7406"  # movd esi, xmm0; and ecx, 7; jz done
    "03748AFC E2FA"  # one: add esi, [rdx + 4 * rcx - 4]; loop one
    "89B7E8020000 C3"  # done: mov [rdi + 0x2E8], esi; ret
)
# By the CRC-32 of the start of `retro_run`. For each function: its distance from there, the CRC-32 of its
# own start, and what takes its place. None of them crosses into another page.
_BUILDS = {
    # Debian 12
    0xE0ECEF13: ((0xDE0, 0xEABD0D90, _RETURN), (-0x291B0, 0x8A2BF22B, _ADD_UP)),
    # The cores extra: stable-retro 1.0.1
    0x4C80A5CF: ((0x13C0, 0x952A1C3C, _RETURN),),
}


class SoundSwitch:
    def __init__(self, bypasses: dict[int, bytes]) -> None:
        self._bypasses = bypasses
        self._as_built = {address: ctypes.string_at(address, len(code)) for address, code in bypasses.items()}

    def turn(self, *, on: bool) -> None:
        for address, code in (self._as_built if on else self._bypasses).items():
            ctypes.memmove(address, code, len(code))


def sound_switch(core: ctypes.CDLL) -> SoundSwitch | None:
    """None for any other build, and where code may not be changed."""
    run = ctypes.cast(core.retro_run, ctypes.c_void_p).value
    if not (RUNS_HERE and run and (functions := _BUILDS.get(_checksum(run)))):
        return None
    if any(_checksum(run + distance) != checksum for distance, checksum, _ in functions):
        return None
    bypasses = {run + distance: bytes.fromhex(code) for distance, _, code in functions}
    return SoundSwitch(bypasses) if all(allow_running(each, writing=True) for each in bypasses) else None


def _checksum(address: int) -> int:
    return crc32(ctypes.string_at(address, _COMPARED_BYTES))
