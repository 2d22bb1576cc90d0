"""Two fingerprints to a slice score and a resemblance. What they amount to is decided elsewhere."""

from bisect import bisect_right
from dataclasses import dataclass

from bootproof.model.fingerprints import MAX_CHUNKS, SLICES, Fingerprint, Reference

_SLICE_POINTS = 9
_LEAST_SHARED = 12
# Some 3 KB. Less is in common between nearly empty floppies with the same icons and start-up script.
_LEAST_SHARED_ON_FLOPPY = 192
# Games that are built with one engine often have a third in common.
_LEAST_RESEMBLANCE = 40
_LEAST_CONTAINED = 90


@dataclass(frozen=True)
class Likeness:
    reference: Reference
    score: int
    equal_slices: tuple[int, ...]
    """Those that earn points."""
    equal_properties: tuple[str, ...]
    resemblance: int
    resembles: bool
    """Enough content is in common to propose it, whatever the score."""
    part_of_it: bool
    """The reference has all of the medium's content, as it does for a dump that is cut off."""
    identical: bool


def compare(content_key: str, ours: Fingerprint, reference: Reference) -> Likeness:
    theirs = reference.fingerprint
    equal = [n for n, (a, b) in enumerate(zip(ours.slices, theirs.slices, strict=False)) if a == b]
    identical = content_key == reference.content_key
    same = (identical or len(equal) == SLICES) and not ours.is_blank
    # Blank slices alone are no sign of anything, even where they earn points.
    if ours.layout.fixed_size or set(equal) <= set(ours.blank):
        equal = [number for number in equal if number not in ours.blank]
    properties = tuple(
        name for name, value in ours.properties.items() if theirs.properties.get(name) == value
    )
    score = 100 if same else min(99, _SLICE_POINTS * len(equal) + len(properties))
    shared, in_ours, in_theirs, sampled = _chunks_in_common(ours, theirs)
    fewer, more = sorted((in_ours, in_theirs))
    resemblance = 100 if same else min(99, round(100 * shared / max(more, 1)))
    # A dump that is cut off, or a hack that doubles the size, holds little of the other but all of itself.
    contained = 100 * shared >= _LEAST_CONTAINED * fewer
    enough = shared >= max(_LEAST_SHARED, _LEAST_SHARED_ON_FLOPPY * sampled * ours.layout.fixed_size)
    resembles = enough and (resemblance >= _LEAST_RESEMBLANCE or contained)
    part = resembles and shared == in_ours
    return Likeness(reference, score, tuple(equal), properties, resemblance, resembles, part, identical)


def _chunks_in_common(ours: Fingerprint, theirs: Fingerprint) -> tuple[int, int, int, float]:
    """In one sample: the chunks shared, ours, theirs, and the share sampled."""
    both = ours.marks, theirs.marks
    limit = min((marks[-1] for marks in both if len(marks) >= MAX_CHUNKS), default=2**64)
    in_ours, in_theirs = (set(marks[: bisect_right(marks, limit)]) for marks in both)
    return len(in_ours & in_theirs), len(in_ours), len(in_theirs), limit / 2**64
