"""How the collection stands with RetroAchievements."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from bootproof.catalogue import achievements
from bootproof.identity.achievements.matching import disc_of
from bootproof.model.games import Game, Selection
from bootproof.model.identity import Achievements
from bootproof.services.collection.listing import list_games
from bootproof.services.workspace import Workspace


@dataclass(frozen=True)
class SystemTotals:
    system: str
    name: str
    current: int
    retired: int
    unsupported: int
    unchecked: int
    """Games without a hash, or whose console's list has not been synced."""
    upgradable: int


@dataclass(frozen=True)
class AchievementsReport:
    totals: list[SystemTotals]
    upgrades: list[Game]
    """The games that have achievements, and of which no accepted dump is held."""


def achievements_report(workspace: Workspace, systems: tuple[str, ...] = ()) -> AchievementsReport:
    counts: defaultdict[str, Counter[Achievements | None]] = defaultdict(Counter)
    accepted: dict[str, str] = {}
    candidates = []
    # Every system is read, since the accepted dump may lie on another shelf.
    for game in list_games(workspace, Selection()):
        if game.achievements is Achievements.CURRENT and game.medium.ra_hash:
            accepted[game.medium.ra_hash] = game.title
        if game.system and (not systems or game.system in systems):
            counts[game.system][game.achievements] += 1
            if game.accepted_release:
                candidates.append(game)
    with workspace.catalogue.reading() as connection:
        dumps = achievements.known_dumps(connection, accepted)
    covered = {(dump.set_id, disc_of(accepted[md5])) for md5, dump in dumps.items()}
    upgrades = [
        game
        for game in candidates
        if game.accepted_release and (game.accepted_release.set_id, disc_of(game.title)) not in covered
    ]
    upgradable = Counter(game.system for game in upgrades)
    totals = [
        SystemTotals(
            system,
            workspace.systems.name_of(system),
            current=count[Achievements.CURRENT],
            retired=count[Achievements.RETIRED],
            unsupported=count[Achievements.UNSUPPORTED],
            unchecked=count[None],
            upgradable=upgradable[system],
        )
        for system, count in counts.items()
    ]
    return AchievementsReport(totals, upgrades)
