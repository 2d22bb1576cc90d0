"""Finding text on a plain background by its edges: a fiftieth of the detection model's cost, and it also
finds the rows of a screen full of 8x8 text, which that model misses."""

import numpy as np
from PIL import Image

from bootproof.screen.boxes import Box, Mask, cut

CONTRAST = 20
_SMALLEST_LETTER = 5
_WORD_GAP = 2.5


def text_strips(picture: Image.Image) -> list[Box]:
    grey = np.asarray(picture.convert("L"), np.int16)
    tallest = max(24, picture.height // 6)
    edges = without_frames(np.abs(np.diff(grey, axis=1)) > CONTRAST, tallest)
    return [
        line._replace(left=line.left + 1)
        for box in cut(edges, _WORD_GAP)
        for line in _touching_lines(edges, box)
        if _SMALLEST_LETTER <= line.height <= tallest
        and line.width >= 1.8 * line.height
        and _could_be_letters(edges[line.top : line.bottom, line.left : line.right])
    ]


def _could_be_letters(edges: Mask) -> bool:
    """Borders, rules and rows of one tile would cost as much to read as words do."""
    strokes_a_letter = np.count_nonzero(edges) / edges.shape[1]
    rows, columns = ({line.tobytes() for line in lines} for lines in (edges, edges.T))
    return bool(strokes_a_letter >= 0.9) and len(rows) >= 3 and len(columns) >= 7


def without_frames(edges: Mask, length: int) -> Mask:
    """Drop upright lines longer than any letter: a box's sides would join all the rows inside it."""
    if len(edges) <= length:
        return edges
    starts, span = edges, 1
    while span < length:
        step = min(span, length - span)
        starts, span = starts[:-step] & starts[step:], span + step
    if not starts.any():
        return edges
    lines = np.zeros_like(edges)
    for offset in range(length):
        lines[offset : offset + len(starts)] |= starts
    return edges & ~lines


def _touching_lines(edges: Mask, box: Box) -> list[Box]:
    """Split rows that only a descender, or a thin drawing beside them, holds together."""
    if box.height < 3 * _SMALLEST_LETTER:
        return [box]
    region = edges[box.top : box.bottom, box.left : box.right]
    counts = region.sum(axis=1)
    thin = counts <= 0.22 * np.sort(counts)[len(counts) * 3 // 4]
    parts = cut(region & ~thin[:, None], _WORD_GAP, box.left, box.top)
    if sum(part.height >= _SMALLEST_LETTER for part in parts) < 2:
        return [box]
    # The tops of tall letters make thin rows too; without them, b reads as o.
    lines = []
    for part in parts:
        above = thin[: part.top - box.top][::-1][: part.height // 3]
        lines.append(part._replace(top=part.top - int(above.cumprod().sum())))
    return lines
