"""The pictures of a test as a short video, and one of them as a still."""

import io
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_MOST_FRAMES = 120
_WIDEST = 640
_LONGEST_SECONDS = 30
_LAST_FRAME_SECONDS = 1
_MILLISECOND = Fraction(1, 1000)
# VP8 plays in every current browser, is free of the GPL, and encodes a console's frame in a millisecond.
_ENCODER_OPTIONS = {"deadline": "realtime", "cpu-used": "-16", "crf": "12", "qmax": "36", "b": "400k"}


class Recording:
    def __init__(self) -> None:
        self._frames: list[tuple[float, Image.Image]] = []

    def add(self, at: float, picture: Image.Image) -> None:
        if picture.width > _WIDEST:
            picture = picture.resize(
                (_WIDEST, picture.height * _WIDEST // picture.width), Image.Resampling.BOX
            )
        self._frames.append((at, picture))
        if len(self._frames) > _MOST_FRAMES:
            del self._frames[1:-1:2]

    def as_webm(self, ended_at: float) -> bytes | None:
        """In real time; a test longer than half a minute is sped up to fit."""
        import av

        if not self._frames:
            return None
        began, last = self._frames[0][0], self._frames[-1][1]
        frames = [*self._frames, (max(ended_at, self._frames[-1][0]) + _LAST_FRAME_SECONDS, last)]
        speed = max(1.0, (frames[-1][0] - began) / _LONGEST_SECONDS)
        width, height = (max(16, side + side % 2) for side in last.size)
        file = io.BytesIO()
        with av.open(file, "w", format="webm") as container:
            stream = container.add_stream("libvpx", rate=4, options=_ENCODER_OPTIONS)
            assert isinstance(stream, av.VideoStream)
            stream.width, stream.height, stream.thread_count = width, height, 1
            stream.codec_context.time_base = _MILLISECOND
            shown = -1
            for at, picture in frames:
                frame = av.VideoFrame.from_numpy_buffer(_pixels(picture, (width, height)), "rgb24")
                shown = max(shown + 1, round((at - began) / speed * 1000))
                frame.pts, frame.time_base = shown, _MILLISECOND
                container.mux(stream.encode(frame))
            container.mux(stream.encode())
        return file.getvalue()


def _pixels(picture: Image.Image, size: tuple[int, int]) -> NDArray[np.uint8]:
    return np.asarray(picture if picture.size == size else picture.resize(size, Image.Resampling.NEAREST))


def as_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
