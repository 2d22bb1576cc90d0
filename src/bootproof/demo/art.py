"""Pictures for the demo games. Each fits any screen, and repeats so that it needs few tiles."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from bootproof.demo.canvas import ACCENT, INK, PAPER, SHADE, TILE, Canvas, Mask
from bootproof.demo.font import lettering

Painter = Callable[[Canvas], None]


def title_screen(canvas: Canvas, name: str, landscape: Painter) -> None:
    _stars(canvas, name)
    landscape(canvas)
    scale = 2 if canvas.width < 256 else 3
    top = canvas.height // 72 * TILE - TILE * (scale == 2)
    for line, word in enumerate(name.split()):
        _headline(canvas, word, top + line * scale * TILE, scale)
    prompt = _horizon(canvas) + (2 if scale == 3 else 1) * TILE
    canvas.dots[prompt - 4 : prompt + TILE + 4] = PAPER
    words = lettering("PRESS START")
    canvas.stamp(words, (canvas.width - len(words[0])) // 2, prompt, INK)


def first_stage(canvas: Canvas, name: str, landscape: Painter) -> None:
    landscape(canvas)
    canvas.write(name, 2 * TILE, ACCENT)
    canvas.write("STAGE 1", 4 * TILE, scale=2)


def mountains(canvas: Canvas) -> None:
    horizon, x, y = _horizon(canvas), canvas.x, canvas.y
    far = horizon - 16 - abs((x + 16) % 64 - 32)
    near = horizon - 4 - abs((x + 8) % 48 - 24) // 2
    canvas.dots[y >= far] = SHADE
    canvas.dots[(y >= far) & ((x + 16) % 64 >= 32) & _chequer(canvas)] = ACCENT
    canvas.dots[(y >= far) & (y < horizon - 38 + abs(x % 8 - 4))] = INK
    canvas.dots[y >= near] = ACCENT
    canvas.dots[y >= horizon] = PAPER
    _floor(canvas, (y % 8 == 0) | ((x + y // 8 * 8) % 16 == 0))


def sea(canvas: Canvas) -> None:
    horizon, x, y = _horizon(canvas), canvas.x, canvas.y
    radius = canvas.height // 4
    sun = _disc(canvas, canvas.width // 2, horizon - 8, radius)
    canvas.dots[sun] = ACCENT
    canvas.dots[sun & (y % 6 < (y - horizon + radius) // 10)] = PAPER
    swell = horizon - 10 + abs(x % 16 - 8) // 2
    canvas.dots[y >= swell] = SHADE
    canvas.dots[y == swell] = INK
    canvas.dots[y >= horizon] = PAPER
    _floor(canvas, (y + abs(x % 16 - 8) // 2) % 8 == 0)


def city(canvas: Canvas) -> None:
    horizon, x, y = _horizon(canvas), canvas.x, canvas.y
    storeys = np.array([3, 5, 2, 4, 6, 3, 2, 5, 4, 2, 6, 3])[x // 16 % 12]
    towers = (y >= horizon - storeys * TILE) & (y < horizon) & (x % 16 < 15)
    windows = towers & (x % 4 > 1) & (x % 16 < 12) & (y % 8 > 2) & (y % 8 < 6)
    canvas.dots[towers] = SHADE
    canvas.dots[windows] = PAPER
    canvas.dots[windows & ((x // 4 * 3 + y // 8 * 5) % 7 < 3)] = ACCENT
    canvas.dots[y >= horizon] = PAPER
    _floor(canvas, (y % 16 // 2 == 5) & (x % 24 < 12))


def forest(canvas: Canvas) -> None:
    horizon, x, y = _horizon(canvas), canvas.x, canvas.y
    for height, shift, colour in ((48, 0, SHADE), (32, 16, ACCENT)):
        depth = y - (horizon - height)
        reach = depth // 8 * 2 + depth % 8 * 3 // 4
        canvas.dots[(depth >= 0) & (abs((x + shift) % 32 - 16) <= reach)] = colour
    canvas.dots[y >= horizon] = PAPER
    _floor(canvas, (abs((x + y // 8 * 8) % 16 - 8) == 6 - y % 8) & (y % 8 > 3))


def planet(canvas: Canvas) -> None:
    horizon, x, y = _horizon(canvas), canvas.x, canvas.y
    radius = canvas.height // 7
    across, down = canvas.width // 2, horizon - radius - 2
    globe = _disc(canvas, across, down, radius)
    canvas.dots[globe] = SHADE
    canvas.dots[globe & _chequer(canvas) & _disc(canvas, across - 4, down - 4, radius)] = ACCENT
    canvas.dots[globe & _disc(canvas, across - 10, down - 10, radius)] = ACCENT
    height = y - down + (x - across) / 6
    ring = np.hypot((x - across) / 2, height * 2.5) / radius
    canvas.dots[(ring > 0.85) & (ring < 1.05) & (~globe | (height > 0))] = INK
    _floor(canvas, np.isin((x + y // 8 * 12) % 24 + y % 8 * 24, (99, 100, 101, 122, 126)))


def emblem(canvas: Canvas, lines: Sequence[str]) -> None:
    """A publisher's logo."""
    across, down = canvas.width // 2, canvas.height // 2 - 2 * TILE
    distance = abs(canvas.x - across) + abs(canvas.y - down)
    for size, colour in ((28, SHADE), (20, ACCENT), (10, INK)):
        canvas.dots[distance < size] = colour
    for row, line in enumerate(lines):
        canvas.write(line, (down // TILE + 5 + 2 * row) * TILE)


def static(canvas: Canvas) -> None:
    """Random tiles in random places, as when a game draws its own code."""
    chance = random.Random(0)
    tiles = np.frombuffer(chance.randbytes(200 * TILE * TILE), np.uint8).reshape(-1, TILE, TILE) & 3
    for top in range(0, canvas.height, TILE):
        for left in range(0, canvas.width, TILE):
            canvas.dots[top : top + TILE, left : left + TILE] = tiles[int(chance.random() * len(tiles))]


def _horizon(canvas: Canvas) -> int:
    return canvas.height * 3 // 4 // TILE * TILE


def _headline(canvas: Canvas, word: str, top: int, scale: int) -> None:
    shape = lettering(word, scale)
    left = (canvas.width - len(shape[0])) // 2
    canvas.dots[top : top + len(shape), left : left + len(shape[0])] = PAPER
    canvas.stamp(shape[:-scale, :-scale], left + scale - 1, top + scale - 1, SHADE)
    canvas.stamp(shape, left, top, ACCENT)
    canvas.stamp(shape[: 4 * scale], left, top, INK)


def _stars(canvas: Canvas, seed: str) -> None:
    chance = random.Random(seed)
    for top in range(0, _horizon(canvas) - 5 * TILE, TILE):
        for left in range(0, canvas.width, TILE):
            luck = chance.random()
            if luck < 0.02:
                canvas.dots[top + 3, left + 2 : left + 5] = canvas.dots[top + 2 : top + 5, left + 3] = ACCENT
            elif luck < 0.12:
                canvas.dots[top + 1 + int(luck * 100) % 3 * 2, left + 5] = INK


def _floor(canvas: Canvas, pattern: Mask) -> None:
    floor = canvas.y >= _horizon(canvas) + canvas.height // 48 * TILE
    canvas.dots[floor] = SHADE
    canvas.dots[floor & pattern] = ACCENT


def _disc(canvas: Canvas, across: int, down: int, radius: int) -> Mask:
    return np.asarray((canvas.x - across + 0.5) ** 2 + (canvas.y - down + 0.5) ** 2 < radius**2)


def _chequer(canvas: Canvas) -> Mask:
    return np.asarray((canvas.x + canvas.y) % 2 == 0)
