"""What a repair adds to a game's folder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RepairLink:
    """A second name for a file, beside the first. Both are relative to the game's folder, with `/`."""

    source: str
    name: str
