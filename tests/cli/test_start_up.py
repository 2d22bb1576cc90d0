import subprocess
import sys

from support import dumps
from support.cli import COMMAND, put

import bootproof
from bootproof.model.settings import DESCRIPTIONS, variable_for


def loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_short_commands_leave_the_heavy_libraries_unloaded(tmp_path, monkeypatch):
    for name in DESCRIPTIONS:  # Only a setting that is given needs pydantic.
        monkeypatch.delenv(variable_for(name), raising=False)
    list(bootproof.identify(game := put(tmp_path / "a.gb", dumps.gb())))
    heavy = {"PIL", "av", "onnxruntime", "py7zr", "libarchive", "alembic", "psycopg", "httpx", "fastapi"}
    assert loaded_by("--help") & {*heavy, "typer", "numpy", "sqlalchemy", "pydantic", "rich"} == {"typer"}
    assert loaded_by("identify", game) & {*heavy, "sqlalchemy", "numpy", "pydantic"} == {"sqlalchemy"}
