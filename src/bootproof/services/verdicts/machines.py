"""Machines: what each has installed, and the tests that it owes."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import Connection

from bootproof.catalogue import activity, findings, games, machines
from bootproof.model.findings import Agreement
from bootproof.model.machines import Machine, Setup, Standing, Trust
from bootproof.model.text import counted
from bootproof.services.verdicts import trust_rules as rules
from bootproof.services.verdicts.retests import begin_retest
from bootproof.services.workspace import Workspace

HELD_PAUSE = timedelta(minutes=30)
_SEEN_EVERY = timedelta(seconds=30)


@dataclass(frozen=True)
class DueTest:
    """A test that must run on one particular machine."""

    game_id: str
    system: str
    why: Literal["known-good", "new-version"]
    key: str
    """Stays the same until that machine's test of the game is recorded, so it can serve as a job's id."""


def report_machine(workspace: Workspace, name: str, setup: Setup) -> None:
    """A machine has started, or its set-up has changed. Afterwards, see `due_tests`."""
    now = datetime.now(UTC)
    with workspace.catalogue.writing() as connection:
        known = machines.get(connection, name)
        machines.save(connection, Machine(name, setup, now, now))
        if not known:
            sentence = f"{name} joined, with emulators for {counted(len(setup.systems), 'system')}."
            activity.add(connection, "joined", sentence, name)
            return
        for system in setup.systems:
            old, new = known.setup.emulator_for(system), setup.emulator_for(system)
            if old and new and old != new:
                sample = begin_retest(connection, name, system, old, new)
                sentence = f"{name} now plays {workspace.systems.name_of(system)} in {new} instead of {old}"
                sentence += f", so it will test {counted(sample, 'game')} again." if sample else "."
                activity.add(connection, "new-version", sentence, name)


def mark_seen(workspace: Workspace, name: str) -> None:
    """Cheap enough for every request: it writes only now and then."""
    machine, now = find_machine(workspace, name), datetime.now(UTC)
    if machine and now - machine.seen_at > _SEEN_EVERY:
        with workspace.catalogue.writing() as connection:
            machines.save(connection, replace(machines.get(connection, name) or machine, seen_at=now))


def find_machine(workspace: Workspace, name: str) -> Machine | None:
    with workspace.catalogue.reading() as connection:
        return machines.get(connection, name)


def list_machines(workspace: Workspace) -> list[Machine]:
    with workspace.catalogue.reading() as connection:
        return machines.every(connection)


def due_tests(workspace: Workspace, name: str, system: str | None = None) -> list[DueTest]:
    """Known-good games for a new or held machine, and the sample after a change of emulator.

    Ask after a report, after each result (for its system), and now and then while the machine is idle.
    """
    with workspace.catalogue.reading() as connection:
        if not (machine := machines.get(connection, name)):
            return []
        standings = machines.standings_of(connection, name)
        return [
            test
            for each in machine.setup.systems
            if system in (None, each)
            for test in _due(connection, machine, each, standings.get(each, Standing()))
        ]


def _due(connection: Connection, machine: Machine, system: str, standing: Standing) -> list[DueTest]:
    sample = standing.retest.waiting if standing.retest else []
    held = standing.trust is Trust.HELD
    wanted = _known_good_wanted(connection, machine, system, standing)
    good = findings.known_good(connection, machine.name, system, wanted) if wanted else []
    due = []
    for game_id in dict.fromkeys([*sample, *good]):
        if not (game := games.get_shown(connection, game_id)):
            continue
        of_game = findings.of_game(connection, game)
        own = [each.number for each in of_game if each.machine == machine.name]
        tried = own and own[-1] >= standing.since
        # Agreeing with itself proves nothing, and would go on through the whole shelf.
        booted_by = {each.machine for each in of_game if each.booted and not each.held}
        elsewhere = (booted_by or {(game.boot.machine if game.boot else None) or machine.name}) - {
            machine.name
        }
        if game_id in sample or held or (elsewhere and not tried):
            key = f"{machine.name}.{game_id}.{game.content[:8]}.{own[-1] if own else 0}"
            due.append(DueTest(game_id, system, "new-version" if game_id in sample else "known-good", key))
    return due


def _known_good_wanted(connection: Connection, machine: Machine, system: str, standing: Standing) -> int:
    held = standing.trust is Trust.HELD
    # The bench has work enough, and is compared with whoever tests its games after it.
    if not held and (machine.setup.bench or standing.trust is Trust.TRUSTED):
        return 0
    # What cannot work is not tried over and over: only after a pause, or when the machine starts again.
    for last in findings.latest(connection, machine.name, system, [*Agreement, None], 1)[-1:]:
        at = last.result.tested_at or machine.reported_at
        stuck = not last.booted if held else rules.never_ran(last)
        if stuck and machine.reported_at <= at and datetime.now(UTC) - at < HELD_PAUSE:
            return 0
    return 1 if held else rules.WINDOW - standing.compared
