"""A four-colour picture, and its cutting into the 8x8 tiles that consoles draw."""

import numpy as np
from numpy.typing import NDArray

from bootproof.demo.font import lettering

TILE = 8
MOST_TILES = 256
PAPER, SHADE, ACCENT, INK = range(4)

Dots = NDArray[np.uint8]
Mask = NDArray[np.bool_]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.dots: Dots = np.zeros((height, width), np.uint8)
        self.y, self.x = np.indices((height, width))

    def stamp(self, shape: Mask, left: int, top: int, colour: int) -> None:
        height, width = shape.shape
        if min(left, top) < 0 or left + width > self.width or top + height > self.height:
            raise ValueError(f"The screen holds {self.height // TILE} lines of {self.width // TILE} letters.")
        self.dots[top : top + height, left : left + width][shape] = colour

    def write(self, text: str, top: int, colour: int = INK, scale: int = 1) -> None:
        """One centred line, kept on the tile grid so that equal letters share their tiles."""
        shape = lettering(text, scale)
        self.stamp(shape, (self.width - len(shape[0])) // 2 // TILE * TILE, top, colour)

    def tiles(self) -> tuple[Dots, Dots]:
        """The distinct tiles, and the grid of their numbers."""
        rows, columns = self.height // TILE, self.width // TILE
        cells = self.dots.reshape(rows, TILE, columns, TILE).swapaxes(1, 2).reshape(rows * columns, -1)
        numbers: dict[bytes, int] = {}
        grid = [numbers.setdefault(cell.tobytes(), len(numbers)) for cell in cells]
        if len(numbers) > MOST_TILES:
            raise ValueError(f"The picture needs {len(numbers)} tiles; there is room for {MOST_TILES}.")
        tiles = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, TILE, TILE)
        return tiles, np.array(grid, np.uint8).reshape(rows, columns)


def bit_planes(tiles: Dots) -> tuple[Dots, Dots]:
    """The low and the high bit of every dot, one byte for each row of each tile."""
    return np.packbits(tiles & 1, axis=2)[..., 0], np.packbits(tiles >> 1, axis=2)[..., 0]
