"""Cutting a mask into the boxes of its text lines."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def holds_middle_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def cut(mask: Mask, word_gap: float, left: int = 0, top: int = 0) -> list[Box]:
    """Split at empty rows, then at gaps wider than `word_gap` line heights, until nothing splits further."""
    boxes = []
    bands = _runs(mask.max(axis=1, initial=False), 0)
    for start, end in bands:
        band = mask[start:end]
        # A tall band may be text beside a picture, so any narrow gap may split it.
        gap = word_gap * (end - start) if end - start <= 24 else 2 * word_gap
        columns = _runs(band.max(axis=0), gap)
        for first, last in columns:
            if len(columns) == 1:
                boxes.append(Box(left + first, top + start, left + last, top + end))
            else:
                boxes += cut(band[:, first:last], word_gap, left + first, top + start)
    return boxes


def _runs(filled: Mask, gap: float) -> list[tuple[int, int]]:
    (places,) = filled.nonzero()
    if not len(places):
        return []
    (breaks,) = (places[1:] - places[:-1] > gap + 1).nonzero()
    starts, lasts = [places[0], *places[breaks + 1]], [*places[breaks], places[-1]]
    return [(int(start), int(last) + 1) for start, last in zip(starts, lasts, strict=True)]
