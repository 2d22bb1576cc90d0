"""The mutes that tests have set and not yet lifted.

Windows remembers a mute for each program and output device, and it can be lifted only while that program
plays there. So a mute is written down before it is set, and struck out after it is lifted.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from bootproof.plumbing.atomic_write import atomic_write


class AudioSession(Protocol):
    """One program's sound on one output device."""

    pid: int
    program: str
    device: str
    muted: bool


class MuteJournal:
    def __init__(self, home: Path) -> None:
        self._file = home / "mutes.json"

    @property
    def is_empty(self) -> bool:
        return not self._read()

    def mute(self, sessions: Iterable[AudioSession]) -> None:
        """One that is muted already is the user's own mute, or is in the journal."""
        for session in sessions:
            if not session.muted:
                with self._editing() as entries:
                    entries.add((session.program, session.device))
                session.muted = True

    def lift(self, sessions: Iterable[AudioSession]) -> None:
        with self._editing() as entries:
            ours = [session for session in sessions if (session.program, session.device) in entries]
            for session in ours:
                session.muted = False
            entries -= {(session.program, session.device) for session in ours}

    def _read(self) -> set[tuple[str, str]]:
        with suppress(OSError, ValueError, TypeError):
            return {(program, device) for program, device in json.loads(self._file.read_bytes())}
        return set()

    @contextmanager
    def _editing(self) -> Iterator[set[tuple[str, str]]]:
        with FileLock(self._file.with_suffix(".lock")):
            before = self._read()
            yield (entries := set(before))
            if entries != before:
                with atomic_write(self._file) as draft:
                    draft.write_text(json.dumps(sorted(entries)))
