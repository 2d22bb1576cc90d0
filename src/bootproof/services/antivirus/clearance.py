"""Safe to run: a DOS or Windows program starts only when it has been scanned and can be confined."""

import threading
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from bootproof.media.folders.programs import PC_SYSTEMS
from bootproof.media.game_files import parts_of
from bootproof.model.games import Game
from bootproof.model.media import Kind
from bootproof.model.problems import Code, Problem
from bootproof.model.settings import Settings
from bootproof.model.verdicts import BootResult, Fault, Ruling, RulingCode, Verdict
from bootproof.plumbing.launcher.bubblewrap import confinement
from bootproof.services.antivirus.scanners import ScanResult, scan

_THREAT = "It was not started, because the virus scan found "
_ALLOW = "bootproof settings allow_unscanned true"
_ALLOW_UNCONFINED = "bootproof settings allow_unconfined true"
_OPAQUE_DISC = ScanResult(gap="a scanner cannot see into this kind of disc image")


@dataclass(frozen=True)
class Clearance:
    refusal: BootResult | None = None
    caveat: str = ""
    """For the reason of a test that the user allowed without a full scan."""

    def noted_in(self, ruling: Ruling) -> Ruling:
        return replace(ruling, reason=f"{ruling.reason} {self.caveat}".rstrip())


def needs_scan(game: Game) -> bool:
    return game.system in PC_SYSTEMS


def clearance(game: Game, launched: Path, settings: Settings, cancelled: threading.Event) -> Clearance:
    """`launched` is the very file or folder that an emulator is about to get."""
    cleared = scanned(game, launched, settings, cancelled)
    if cleared.refusal or not needs_scan(game) or not (why := why_programs_wait(settings)):
        return cleared
    return _refused(Ruling(Verdict.UNTESTED, why, Fault.SETUP, code=RulingCode.UNCONFINED))


def why_programs_wait(settings: Settings) -> str:
    """Sentences, if no DOS or Windows program may be started on this machine."""
    if settings.allow_unconfined or (confined := confinement()).command:
        return ""
    return (
        "DOS and Windows programs are not started, because they cannot be kept from your files: "
        f"{confined.obstacle}. To start them all the same, run `{_ALLOW_UNCONFINED}`. {confined.remedy}"
    ).rstrip()


def scanned(game: Game, launched: Path, settings: Settings, cancelled: threading.Event) -> Clearance:
    """The virus scan alone, for a program that is not about to be started."""
    if not needs_scan(game):
        return Clearance()
    finding = scan([launched, *parts_of(launched)], settings, cancelled)
    if finding == ScanResult() and game.medium.kind is Kind.DISC and launched.suffix.lower() != ".iso":
        finding = _OPAQUE_DISC
    if finding.threat:
        reason = f"{_THREAT}{finding.threat} in {finding.file}. Do not run it; replace it with a clean copy."
        return _refused(
            Ruling(Verdict.UNTESTED, reason, Fault.COPY, words=finding.threat, code=RulingCode.THREAT)
        )
    if not finding.gap:
        return Clearance()
    if is_threat(game.boot):
        return Clearance(game.boot)  # only a whole scan clears an earlier hit
    caveat = f"It was not scanned for viruses: {finding.gap}."
    if settings.allow_unscanned and not cancelled.is_set():
        return Clearance(caveat=caveat)
    reason = f"{caveat} So it was not started; to start it all the same, run `{_ALLOW}`."
    return _refused(Ruling(Verdict.UNTESTED, reason, Fault.SETUP, code=RulingCode.UNSCANNED))


def is_threat(result: BootResult | None) -> bool:
    return result is not None and result.ruling.code is RulingCode.THREAT


def with_threat(game: Game) -> Game:
    """The game with a `threat` problem if, and only if, its latest scan found one."""
    problems = [problem for problem in game.problems if problem.code is not Code.THREAT]
    if game.boot and is_threat(game.boot):
        problems.insert(0, Problem(Code.THREAT, game.boot.ruling.reason))
    return replace(game, problems=tuple(problems))


def _refused(ruling: Ruling) -> Clearance:
    return Clearance(BootResult(ruling, tested_at=datetime.now(UTC)))
