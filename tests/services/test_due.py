"""Which games are due for a test."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bootproof.model.games import Game
from bootproof.model.media import Hashes, Kind, Medium
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict
from bootproof.services.trials.due import Due, due_of


def result(verdict, code, fault=None, days_ago=0, sha1="c"):
    ruling = Ruling(Verdict(verdict), "", fault, code=RulingCode(code))
    return BootResult(ruling, "Core", tested_at=datetime.now(UTC) - timedelta(days_ago), sha1=sha1)


@pytest.mark.parametrize(
    ("boot", "due"),
    [
        (None, Due.NOW),
        (result("untested", "no-proof"), Due.NOW),
        (result("too-slow", "hung", days_ago=2), Due.NOW),
        (result("too-slow", "hung"), Due.AFTER_A_CHANGE),
        (result("untested", "setup", Fault.SETUP), Due.AFTER_A_CHANGE),
        (result("booted", "prompt", sha1=None), Due.AFTER_A_CHANGE),
        (result("booted", "prompt", days_ago=900), Due.NO),
        (result("black", "blank"), Due.NO),
        (result("untested", "threat", Fault.COPY), Due.NO),
    ],
)
def test_the_rule(boot, due):
    medium = Medium(Path("game.gb"), Kind.CARTRIDGE, hashes=Hashes(1, "a", "b", "c"))
    assert due_of(Game("id", medium, boot=boot)) is due
