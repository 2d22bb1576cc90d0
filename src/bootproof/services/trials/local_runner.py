"""One game from its files to its verdict. `check`, imports and the fleet all come here."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from bootproof.catalogue import boots, evidence
from bootproof.emulators.lineups import Lineups
from bootproof.emulators.protocol import Emulator, Lineup
from bootproof.media.launch import launchable
from bootproof.model.games import Game
from bootproof.model.jobs import BootRecord, TestedGame
from bootproof.model.media import Kind
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.replacing import replace
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict
from bootproof.services.antivirus.clearance import clearance, is_threat, needs_scan
from bootproof.services.collection.reference_index import listed_checksums
from bootproof.services.collection.rereading import Sealed, read_again
from bootproof.services.trials.boot import Booter, not_launchable, untested
from bootproof.services.trials.patch_blame import with_blame
from bootproof.services.trials.repair.repairer import Repairer
from bootproof.services.workspace import Workspace

_NO_SYSTEM = (
    "Neither its content nor its name tells which system it is for. "
    "Give it its system's extension, or move it to a folder named after the system."
)
_KEEPS_CHANGING = "Its files changed during two tests in a row. Test it again when nothing writes to them."


class LocalRunner:
    """Safe to share between threads. It records no result: `results.record_result` does."""

    def __init__(
        self,
        workspace: Workspace,
        emulator: str = "",
        *,
        evidence_home: Path | None = None,
        favourite: Callable[[Game], str | None] = lambda _: None,
    ) -> None:
        """`emulator` is the only one for each game that it can run. `favourite` names one to try first."""
        self._workspace, self._emulator, self._favourite = workspace, emulator, favourite
        self.booter, self._repairer = Booter(workspace, evidence_home), Repairer(workspace)
        self.renew()

    def renew(self) -> None:
        """Take up the emulators and the firmware that have been installed meanwhile."""
        self.lineups = lineups_of(self._workspace, self._emulator)

    def lineup_for(self, game: Game) -> Lineup:
        lineup, first = self.lineups.for_game(game), self._favourite(game)
        return replace(lineup, ready=tuple(sorted(lineup.ready, key=lambda each: each.id != first)))

    def without_testing(self, game: Game, *, again: bool, repair: bool) -> TestedGame | None:
        """The game's result, if it needs no test or cannot have one."""
        if not (result := beyond_testing(game) or self._known_result(game, again)):
            return None
        if repair and self._repairer.may_help(game, result):
            return None
        return TestedGame(game, self._repairer.advised(game, result))

    def test(self, game: Game, *, again: bool = True, repair: bool = False) -> TestedGame:
        """In this host's own emulators, as its files are now. Raises GameGoneError."""
        return self.test_as_read(read_again(self._workspace, game), again=again, repair=repair)

    def test_as_read(self, sealed: Sealed, *, again: bool, repair: bool) -> TestedGame:
        game = sealed.game
        if known := self.without_testing(game, again=again, repair=repair):
            return known
        if not (lineup := self.lineup_for(game)).ready:
            return TestedGame(
                game, self.threat_in(game) or untested(lineup.remedy, Fault.SETUP, RulingCode.SETUP)
            )

        def boot(now: Game, at_least: float) -> BootRecord:
            own = lineup if now is game else self.lineup_for(now)
            return self._boot(now, own if own.ready else lineup, at_least)

        failure = self._own_failure(game) if repair and not again else None
        return self.test_with(sealed, boot, repair=repair, failure=failure)

    def test_with(
        self,
        sealed: Sealed,
        boot: Callable[[Game, float], BootRecord],
        *,
        repair: bool,
        failure: BootResult | None = None,
    ) -> TestedGame:
        """`boot` starts the game anywhere, and watches it for at least so many seconds.

        A repair begins from a known `failure`, in place of a first test.
        """
        done: list[BootRecord] = []
        if failure:
            game, result = sealed.game, failure
        else:
            game, first = self._boot_sealed(sealed, boot, self._repairer.seconds_to_watch(sealed.game))
            done, result = [first], first.result
        if not (repair and self._repairer.may_help(game, result)):
            return TestedGame(game, self._repairer.advised(game, result), tuple(done))

        def retest(changed: Game, at_least: float) -> BootResult:
            done.append(self._boot_sealed(read_again(self._workspace, changed), boot, at_least)[1])
            return done[-1].result

        result = self._repairer.repair(game, result, retest)
        return TestedGame(read_again(self._workspace, game).game, result, tuple(done))

    def _boot_sealed(
        self, sealed: Sealed, boot: Callable[[Game, float], BootRecord], at_least: float
    ) -> tuple[Game, BootRecord]:
        """A test counts only if nothing wrote to the game between its reading and the test's end."""
        for is_repeat in (False, True):
            game = sealed.game
            if result := beyond_testing(game):
                return game, BootRecord(result)
            done = with_blame(game, boot(game, at_least), lambda bare: boot(bare, at_least))
            sha1 = game.medium.hashes.sha1 if game.medium.hashes else None
            done = replace(done, result=replace(done.result, sha1=sha1))
            if sealed.is_untouched:
                return game, done
            sealed = read_again(self._workspace, game)
            # Some shares give a file a new change time whenever it is read.
            if is_repeat and sealed.game.has_bytes_of(game):
                return game, done
        return sealed.game, BootRecord(untested(_KEEPS_CHANGING, Fault.UNKNOWN, RulingCode.CHANGED_IN_TEST))

    def _known_result(self, game: Game, again: bool) -> BootResult | None:
        lineup = self.lineup_for(game)
        if not lineup.ready:
            scan_due = needs_scan(game) and (again or not game.boot or is_threat(game.boot))
            return None if scan_due else untested(lineup.remedy, Fault.SETUP, RulingCode.SETUP)
        # Only a new scan clears a threat; a pass from before the signature was known does not.
        if again or is_threat(game.boot):
            return None
        # A game that started in the first emulator is not tested again because a second one changed.
        keys = [self._conditions(game, lineup.ready[:count]) for count in (1, 2)]
        with self._workspace.catalogue.reading() as connection:
            alone, with_second = (boots.latest(connection, key) for key in keys)
        passed = alone if alone and alone.ruling.verdict is Verdict.BOOTED else None
        result = max(filter(None, (passed, with_second)), key=_time_of, default=None)
        return result if result and evidence.is_whole(result) else None

    def _own_failure(self, game: Game) -> BootResult | None:
        """The game's last test, if another would go the same way and its log is still there."""
        known = self._known_result(game, again=False)
        is_own = known and game.boot and known.log == game.boot.log
        return known if known and is_own and known.log and known.log.is_file() else None

    def content_key(self, game: Game) -> str:
        """Equal for games that would share a result in the same emulators."""
        return self._conditions(game, ())

    def _boot(self, game: Game, lineup: Lineup, at_least: float) -> BootRecord:
        result = replace(self.booter.boot(game, lineup, at_least=at_least), setup=setup_of(lineup.ready[0]))
        if result.ruling.verdict is not Verdict.BOOTED and (unsupported := _unsupported(game)):
            result = replace(result, ruling=not_launchable(unsupported).ruling)
        # A busy or paused machine makes a good game slow, so that verdict never spares another test.
        slow = any(opinion.verdict is Verdict.TOO_SLOW for opinion in result.opinions)
        verdict = result.ruling.verdict
        if verdict is Verdict.UNTESTED or (slow and verdict is not Verdict.BOOTED):
            return BootRecord(result)
        alone = verdict is Verdict.BOOTED and len(result.opinions) == 1
        return BootRecord(result, self._conditions(game, lineup.ready[: 1 if alone else 2]))

    def _conditions(self, game: Game, emulators: Sequence[Emulator]) -> str:
        return self.booter.conditions(game, emulators) + (game.digest or "")

    def threat_in(self, game: Game) -> BootResult | None:
        """A program that nothing here can start may still be started elsewhere by its owner."""
        workspace = self._workspace
        with suppress(MediumError), launchable(game.medium, workspace.systems, workspace.scratch) as file:
            refusal = clearance(game, file, workspace.settings, self.booter.cancelled).refusal
            return refusal if is_threat(refusal) else None
        return None


