"""Test everything again from nothing."""

import os
import secrets
import shutil
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bootproof.catalogue import activity, afresh, games
from bootproof.model.errors import BootproofError, CatalogueError
from bootproof.model.games import Selection
from bootproof.model.text import counted
from bootproof.model.verdicts import Verdict
from bootproof.services.workspace import Workspace


@dataclass(frozen=True)
class FreshStart:
    backup: Path
    paths: tuple[Path, ...]
    """Of every game, for the tests that must follow."""


def start_afresh(workspace: Workspace) -> FreshStart:
    """Back up the catalogue and forget every result. On a server, call `fleet.afresh.test_afresh`."""
    folder = workspace.home / "backups" / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"
    backup = _back_up(workspace, folder)
    with workspace.catalogue.writing() as connection:
        afresh.forget_results(connection)
        paths = {game.medium.playlist or game.medium.path for game in games.selected(connection, Selection())}
        activity.add(connection, "afresh", f"Everything is tested again. The old catalogue is in {backup}.")
    return FreshStart(backup, tuple(sorted(paths)))


def _back_up(workspace: Workspace, folder: Path) -> Path:
    """The folder gets its name only when it holds a whole backup."""
    draft = folder.with_name(f".{folder.name}.part")
    try:
        draft.mkdir(parents=True)
        with workspace.catalogue.reading() as connection:
            file = afresh.back_up(connection, draft)
        with file.open("ab") as written:
            os.fsync(written.fileno())
        draft.rename(folder)
    except (OSError, CatalogueError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise BootproofError(f"Cannot back up to {folder.parent}, so nothing was changed. {cause}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder / file.name


def report_totals(workspace: Workspace) -> str:
    """The totals by verdict as a sentence, which also goes into the activity log."""
    with workspace.catalogue.reading() as connection:
        found = games.selected(connection, Selection())
        totals = Counter(game.verdict or Verdict.UNTESTED for game in found if not game.identity.firmware)
    parts = ", ".join(f"{totals[verdict]:,} {verdict}" for verdict in reversed(Verdict) if totals[verdict])
    sentence = f"Tested {counted(totals.total(), 'game')} from nothing{': ' * bool(parts)}{parts}."
    with workspace.catalogue.writing() as connection:
        activity.add(connection, "afresh-done", sentence)
    return sentence
