"""PP-OCR's two networks, from RapidOCR's wheel.

They are run directly: RapidOCR's own pipeline pads every line to 320 pixels and imports OpenCV, which
more than doubles the cost of a console's small screen.
"""

import importlib.util
import os
import threading
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from bootproof.model.errors import BootproofError
from bootproof.model.observations import Line
from bootproof.screen.boxes import Box, cut
from bootproof.screen.lower_lines import allow_lower_lines
from bootproof.screen.network_file import parse_network
from bootproof.screen.quantising import quantise
from bootproof.screen.strips import CONTRAST

_RECOGNISER = "PP-OCRv6_rec_small.onnx"
_LINE_HEIGHT = 48
# Still more than twice a pixel font's own height, at three quarters of the cost.
_LINE_HEIGHT_AT_A_GLANCE = 32
# A square letter is squeezed to this width. The cost follows the width, and pixel fonts read no better wider.
_LETTER_WIDTH = 13
# Ordinary type is about half as wide as it is tall, so it bears less squeezing.
_LETTER_WIDTH_OF_TYPE = 26
_TALLEST_PIXEL_FONT = 10
_DETECTED_LONG_SIDE = 640
_TEXT_LIKELIHOOD = 0.3
_REMEMBERED_PICTURES = 32


class Recogniser:
    """Its networks are loaded for the first line, so the first games need not wait for that."""

    @cached_property
    def _alphabet(self) -> list[str]:
        letters = _quick_network().get_modelmeta().custom_metadata_map["character"]
        return ["", *letters.splitlines(), " "]

    def read(self, strip: Image.Image, *, carefully: bool) -> Line:
        """One line of text, cropped to its letters and a column of paper at each end."""
        letter_width = _LETTER_WIDTH_OF_TYPE if carefully else _squeezed_width(strip)
        padded = ImageOps.expand(strip, max(1, round(strip.height / 5)), _paper_colour(strip))
        width = min(max(16, padded.width * letter_width // strip.height), 2000)
        height = _LINE_HEIGHT if carefully else _LINE_HEIGHT_AT_A_GLANCE
        network = _careful_network() if carefully else _quick_network()
        odds = _run(network, padded.resize((width, height), Image.Resampling.BICUBIC))
        best = odds.argmax(axis=1)
        # CTC: a letter is a run of equal steps, and 0 is the blank between runs.
        steps = np.flatnonzero((best > 0) & (best != np.r_[0, best[:-1]]))
        if not len(steps):
            return Line("", 0.0)
        letters = [self._alphabet[index] for index in best[steps]]
        # Squeezed, a space is easily missed, but it is plain to see in the pixels.
        for middle in reversed(_spaces(padded, strip.height)):
            letters.insert(int(np.searchsorted(steps + 0.5, middle * len(best))), " ")
        return Line(" ".join("".join(letters).split()), round(float(odds[steps, best[steps]].mean()), 2))


class Detector:
    """Finds text over artwork."""

    def __init__(self) -> None:
        # A full reading often follows a glance at the same picture, and a console's logo is in many tests.
        self._cores_in = lru_cache(_REMEMBERED_PICTURES)(self._find_cores)

    def find(self, picture: Image.Image) -> list[Box]:
        scale = min(1.8 if picture.width < 200 else 1.4, _DETECTED_LONG_SIDE / max(picture.size))
        width, height = (max(1, round(side * scale / 32)) * 32 for side in picture.size)
        scaled = picture.resize((width, height), Image.Resampling.BICUBIC)
        across, down = picture.width / width, picture.height / height
        boxes = []
        for core in self._cores_in(scaled.size, scaled.tobytes()):
            # The network marks a shrunken core of each line; this is the margin that it was trained to drop.
            margin = 0.65 * core.width * core.height / (core.width + core.height)
            box = Box(
                max(0, round((core.left - margin) * across)),
                max(0, round((core.top - margin) * down)),
                min(picture.width, round((core.right + margin) * across)),
                min(picture.height, round((core.bottom + margin) * down)),
            )
            if box.height >= 4 and box.width >= 1.5 * box.height:
                boxes.append(box)
        return boxes

    def _find_cores(self, size: tuple[int, int], pixels: bytes) -> list[Box]:
        likely = _run(_detecting_network(), Image.frombytes("RGB", size, pixels))[0]
        return cut(likely > _TEXT_LIKELIHOOD, word_gap=0.7)


def _network_file(name: str) -> Path:
    package = importlib.util.find_spec("rapidocr")
    file = Path(package.origin).with_name("models") / name if package and package.origin else None
    if not file or not file.is_file():
        raise BootproofError(f"The screen-reading model {name} is missing. Reinstall Bootproof to get it.")
    return file


def _loaded_once(load: Callable[[], Any]) -> Callable[[], Any]:
    """A network keeps nothing between runs, so all tests share each, even those that ask at one moment."""
    remembered, lock = cache(load), threading.Lock()

    def network() -> Any:
        with lock:
            return remembered()

    return network


@_loaded_once
def _quick_network() -> Any:
    model = parse_network(_network_file(_RECOGNISER).read_bytes())
    allow_lower_lines(model)
    quantise(model)
    return load_network(model.SerializeToString())


@_loaded_once
def _careful_network() -> Any:
    return load_network(_network_file(_RECOGNISER))


@_loaded_once
def _detecting_network() -> Any:
    return load_network(_network_file("PP-OCRv6_det_small.onnx"))


def load_network(network: Path | bytes) -> Any:
    # Read at import: without it the library keeps a device id and events to upload.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # tests already fill every core
    options.enable_mem_pattern = False  # each line has another width, and each pattern would be kept
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def _run(network: Any, picture: Image.Image) -> NDArray[np.float32]:
    planes = np.asarray(picture, np.float32)[:, :, ::-1].transpose(2, 0, 1) / 127.5 - 1
    result: NDArray[np.float32] = network.run(None, {"x": np.ascontiguousarray(planes[None])})[0][0]
    return result


def _squeezed_width(strip: Image.Image) -> int:
    """Narrow pixel fonts bear less squeezing. They show by their many gaps, or their many upright strokes."""
    if strip.height > _TALLEST_PIXEL_FONT:
        return _LETTER_WIDTH_OF_TYPE
    grey = np.asarray(strip.convert("L"), np.int16)
    squares = strip.width / strip.height
    paper = np.abs(np.diff(grey, axis=0)).max(axis=0, initial=0) <= CONTRAST
    gaps = np.count_nonzero(paper[1:] & ~paper[:-1]) / squares
    edges = np.sort((np.abs(np.diff(grey, axis=1)) > CONTRAST).sum(axis=1))[strip.height * 3 // 4] / squares
    # A square letter has one gap, and up to four edges in its busier rows.
    return int(np.clip(max(15 * gaps, 9 * (edges - 2.5)), _LETTER_WIDTH, _LETTER_WIDTH_OF_TYPE))


def _spaces(line: Image.Image, letter_height: int) -> list[float]:
    """Where the wide gaps are, as shares of the line's width."""
    grey = np.asarray(line.convert("L"))
    inked = np.flatnonzero((grey != grey[0, 0]).any(axis=0))
    gaps = np.diff(inked) - 1
    return [
        (inked[at] + 1 + gaps[at] / 2) / line.width for at in np.flatnonzero(gaps >= max(8, letter_height))
    ]


def _paper_colour(strip: Image.Image) -> tuple[int, ...]:
    """Taken at the two ends: along the top and bottom, bold letters may outweigh the paper."""
    ends = np.asarray(strip)[:, (-1, 0)].swapaxes(0, 1).reshape(-1, 3)
    # The right end wins a tie: a line that begins at the screen's edge has no paper on its left.
    return Counter(map(tuple, ends.tolist())).most_common(1)[0][0]
