"""What this machine can run, and with what."""

import platform
import time
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from bootproof.emulators.libretro.installed_cores import CoreState
from bootproof.emulators.libretro.session import CoreEmulator
from bootproof.emulators.lineups import Computer, Lineups
from bootproof.emulators.standalone.installed import ProfileState
from bootproof.media.walk import stamp_of
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.systems import System
from bootproof.model.wire import EmulatorReport, Hello

# A newly installed emulator changes no file that we know of.
_RESURVEY_SECONDS = 900


class Inventory:
    """Making one asks every emulator for its version."""

    def __init__(self, machine: Computer) -> None:
        self.lineups = Lineups(machine, as_played=True)
        bench, standalones = self.lineups.bench, self.lineups.standalones
        cores = [(system, state) for system in bench.systems for state in bench.states(system)]
        programs = [state for state in standalones.states() if state.found]
        self._files = [
            *(machine.home / table for table in ("emulators.toml", "cores.toml")),
            bench.firmware_folder,
            *(each.file for each in bench.firmware.inspected),
            *(state.core.path for _, state in cores),
            *(state.program for state in programs if state.program),
        ]
        self._stamps, self._made = list(map(stamp_of, self._files)), time.monotonic()
        firmware = {each.file.name for _, state in cores for each in state.firmware if not each.fault}
        self.hello = Hello(
            version=_version(),
            os=platform.platform(terse=True),
            emulators=(*map(_program_report, programs), *_core_reports(cores)),
            systems={
                system.id: first for system in machine.systems.values() if (first := self._first(system))
            },
            firmware=tuple(
                sorted(
                    firmware | {name for state in programs for name in standalones.firmware_of(state.profile)}
                )
            )[:1000],
        )

    @property
    def is_stale(self) -> bool:
        aged = time.monotonic() - self._made > _RESURVEY_SECONDS
        return aged or self._stamps != list(map(stamp_of, self._files))

    def _first(self, system: System) -> str | None:
        """For a front end such as RetroArch, the core that it would load."""
        profiles = self.lineups.standalones.profiles
        forms = [form for profile in profiles.values() for form in profile.formats.get(system.id, ())]
        kind = Kind.CARTRIDGE if system.id in self.lineups.bench.systems and system.dumps else Kind.FOLDER
        medium = Medium(Path(f"game{next(iter(forms), '')}"), kind, system=system.id, target="game")
        ready = self.lineups.for_game(Game("", medium, system.id)).ready
        if ready and ready[0].id in profiles and profiles[ready[0].id].uses("core"):
            ready = tuple(emulator for emulator in ready if isinstance(emulator, CoreEmulator)) or ready
        return ready[0].id if ready else None


def _program_report(state: ProfileState) -> EmulatorReport:
    return EmulatorReport(
        id=state.profile.id,
        name=f"{state.profile.title} {state.version}".strip(),
        version=state.version,
        systems=state.ready_systems,
    )


def _core_reports(cores: list[tuple[str, CoreState]]) -> list[EmulatorReport]:
    """Of several builds of a core, the one that tests use."""
    by_core: dict[str, dict[str, CoreState]] = {}
    for system, state in cores:
        if not state.opened.error:
            by_core.setdefault(state.core.row.id, {}).setdefault(system, state)
    return [
        EmulatorReport(
            id=key,
            name=(first := next(iter(states.values()))).name,
            version=first.opened.version,
            systems=tuple(system for system, state in states.items() if state.ready),
        )
        for key, states in by_core.items()
    ]


def _version() -> str:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version("bootproof")
    return ""
