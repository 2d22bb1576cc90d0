"""A program to run, and what is known of it while it runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from bootproof.emulators.log_tail import LogTail
from bootproof.plumbing.launcher.view import View

KEPT_LOG_BYTES = 64 * 1024


class SetupError(Exception):
    """This machine cannot run the test. The message says why, and what to do."""


@dataclass(frozen=True)
class Command:
    arguments: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str]
    """What it gets beside the cleaned environment."""
    view: View | None
    offline: bool = False
    """It is to have no network even where it cannot be confined."""


class ProcessTree(Protocol):
    output: LogTail

    def status(self) -> int | None:
        """The exit status once it has ended; a signal's number is negative."""

    def pids(self) -> set[int]: ...

    def close(self) -> None: ...
