"""Trust: what a finished test means for its game, and for the machine that ran it."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from bootproof.catalogue import activity, boots, findings, games, machines
from bootproof.library import trust_rules as rules
from bootproof.library.retests import note_retested
from bootproof.library.safety import is_threat
from bootproof.library.tester import keep
from bootproof.library.workspace import Workspace
from bootproof.model.findings import Finding, Mark
from bootproof.model.games import Game
from bootproof.model.jobs import Tested
from bootproof.model.machines import Standing, Trust
from bootproof.model.text import counted
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict

# Enough to fill the window even where some games were tested several times.
_LOOKED_AT = 5 * rules.WINDOW
_NO_PICTURE = "It was reported as booted, but no picture from that test arrived. Test it again."


@dataclass(frozen=True)
class Outcome:
    game: Game
    """With the verdict that now stands, which may be another machine's."""
    held: bool = False
    second_look: bool = False
    """The game has failed on this machine only; another should try it."""
    retest: tuple[str, ...] = ()
    """Ids of games that a hold or a change has left without a verdict. Queue them again."""


def record_result(
    workspace: Workspace, game: Game, result: BootResult, *, attempt: str, conditions: str | None = None
) -> Outcome:
    """Store the end of a test on `result.machine`: the game's history and verdict, trust, and the log.

    `game` is the game as it was tested. A second call with the same `attempt` changes nothing.
    `conditions` lets `check` reuse a result of the bench. Afterwards, see `machines.due_tests`.
    """
    if result.ruling.verdict is Verdict.BOOTED and not result.picture:
        result = replace(
            result, ruling=Ruling(Verdict.UNTESTED, _NO_PICTURE, Fault.UNKNOWN, code=RulingCode.NO_PROOF)
        )
    with workspace.catalogue.writing() as connection:
        ledger = _Ledger(connection, game.system or "", workspace.systems.name_of(game.system or ""))
        if not findings.of_attempt(connection, attempt):
            ledger.enter(game, result, attempt, conditions)
        return ledger.outcome(game, attempt)


def setup_advice(connection: Connection, machine: str, system: str) -> str:
    known = machines.get(connection, machine)
    emulator = (known and known.setup.emulator_for(system)) or "its emulator"
    return f"Check the set-up of {emulator} on {machine}: its settings, firmware and video driver."


def _retested_as(of_game: list[Finding]) -> Verdict:
    """The newest test's verdict. A second emulator's boot must not hide that the first no longer boots it."""
    *earlier, newest = of_game
    before = rules.own_result(earlier, newest.machine)
    if before and newest.booted and _first_opinion(before.result) is Verdict.BOOTED:
        return _first_opinion(newest.result)
    return newest.result.ruling.verdict


def _first_opinion(result: BootResult) -> Verdict:
    return result.opinions[0].verdict if result.opinions else result.ruling.verdict


