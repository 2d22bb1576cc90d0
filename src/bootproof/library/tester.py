"""One game from its files to its verdict. `check`, the bench workers and the machines all come here."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from bootproof.catalogue import boots, evidence, findings, games
from bootproof.emulators.protocol import Emulator, Lineup
from bootproof.library.boot import Booter, not_launchable, untested
from bootproof.library.identify import identify
from bootproof.library.repair.repairer import Repairer
from bootproof.library.safety import clearance, is_threat, needs_scan, with_threat
from bootproof.library.trust_rules import deciding
from bootproof.library.workspace import Workspace
from bootproof.media.launch import launchable
from bootproof.model.games import Game
from bootproof.model.jobs import Boot, Tested
from bootproof.model.media import Kind
from bootproof.model.problems import Code, MediumError
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict

_NO_SYSTEM = (
    "Neither its content nor its name tells which system it is for. "
    "Give it its system's extension, or move it to a folder named after the system."
)


class Tester:
    """Safe to share between threads. It records no result: `keep` does."""

    def __init__(
        self, workspace: Workspace, booter: Booter, lineup_for: Callable[[Game], Lineup], *, repair: bool
    ) -> None:
        self._workspace, self._booter, self._lineup_for, self._repair = workspace, booter, lineup_for, repair
        self._repairer = Repairer(workspace)

    def without_testing(self, game: Game, *, again: bool) -> Tested | None:
        """The game's result, if it needs no test or cannot have one."""
        if not (result := beyond_testing(game) or self._known_result(game, again)):
            return None
        if self.may_repair(game, result):
            return None
        return Tested(game, self._repairer.advised(game, result))

    def may_repair(self, game: Game, result: BootResult) -> bool:
        return self._repair and self._repairer.may_help(game, result)

    def test(self, game: Game, lineup: Lineup) -> Tested:
        """In this host's own emulators."""
        if not lineup.ready:
            return Tested(
                game, self.threat_in(game) or untested(lineup.remedy, Fault.SETUP, RulingCode.SETUP)
            )

        def boot(now: Game, at_least: float) -> Boot:
            emulators = lineup.ready if now is game else self._lineup_for(now).ready or lineup.ready
            return self._boot(now, emulators, at_least)

        return self.test_with(game, boot)

    def test_with(self, game: Game, boot: Callable[[Game, float], Boot]) -> Tested:
        """`boot` starts the game anywhere, and watches it for at least so many seconds."""
        done = [boot(game, self._repairer.seconds_to_watch(game))]
        result = done[0].result
        if not self.may_repair(game, result):
            return Tested(game, self._repairer.advised(game, result), tuple(done))

        def retest(changed: Game, at_least: float) -> BootResult:
            done.append(boot(self.as_it_is_now(changed), at_least))
            return done[-1].result

        result = self._repairer.repair(game, result, retest)
        return Tested(self.as_it_is_now(game), result, tuple(done))

    def as_it_is_now(self, game: Game) -> Game:
        found = list(identify(self._workspace, [game.medium.path]))
        return next((each for each in found if each.id == game.id), game)

    def _known_result(self, game: Game, again: bool) -> BootResult | None:
        lineup = self._lineup_for(game)
        if not lineup.ready:
            scan_due = needs_scan(game) and (again or not game.boot or is_threat(game.boot))
            return None if scan_due else untested(lineup.remedy, Fault.SETUP, RulingCode.SETUP)
        # Only a new scan clears a threat; a pass from before the signature was known does not.
        if again or is_threat(game.boot):
            return None
        # A game that started in the first emulator is not tested again because a second one changed.
        keys = [self._booter.conditions(game, lineup.ready[:count]) for count in (1, 2)]
        with self._workspace.catalogue.reading() as connection:
            alone, with_second = (boots.latest(connection, key) for key in keys)
        result = alone if alone and alone.ruling.verdict is Verdict.BOOTED else with_second
        return result if result and evidence.is_whole(result) else None

    def _boot(self, game: Game, emulators: Sequence[Emulator], at_least: float) -> Boot:
        result = self._booter.boot(game, emulators, at_least=at_least)
        if result.ruling.verdict is Verdict.UNTESTED:
            return Boot(result)
        return Boot(result, self._booter.conditions(game, emulators[: len(result.opinions)]))

    def threat_in(self, game: Game) -> BootResult | None:
        """A program that nothing here can start may still be started elsewhere by its owner."""
        workspace = self._workspace
        with suppress(MediumError), launchable(game.medium, workspace.systems, workspace.scratch) as file:
            refusal = clearance(game, file, workspace.settings, self._booter.call_off).refusal
            return refusal if is_threat(refusal) else None
        return None


def beyond_testing(game: Game) -> BootResult | None:
    """The result of a game that no emulator anywhere could start."""
    if game.medium.kind is Kind.BROKEN or not game.listed:
        return not_launchable(game.problems[0])
    if gaps := [problem.message for problem in game.problems if problem.code is Code.MISSING_TRACK]:
        return BootResult(Ruling(Verdict.FAILED, gaps[0], Fault.COPY, code=RulingCode.MISSING_TRACK))
    return None if game.system else untested(_NO_SYSTEM, Fault.UNKNOWN, RulingCode.NO_SYSTEM)


def keep(connection: Connection, tested: Tested) -> Game:
    """Record the tests and the verdict together."""
    for boot in tested.boots:
        boots.add(connection, tested.game.id, boot.conditions, boot.result)
    game = games.set_boot(connection, tested.game, _unless_cleared(connection, tested))
    if (marked := with_threat(game)) != game:
        for stored in games.at_path(connection, game.medium.path):
            if stored.game == game:
                games.save(connection, marked, stored.entry, stored.described_with)
    return marked


def _unless_cleared(connection: Connection, tested: Tested) -> BootResult:
    """Another machine's boot outweighs a failure here, but not a threat or a file that cannot start."""
    game, result = tested.game, tested.result
    if result.ruling.verdict is Verdict.BOOTED or is_threat(result) or beyond_testing(game):
        return result
    others = deciding([each for each in findings.of_game(connection, game) if each.machine != result.machine])
    return others if others and others.ruling.verdict is Verdict.BOOTED else result
