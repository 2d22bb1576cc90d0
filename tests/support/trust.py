"""A catalogue of games, and machines whose results a test makes up."""

import itertools
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bootproof.catalogue import evidence, games
from bootproof.model import jobs
from bootproof.model.games import Game
from bootproof.model.machines import InstalledEmulator, Setup
from bootproof.model.media import Kind, Medium
from bootproof.model.verdicts import BootResult, Fault, Ruling, Verdict
from bootproof.services.collection.describe import description_key
from bootproof.services.collection.listing import find_game
from bootproof.services.verdicts.activity import read_activity
from bootproof.services.verdicts.machines import due_tests, find_machine, report_machine
from bootproof.services.verdicts.results import record_result
from bootproof.services.verdicts.trust_report import machine_record


class Household:
    def __init__(self, workspace):
        self.workspace = workspace
        self._numbers = itertools.count()

    def shelve(self, count=1, system="gb", name="Game {:03}.gb"):
        found = []
        for number in itertools.islice(self._numbers, count):
            medium = Medium(Path("/roms", name.format(number)), Kind.CARTRIDGE, content_key=f"{number:040}")
            found.append(Game(f"{number:016x}", medium, system))
        return self.save(*found)

    def save(self, *found):
        with self.workspace.catalogue.writing() as connection:
            key = description_key(connection, self.workspace)
            for game in found:
                games.save(connection, game, game.medium.path, key)
        return list(found)

    def change(self, game, **facts):
        game = self.now(game)
        return self.save(replace(game, medium=replace(game.medium, **facts)))[0]

    def join(self, name, version="1.0", *, bench=False):
        emulators = (InstalledEmulator("mGBA", version, ("gb", "gba")),)
        report_machine(self.workspace, name, Setup(emulators, ("gba_bios.bin",), "Linux", bench))

    def result(self, machine, game, verdict):
        ruling = Ruling(Verdict(verdict), f"It was {verdict}.", None if verdict == "booted" else Fault.SETUP)
        result = BootResult(ruling, "mGBA", machine, datetime.now(UTC))
        files = evidence.Evidence(f"picture on {machine}".encode(), b"0123456789", "<b>log</b>")
        return evidence.save(self.workspace.home, game.id, result, files)

    def record(self, game, result, attempt=None):
        tested, attempt = jobs.TestedGame(game, result), attempt or f"a{next(self._numbers)}"
        with self.workspace.catalogue.writing() as connection:
            return record_result(connection, self.workspace.systems, tested, attempt=attempt)

    def test(self, machine, found, verdict="booted"):
        return [self.record(game, self.result(machine, game, verdict)) for game in found]

    def work_off(self, machine, verdict_of=lambda game: "booted"):
        """Runs what the machine owes until it owes nothing, and returns the outcomes."""
        outcomes = []
        while due := due_tests(self.workspace, machine):
            game = find_game(self.workspace, due[0].game_id)
            outcomes += self.test(machine, [game], verdict_of(game))
            assert len(outcomes) < 50, "the machine is never left in peace"
        return outcomes

    def now(self, game):
        return find_game(self.workspace, game.id)

    def verdicts(self, found):
        return [self.now(game).verdict for game in found]

    def standing(self, machine, system="gb"):
        rows = machine_record(self.workspace, find_machine(self.workspace, machine))["systems"]
        return next(row for row in rows if row["system"] == system)

    def told(self, kind):
        return [each.sentence for each in read_activity(self.workspace, 1000, after=0) if each.kind == kind]
