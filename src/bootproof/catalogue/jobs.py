"""Reading jobs from DBOS's table of workflows. Only `fleet.job_queue` writes them, through DBOS itself.

DBOS's own listing can neither count nor order by priority, and on SQLite it cannot search attributes.
The table is described at https://docs.dbos.dev/explanations/system-tables.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, Text, bindparam, inspect, text

from bootproof.catalogue.columns import from_json, to_json
from bootproof.catalogue.workflows import SCHEMA, explained
from bootproof.model.jobs import Job, JobState, Priority

WORKFLOW = "test"
_INDEXES = {"id": "{id}", "game": "{game}", "number": "{number}", "state": "{state}, {number}"}
# The second half lets SQLite see that DBOS's own partial index applies.
_QUEUED = "status = 'ENQUEUED' AND status IN ('ENQUEUED', 'PENDING')"
_LAST_PLAYED = f"AND priority = {Priority.PLAYED.value} ORDER BY created_at DESC"


def attributes_of(job: Job) -> dict[str, Any]:
    return {
        "id": job.id,
        "game": job.game_id,
        "number": job.number,
        "was": job.state,
        "job": to_json(job, Job),
    }


def add_indexes(engine: Engine) -> None:
    with engine.begin() as connection:
        for name, keys in (_INDEXES | {"kind": "name, status, priority"}).items():
            connection.execute(
                text(_sql(engine, f"CREATE INDEX IF NOT EXISTS ix_{name} ON {{table}} ({keys})"))
            )


def attempts_of(connection: Connection, job_ids: Sequence[str]) -> list[Job]:
    """A job has more than one only for a moment, or after a crash in that moment."""
    return sorted(
        _jobs(connection, "{id} IN :ids", ids=list(job_ids)), key=lambda job: (job.number, job.attempt)
    )


def with_ids(connection: Connection, job_ids: Sequence[str]) -> list[Job]:
    return list({job.id: job for job in attempts_of(connection, job_ids)}.values())


def get(connection: Connection, job_id: str) -> Job | None:
    return next(iter(with_ids(connection, [job_id])), None)


def open_for(connection: Connection, game_ids: Sequence[str]) -> list[Job]:
    found = sorted(_jobs(connection, "{game} IN :ids", ids=list(game_ids)), key=lambda job: job.attempt)
    return [job for job in {job.id: job for job in found}.values() if job.state is not JobState.DONE]


def in_states(connection: Connection, *states: JobState) -> list[Job]:
    return _jobs(connection, "{state} IN :states", states=[state.value for state in states])


def running(connection: Connection) -> list[Job]:
    return in_states(connection, JobState.RUNNING)


def waiting_on(connection: Connection, queues: list[str]) -> list[Job]:
    return _jobs(connection, f"queue_name IN :queues AND {_QUEUED}", queues=queues)


def page(connection: Connection, state: JobState | None, after: int, most: int) -> list[Job]:
    where = "{state} = :state AND " * bool(state) + "{number} > :after ORDER BY {number} LIMIT :most"
    return _jobs(connection, where, state=state and state.value, after=after, most=most)


def most_urgent(connection: Connection, queues: Sequence[str], *, played: bool = False) -> Job | None:
    """Of two that are as urgent, the one on the earlier queue. Only the head of each queue is read."""
    wanted = ", ".join(f"(CAST(:q{place} AS TEXT), {place})" for place in range(len(queues)))
    head = f"SELECT workflow_uuid FROM {{table}} WHERE queue_name = column1 AND {_QUEUED}"
    head += f" {_LAST_PLAYED if played else 'ORDER BY priority, created_at'} LIMIT 1"
    heads = f"FROM (VALUES {wanted}) AS wanted CROSS JOIN {{table}} WHERE workflow_uuid = ({head})"
    names = {f"q{place}": queue for place, queue in enumerate(queues)}
    rows = _rows(connection, f"SELECT {{job}} {heads} ORDER BY priority, column2 LIMIT 1", **names)
    return replace(from_json(rows[0][0], Job), state=JobState.WAITING) if rows else None


def count_waiting(connection: Connection) -> dict[Priority, int]:
    query = f"SELECT priority, count(*) FROM {{table}} WHERE name = '{WORKFLOW}' AND status = 'ENQUEUED'"
    counts = {row[0]: row[1] for row in _rows(connection, f"{query} GROUP BY priority")}
    return {priority: counts.get(priority, 0) for priority in Priority}


def last_number(connection: Connection) -> int:
    return _rows(connection, "SELECT max({number}) FROM {table}")[0][0] or 0


def results_on_their_way(connection: Connection) -> list[str]:
    """As JSON: the delivered ones, and the jobs, which may hold a doubted one."""
    query = "SELECT coalesce({tested}, {job}) FROM {table} WHERE {tested} IS NOT NULL OR {job} LIKE :doubted"
    return [row[0] for row in _rows(connection, query, doubted='%"doubted"%')]


def _jobs(connection: Connection, where: str, **values: object) -> list[Job]:
    rows = _rows(connection, f"SELECT {{job}}, {{state}} FROM {{table}} WHERE {where}", **values)
    return [replace(from_json(job, Job), state=JobState(state)) for job, state in rows]


def _rows(connection: Connection, query: str, **values: object) -> Sequence[Any]:
    """`connection` is the catalogue's. A home whose fleet has never been used has no such table."""
    engine: Engine = connection.get_execution_options()["workflows"]
    schema = None if engine.name == "sqlite" else SCHEMA
    if not schema and not Path(engine.url.database or "").exists():
        return []
    with explained(engine), engine.connect() as own:
        own.info["found"] = own.info.get("found") or inspect(own).has_table("workflow_input", schema)
        lists = (bindparam(k, type_=Text, expanding=True) for k, v in values.items() if isinstance(v, list))
        statement = text(_sql(engine, query)).bindparams(*lists)
        return own.execute(statement, values).all() if own.info["found"] else []


def _sql(engine: Engine, template: str) -> str:
    """An index on an expression serves only queries that spell it alike."""
    sqlite = engine.name == "sqlite"
    field = "json_extract(attributes, '$.{}')" if sqlite else "(attributes ->> '{}')"
    was, number = field.format("was"), field.format("number")
    return template.format(
        table="workflow_status" if sqlite else f"{SCHEMA}.workflow_status",
        number=f"(CAST({number} AS INTEGER))",
        state=f"(CASE WHEN status = 'ENQUEUED' AND {was} = 'running' THEN 'waiting' ELSE {was} END)",
        **{name: field.format(name) for name in ("id", "game", "job", "tested")},
    )
