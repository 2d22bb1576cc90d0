"""The picture model, which tells a scrambled picture from a designed one. `training/` makes it."""

import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bootproof.screen.models import load_network

MODEL_FILE = Path(__file__).with_name("garbage.onnx")
_LONGEST_SIDE = 400
_SHORTEST_SIDE = 32


def garbage(picture: Image.Image) -> float:
    """The probability that the picture is scrambled."""
    grey = model_input(picture)
    if min(grey.shape) < _SHORTEST_SIDE:
        return 0.0
    return float(_network().run(None, {"grey": grey[None, None]})[0][0])


def model_input(picture: Image.Image) -> NDArray[np.uint8]:
    """A console's own pixels stay exact, and a window is brought down to about their size."""
    return np.asarray(picture.convert("L").reduce(math.ceil(max(picture.size) / _LONGEST_SIDE)))


@cache
def _network() -> Any:
    return load_network(MODEL_FILE)
