"""Moves get a journal of their own. Until now, each import held its own."""

import json
import os
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_BATCH = 500


def upgrade() -> None:
    moves = op.create_table(
        "moves",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("plan", sa.Text, nullable=False, index=True),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False, index=True),
        sa.Column("source", sa.LargeBinary, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False, index=True),
        sa.Column("noted", sa.Boolean, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_index("ix_moves_noted", "moves", ["noted", "command"])
    connection = op.get_bind()
    imports = sa.table("imports", sa.column("number"), sa.column("id"), sa.column("value"))
    dated: list[tuple[str, int, dict[str, Any]]] = []
    last = 0
    while rows := connection.execute(
        sa.select(imports).where(imports.c.number > last).order_by(imports.c.number).limit(_BATCH)
    ).all():
        last = rows[-1].number
        for row in rows:
            item = json.loads(row.value)
            dated += [(item["changed_at"], row.number, move) for move in _moves_of(item)]
            if transfer := item.get("transfer"):
                item["transfer"] = _awaited(item, transfer)
                value = json.dumps(item, separators=(",", ":"))
                connection.execute(sa.update(imports).where(imports.c.id == row.id).values(value=value))
    # A copy that was replaced has the later number, but left its shelf first.
    if in_order := [_row(move) for _, _, move in sorted(dated, key=lambda each: each[:2])]:
        connection.execute(sa.insert(moves), in_order)


def _moves_of(item: dict[str, Any]) -> list[dict[str, Any]]:
    """The way that its files have come, and the transfer that a kill left unfinished."""
    order, source, files = item["order"], item["source"], item["files"]
    common = {"command": "import", "owner": item["id"], "shelves": order["shelves"]}
    from_shelf = order.get("origin") == "shelf"
    moves = []
    if files != source:
        done = {"id": f"{item['id']}-done", "source": source, "target": files, "state": "done"}
        departing = _names(item, files, source) if from_shelf else {}
        moves.append(common | done | {"copy": not order.get("move"), "departing": departing})
    if transfer := item.get("transfer"):
        here, there, returns = transfer["source"], transfer["target"], transfer["state"] == "undone"
        is_listed = transfer["state"] == "shelved" or (returns and from_shelf)
        # Under the import's id, which names its staging folder.
        planned = {"id": item["id"], "source": here, "target": there, "copy": not transfer["move"]}
        planned["arriving"] = _names(item, here, there) if is_listed else {}
        planned["departing"] = _names(item, here, here) if from_shelf and not moves else {}
        # A duplicate was taken for one by its size and time, so it must be compared before it goes.
        is_spare = transfer["state"] == "duplicate" and all(map(os.path.lexists, _paths(here)))
        moves.append(common | planned | {"returns": returns, "spare": is_spare})
    return [move | {"plan": move["id"]} for move in moves]


def _awaited(item: dict[str, Any], transfer: dict[str, Any]) -> dict[str, Any]:
    awaited = {"move_id": item["id"], "state": transfer["state"], "sentence": transfer["sentence"]}
    if item["files"] == item["source"]:
        return awaited if item["order"].get("origin") == "shelf" else awaited | {"state_before": "working"}
    if transfer["state"] != "undone":
        return awaited | {"state_before": "working"}
    state = "shelved" if Path(item["files"]["folder"]).name != item["id"] else "set-aside"
    if Path(item["files"]["folder"]).parent.name == "quarantine":
        state = "quarantined"
    return awaited | {"state_before": state, "sentence_before": "It could not be undone."}


def _names(item: dict[str, Any], now: dict[str, Any], then: dict[str, Any]) -> dict[str, str]:
    """For each of its games, which lie among the files `now`, the name among the files `then`."""
    names = dict(zip(map(str, _paths(now)), then["names"], strict=True))
    return {game["id"]: names.get(game["medium"]["path"], then["main"]) for game in item.get("games", ())}


def _paths(files: dict[str, Any]) -> list[Path]:
    return [Path(files["folder"], name) for name in files["names"]]


def _row(move: dict[str, Any]) -> dict[str, Any]:
    state = move.get("state", "planned")
    value = {key: each for key, each in move.items() if each}
    return {key: move[key] for key in ("id", "plan", "command", "owner")} | {
        "source": os.fsencode(Path(move["source"]["folder"], move["source"]["main"])),
        "state": state,
        "noted": state == "done",
        "value": json.dumps(value, separators=(",", ":")),
    }
