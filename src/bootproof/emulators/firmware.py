"""Whether a file can be the firmware that an emulator takes it for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Inspected:
    file: Path
    fault: str = ""
    """Why it cannot be that firmware, such as `is empty`. It then counts as absent."""
    known: bool = False
    """It is a dump that is known to be good."""


def inspect_firmware(file: Path, system: str, home: Path | None = None) -> Inspected:
    return Inspected(file, "" if file.stat().st_size else "is empty")


def faults_of(files: "list[Inspected]") -> str:
    """Whole sentences, each followed by a space, that name the wrong files and the causes."""
    return "".join(f"{each.file} {each.fault}. " for each in files if each.fault)


def doubt_about(files: "list[Inspected]") -> str:
    """For `Handover.firmware_doubt`."""
    unknown = [each.file.name for each in files if not each.fault and not each.known]
    if not unknown:
        return ""
    return (
        f"The firmware {', '.join(unknown)} is no dump that is known to be good, so it may be the cause. "
        "Test the game with a good dump of the firmware."
    )


def is_firmware_name(name: str) -> bool:
    return False
