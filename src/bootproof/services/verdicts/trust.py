"""Trust: what a machine's latest tests mean for its standing on one system."""

from dataclasses import replace

from sqlalchemy import Connection

from bootproof.catalogue import activity, boots, findings, machines
from bootproof.model.findings import Agreement, MachineResult
from bootproof.model.machines import Trust
from bootproof.model.systems import Systems
from bootproof.services.verdicts import trust_rules as rules

# Enough to fill the window even where some games were tested several times.
_LOOKED_AT = 5 * rules.WINDOW


def review_machine(
    connection: Connection, systems: Systems, machine: str, system: str
) -> tuple[Trust, list[MachineResult]]:
    """Its trust from now on, and the findings that a hold or a release has touched."""
    before = machines.standing(connection, machine, system)
    recent = findings.latest(connection, machine, system, list(Agreement), _LOOKED_AT)
    after = rules.reviewed(before, recent)
    if after != before:
        machines.save_standing(connection, machine, system, after)
    if after.trust is before.trust:
        return after.trust, []
    name, affected = systems.name_of(system), []
    score = f"it agrees with other machines on {after.agreed} of the last {after.compared} games"
    if after.trust is Trust.HELD:
        affected = _hold(connection, machine, system, rules.last_sound(before, recent))
        kind, sentence = "held", f"{machine} keeps failing on {name} games that are known to boot, so its "
        sentence += f"results for them are held. {setup_advice(connection, machine, system)}"
    elif before.trust is Trust.HELD:
        affected = _release(connection, machine, system, after.since)
        kind, sentence = "released", f"{machine} has booted {rules.TO_RELEASE} known-good {name} games "
        sentence += "in a row, so its results count again."
    elif after.trust is Trust.TRUSTED:
        kind, sentence = "trusted", f"{machine} is now trusted for {name}: {score}, "
        sentence += "so their results count for it."
    else:
        kind, sentence = "distrusted", f"{machine} is no longer trusted for {name}: {score}."
    activity.add(connection, kind, sentence, machine)
    return after.trust, affected


def setup_advice(connection: Connection, machine: str, system: str) -> str:
    known = machines.get(connection, machine)
    emulator = (known and known.setup.emulator_for(system)) or "its emulator"
    return f"Check the set-up of {emulator} on {machine}: its settings, firmware and video driver."


def _hold(connection: Connection, machine: str, system: str, last_sound: int) -> list[MachineResult]:
    doubted = findings.standing_failures(connection, machine, system, last_sound)
    for finding in doubted:
        findings.change(connection, replace(finding, held=True))
        boots.never_reuse(connection, finding.game_id)
    return doubted


def _release(connection: Connection, machine: str, system: str, since: int) -> list[MachineResult]:
    held = findings.held(connection, machine, system)
    for finding in held:
        if finding.number >= since:
            findings.change(connection, replace(finding, held=False))
    return held