def _time_of(result: BootResult) -> float:
    return result.tested_at.timestamp() if result.tested_at else 0


def setup_of(emulator: Emulator) -> str:
    return hashlib.sha256(emulator.conditions.encode(errors="backslashreplace")).hexdigest()[:12]


def lineups_of(workspace: Workspace, emulator: str = "") -> Lineups:
    return Lineups(workspace, emulator, listed_firmware=partial(listed_checksums, workspace))


def beyond_testing(game: Game) -> BootResult | None:
    """The result of a game that no emulator anywhere could start."""
    if game.medium.kind is Kind.BROKEN or not game.listed:
        return not_launchable(game.problems[0])
    if game.medium.absent_parent and not game.medium.arcade:
        return not_launchable(
            next((e for e in game.problems if e.code is Code.UNSUPPORTED), game.problems[0])
        )
    # An emulator may well open a disc image that we cannot.
    if (unsupported := _unsupported(game)) and game.medium.kind is not Kind.DISC:
        return not_launchable(unsupported)
    if gaps := [problem.message for problem in game.problems if problem.code is Code.MISSING_TRACK]:
        return BootResult(Ruling(Verdict.FAILED, gaps[0], Fault.COPY, code=RulingCode.MISSING_TRACK))
    return None if game.system else untested(_NO_SYSTEM, Fault.UNKNOWN, RulingCode.NO_SYSTEM)


def _unsupported(game: Game) -> Problem | None:
    return next((problem for problem in game.medium.problems if problem.code is Code.UNSUPPORTED), None)


def tests_at_once(workspace: Workspace, asked: int) -> int:
    cpu_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return asked or workspace.settings.jobs or cpu_cores
