"""The only writer of results: a game's history, the result that stands, and what it means for a machine."""

from dataclasses import dataclass

from sqlalchemy import Connection

from bootproof.catalogue import activity, boots, findings, games, machines, plays
from bootproof.model.findings import MachineResult
from bootproof.model.games import Game
from bootproof.model.jobs import BootRecord, PlayRecord, TestedGame
from bootproof.model.machines import Trust
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.model.text import counted
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict
from bootproof.services.antivirus.clearance import is_threat, with_threat
from bootproof.services.collection.changes import note_change, note_play
from bootproof.services.verdicts import trust_rules as rules
from bootproof.services.verdicts.retests import note_retested
from bootproof.services.verdicts.trust import review_machine

_NO_PICTURE = Ruling(
    Verdict.UNTESTED,
    "It was reported as booted, but no picture from that test arrived. Test it again.",
    Fault.UNKNOWN,
    code=RulingCode.NO_PROOF,
)
# These are facts about the file, which no other machine's boot outweighs.
_OF_THE_FILE = (RulingCode.THREAT, RulingCode.MISSING_TRACK, RulingCode.NO_SYSTEM)


@dataclass(frozen=True)
class Recorded:
    game: Game
    """With the verdict that now stands, which may be another machine's."""
    held: bool = False
    second_look: bool = False
    """The game has failed on this machine only; another should try it."""
    retest: tuple[str, ...] = ()
    """Ids of games that a hold or a change has left without a verdict. Queue them again."""


def record_result(
    connection: Connection, systems: Systems, tested: TestedGame, *, attempt: str | None = None
) -> Recorded:
    """It stands only if the game still has the bytes that were tested.

    `attempt` names a test in the fleet, which also counts for or against `result.machine`. A second call
    with the same one changes nothing. Afterwards, see `machines.due_tests`.
    """
    if tested.result.ruling.verdict is Verdict.BOOTED and not tested.result.picture:
        tested = TestedGame(tested.game, replace(tested.result, ruling=_NO_PICTURE))
    current = games.get(connection, tested.game.id)
    if current and not (
        current.listed and current.has_bytes_of(tested.game) and _is_of(tested.result, current)
    ):
        current = None
    if attempt:
        fleet = _FleetResult(connection, systems, tested.game.system or "")
        if not findings.of_attempt(connection, attempt):
            fleet.enter(tested, current, attempt)
        return fleet.recorded(tested.game, attempt)
    for boot in tested.boots:
        boots.add(connection, tested.game.id, boot.conditions, boot.result)
    if not current:
        return Recorded(with_threat(replace(tested.game, boot=tested.result)), retest=(tested.game.id,))
    return Recorded(_let_stand(connection, current, _unless_cleared(connection, current, tested.result)))


def record_play(connection: Connection, game: Game, record: PlayRecord) -> Game:
    """It stands only if the game still has the bytes that were played. A second call changes nothing."""
    if record.is_new:
        plays.add(connection, game.id, record.conditions, record.result)
    current = games.get(connection, game.id)
    if not (record.stands and current and current.has_bytes_of(game)):
        return replace(game, played=record.result)
    played = replace(current, played=record.result)
    note_play(connection, current, played)
    return games.update_in_place(connection, played)


def record_earlier_tests(connection: Connection, tested: TestedGame) -> None:
    """The other tests of a repair go into the game's history, and decide nothing."""
    for boot in tested.boots:
        if boot.result.tested_at != tested.result.tested_at:
            boots.add(connection, tested.game.id, None, boot.result)


def _is_of(result: BootResult, game: Game) -> bool:
    return not result.sha1 or result.sha1 == (game.medium.hashes and game.medium.hashes.sha1)


def _let_stand(connection: Connection, game: Game, result: BootResult) -> Game:
    word = game.boot.overrule if game.boot else None
    tested = with_threat(replace(game, boot=replace(result, overrule=word)))
    return games.update_in_place(connection, note_change(connection, game, tested))


