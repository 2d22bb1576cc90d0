"""Mega Drive cartridges. Registers and header: https://plutiedev.com/."""

import struct
from collections.abc import Sequence

import numpy as np

from bootproof.demo.assembler import NO_HOOKS, Hooks, assemble, lay_out
from bootproof.demo.scenes import DemoScene, in_order

_SIZE = 0x20000
_START_BUTTON = 0x20
# What the video chip is told before each block of data.
_TO_COLOURS, _TO_TILES, _TO_MAP, _TO_SPRITES = 0xC0000000, 0x40000000, 0x40000003, 0x7C000003

_PLAYER = """
        46FC 2700               ; move #$2700, sr       no interrupts
        1039 00A10001           ; move.b version, d0
        0200 000F 67 ~ready     ; andi.b #15, d0; beq
        23FC 53454741 00A14000  ; unlock the video chip of a later console
ready:  43F9 00C00004           ; lea video control, a1
        45F9 00C00000           ; lea video data, a2
        32BC 8004 32BC 8104     ; full colour, and out of Master System mode
        32BC 8230 32BC 8406     ; both layers at $C000
        32BC 857E 32BC 8D3F     ; sprites and scrolling at $FC00
        32BC 8C81 32BC 9001     ; 40 tiles wide, out of 64
        32BC 8F02               ; count up by words
        13FC 0040 00A10009      ; drive the pad's select line
        13FC 0000 00A10003      ; and hold it low, which shows Start
        41F8 0400               ; lea $400, a0          the scenes
        {at_start}
scene:  32BC 8104               ; screen off
        61 ~copy 61 ~copy       ; bsr copy              colours, tiles
        61 ~copy 61 ~copy       ; bsr copy              map, sprites
        32BC 8144               ; screen on
        3218                    ; move.w (a0)+, d1      frames left
        3418                    ; move.w (a0)+, d2      the button that ends the scene
        7600                    ; moveq #0, d3          buttons that were up a frame ago
hold:   3011 0800 0003 66 ~hold ; wait for the picture to begin
drawn:  3011 0800 0003 67 ~drawn ; and to end
        {each_frame}
        1039 00A10003 1800      ; move.b pad, d0; move.b d0, d4
        4600 C003 1604 C002     ; not.b d0; and.b d3, d0; move.b d4, d3; and.b d2, d0
        66 ~scene               ; bne
        4A41 67 ~hold           ; tst.w d1; beq
        5341 66 ~hold           ; subq.w #1, d1; bne
        60 ~scene               ; bra

copy:   2298                    ; move.l (a0)+, (a1)    where to
        3018                    ; move.w (a0)+, d0      length
word:   3498                    ; move.w (a0)+, (a2)
        5540 66 ~word           ; subq.w #2, d0; bne
        4E75                    ; rts
"""


def cartridge(
    scenes: Sequence[DemoScene], *, title: str = "DEMO", regions: str = "JUE", hooks: Hooks = NO_HOOKS
) -> bytes:
    """A 128 KiB cartridge that plays the scenes. The screen holds 28 lines of 40 letters."""
    name = title.upper().encode("ascii")[:48].ljust(48)
    rom = lay_out(
        _SIZE,
        {
            0: struct.pack(">I", 0xFFFE00) + struct.pack(">I", 0x200) * 63,  # the stack, then every vector
            0x100: b"SEGA MEGA DRIVE ".ljust(32) + name * 2 + b"GM 00000000-00",
            0x190: b"J".ljust(16) + struct.pack(">4I", 0, _SIZE - 1, 0xFF0000, 0xFFFFFF).ljust(80),
            0x1F0: regions.encode("ascii").ljust(16),
            0x200: assemble(hooks.added_to(_PLAYER, "4EB8 ^{}"), 0x200),
            0x400: b"".join(map(encoded, in_order(scenes))),
        },
    )
    checksum = int(np.frombuffer(rom[0x200:], ">u2").sum())
    rom[0x18E:0x190] = struct.pack(">H", checksum & 0xFFFF)
    return bytes(rom)


def encoded(scene: DemoScene) -> bytes:
    tiles, grid = scene.draw(320, 224).tiles()
    colours = (c.red >> 5 << 1 | c.green >> 5 << 5 | c.blue >> 5 << 9 for c in scene.palette)
    blocks = {
        _TO_COLOURS: struct.pack(">4H", *colours),
        _TO_TILES: (tiles[..., 0::2] << 4 | tiles[..., 1::2]).tobytes(),
        _TO_MAP: np.pad(grid, ((0, 0), (0, 24))).astype(">u2").tobytes(),
        _TO_SPRITES: bytes(8),
    }
    return b"".join(
        struct.pack(">IH", target, len(block)) + block for target, block in blocks.items()
    ) + struct.pack(">HH", scene.frames, _START_BUTTON * scene.until_start)
