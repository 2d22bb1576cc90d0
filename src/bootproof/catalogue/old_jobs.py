"""The jobs of a catalogue from before format 0004, which wait in these tables until the fleet takes them."""

import json
from collections.abc import Iterator

from sqlalchemy import Connection, inspect, text

from bootproof.catalogue.columns import from_json
from bootproof.model.jobs import Job, TestedGame

_TABLES = ("old_jobs", "old_deliveries", "old_delivered_files")
_RENAMED = {"tier": "priority", "reach": "eligibility"}


def exist(connection: Connection) -> bool:
    return inspect(connection).has_table(_TABLES[0])


def texts(connection: Connection) -> list[str]:
    query = text("SELECT job FROM old_jobs UNION ALL SELECT tested FROM old_deliveries")
    return list(connection.scalars(query)) if exist(connection) else []


def every(connection: Connection) -> list[Job]:
    rows = connection.execute(text("SELECT number, job FROM old_jobs ORDER BY number"))
    fields = ({_RENAMED.get(k, k): v for k, v in json.loads(job).items()} | {"number": n} for n, job in rows)
    return [from_json(json.dumps(each), Job) for each in fields]


def deliveries(connection: Connection) -> Iterator[tuple[str, TestedGame, dict[str, bytes]]]:
    """Each with its job's id and its files."""
    query = text("SELECT name, content FROM old_delivered_files WHERE job_id = :job_id")
    for job_id, tested in connection.execute(text("SELECT job_id, tested FROM old_deliveries")).all():
        files = {name: bytes(content) for name, content in connection.execute(query, {"job_id": job_id})}
        yield job_id, from_json(tested, TestedGame), files


def drop(connection: Connection) -> None:
    for table in _TABLES:
        connection.execute(text(f"DROP TABLE {table}"))
