"""The pictures, recordings and logs of tests, as files under the home folder."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection

from bootproof.model.errors import BootproofError
from bootproof.model.verdicts import BootResult

FOLDER = "evidence"


@dataclass(frozen=True)
class Evidence:
    picture: bytes | None
    recording: bytes | None
    log: str


def save(home: Path, game_id: str, result: BootResult, evidence: Evidence) -> BootResult:
    name = f"{game_id}-{secrets.token_hex(4)}"
    base = home / FOLDER / name[:2] / name

    def written(suffix: str, data: bytes | None) -> Path | None:
        if data is None:
            return None
        base.with_suffix(suffix).write_bytes(data)
        return base.with_suffix(suffix)

    try:
        base.parent.mkdir(parents=True, exist_ok=True)
        return replace(
            result,
            picture=written(".png", evidence.picture),
            recording=written(".webm", evidence.recording),
            log=written(".txt", evidence.log.encode(errors="backslashreplace")),
        )
    except OSError as error:
        raise BootproofError(f"Cannot keep evidence in {base.parent}: {error.strerror}.") from error


def game_id_in(name: str) -> str:
    return name.rpartition("-")[0]


def is_whole(result: BootResult) -> bool:
    return all(file.is_file() for file in (result.picture, result.recording) if file)


def portable(connection: Connection, result: BootResult) -> BootResult:
    """As it is stored: relative to the home, so that the home can be moved."""
    home = connection.get_execution_options()["home"]
    return _with_paths(result, lambda file: file.relative_to(home) if file.is_relative_to(home) else file)


def anchored(connection: Connection, result: BootResult) -> BootResult:
    return _with_paths(result, connection.get_execution_options()["home"].joinpath)


def _with_paths(result: BootResult, change: Callable[[Path], Path]) -> BootResult:
    return replace(
        result,
        picture=result.picture and change(result.picture),
        recording=result.recording and change(result.recording),
        log=result.log and change(result.log),
    )
