"""What a picture's measurements say, apart from any words in it."""

from bootproof.model.observations import FrameMetrics

# A border, or a blanked strip beside a flat colour, makes up to three kinds of row and of column.
_BORDER_LINES = 3


def is_flat(look: FrameMetrics) -> bool:
    plain_bands = min(look.rows, look.columns) == 1
    return look.ink == 0 or (
        max(look.rows, look.columns) <= _BORDER_LINES
        and look.spread < 0.5
        and (look.plain_middle or plain_bands)
    )


def is_garbled(look: FrameMetrics) -> bool:
    stripes = min(look.rows, look.columns) <= _BORDER_LINES and look.spread > 0.3
    one_tile = look.repetition > 0.85 and look.spread > 0.5
    # A stack that has overrun the screen leaves traces of what was there, too faint to be seen from afar.
    overrun = look.repetition > 0.65 and look.spread > 0.95 and look.shapes < 0.08
    noise = look.spread > 0.7 and look.detail > 0.06 and look.coherence < 0.33 and look.shapes < 0.22
    return stripes or one_tile or overrun or noise


def is_torn(look: FrameMetrics) -> bool:
    """A program that has lost the television's timing draws part of a frame, which runs off one edge."""
    top, bottom = look.extent
    return look.ink > 0.15 and ((top == 0 and bottom < 0.55) or (top > 0.45 and bottom > 0.99))


def is_a_speck(look: FrameMetrics) -> bool:
    """No more than one 8x8 tile on a Game Boy."""
    return look.ink < 0.002