def _unless_cleared(connection: Connection, game: Game, result: BootResult) -> BootResult:
    """Another machine's boot outweighs a failure here."""
    if result.ruling.verdict is Verdict.BOOTED or result.ruling.code in _OF_THE_FILE:
        return result
    of_game = findings.of_game(connection, game)
    others = rules.deciding([each for each in of_game if each.machine != result.machine])
    return others if others and others.ruling.verdict is Verdict.BOOTED else result


def _retested_as(of_game: list[MachineResult]) -> Verdict:
    """The newest test's verdict. A second emulator's boot must not hide that the first no longer boots it."""
    *earlier, newest = of_game
    before = rules.own_result(earlier, newest.machine)
    if before and newest.booted and _first_opinion(before.result) is Verdict.BOOTED:
        return _first_opinion(newest.result)
    return newest.result.ruling.verdict


def _first_opinion(result: BootResult) -> Verdict:
    return result.opinions[0].verdict if result.opinions else result.ruling.verdict


class _FleetResult:
    """One system's findings, within one transaction."""

    def __init__(self, connection: Connection, systems: Systems, system: str) -> None:
        self._connection, self._systems, self._system = connection, systems, system
        self._orphans: list[str] = []

    def enter(self, tested: TestedGame, current: Game | None, attempt: str) -> None:
        connection, game, result = self._connection, tested.game, tested.result
        machine = result.machine or ""
        held = machines.standing(connection, machine, self._system).trust is Trust.HELD
        if current:
            self._adopt(current)
        findings.add(connection, game, result, attempt, held=held, outdated=not current)
        record_earlier_tests(connection, tested)
        deciding = next(
            (boot for boot in tested.boots if boot.result.ruling == result.ruling), BootRecord(result)
        )
        boots.add(connection, game.id, None if held else deciding.conditions, result)
        if not current:
            sentence = f"{game.title} changed while {machine} was testing it, so that result does not count."
            activity.add(connection, "outdated", sentence, machine, game.id)
            self._orphans.append(game.id)
            return
        of_game = self._settle(current, result)
        self._log(current, of_game)
        if result.emulator:
            note_retested(connection, machine, current, _retested_as(of_game))
        for name in sorted({finding.machine for finding in of_game}):
            trust, affected = review_machine(connection, self._systems, name, self._system)
            if (orphans := self._settle_again(affected)) and trust is Trust.HELD:
                sentence = f"The failures of {name} no longer count against {counted(orphans, 'game')}."
                activity.add(connection, "withdrawn", sentence, name)

    def recorded(self, game: Game, attempt: str) -> Recorded:
        game = games.get(self._connection, game.id) or game
        finding = findings.of_attempt(self._connection, attempt)
        assert finding
        heard = {each.machine for each in findings.of_game(self._connection, game) if not each.held}
        doubtful = heard == {finding.machine} and bool(finding.result.emulator) and not finding.booted
        orphans = self._orphans + [game.id] * (finding.held and not heard)
        return Recorded(game, finding.held, doubtful and not finding.held, tuple(dict.fromkeys(orphans)))

    def _adopt(self, game: Game) -> None:
        """A result that `check` stored takes part like any other."""
        if game.boot and game.boot.machine and not findings.has_result(self._connection, game.id, game.boot):
            findings.add(self._connection, game, replace(game.boot, overrule=None), None, held=False)

    def _settle(self, game: Game, newest: BootResult | None = None) -> list[MachineResult]:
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
            _let_stand(connection, game, result)
        return of_game

    def _clears_threat(self, game: Game, result: BootResult | None) -> bool:
        """It takes a test that got past a new scan, and not every machine has a scanner."""
        if not (result and result.emulator and game.boot):
            return False
        tester = machines.get(self._connection, result.machine or "")
        return result.machine == game.boot.machine or bool(tester and tester.setup.bench)

    def _log(self, game: Game, of_game: list[MachineResult]) -> None:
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

    def _settle_again(self, changed: list[MachineResult]) -> int:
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
