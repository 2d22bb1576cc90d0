"""The rules of trust. Pure: findings in, decisions out. Findings are always given the oldest first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bootproof.model.findings import Agreement, MachineResult
from bootproof.model.machines import Standing, Trust
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict

WINDOW = 10
TO_TRUST = 9
TO_HOLD = 3
TO_HOLD_IF_NONE_BOOTED = 2
TO_RELEASE = 3


def marked(of_game: Sequence[MachineResult]) -> list[MachineResult]:
    """One game's findings, each with what it says about its machine in the light of the others."""
    booted_by = {finding.machine for finding in of_game if finding.booted and not finding.held}
    return [replace(finding, mark=_mark(finding, booted_by)) for finding in of_game]


def _mark(finding: MachineResult, booted_by: set[str]) -> Agreement | None:
    if not booted_by:
        return None
    if finding.booted:
        return Agreement.AGREED if booted_by - {finding.machine} else Agreement.ALONE
    return None if never_ran(finding) else Agreement.MISSED


def never_ran(finding: MachineResult) -> bool:
    """A file that could not be fetched or unpacked says nothing about the emulator."""
    result = finding.result
    return not _ran(finding) and not (result.emulator and result.ruling.fault is Fault.SETUP)


def deciding(of_game: Sequence[MachineResult]) -> BootResult | None:
    """The game's result. Each machine has one say, and one boot outweighs any number of failures."""
    says = {finding.machine: finding for finding in sorted(of_game, key=_ran) if not finding.held}
    if says:
        return max(says.values(), key=lambda each: (each.booted, _ran(each), each.number)).result
    if not of_game:
        return None
    machine = of_game[-1].machine
    reason = (
        f"Only {machine} has tested it, while failing on games that are known to boot, so that result "
        f"does not count. It waits for another machine, or for the emulator on {machine} to be mended."
    )
    return BootResult(Ruling(Verdict.UNTESTED, reason, Fault.SETUP, code=RulingCode.HELD))


def own_result(of_game: Sequence[MachineResult], machine: str) -> MachineResult | None:
    """The machine's say, or else its latest held finding."""
    own = [finding for finding in of_game if finding.machine == machine]
    return max(own, key=lambda each: (not each.held, _ran(each), each.number), default=None)


def result_for(
    of_game: Sequence[MachineResult], stands: BootResult | None, machine: str, trust: Trust
) -> BootResult | None:
    """What counts for one machine: its own test, or if it is trusted, the result that stands for the game."""
    own = own_result(of_game, machine)
    if own and not own.held:
        return own.result
    if not own and stands and stands.machine == machine:
        return stands
    if trust is Trust.TRUSTED and stands and stands.machine and stands.ruling.verdict is not Verdict.UNTESTED:
        return replace(stands, carried=True)
    reason = f"{machine} tested it while failing on games that are known to boot, so that result is held."
    return (
        replace(own.result, ruling=Ruling(Verdict.UNTESTED, reason, Fault.SETUP, code=RulingCode.HELD))
        if own
        else None
    )


def _ran(finding: MachineResult) -> bool:
    return finding.result.ruling.verdict is not Verdict.UNTESTED


def reviewed(standing: Standing, of_machine: Sequence[MachineResult]) -> Standing:
    """A machine's standing on a system, from its latest marked findings there."""
    trust, since = standing.trust, standing.since
    counted = [finding for finding in of_machine if finding.mark and finding.number >= since]
    if trust is Trust.HELD:
        streak = counted[-TO_RELEASE:]
        if len(streak) == TO_RELEASE and all(finding.booted and finding.held for finding in streak):
            trust, since, counted = Trust.UNPROVEN, streak[0].number, streak
    elif _is_suspect(counted):
        trust = Trust.HELD
    compared = _last_games(finding for finding in counted if finding.mark is not Agreement.ALONE)
    agreed = sum(finding.booted for finding in compared)
    if trust is not Trust.HELD:
        trust = Trust.TRUSTED if agreed >= TO_TRUST else Trust.UNPROVEN
    return replace(standing, trust=trust, since=since, agreed=agreed, compared=len(compared))


def _is_suspect(counted: Sequence[MachineResult]) -> bool:
    # Every boot counts here. Failures are what gets a second look, so among compared games alone
    # a machine that boots thousands and fails on three would seem to fail on all.
    recent = _last_games(counted)
    misses = sum(not finding.booted for finding in recent)
    return misses >= TO_HOLD or misses == len(recent) >= TO_HOLD_IF_NONE_BOOTED


def last_sound(standing: Standing, of_machine: Sequence[MachineResult]) -> int:
    """For a machine that is being held: its failures after the test with this number are in doubt.

    An earlier one was followed by enough boots to show that the emulator still worked.
    """
    counted = [finding for finding in of_machine if finding.mark and finding.number >= standing.since]
    first_miss = min(finding.number for finding in _last_games(counted) if not finding.booted)
    boots = [finding.number for finding in counted if finding.booted and finding.number < first_miss]
    return boots[-TO_RELEASE] if len(boots) >= TO_RELEASE else standing.since


def _last_games(findings: Iterable[MachineResult]) -> list[MachineResult]:
    """Each game counts once, by its latest test, so that no single game can earn or cost trust."""
    latest = {finding.game_id: finding for finding in findings}
    return sorted(latest.values(), key=lambda finding: finding.number)[-WINDOW:]