class _Ledger:
    """One system's findings, within one transaction."""

    def __init__(self, connection: Connection, system: str, system_name: str) -> None:
        self._connection, self._system, self._system_name = connection, system, system_name
        self._orphans: list[str] = []

    def enter(self, game: Game, result: BootResult, attempt: str, conditions: str | None) -> None:
        connection, machine = self._connection, result.machine or ""
        held = machines.standing(connection, machine, self._system).trust is Trust.HELD
        current = games.get(connection, game.id)
        if current and current.content != game.content:
            current = None
        if current:
            self._adopt(current)
        findings.add(connection, game, result, attempt, held=held)
        boots.add(connection, game.id, None if held else conditions, result)
        if not current:
            sentence = f"{game.title} changed while {machine} was testing it, so that result does not count."
            activity.add(connection, "outdated", sentence, machine, game.id)
            self._orphans.append(game.id)
            return
        of_game = self._settle(current, result)
        self._tell_result(current, of_game)
        if result.emulator:
            note_retested(connection, machine, current, _retested_as(of_game))
        for name in sorted({finding.machine for finding in of_game}):
            self._review(name)

    def outcome(self, game: Game, attempt: str) -> Outcome:
        game = games.get(self._connection, game.id) or game
        finding = findings.of_attempt(self._connection, attempt)
        assert finding
        heard = {each.machine for each in findings.of_game(self._connection, game) if not each.held}
        doubtful = heard == {finding.machine} and bool(finding.result.emulator) and not finding.booted
        orphans = self._orphans + [game.id] * (finding.held and not heard)
        return Outcome(game, finding.held, doubtful and not finding.held, tuple(dict.fromkeys(orphans)))

    def _adopt(self, game: Game) -> None:
        """A result that `check` stored takes part like any other."""
        if game.boot and game.boot.machine and not findings.has_result(self._connection, game.id, game.boot):
            findings.add(self._connection, game, replace(game.boot, overrule=None), None, held=False)

    def _settle(self, game: Game, newest: BootResult | None = None) -> list[Finding]:
        connection = self._connection
        stored = findings.of_game(connection, game)
        of_game = rules.marked(stored)
        for before, after in zip(stored, of_game, strict=True):
            if before != after:
                findings.change(connection, after)
        if is_threat(game.boot) and not self._clears_threat(game, newest):
            return of_game
        unthreatened = [finding for finding in of_game if not is_threat(finding.result)]
        result = newest if is_threat(newest) else rules.deciding(unthreatened)
        if result and result != game.boot:
            keep(connection, Tested(game, result))
        return of_game

    def _clears_threat(self, game: Game, result: BootResult | None) -> bool:
        """It takes a test that got past a new scan, and not every machine has a scanner."""
        if not (result and result.emulator and game.boot):
            return False
        tester = machines.get(self._connection, result.machine or "")
        return result.machine == game.boot.machine or bool(tester and tester.setup.bench)

    def _tell_result(self, game: Game, of_game: list[Finding]) -> None:
        finding, stands = of_game[-1], rules.deciding(of_game)
        machine, ruling = finding.machine, finding.result.ruling
        where = machine + (f" in {finding.result.emulator}" if finding.result.emulator else "")
        had_failed = game.boot and game.boot.ruling.verdict not in (Verdict.BOOTED, Verdict.UNTESTED)
        failed_on = game.boot.machine if game.boot and had_failed else None
        kind, sentence = "tested", f"{game.title} booted on {where}."
        if ruling.verdict is Verdict.UNTESTED:
            sentence = f"{game.title} could not be tested on {where}. {ruling.reason}"
        elif not finding.booted:
            sentence = f"{game.title} did not boot on {where}. {ruling.reason}"
        if finding.held:
            sentence += " This result is held."
        elif not finding.booted and stands and stands.ruling.verdict is Verdict.BOOTED:
            kind = "disagreed"
            sentence = f"{game.title} did not boot on {where}, but {stands.machine} has cleared it."
        elif finding.booted and failed_on not in (None, machine):
            kind = "cleared"
            sentence = f"{game.title} booted on {where}, which clears its failure on {failed_on}."
        activity.add(self._connection, kind, sentence, machine, game.id)

    def _review(self, machine: str) -> None:
        connection = self._connection
        before = machines.standing(connection, machine, self._system)
        recent = findings.latest(connection, machine, self._system, list(Mark), _LOOKED_AT)
        after = rules.reviewed(before, recent)
        if after != before:
            machines.save_standing(connection, machine, self._system, after)
        if after.trust is before.trust:
            return
        score = f"it agrees with other machines on {after.agreed} of the last {after.compared} games"
        if after.trust is Trust.HELD:
            self._hold(machine, rules.last_sound(before, recent))
        elif before.trust is Trust.HELD:
            self._release(machine, after)
        elif after.trust is Trust.TRUSTED:
            sentence = (
                f"{machine} is now trusted for {self._system_name}: {score}, so their results count for it."
            )
            activity.add(connection, "trusted", sentence, machine)
        else:
            sentence = f"{machine} is no longer trusted for {self._system_name}: {score}."
            activity.add(connection, "distrusted", sentence, machine)

    def _hold(self, machine: str, last_sound: int) -> None:
        connection = self._connection
        sentence = f"{machine} keeps failing on {self._system_name} games that are known to boot, so its "
        sentence += f"results for them are held. {setup_advice(connection, machine, self._system)}"
        activity.add(connection, "held", sentence, machine)
        doubted = findings.standing_failures(connection, machine, self._system, last_sound)
        for finding in doubted:
            findings.change(connection, replace(finding, held=True))
            boots.never_reuse(connection, finding.game_id)
        if orphans := self._settle_again(doubted):
            sentence = f"The failures of {machine} no longer count against {counted(orphans, 'game')}."
            activity.add(connection, "withdrawn", sentence, machine)

    def _release(self, machine: str, standing: Standing) -> None:
        held = findings.held(self._connection, machine, self._system)
        for finding in held:
            if finding.number >= standing.since:
                findings.change(self._connection, replace(finding, held=False))
        self._settle_again(held)
        sentence = (
            f"{machine} has booted {rules.TO_RELEASE} known-good {self._system_name} games in a row, "
            "so its results count again."
        )
        activity.add(self._connection, "released", sentence, machine)

    def _settle_again(self, changed: list[Finding]) -> int:
        """Returns how many of their games have nothing but held results."""
        found = [games.get(self._connection, game_id) for game_id in {each.game_id: 0 for each in changed}]
        orphans = []
        for game in filter(None, found):
            self._adopt(game)
            of_game = self._settle(game)
            if of_game and all(finding.held for finding in of_game):
                orphans.append(game.id)
        self._orphans += orphans
        return len(orphans)
