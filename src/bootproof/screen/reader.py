"""Reading the words in a picture, at no more cost than the judge asked for."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from PIL import Image

from bootproof.model.observations import Line, ReadingDepth
from bootproof.screen.boxes import Box
from bootproof.screen.inks import inks
from bootproof.screen.models import Detector, Recogniser
from bootproof.screen.strips import text_strips

# In square letters: a line's width over its height.
_BUDGETS = {ReadingDepth.SKIM: 36, ReadingDepth.GLANCE: 56, ReadingDepth.FULL: 600}
_LONGEST_PROMPT = 26
# A whole page of text is seldom a title, and its heading says most.
_PAGE_LINES = 9
_REMEMBERED_LINES = 2000
_LEGIBLE = 0.6
_SURE = 0.85
_BEYOND_DOUBT = 0.97

Enough = Callable[[Line], bool]


class ScreenReader:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._recogniser = Recogniser()
        self._detector = Detector()
        # Only a line whose pixels changed is read again.
        self._read_pixels = lru_cache(_REMEMBERED_LINES)(self._recognise)

    def read(
        self, picture: Image.Image, reading: ReadingDepth, enough: Enough | None = None
    ) -> tuple[Line, ...]:
        """The lines from top to bottom. With `enough`, a glance seeks a prompt and ends at such a line."""
        enough = enough if reading is ReadingDepth.GLANCE else None
        found = self._read_boxes(picture, text_strips(picture), reading, enough)
        if reading is ReadingDepth.FULL and not _is_wordy(found):
            for alone, boxes in inks(picture):
                found = self._with_boxes(alone, boxes, found, reading)
        wordy = _is_wordy(found) or bool(enough and any(map(enough, found.values())))
        if (reading is ReadingDepth.GLANCE and not wordy) or (
            reading is ReadingDepth.FULL and (len(found) < 12 or not wordy)
        ):
            found = self._with_boxes(picture, self._detector.find(picture), found, reading, enough)
        in_order = sorted(found, key=lambda box: ((box.top + box.bottom) // 8, box.left))
        return tuple(found[box] for box in in_order)

    def _with_boxes(
        self,
        picture: Image.Image,
        boxes: list[Box],
        plain: dict[Box, Line],
        reading: ReadingDepth,
        enough: Enough | None = None,
    ) -> dict[Box, Line]:
        """Where a line was found already, the surer reading of it stays."""
        sure = [strip for strip, line in plain.items() if line.confidence > _SURE]
        unread = [
            box
            for box in boxes
            if not any(strip.holds_middle_of(box) and box.width < 1.5 * strip.width for strip in sure)
        ]
        found = self._read_boxes(picture, unread, reading, enough)
        detected = list(found.items())
        for strip, line in plain.items():
            if not any(
                box.holds_middle_of(strip) and other.confidence > line.confidence for box, other in detected
            ):
                found = {
                    box: other
                    for box, other in found.items()
                    if box in plain or not (strip.holds_middle_of(box) and box.width < 1.5 * strip.width)
                }
                found[strip] = line
        return found

    def _read_boxes(
        self, picture: Image.Image, boxes: list[Box], reading: ReadingDepth, enough: Enough | None
    ) -> dict[Box, Line]:
        found = {}
        for box in _within_budget(
            _prompts_first(boxes) if enough and len(boxes) < _PAGE_LINES else _ends_first(boxes),
            _BUDGETS[reading],
        ):
            strip = picture.crop(
                (max(box.left - 1, 0), box.top, min(box.right + 1, picture.width), box.bottom)
            )
            line = self._read_pixels(strip.size, strip.tobytes(), False)
            if reading is ReadingDepth.FULL and line.confidence < _BEYOND_DOUBT:
                line = self._read_pixels(strip.size, strip.tobytes(), True)
            if line.text and line.confidence >= _LEGIBLE:
                found[box] = line
                if enough and enough(line):
                    break
        return found

    def _recognise(self, size: tuple[int, int], pixels: bytes, carefully: bool) -> Line:
        return self._recogniser.read(Image.frombytes("RGB", size, pixels), carefully=carefully)


def _is_wordy(found: dict[Box, Line]) -> bool:
    return any(line.confidence > _SURE and len(line.text) > 4 for line in found.values())


def _prompts_first(boxes: list[Box]) -> list[Box]:
    """The lines as short as a prompt, lowest first; then the others."""
    return sorted(boxes, key=lambda box: (box.width > _LONGEST_PROMPT * box.height, -box.top))


def _ends_first(boxes: list[Box]) -> list[Box]:
    """The top and bottom lines are where errors stand."""
    return boxes[:1] + boxes[1:][-1:] + _prompts_first(boxes[1:-1])


def _within_budget(boxes: list[Box], budget: float) -> Iterable[Box]:
    for box in boxes:
        if budget <= 0:
            return
        budget -= box.width / box.height + 2
        yield box
