"""What RetroAchievements says about games and their dumps."""

from dataclasses import dataclass
from enum import StrEnum


class Acceptance(StrEnum):
    """The server's own four words, and one that only a comparison of lists can show."""

    COMPATIBLE = "compatible"
    INCOMPATIBLE = "incompatible"
    UNTESTED = "untested"
    PATCH_REQUIRED = "patch-required"
    DELISTED = "delisted"


@dataclass(frozen=True)
class AchievementSet:
    """One game of a console's list."""

    id: int
    console: int
    title: str
    hashes: tuple[str, ...]
    modified: str = ""
    """When its achievements last changed, as text that sorts by time."""


@dataclass(frozen=True)
class AcceptedDump:
    md5: str
    set_id: int
    acceptance: Acceptance = Acceptance.COMPATIBLE
    name: str | None = None
    patch_url: str | None = None


@dataclass(frozen=True)
class AcceptedRelease:
    """The dump to get in place of one that earns no achievements."""

    set_id: int
    title: str
    ra_hash: str
    name: str | None = None
    """None where neither the server nor a reference list has named the hash."""
    patch_url: str | None = None
