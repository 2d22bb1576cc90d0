"""Where each machine stands, and what counts for it: as the command line and the API give them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection

from bootproof.catalogue import findings, games, machines, tokens
from bootproof.model.games import Game
from bootproof.model.machines import Machine, Retest, Standing, Trust
from bootproof.services.collection.records import record
from bootproof.services.verdicts import trust_rules as rules
from bootproof.services.verdicts.trust import setup_advice
from bootproof.services.workspace import Workspace


def machine_record(workspace: Workspace, machine: Machine) -> dict[str, Any]:
    setup = machine.setup
    with workspace.catalogue.reading() as connection:
        standings = machines.standings_of(connection, machine.name)
        systems = [
            _standing(connection, machine, system, standings.get(system, Standing()))
            for system in sorted({*setup.systems, *standings})
        ]
        revoked = any(token.name == machine.name and token.revoked_at for token in tokens.every(connection))
    return {
        "name": machine.name,
        "bench": setup.bench,
        "platform": setup.platform or None,
        "seen_at": machine.seen_at.isoformat(timespec="seconds"),
        "revoked": revoked and not setup.bench,
        "emulators": [asdict(emulator) | {"systems": list(emulator.systems)} for emulator in setup.emulators],
        "firmware": list(setup.firmware),
        "systems": systems,
    }


def as_on_machine(workspace: Workspace, found: Iterable[Game], machine: str) -> Iterator[Game]:
    """Each game with the result that counts for this machine: its own, a carried one, or none."""
    with workspace.catalogue.reading() as connection:
        standings = machines.standings_of(connection, machine)
        for game in found:
            trust = standings.get(game.system or "", Standing()).trust
            yield replace(
                game, boot=rules.result_for(findings.of_game(connection, game), game.boot, machine, trust)
            )


def results_by_machine(workspace: Workspace, game: Game) -> list[dict[str, Any]]:
    """One row for each machine that has tested the game, or for which a result is carried."""
    rows = []
    with workspace.catalogue.reading() as connection:
        of_game = findings.of_game(connection, game)
        names = {each.name for each in machines.every(connection)} | {each.machine for each in of_game}
        for name in sorted(filter(None, names | {game.boot.machine or "" if game.boot else ""})):
            trust = machines.standing(connection, name, game.system or "").trust
            if result := rules.result_for(of_game, game.boot, name, trust):
                own, whole = rules.own_result(of_game, name), record(replace(game, boot=result))
                rows.append(
                    {"machine": name, "tested_on": result.machine}
                    | {key: whole[key] for key in ("verdict", "reason", "emulator", "tested_at", "carried")}
                    | {"held": bool(own and own.held and not result.carried)}
                )
    return rows


def _standing(connection: Connection, machine: Machine, system: str, standing: Standing) -> dict[str, Any]:
    name, held = machine.name, standing.trust is Trust.HELD
    trusted = standing.trust is Trust.TRUSTED
    note = f"It keeps failing on games that are known to boot. {setup_advice(connection, name, system)}"
    return {
        "system": system,
        "emulator": machine.setup.emulator_for(system),
        "trust": standing.trust.value,
        "agreed": standing.agreed,
        "compared": standing.compared,
        "carried": findings.count_tested_by_others(connection, name, system) if trusted else 0,
        "held": findings.count_held(connection, name, system) if held else 0,
        "note": note if held else None,
        "retest": standing.retest and _retest(connection, standing.retest),
    }


def _retest(connection: Connection, retest: Retest) -> dict[str, Any]:
    changed = filter(None, (games.get(connection, game_id) for game_id in retest.changed))
    return {
        "old": retest.old,
        "new": retest.new,
        "tested": len(retest.after),
        "waiting": len(retest.waiting),
        "changed": [
            {"id": game.id, "title": game.title}
            | {"before": retest.before[game.id].value, "after": retest.after[game.id].value}
            for game in changed
        ],
    }
