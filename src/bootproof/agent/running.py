"""The emulators that people have open on this machine."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path, PureWindowsPath

import psutil

from bootproof.emulators.standalone.processes import GUARDIAN
from bootproof.emulators.standalone.profiles import Profile
from bootproof.plumbing.launcher.environment import TEST_MARK

# Emulators that have no profile, and other builds of those that have one.
_OTHERS = (
    *("86box", "altirra*", "amiberry*", "ares", "atari800", "azahar*", "blastem", "bsnes*", "cemu*"),
    *("citra*", "desmume*", "dolphin-emu*", "dosbox*", "duckstation*", "emuhawk", "epsxe", "fbneo*"),
    *("fceux*", "flycast*", "fs-uae", "fuse-gtk", "fuse-sdl", "gambatte*", "hatari", "higan", "mame64"),
    *("melonds*", "mesen*", "mgba*", "mupen64plus*", "nestopia", "openmsx", "pcem", "pcsx*", "ppsspp*"),
    *("project64", "redream", "retroarch*", "rmg", "rpcs3*", "ryujinx*", "sameboy", "simple64*", "snes9x*"),
    *("visualboyadvance*", "vita3k", "winuae*", "x128", "xenia*", "xvic", "yabause*", "yuzu*", "zsnes"),
    # On Linux, `dolphin` is KDE's file manager.
    *(("dolphin",) if sys.platform == "win32" else ()),
)
_INTERPRETER = re.compile(r"python[\d.]*w?|javaw?|mono|dotnet|flatpak|env|(ba|da|z)?sh|perl|node")
# A launcher may turn into its emulator at any age, so now and then every process is looked at again.
_FULL_LOOK_EVERY = 8
_MOST_OPEN_FILES = 100


@dataclass(frozen=True)
class Sighting:
    pid: int
    title: str
    profile: Profile | None
    program: Path | None = None
    """None if the process is another user's, whose command must never be run as this one."""
    arguments: tuple[str, ...] = ()
    folder: Path | None = None
    open_files: frozenset[Path] = frozenset()


class RunningEmulators:
    def __init__(self, profiles: Mapping[str, Profile], also: Iterable[str] = ()) -> None:
        self._patterns: list[tuple[str, Profile | None]] = [
            (_bare(program), profile) for profile in profiles.values() for program in profile.programs
        ]
        self._patterns += [(_bare(program), None) for program in (*_OTHERS, *also)]
        self._looks = 0
        self._known: set[int] = set()
        self._found: dict[int, Sighting] = {}

    def look(self) -> list[Sighting]:
        full, pids = self._looks % _FULL_LOOK_EVERY == 0, set(psutil.pids())
        self._looks += 1
        for pid in pids if full else (pids - self._known) | (pids & self._found.keys()):
            before = self._found.pop(pid, None)
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                sighting = before if before and not full else self._sight(process)
                if sighting and process.status() != psutil.STATUS_ZOMBIE:
                    self._found[pid] = sighting
        self._known = pids
        self._found = {pid: sighting for pid, sighting in self._found.items() if pid in pids}
        return list(self._found.values())

    def _sight(self, process: psutil.Process) -> Sighting | None:
        name = _bare(process.name())
        for pattern, profile in self._patterns:
            if fnmatchcase(name, pattern) and _runs_its_script(process, name, profile):
                if _is_a_test(process):
                    return None
                sighting = Sighting(process.pid, profile.title if profile else process.name(), profile)
                with suppress(psutil.AccessDenied):
                    sighting = _with_command(sighting, process, name)
                    files = process.open_files()[:_MOST_OPEN_FILES] if sys.platform == "linux" else ()
                    sighting = replace(sighting, open_files=frozenset(Path(file.path) for file in files))
                return sighting
        return None


def _bare(program: str) -> str:
    return PureWindowsPath(program).name.casefold().removesuffix(".exe")


def _runs_its_script(process: psutil.Process, name: str, profile: Profile | None) -> bool:
    """A profile for `java -jar emulator.jar` must not make every Java program an emulator."""
    if not profile or not _INTERPRETER.fullmatch(name):
        return True
    script = next((word for word in profile.arguments if "{" not in word and word[:1] != "-"), None)
    return script in process.cmdline()


def _is_a_test(process: psutil.Process) -> bool:
    """Started by Bootproof: by this agent, or by a server or a `check` on the same machine."""
    with suppress(psutil.AccessDenied):
        if TEST_MARK in process.environ():
            return True
    # Another user's environment cannot be read, nor that of a process that is just starting or ending.
    if sys.platform == "win32":
        return process.ppid() == os.getpid()
    for parent in process.parents():
        with suppress(psutil.AccessDenied):
            if any(Path(word).parts[-2:] == GUARDIAN.parts[-2:] for word in parent.cmdline()):
                return True
    return not process.is_running()


def _with_command(sighting: Sighting, process: psutil.Process, name: str) -> Sighting:
    words = process.cmdline()
    if not words:
        return sighting
    # A script's command line begins with its interpreter.
    start = next((place for place, word in enumerate(words[:3]) if _bare(word) == name), 0)
    sighting = replace(sighting, arguments=tuple(words[start + 1 :]))
    with suppress(psutil.AccessDenied):
        sighting = replace(sighting, folder=Path(process.cwd()))
        if process.username() == psutil.Process().username():
            typed = Path(process.cwd(), words[start])
            program = shutil.which(typed) if start or Path(words[0]).is_absolute() else process.exe()
            sighting = replace(sighting, program=Path(program) if program else None)
    return sighting
