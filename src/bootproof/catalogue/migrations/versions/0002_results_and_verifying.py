"""Rulings get a code, and each file what is known of its last full reading."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_BATCH = 500
# Each table that holds results, with its key and its column of JSON.
_HOLDERS = (
    ("games", "number", "game"),
    ("boots", "number", "result"),
    ("findings", "number", "result"),
    ("jobs", "id", "job"),
    ("deliveries", "job_id", "tested"),
    ("imports", "id", "value"),
)
# The sentences of format 0001, by verdict. The first that matches names the code.
_CODES = {
    "booted": {
        "prompt": "It reaches its title screen",
        "installer": "It starts its installer",
        "words": "It draws its own screen",
        "picture": "",
    },
    "failed": {
        "error-on-screen": r"At \d+ s the screen says",
        "error-in-log": r"At \d+ s ",
        "refused": r".* refuses the file\.",
        "emulator-ended": r".* after \d+ s of the game\.",
        "missing-track": "",
    },
    "too-slow": {"hung": r".* stopped responding after ", "out-of-time": ""},
    "console-only": {"console-screen": ""},
    "garbled": {"garbage": ""},
    "black": {"blank": ""},
    "untested": {
        "threat": "It was not started, because the virus scan found ",
        "unscanned": "It was not scanned for viruses",
        "no-system": "Neither its content nor its name tells which system",
        "cut-off": "Its test was cut off ",
        "no-proof": "It was reported as booted, but no picture|The machine sent no picture",
        "internal-error": "Bootproof itself failed on this game",
    },
}


def upgrade() -> None:
    op.add_column("entries", sa.Column("named", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("entries", sa.Column("read_at", sa.Float, nullable=False, server_default="0"))
    op.add_column("entries", sa.Column("seal", sa.Text, nullable=False, server_default=""))
    op.add_column("entries", sa.Column("inode", sa.Text, nullable=False, server_default=""))
    op.add_column("entries", sa.Column("files", sa.Text, nullable=False, server_default="{}"))
    op.create_index("ix_entries_read_at", "entries", ["read_at"])
    for table, key, column in _HOLDERS:
        _rewrite(sa.table(table, sa.column(key), sa.column(column)))


def _rewrite(table: sa.TableClause) -> None:
    connection, (key, column) = op.get_bind(), table.columns
    keys = list(connection.scalars(sa.select(key).where(column.contains('"ruling":'))))
    change = sa.update(table).where(key == sa.bindparam("wanted")).values({column: sa.bindparam("new")})
    for start in range(0, len(keys), _BATCH):
        rows = connection.execute(sa.select(key, column).where(key.in_(keys[start : start + _BATCH])))
        connection.execute(change, [{"wanted": wanted, "new": _upgraded(text)} for wanted, text in rows])


def _upgraded(text: str) -> str:
    try:
        return json.dumps(json.loads(text, object_hook=_upgrade_object), separators=(",", ":"))
    except (ValueError, LookupError, TypeError):
        return text  # One damaged value must not keep the rest of the catalogue shut.


def _upgrade_object(value: dict[str, Any]) -> dict[str, Any]:
    if isinstance(ruling := value.get("ruling"), dict):
        ruling["code"] = _code_of(ruling)
    return value


def _code_of(ruling: dict[str, Any]) -> str:
    for code, start in _CODES.get(ruling["verdict"], {}).items():
        if re.match(start, ruling["reason"], re.DOTALL):
            return code
    return "setup" if ruling.get("fault") == "setup" else "not-launchable"
