"""The sample that a machine tests again when an emulator changes, and the report on it."""

from dataclasses import replace

from sqlalchemy import Connection

from bootproof.catalogue import activity, findings, games, machines
from bootproof.model.findings import Agreement
from bootproof.model.games import Game
from bootproof.model.machines import Retest
from bootproof.model.text import counted
from bootproof.model.verdicts import Verdict
from bootproof.services.verdicts.trust_rules import own_result

SAMPLE = 10


def begin_retest(connection: Connection, machine: str, system: str, old: str, new: str) -> int:
    """Returns the size of the sample. Up to half are failures, which the new version may cure."""
    recent = findings.latest(connection, machine, system, [*Agreement, None], 3 * SAMPLE)
    verdicts = {}
    for game_id in dict.fromkeys(finding.game_id for finding in reversed(recent)):
        game = games.get_shown(connection, game_id)
        own = game and own_result(findings.of_game(connection, game), machine)
        if own and own.result.emulator:
            verdicts[game_id] = own.result.ruling.verdict
    good = [game_id for game_id, verdict in verdicts.items() if verdict is Verdict.BOOTED]
    bad = [game_id for game_id in verdicts if game_id not in good]
    chosen = (bad[: max(SAMPLE // 2, SAMPLE - len(good))] + good)[:SAMPLE]
    retest = Retest(old, new, {game_id: verdicts[game_id] for game_id in chosen}) if chosen else None
    standing = machines.standing(connection, machine, system)
    machines.save_standing(connection, machine, system, replace(standing, retest=retest))
    return len(chosen)


def note_retested(connection: Connection, machine: str, game: Game, verdict: Verdict) -> None:
    standing = machines.standing(connection, machine, game.system or "")
    retest = standing.retest
    if not retest or game.id not in retest.waiting:
        return
    retest = replace(retest, after=retest.after | {game.id: verdict})
    gone = [game_id for game_id in retest.waiting if not games.get_shown(connection, game_id)]
    retest = replace(retest, before={key: was for key, was in retest.before.items() if key not in gone})
    machines.save_standing(connection, machine, game.system or "", replace(standing, retest=retest))
    if game.id in retest.changed:
        sentence = (
            f"On {machine}, the verdict of {game.title} was {retest.before[game.id]} with {retest.old} "
            f"and is {verdict} with {retest.new}."
        )
        activity.add(connection, "verdict-changed", sentence, machine, game.id)
    if not retest.waiting:
        changed = filter(None, (games.get(connection, game_id) for game_id in retest.changed))
        titles = ", ".join(each.title for each in changed)
        outcome = f"the verdict changed for {titles}" if titles else "no verdict changed"
        tested = counted(len(retest.after), "game")
        sentence = f"{machine} has tested {tested} again with {retest.new}, and {outcome}."
        activity.add(connection, "retested", sentence, machine)
