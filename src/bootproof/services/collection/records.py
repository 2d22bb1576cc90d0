"""A game as the JSON object that the command line and the Python API give. Fields are only ever added."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bootproof.model.changes import Condition, GameChange
from bootproof.model.games import Game
from bootproof.model.identity import Identity
from bootproof.model.play import PlayResult
from bootproof.services.collection.arcade.record import arcade_record

if TYPE_CHECKING:
    from bootproof.catalogue.history import Event


def record(game: Game) -> dict[str, Any]:
    medium, boot, ruling = game.medium, game.boot, game.ruling
    hashes = medium.hashes
    return {
        "id": game.id,
        "path": str(medium.path),
        "member": medium.member,
        "playlist": _text(medium.playlist),
        "kind": medium.kind.value,
        "system": game.system,
        "identity": _identity(game.identity),
        "target": medium.target,
        "arcade": arcade_record(medium),
        "release": medium.release,
        "program": medium.program,
        "size": hashes and hashes.size,
        "hashes": hashes and {"crc32": hashes.crc32, "md5": hashes.md5, "sha1": hashes.sha1},
        "serial": medium.serial,
        "label": medium.label,
        "checksum": medium.checksum and medium.checksum.value,
        "patch": None if boot and boot.unpatched else _text(next(iter(medium.applied_patches), None)),
        "languages": list(game.identity.languages) or None,
        "ra_hash": medium.ra_hash,
        "achievements": game.achievements and game.achievements.value,
        "achievements_upgrade": game.accepted_release and asdict(game.accepted_release),
        "problems": [{"code": problem.code.value, "message": problem.message} for problem in game.problems],
        "verdict": ruling and ruling.verdict.value,
        "fault": ruling and ruling.fault and ruling.fault.value,
        "certain": ruling and ruling.certain,
        "reason": ruling.reason if ruling else game.identity.reason or None,
        "words": ruling and ruling.words,
        "hints": ruling and list(ruling.hints),
        "picture": _text(boot.picture if boot else None),
        "recording": _text(boot.recording if boot else None),
        "log": _text(boot.log if boot else None),
        "emulator": boot and boot.emulator,
        "opinions": boot and [{"emulator": o.emulator, "verdict": o.verdict.value} for o in boot.opinions],
        "machine": boot and boot.machine,
        "carried": boot and boot.carried,
        "tested_at": _time(boot.tested_at if boot else None),
        "overruled": _overruled(game),
        "play": game.play and _play(game.play),
    }


def change_record(change: GameChange) -> dict[str, Any]:
    return {
        "kind": change.kind.value,
        "cause": change.cause.value,
        "reason": change.reason,
        "at": _time(change.at),
        "before": _condition(change.before),
        "after": _condition(change.after),
    }


def event_record(event: "Event") -> dict[str, Any]:
    test, either = event.test, event.test or event.play
    return {
        "at": event.at.isoformat(timespec="seconds"),
        "step": event.step.value,
        "reason": event.sentence,
        "verdict": test and test.ruling.verdict.value,
        "play": event.play and event.play.verdict.value,
        "emulator": either and either.emulator,
        "machine": either and either.machine,
        "picture": _text(either.picture if either else None),
        "recording": _text(either.recording if either else None),
        "log": _text(test.log if test else None),
    }


def _play(play: PlayResult) -> dict[str, Any]:
    return {
        "verdict": play.verdict.value,
        "reason": play.reason,
        "at": play.at,
        "scenes": play.scenes,
        "picture": str(play.picture),
        "recording": str(play.recording),
        "inputs": str(play.inputs),
        "gallery": list(map(str, play.gallery)),
        "fault": play.fault and play.fault.value,
        "explored": play.explored,
        "emulator": play.emulator,
        "machine": play.machine,
        "played_at": _time(play.played_at),
    }


def _condition(condition: Condition) -> dict[str, Any]:
    return {
        "verdict": condition.verdict and condition.verdict.value,
        "play": condition.play and condition.play.value,
        "reason": condition.reason,
        "emulator": condition.emulator,
        "machine": condition.machine,
        "picture": _text(condition.picture),
        "sha1": condition.sha1,
        "tested_at": _time(condition.tested_at),
    }


def _overruled(game: Game) -> dict[str, Any] | None:
    if not (word := game.overrule) or not game.boot:
        return None
    return {
        "by": word.by,
        "at": word.at.isoformat(timespec="seconds"),
        "note": word.note or None,
        "tested_verdict": game.boot.ruling.verdict.value,
    }


def _identity(identity: Identity) -> dict[str, Any]:
    return {
        "status": identity.status.value,
        "name": identity.name,
        "score": identity.score,
        "reason": identity.reason or None,
        "regions": list(identity.regions) or None,
        "revision": identity.revision,
        "disc": identity.disc,
        "disc_set": identity.disc_set,
        "firmware": identity.firmware,
        "title": identity.title,
        "publisher": identity.publisher,
        "year": identity.year,
        "configuration": dict(identity.configuration),
        "candidates": [
            {"name": c.name, "score": c.score, "resemblance": c.resemblance, "evidence": list(c.evidence)}
            | {"differences": list(c.differences)}
            for c in identity.candidates
        ],
    }


def _text(path: Path | None) -> str | None:
    return str(path) if path else None


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None
