"""What a cartridge shows, and for how long, whichever console it is for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from bootproof.demo.canvas import TILE, Canvas


class Colour(Enum):
    """Red, green and blue, and the nearest of the NES's fixed colours."""

    BLACK = 0x08, 0x08, 0x10, 0x0F
    WHITE = 0xF8, 0xF8, 0xF8, 0x30
    CREAM = 0xF8, 0xE8, 0xB0, 0x37
    NAVY = 0x10, 0x20, 0x68, 0x02
    BLUE = 0x20, 0x68, 0xE0, 0x11
    SKY = 0x60, 0xD0, 0xF8, 0x2C
    PINE = 0x00, 0x40, 0x48, 0x0C
    GREEN = 0x10, 0x98, 0x58, 0x1A
    LIME = 0xA8, 0xE0, 0x40, 0x29
    GOLD = 0xF8, 0xC0, 0x28, 0x27
    ORANGE = 0xF8, 0x80, 0x28, 0x26
    RED = 0xC8, 0x28, 0x30, 0x16
    PINK = 0xF8, 0x60, 0xA8, 0x25
    VIOLET = 0x80, 0x28, 0xC0, 0x14
    PLUM = 0x38, 0x08, 0x48, 0x04

    def __init__(self, red: int, green: int, blue: int, nes: int) -> None:
        self.red, self.green, self.blue, self.nes = red, green, blue, nes


Palette = tuple[Colour, Colour, Colour, Colour]
"""Paper, shade, accent and ink."""

PLAIN: Palette = (Colour.WHITE, Colour.SKY, Colour.BLUE, Colour.BLACK)


@dataclass(frozen=True)
class DemoScene:
    """`Scene()` is blank for ever; `Scene(["PRESS START"], until_start=True)` waits for Start."""

    lines: Sequence[str] = ()
    """Centred on the screen, over the art."""
    frames: int = 0
    """Go on after this many frames, at 60 a second; 0 is never."""
    until_start: bool = False
    palette: Palette = PLAIN
    art: Callable[[Canvas], None] | None = None

    def draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        if self.art:
            self.art(canvas)
        first_row = (height // TILE - len(self.lines)) // 2
        for row, line in enumerate(self.lines, first_row):
            canvas.write(line, row * TILE)
        return canvas


def in_order(scenes: Sequence[DemoScene]) -> Iterator[DemoScene]:
    """The scenes as they are played: nothing follows the last, so it stays for ever."""
    *earlier, last = scenes
    yield from earlier
    yield replace(last, frames=0, until_start=False)
