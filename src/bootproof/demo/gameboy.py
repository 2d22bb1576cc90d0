"""Game Boy and Game Boy Color cartridges. Registers and header: https://gbdev.io/pandocs/."""

import struct
from collections.abc import Sequence

import numpy as np

from bootproof.demo.assembler import NO_HOOKS, Hooks, assemble, lay_out
from bootproof.demo.canvas import bit_planes
from bootproof.demo.scenes import DemoScene, Palette, in_order

_START_BUTTON = 0x08
# mGBA knows a cartridge by these four bytes, with which the maker's logo begins. The logo is left out.
_SIGNATURE = bytes.fromhex("CEED6666")

_PLAYER = """
        F3              ; di
        31 FEFF         ; ld sp, $FFFE
        21 @scenes      ; ld hl, scenes
        {at_start}
scene:  CD @frame       ; call frame
        AF E0 40        ; LCDC = 0              screen off
        3E 80 E0 68     ; BCPS = $80            first colour, counting up
        06 08           ; ld b, 8
colour: 2A E0 69        ; BCPD = [hl+]
        05 20 ~colour   ; dec b, jr nz
        2A E0 47        ; BGP = [hl+]           greys, where there is no colour
        11 0080         ; ld de, $8000          tiles
        CD @copy        ; call copy
        11 0098         ; ld de, $9800          map
        CD @copy        ; call copy
        3E 91 E0 40     ; LCDC = $91            screen on
        2A 4F 2A 47     ; bc = [hl+]            frames left
        2A 57           ; d = [hl+]             the button that ends the scene
        1E 00           ; ld e, 0               buttons that were up a frame ago
hold:   CD @frame       ; call frame
        {each_frame}
        3E 10 E0 00     ; P1 = $10              buttons, not directions
        F0 00 F0 00     ; a = P1                twice, so that it settles
        2F A3 A2        ; cpl, and e, and d
        20 ~scene       ; jr nz
        F0 00 5F        ; e = P1
        78 B1 28 ~hold  ; bc is 0: jr hold
        0B              ; dec bc
        78 B1 20 ~hold  ; bc is not 0: jr hold
        18 ~scene       ; jr

copy:   2A 4F 2A 47     ; bc = [hl+]            length
byte:   2A 12 13 0B     ; [de+] = [hl+], dec bc
        78 B1 20 ~byte  ; bc is not 0: jr byte
        C9              ; ret

frame:  F0 44 FE 90     ; cp LY, 144
        28 ~frame       ; jr z
line:   F0 44 FE 90     ; cp LY, 144
        20 ~line        ; jr nz
        C9              ; ret
"""


def cartridge(
    scenes: Sequence[DemoScene], *, title: str = "DEMO", colour: bool = False, hooks: Hooks = NO_HOOKS
) -> bytes:
    """A 32 KiB cartridge that plays the scenes. The screen holds 18 lines of 20 letters."""
    code = hooks.added_to(_PLAYER, "CD @{}") + "\nscenes:"
    rom = lay_out(
        0x8000,
        {
            0x100: bytes.fromhex("00 C3 5001") + _SIGNATURE,  # nop, jp $0150
            0x134: title.upper().encode("ascii")[:15],
            0x143: b"\xc0" if colour else b"\x00",
            0x14A: b"\x01",  # sold outside Japan
            0x150: assemble(code, 0x150) + b"".join(map(encoded, in_order(scenes))),
        },
    )
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    rom[0x14E:0x150] = (sum(rom) & 0xFFFF).to_bytes(2, "big")
    return bytes(rom)


def encoded(scene: DemoScene) -> bytes:
    tiles, grid = scene.draw(160, 144).tiles()
    colours = (c.red >> 3 | c.green >> 3 << 5 | c.blue >> 3 << 10 for c in scene.palette)
    blocks = np.stack(bit_planes(tiles), axis=2).tobytes(), np.pad(grid, ((0, 0), (0, 12))).tobytes()
    return (
        struct.pack("<4HB", *colours, _greys(scene.palette))
        + b"".join(struct.pack("<H", len(block)) + block for block in blocks)
        + struct.pack("<HB", scene.frames, _START_BUTTON * scene.until_start)
    )


def _greys(palette: Palette) -> int:
    """Each colour gets the grey of its rank in brightness."""
    lightest_first = sorted(palette, key=lambda c: -(3 * c.red + 6 * c.green + c.blue))
    return sum(lightest_first.index(colour) << 2 * place for place, colour in enumerate(palette))
