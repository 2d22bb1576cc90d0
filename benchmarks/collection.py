"""A made-up collection of any size, and the results that checking it would leave."""

import hashlib
import itertools
import random
import shutil
import zipfile
import zlib
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from sqlalchemy import Connection

import bootproof
from bootproof.catalogue import activity, games, imports, wanted
from bootproof.demo import gameboy, megadrive, nes
from bootproof.demo.scenes import DemoScene
from bootproof.emulators.lineups import Lineups
from bootproof.emulators.protocol import Emulator
from bootproof.model.games import Game, Selection
from bootproof.model.imports import Files, Import, ImportState, Order, Wanted, WantedCause
from bootproof.model.jobs import BootRecord, PlayRecord, TestedGame
from bootproof.model.machines import InstalledEmulator, Setup
from bootproof.model.play import PlayResult, PlayVerdict
from bootproof.model.verdicts import BootResult, Fault, Ruling, Verdict
from bootproof.services.trials.boot import Booter
from bootproof.services.verdicts.machines import report_machine
from bootproof.services.verdicts.results import record_play, record_result
from bootproof.services.workspace import Workspace, open_workspace

LISTS = {
    "nes": "Nintendo - Nintendo Entertainment System",
    "gb": "Nintendo - Game Boy",
    "gbc": "Nintendo - Game Boy Color",
    "megadrive": "Sega - Mega Drive - Genesis",
}
_EXTENSIONS = {"nes": "nes", "gb": "gb", "gbc": "gbc", "megadrive": "md"}
# Half of all games are on one shelf, which is the hard case for that system's pages.
_SHELVES = ["nes"] * 5 + ["gb", "gb", "gbc", "gbc", "megadrive"]
_IN_A_FOLDER, _ONE_SET_IN, _AT_ONCE = 5000, 50, 2000
_HEADER, _OWN_DATA = 0x200, 0x1E00
_TITLE = [DemoScene(["A GAME", "", "PRESS START"], until_start=True), DemoScene(["STAGE ONE"])]
_BOOTED = Ruling(
    Verdict.BOOTED, 'It reaches its title screen, which says "PRESS START".', words="PRESS START"
)
_BLACK = Ruling(Verdict.BLACK, "The screen stayed black. Try another copy or emulator.", Fault.UNKNOWN)


