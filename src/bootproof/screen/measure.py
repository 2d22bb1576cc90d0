"""Measuring a picture: how much is drawn, and whether it looks designed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from bootproof.model.observations import FrameMetrics
from bootproof.screen.garbage import garbage

# Smaller steps in brightness are not seen on a television, such as the tail of a fade.
_VISIBLE = 10
_TILE = 8
# Consoles draw 8 or 16 pixel tiles; a stack that overruns the screen alternates two of them.
_TILE_PERIODS = (16, 32)
_MARGIN = 0.15
_SAMPLE = (64, 64)


def measure(picture: Image.Image) -> FrameMetrics:
    if picture.getcolors(1) or _is_an_empty_frame(picture):
        return FrameMetrics(ink=0.0)
    colours: Any = picture.resize(_SAMPLE, Image.Resampling.NEAREST).getcolors(_SAMPLE[0] * _SAMPLE[1])
    ink = difference(picture, Image.new("RGB", picture.size, max(colours)[1]))
    grey_picture = picture.convert("L")
    grey = np.asarray(grey_picture)
    numbers: dict[bytes, int] = {}
    rows = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in grey])
    columns = len({column.tobytes() for column in np.ascontiguousarray(grey.T)})
    if min(grey.shape) <= 2 * max(_TILE_PERIODS):
        return FrameMetrics(ink, len(numbers), columns)
    edges = (grey[1:, 1:] != grey[1:, :-1]) | (grey[1:, 1:] != grey[:-1, 1:])
    cells = np.asarray(Image.fromarray(edges.astype(np.float32)).reduce(2 * _TILE))
    drawn = np.flatnonzero(edges.max(axis=1)) / len(edges)
    down, across = (round(side * _MARGIN) for side in grey.shape)
    return FrameMetrics(
        ink,
        len(numbers),
        columns,
        spread=float((cells > 0).mean()),
        repetition=max(_tile_repetition(grey[1:, 1:], edges), _band_repetition(rows)),
        detail=float(np.sort(cells, axis=None)[cells.size // 2]),
        coherence=_coherence(np.asarray(grey_picture.reduce(_TILE), np.float32)),
        shapes=float(np.asarray(grey_picture.reduce(4 * _TILE)).std())
        / max(float(grey[::3, ::3].std()), 1.0),
        extent=(float(drawn[0]), float(drawn[-1])) if len(drawn) else (0.0, 1.0),
        plain_middle=picture.crop((across, down, picture.width - across, picture.height - down)).getcolors(1)
        is not None,
        garbage=garbage(grey_picture),
    )


def difference(one: Image.Image, other: Image.Image) -> float:
    """The share of pixels that visibly differ."""
    if one.size != other.size:
        other = other.resize(one.size, Image.Resampling.NEAREST)
    counts = ImageChops.difference(one, other).convert("L").histogram()
    return sum(counts[_VISIBLE:]) / (one.width * one.height)


def _is_an_empty_frame(picture: Image.Image) -> bool:
    """One colour inside a border of another, as a home computer shows before a program draws."""
    for _ in range(2):  # a window may put black bars around the border
        corner = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
        left, top, right, bottom = ImageChops.difference(picture, corner).getbbox() or (0, 0, 0, 0)
        if (right - left) * (bottom - top) < picture.width * picture.height / 2 or min(
            right - left, bottom - top
        ) < 16:
            return False
        # Scaling blurs the border's edge over a pixel or two.
        picture = picture.crop((left + 2, top + 2, right - 2, bottom - 2))
        if picture.getcolors(1):
            return True
    return False


def _tile_repetition(grey: NDArray[np.uint8], edges: NDArray[np.bool_]) -> float:
    best = 0.0
    for period in _TILE_PERIODS:
        here, right, below = np.s_[:-period, :-period], np.s_[:-period, period:], np.s_[period:, :-period]
        recurring = edges[here] & edges[right] & edges[below]
        recurring &= (grey[here] == grey[right]) & (grey[here] == grey[below])
        best = max(best, int(np.count_nonzero(recurring)) / max(int(np.count_nonzero(edges[here])), 1))
    return best


def _band_repetition(rows: NDArray[np.int64]) -> float:
    """A machine without tiles that has lost its way draws the same few scan lines again and again."""
    changes = np.flatnonzero(rows[1:] != rows[:-1]) + 1
    periods = np.arange(2, len(rows) // 4)
    changes = changes[changes < len(rows) - periods[-1]]
    if len(changes) < 12:
        return 0.0
    later = changes[:, None] + periods
    recurring = (rows[later] == rows[changes, None]) & (rows[later] != rows[later - 1])
    return float(recurring.mean(axis=0).max())


def _coherence(tiles: NDArray[np.float32]) -> float:
    """The correlation of neighbouring tiles, across or down."""
    off = tiles - tiles.mean()
    together = max(float((off[:, 1:] * off[:, :-1]).mean()), float((off[1:] * off[:-1]).mean()))
    return together / max(float(off.var()), 1.0)
