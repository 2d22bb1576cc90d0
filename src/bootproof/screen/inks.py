"""Lifting text off a patterned background by its colour, which in a console's picture is exact."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from bootproof.screen.boxes import Box
from bootproof.screen.strips import text_strips, without_frames

_MOST_COLOURS = 256
_MOST_INKS = 3
_FEWEST_DOTS = 60
_TALLEST_LETTER = 24
_LARGEST_SHARE = 0.2
_SHORTEST_MESSAGE = 8
"""In square letters."""


def inks(picture: Image.Image) -> Iterator[tuple[Image.Image, list[Box]]]:
    """For each colour that draws little but lines of text: that colour alone on white, and the lines."""
    colours = picture.getcolors(_MOST_COLOURS) or []
    if len(colours) <= 2:
        return
    counts, values = (np.array(column) for column in zip(*colours, strict=True))
    contrast = np.abs(values - counts @ values / counts.sum()).sum(axis=1)
    contrast[(counts < _FEWEST_DOTS) | (counts > _LARGEST_SHARE * counts.sum())] = 0
    pixels = np.asarray(picture.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF
    for red, green, blue in values[
        [place for place in np.argsort(-contrast)[:_MOST_INKS] if contrast[place]]
    ]:
        ink = pixels == red | green << 8 | blue << 16
        alone = Image.fromarray(~ink)
        boxes = text_strips(alone)
        strokes = without_frames(ink[:, 1:] & ~ink[:, :-1], _TALLEST_LETTER)
        written = sum(
            np.count_nonzero(strokes[box.top : box.bottom, max(box.left - 1, 0) : box.right]) for box in boxes
        )
        length = sum(box.width / box.height for box in boxes)
        if length >= _SHORTEST_MESSAGE and 2 * written >= np.count_nonzero(strokes):
            yield alone.convert("RGB"), boxes