def write_collection(folder: Path, count: int) -> None:
    """Cartridges in `roms` and their lists in `lists`.

    One file in 50 is an arcade set. Of 100 others, 70 are listed, 25 are unknown, 3 are duplicates and
    2 are changed copies of listed ones. A third are zipped. The lists also hold a tenth as many releases
    that are missing.
    """
    samples = {
        "nes": nes.cartridge(_TITLE),
        "gb": gameboy.cartridge(_TITLE),
        "gbc": gameboy.cartridge(_TITLE, colour=True),
        "megadrive": megadrive.cartridge(_TITLE),
    }
    chance, listed, on_shelf, original = random.Random(1), defaultdict(list), defaultdict(int), {}
    _write_arcade_sets(folder, count // _ONE_SET_IN)
    for number in range(count - count // _ONE_SET_IN):
        system, roll = chance.choice(_SHELVES), chance.randrange(100)
        name = f"Tale of {chance.randbytes(3).hex()} and the Long Subtitle {number} (Europe) (En,Fr,De)"
        data = samples[system][:_HEADER] + chance.randbytes(_OWN_DATA)
        if roll >= 95 and system in original:
            name, data = original.pop(system)
            name += " (copy)" if roll < 98 else " [h]"
            data = data if roll < 98 else data[:-64] + chance.randbytes(64)
        whole = data.ljust(len(samples[system]), b"\0")
        if roll < 70:
            original[system] = name, data
            listed[system].append(_release(name, system, whole))
        elif roll < 77:
            listed[system].append(_release(f"Sequel to the {name}", system, data))
        shelf = folder / "roms" / system / f"part {on_shelf[system] // _IN_A_FOLDER}"
        if on_shelf[system] % _IN_A_FOLDER == 0:
            shelf.mkdir(parents=True)
        on_shelf[system] += 1
        if number % 3:
            with (shelf / f"{name}.{_EXTENSIONS[system]}").open("wb") as file:
                file.write(data)
                file.truncate(len(whole))  # The padding then takes no room.
        else:
            with zipfile.ZipFile(
                shelf / f"{name}.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
            ) as archive:
                archive.writestr(f"{name}.{_EXTENSIONS[system]}", whole)
    for system, releases in listed.items():
        text = f"<datafile><header><name>{LISTS[system]}</name></header>{''.join(releases)}</datafile>"
        (folder / "lists" / f"{system}.dat").write_text(text)
    (folder / "sample.gb").write_bytes(samples["gb"])


def _write_arcade_sets(folder: Path, count: int) -> None:
    """Split sets, in families of a parent and two clones. One set in 40 lacks a chip."""
    chance, shelf, machines = random.Random(2), folder / "roms" / "arcade", []
    shelf.mkdir(parents=True)
    for number in range(count):
        name, parent = f"set{number}", f"set{number - number % 3}"
        own = {f"{name}.u{place}": chance.randbytes(2048) for place in range(4)}
        if name == parent:
            shared, links = own, ""
        else:
            links = f' cloneof="{parent}" romof="{parent}"'
        chips = [f'<rom name="{chip}" {_sums(data)}/>' for chip, data in own.items()]
        chips += [
            f'<rom name="{chip}" merge="{chip}" {_sums(data)}/>' for chip, data in shared.items() if links
        ]
        about = f'<description>Cabinet {number} (World)</description><input players="1" coins="1"/>'
        machines.append(f'<machine name="{name}"{links}>{about}{"".join(chips)}</machine>\n')
        with zipfile.ZipFile(shelf / f"{name}.zip", "w") as archive:
            for chip, data in list(own.items())[number % 40 == 39 :]:
                archive.writestr(chip, data)
    (folder / "lists").mkdir()
    (folder / "lists" / "mame.xml").write_text(f'<mame build="0.200 (mame)">{"".join(machines)}</mame>')


def _release(name: str, system: str, data: bytes) -> str:
    return f'<game name="{name}"><rom name="{name}.{_EXTENSIONS[system]}" {_sums(data)}/></game>\n'


def _sums(data: bytes) -> str:
    return f'size="{len(data)}" crc="{zlib.crc32(data):08x}" sha1="{hashlib.sha1(data).hexdigest()}"'


def record_results(folder: Path, home: Path) -> None:
    """In place of hours of booting. One game in 23 fails, a tenth were imported and a hundredth are wanted.

    A fifth of those that boot were played, and one in 20 of these broke.
    Every result has files of its own, which are links to those of one real test.
    """
    (sample,) = bootproof.check(folder / "sample.gb", home=folder / "sample-home")
    with open_workspace(home) as workspace:
        report_machine(workspace, "den", Setup((InstalledEmulator("RetroArch", "1", tuple(LISTS)),)))
        results, numbers, after = _Results(workspace, folder, sample), itertools.count(), None
        while True:
            # In batches, since SQLite slows down as the log of one transaction grows.
            with workspace.catalogue.writing() as connection:
                if not (batch := games.page(connection, Selection(), after, _AT_ONCE)):
                    return
                for game in batch.values():
                    results.record(connection, game, next(numbers))
            *_, after = batch


class _Results:
    def __init__(self, workspace: Workspace, folder: Path, sample: dict[str, str]) -> None:
        self._workspace, self._folder, self._now = workspace, folder, datetime.now(UTC)
        self._real = [Path(sample[kind]) for kind in ("picture", "recording", "log")]
        self._booter, self._lineups = Booter(workspace), Lineups(workspace, "")
        self._by_conditions: dict[str, BootResult] = {}
        self._ready: dict[str | None, tuple[Emulator, ...]] = {}
        self._copies_in = cache(self._copy_into)

    def record(self, connection: Connection, game: Game, number: int) -> None:
        result, done = self._boot(game, fails=number % 23 == 0)
        tested = record_result(connection, self._workspace.systems, TestedGame(game, result, done)).game
        if number % 5 == 0 and result.ruling is _BOOTED:
            record_play(connection, tested, PlayRecord(_played(result, breaks=number % 100 == 5)))
        if number % 10 == 0:
            path, order = game.medium.path, Order(self._folder)
            place = Files(path.parent, (path.name,), path.name)
            shelved = Import(
                game.id, order, place, place, "", self._now, ImportState.SHELVED, games=(tested,)
            )
            imports.save(connection, shelved)
            activity.add(connection, "tested", f"{game.title} booted.", "den", game.id)
        if number % 100 == 0:
            wish = Wanted(game.id, game.system, game.title, WantedCause.MONITORED, "You asked.", self._now)
            wanted.save(connection, wish)

    def _boot(self, game: Game, *, fails: bool) -> tuple[BootResult, tuple[BootRecord, ...]]:
        """A copy has its original's result, and no test of its own."""
        if game.medium.chips or game.system not in self._ready:
            self._ready[game.system] = self._lineups.for_game(game).ready

        def key(emulators: int) -> str:
            return self._booter.conditions(game, self._ready[game.system][:emulators]) + (game.digest or "")

        if result := self._by_conditions.get(first := key(1)):
            return result, ()
        ruling, files = _BLACK if fails else _BOOTED, self._evidence(game.id)
        result = self._by_conditions[first] = BootResult(ruling, "Core 1.0", "bench", self._now, *files)
        return result, (BootRecord(result, key(2) if fails else first),)

    def _evidence(self, game_id: str) -> list[Path]:
        folder, copies = self._copies_in(game_id[:2])
        files = [folder / f"{game_id}-00000000{copy.suffix}" for copy in copies]
        for file, copy in zip(files, copies, strict=True):
            file.hardlink_to(copy)
        return files

    def _copy_into(self, name: str) -> tuple[Path, list[Path]]:
        """A copy for each folder, since a file can have only so many links."""
        (folder := self._workspace.home / "evidence" / name).mkdir(parents=True, exist_ok=True)
        return folder, [Path(shutil.copy(real, folder / f"sample{real.suffix}")) for real in self._real]


def _played(boot: BootResult, *, breaks: bool) -> PlayResult:
    verdict = PlayVerdict.BREAKS if breaks else PlayVerdict.PLAYS
    reason = "It freezes in its second scene." if breaks else "It answers the pad in three scenes."
    files = boot.picture, boot.recording, boot.log
    return PlayResult(verdict, reason, 60, 3, *files, emulator=boot.emulator, machine=boot.machine)
