"""Content-defined chunks, at most `MAX_CHUNKS` of them however large the medium.

A chunk starts where the next 32 bytes have one of the lowest digests in the medium. That choice does not
depend on the offset, so it survives inserted bytes, and the starts are a bottom-k sample of the content
(Broder, "On the resemblance and containment of documents", 1997).
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from bootproof.model.fingerprints import MAX_CHUNKS, START_MARK

Bytes = NDArray[np.uint8]
Marks = NDArray[np.uint64]
Offsets = NDArray[np.intp]

_WINDOW = 32
_STEP = 1 << 18
_CHUNK = np.dtype([("mark", ">u8"), ("offset", ">u4"), ("crc32", ">u4")])
"""As `model.fingerprints.CHUNK`."""
_SHIFT = np.uint64(29)
_ODD = np.uint64(0x9E3779B97F4A7C15)
# They add up to 256, so that a run of any one byte gives 0 and is passed over at once.
_WEIGHTS = tuple(map(np.uint8, (37, 101, 73, 45)))
_ONE_IN_SIXTEEN = 240


def chunks_of(data: Bytes, stride: int = 1, base: int = 0) -> bytes:
    """With a `stride`, a window is every so many bytes. `base` is the offset of `data` in its file."""
    marks, offsets = np.empty(0, np.uint64), np.empty(0, np.intp)
    for new_marks, new_offsets in _windows(data, stride):
        if len(marks) == MAX_CHUNKS:
            lower = np.flatnonzero(new_marks < marks[-1])
            new_marks, new_offsets = new_marks[lower], new_offsets[lower]
        marks, offsets = lowest(np.concatenate((marks, new_marks)), np.concatenate((offsets, new_offsets)))
    return packed(data, marks, offsets, base=base)


def lowest(marks: Marks, offsets: Offsets) -> tuple[Marks, Offsets]:
    """The lowest distinct marks, each where it first occurs."""
    # Sorting is the cost, so it is tried on the lowest few first. They are enough unless many repeat.
    for few in (MAX_CHUNKS + 32, 3 * MAX_CHUNKS):
        if len(marks) > 2 * few:
            low = np.flatnonzero(marks <= np.partition(marks, few)[few])
            distinct, first = np.unique(marks[low], return_index=True)
            if len(distinct) >= MAX_CHUNKS:
                return distinct[:MAX_CHUNKS], offsets[low[first[:MAX_CHUNKS]]]
    distinct, first = np.unique(marks, return_index=True)
    return distinct[:MAX_CHUNKS], offsets[first[:MAX_CHUNKS]]


def packed(data: Bytes, marks: Marks, offsets: Offsets, *, unit: int = 1, base: int = 0) -> bytes:
    """`offsets` count in `unit`s of `data`."""
    order = offsets.argsort()
    first = int(not len(order) or offsets[order[0]] != 0)
    chunks = np.zeros(first + len(order), _CHUNK)
    chunks["mark"][:first] = START_MARK
    chunks["mark"][first:], chunks["offset"][first:] = marks[order], offsets[order]
    bounds = [*(chunks["offset"].astype(np.intp) * unit).tolist(), len(data) // unit * unit]
    view, crc32 = data.data, zlib_ng.crc32
    chunks["crc32"] = [crc32(view[start:end]) for start, end in pairwise(bounds)]
    chunks["offset"] += base
    return chunks.tobytes()


def mixed(values: Marks) -> Marks:
    values = values * _ODD
    values ^= values >> _SHIFT
    values *= _ODD
    return values


def _windows(data: Bytes, stride: int) -> Iterator[tuple[Marks, Offsets]]:
    span = (_WINDOW - 1) * stride + 1
    for start in range(0, len(data) - span + 1, _STEP):
        part = data[start : start + _STEP + span - 1]
        count = len(part) - span + 1
        # Byte arithmetic is many times faster than a digest, so it picks the places worth one.
        rough = part[:count] * _WEIGHTS[0]
        for place, weight in enumerate(_WEIGHTS[1:], 1):
            rough += part[place * stride : place * stride + count] * weight
        places = _places_of(rough >= _ONE_IN_SIXTEEN)
        a, b, c, d = np.ascontiguousarray(_windows_at(part, places, stride).view("<u8").reshape(-1, 4).T)
        content = (a != b) & (b != c) & (c != d)
        marks = mixed(mixed(a * _ODD + b) + c * _ODD + d)
        yield (marks, places + start) if content.all() else (marks[content], places[content] + start)


def _places_of(chosen: NDArray[np.bool_]) -> Offsets:
    """Where over a tenth is true, numpy searches without branching, in little over half the time."""
    padding = len(chosen) // 16 + 1
    return np.concatenate((chosen, np.ones(padding, np.bool_))).nonzero()[0][:-padding]


def _windows_at(part: Bytes, places: Offsets, stride: int) -> NDArray[Any]:
    span = (_WINDOW - 1) * stride + 1
    if stride > 1:
        return np.ascontiguousarray(sliding_window_view(part, span)[:, ::stride][places])
    # As one item, a window is copied at once, and not byte by byte.
    windows: NDArray[np.void] = np.ndarray(len(part) - span + 1, f"V{_WINDOW}", part, strides=(1,))
    return windows[places]
