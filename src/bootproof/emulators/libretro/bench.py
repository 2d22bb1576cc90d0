"""Which cores can test a game on this machine, and what to do when none can."""

import shlex
import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from bootproof.emulators.libretro.cores import CoreFile, Opened, installed_cores, load_core_rows, open_core
from bootproof.emulators.libretro.retroarch import RetroArch
from bootproof.emulators.libretro.session import CoreEmulator
from bootproof.emulators.protocol import Lineup, file_stamp
from bootproof.emulators.regions import for_region
from bootproof.model.media import Kind, Medium
from bootproof.model.observations import CARTRIDGE_PACE, DISC_PACE
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems

# Named by itself: `bootproof[cores]` would make pip look for Bootproof in its index.
EXTRA_PACKAGE = "stable-retro>=1.0.1,<2"


@dataclass(frozen=True)
class CoreState:
    """One installed core, as far as one system is concerned."""

    core: CoreFile
    opened: Opened
    missing_firmware: tuple[str, ...]
    """Any one of these would do."""

    @property
    def ready(self) -> bool:
        return not self.opened.error and not self.missing_firmware

    @property
    def name(self) -> str:
        return f"{self.opened.name} {self.opened.version}".strip() or self.core.row.id


class Bench:
    def __init__(self, home: Path, settings: Settings, systems: Systems) -> None:
        self._settings, self._systems = settings, systems
        self._rows = load_core_rows(home)
        self.retroarch = RetroArch.find(settings.retroarch_config)
        self._installed = list(installed_cores(self._rows, self.retroarch))
        playlists = self.retroarch.playlist_cores() if self.retroarch else {}
        self._chosen = {row.id: core for name, core in playlists.items() if (row := systems.named(name))}
        self.firmware_folder = self.retroarch.firmware_folder if self.retroarch else home / "firmware"
        if settings.firmware_folder:
            self.firmware_folder = Path(settings.firmware_folder).expanduser().absolute()
        self._open = cache(open_core)
        self.states = cache(self._states)

    @property
    def systems(self) -> list[str]:
        """Every system that some core in the table runs."""
        covered = {system for row in self._rows.values() for system in row.systems}
        return [system for system in self._systems if system in covered]

    def lineup(self, system: str, medium: Medium, region: str | None) -> Lineup:
        """Without the cores that lack the firmware of the disc's region: they would abort without a word."""
        ready: dict[str, CoreState] = {}
        for state in self.states(system, region):
            if state.ready:
                ready.setdefault(state.core.row.id, state)
        emulators = tuple(self._emulator(state, system, medium) for state in ready.values())
        return Lineup(emulators, "" if ready else self.remedy(system, region))

    def remedy(self, system: str, region: str | None = None) -> str:
        """For a system with no core ready."""
        name, states = self._systems.name_of(system), self.states(system, region)
        for state in states:
            if state.missing_firmware and not state.opened.error:
                files = " or ".join(state.missing_firmware)
                return f"{state.name} needs the {name} firmware: copy {files} to {self.firmware_folder}."
        cause = f"No core for the {name} is installed."
        if states:
            cause = f"The core {states[0].core.path} cannot be loaded: {states[0].opened.error}."
        return f"{cause} {self._how_to_install(system)}"

    def _how_to_install(self, system: str) -> str:
        rows = [row for row in self._rows.values() if system in row.systems]
        if (package := next((row.package for row in rows if row.package), "")) and shutil.which("apt-get"):
            return f"Run: sudo apt-get install --reinstall {package}"
        if any(row.in_extra for row in rows):
            return f"Run: {shlex.join([sys.executable, '-m', 'pip', 'install', EXTRA_PACKAGE])}"
        if rows:
            return f"Download the core {rows[0].id} with RetroArch's Online Updater."
        return "Name a core for it in cores.toml in Bootproof's home."

    def _states(self, system: str, region: str | None = None) -> list[CoreState]:
        cores = [core for core in self._installed if system in core.row.systems]
        cores.sort(key=lambda core: core.row.id != self._chosen.get(system))
        return [CoreState(core, self._open(core.path), self._lacking(core, system, region)) for core in cores]

    def _lacking(self, core: CoreFile, system: str, region: str | None) -> tuple[str, ...]:
        names = for_region(core.row.firmware.get(system, ()), region)
        return () if any((self.firmware_folder / name).is_file() for name in names) else names

    def _firmware(self, core: CoreFile, system: str) -> list[Path]:
        files = (self.firmware_folder / name for name in core.row.firmware.get(system, ()))
        return [file for file in files if file.is_file()]

    def _emulator(self, state: CoreState, system: str, medium: Medium) -> CoreEmulator:
        row = state.core.row
        users = {}
        if self.retroarch:
            users = self.retroarch.core_options(
                state.opened.name, medium.path, PurePath(medium.file_name).stem
            )
        options = row.options | users | row.forced
        pace = DISC_PACE if medium.kind is Kind.DISC else CARTRIDGE_PACE
        time_limit = self._settings.time_limit * pace.longer_look / CARTRIDGE_PACE.longer_look
        files = [state.core.path, *self._firmware(state.core, system)]
        stamps = list(map(file_stamp, files))
        return CoreEmulator(
            id=row.id,
            name=state.name,
            pace=pace,
            conditions=repr((state.name, stamps, sorted(options.items()), time_limit)),
            file=state.core.path,
            options=options,
            firmware=self.firmware_folder,
            shows_ram=row.shows_ram,
            time_limit=time_limit,
        )
