"""The core options that switch a console's region or model."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bootproof.model.tables import load_rows


@dataclass(frozen=True)
class ConsolesRow:
    id: str
    options: dict[str, dict[str, str]]
    """By region or model."""


def load_consoles(home: Path | None) -> dict[str, ConsolesRow]:
    return load_rows(Path(__file__).with_name("consoles.toml"), home, ConsolesRow)


def as_written(options: Mapping[str, str]) -> str:
    """As RetroArch's options file has them."""
    return ", ".join(f'{key} = "{value}"' for key, value in options.items())
