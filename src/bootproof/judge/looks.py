"""What a picture's measurements say, apart from any words in it."""

from bootproof.model.observations import FrameMetrics

# A border, or a blanked strip beside a flat colour, makes up to three kinds of row and of column.
_BORDER_LINES = 3
# docs/picture-model.md gives the errors at this and other thresholds.
_LIKELY_GARBAGE = 0.8


def is_flat(look: FrameMetrics) -> bool:
    plain_bands = min(look.rows, look.columns) == 1
    return look.ink == 0 or (
        max(look.rows, look.columns) <= _BORDER_LINES
        and look.spread < 0.5
        and (look.plain_middle or plain_bands)
    )


def is_garbled(look: FrameMetrics) -> bool:
    return look.garbage >= _LIKELY_GARBAGE


def is_torn(look: FrameMetrics) -> bool:
    """A program that has lost the television's timing draws part of a frame, which runs off one edge."""
    top, bottom = look.extent
    return look.ink > 0.15 and ((top == 0 and bottom < 0.55) or (top > 0.45 and bottom > 0.99))


def is_a_speck(look: FrameMetrics) -> bool:
    """No more than one 8x8 tile on a Game Boy."""
    return look.ink < 0.002


def is_one_pattern(look: FrameMetrics) -> bool:
    """Stripes, or one 8x8 tile repeated."""
    return min(look.rows, look.columns) <= 8
