"""NES cartridges. Registers and header: https://www.nesdev.org/wiki/."""

import struct
from collections.abc import Sequence

import numpy as np

from bootproof.demo.assembler import NO_HOOKS, Hooks, assemble, lay_out
from bootproof.demo.canvas import bit_planes
from bootproof.demo.scenes import DemoScene, in_order

_START_BUTTON = 0x10
# iNES: 32 KiB of program, tiles in RAM, no mapper.
_HEADER = b"NES\x1a\x02".ljust(16, b"\0")

# Memory: $00 points into the scenes, $02 counts down, $04 is the button that ends the scene,
# $05 the buttons that were up a frame ago, $06 those that are down now.
_PLAYER = """
        78 D8 A2 FF 9A      ; sei, cld, stack at $FF
        A0 00 84 00         ; y = 0 for good, $00 = 0
        A9 82 85 01         ; $01 = $82            the scenes are at $8200
        8C 0020             ; PPUCTRL = 0          no interrupts
        20 @frame           ; jsr frame            the picture chip warms up
        20 @frame           ; jsr frame
        {at_start}
scene:  20 @frame           ; jsr frame
        8C 0120             ; PPUMASK = 0          screen off
        20 @copy            ; jsr copy             colours
        20 @copy            ; jsr copy             tiles
        20 @copy            ; jsr copy             map
        20 @count           ; jsr count            frames left
        20 @next 85 04      ; $04 = next
        84 05               ; $05 = 0
        20 @frame           ; jsr frame
        8C 0020             ; PPUCTRL = 0
        8C 0520 8C 0520     ; PPUSCROLL = 0, 0
        A9 0A 8D 0120       ; PPUMASK = $0A        screen on
hold:   20 @frame           ; jsr frame
        {each_frame}
        A9 01 8D 1640       ; JOY1 = 1             latch the buttons
        8C 1640 A2 08       ; JOY1 = 0, ldx #8
button: AD 1640 4A 26 06    ; lda JOY1, lsr, rol $06
        CA D0 ~button       ; dex, bne
        A5 06 25 05 25 04   ; lda $06, and $05, and $04
        D0 ~scene           ; bne
        A5 06 49 FF 85 05   ; $05 = not $06
        A5 02 05 03         ; lda $02, ora $03
        F0 ~hold            ; beq
        20 @less            ; jsr less
        D0 ~hold            ; bne
        4C @scene           ; jmp

copy:   20 @next 8D 0620    ; PPUADDR = next
        20 @next 8D 0620    ; PPUADDR = next
        20 @count           ; jsr count            length
byte:   20 @next 8D 0720    ; PPUDATA = next
        20 @less            ; jsr less
        D0 ~byte 60         ; bne, rts

count:  20 @next 85 02      ; $02 = next
        20 @next 85 03 60   ; $03 = next, rts

less:   A5 02 D0 ~low       ; lda $02, bne
        C6 03               ; dec $03
low:    C6 02               ; dec $02
        A5 02 05 03 60      ; lda $02, ora $03, rts

next:   B1 00               ; lda ($00),y
        E6 00 D0 ~done      ; inc $00, bne
        E6 01               ; inc $01
done:   60                  ; rts

frame:  2C 0220             ; bit PPUSTATUS
        10 ~frame 60        ; bpl, rts
"""


def cartridge(scenes: Sequence[DemoScene], *, hooks: Hooks = NO_HOOKS) -> bytes:
    """An iNES file that plays the scenes. The screen holds 30 lines of 32 letters."""
    parts = {
        0: assemble(hooks.added_to(_PLAYER, "20 @{}"), 0x8000),
        0x200: b"".join(map(encoded, in_order(scenes))),
        0x7FFA: struct.pack("<H", 0x8000) * 3,  # NMI, reset and IRQ
    }
    return _HEADER + lay_out(0x8000, parts)


def encoded(scene: DemoScene) -> bytes:
    tiles, grid = scene.draw(256, 240).tiles()
    blocks = {
        0x3F00: bytes(colour.nes for colour in scene.palette),
        0x0000: np.stack(bit_planes(tiles), axis=1).tobytes(),
        0x2000: grid.tobytes().ljust(0x400, b"\0"),
    }
    return b"".join(
        address.to_bytes(2, "big") + struct.pack("<H", len(block)) + block
        for address, block in blocks.items()
    ) + struct.pack("<HB", scene.frames, _START_BUTTON * scene.until_start)
