"""What the readers of all cartridge formats have in common."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

COPIER_HEADER_SIZE = 512
WITHOUT_COPIER_HEADER = "without its 512-byte copier header"


@dataclass(frozen=True)
class Sign:
    """What the content says about its system."""

    system: str
    solid: bool = True
    """It cannot be there by chance, so it outranks the file's name and folder."""
    kin: tuple[str, ...] = ()
    """Systems whose games can carry the same sign."""


@dataclass(frozen=True)
class CartridgeDump:
    rom: bytes
    """The game's data as its chips hold it."""
    achievement_bytes: bytes | None
    """What RetroAchievements hashes."""
    rom_form: str | None = None
    """How `rom` differs from the file, if it does."""
    other_forms: Mapping[str, Callable[[], Iterable[bytes]]] = field(default_factory=dict)
    declared_size: int | None = None
    """The size of `rom`, where a header gives one that can be believed."""
    runs_as_stored: bool = True
    """Otherwise emulators are given `rom`."""
    extension: str | None = None
    """What emulators expect this file to be called, if not the system's first extension."""
    serial: str | None = None
    label: str | None = None


def text_field(raw: bytes, encoding: str = "ascii") -> str | None:
    """A padded field of a header, if it holds readable text."""
    text = " ".join(raw.partition(b"\0")[0].rstrip(b"\xff").decode(encoding, "replace").split())
    return text if text and text.isprintable() and "\ufffd" not in text else None


def game_code(raw: bytes) -> str | None:
    """Nintendo's four capitals or digits."""
    return raw.decode() if len(raw) == 4 and raw.isalnum() and raw.isupper() else None
