"""A stored home: `catalogue.sql`, perhaps `workflows.sql`, the files around it, and `notes.json`.

The notes hold what it showed at the time.
Every path in it starts with ROOT, which stands for the folder that it is laid out in.
"""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert
from support.cli import put
from support.importing import LONG_AGO

from bootproof.catalogue.database import MIGRATIONS

HOMES = sorted(Path(__file__).with_name("homes").glob("[0-9]*"))
ROOT = "@ROOT@"


def lay_out(stored, root):
    """Returns its notes. Bootproof's home is `root / "server"`."""

    def read(file):
        return file.read_bytes().replace(ROOT.encode(), bytes(root))

    for file in filter(Path.is_file, (stored / "files").rglob("*")):
        os.utime(put(root / file.relative_to(stored / "files"), read(file)), (LONG_AGO, LONG_AGO))
    notes = json.loads(read(stored / "notes.json"))
    for name, source in notes["hard_links"].items():
        os.link(root / source, root / name)
    for dump in stored.glob("*.sql"):
        with closing(sqlite3.connect(root / f"server/{dump.stem}.sqlite")) as database:
            database.executescript(f"BEGIN; {read(dump).decode()} COMMIT;")
    return notes


def rows_in(file):
    """By table."""
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
        return {name: database.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in tables.fetchall()}


def copy_to_postgresql(file, url):
    rows, schema, engine = rows_in(file), MetaData(), create_engine(url)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, rows.pop("alembic_version")[0][0])
        schema.reflect(connection)
        for table, found in rows.items():
            connection.execute(insert(schema.tables[table]), list(map(dict, found)))
            if "number" in schema.tables[table].primary_key.columns:
                sequence = f"pg_get_serial_sequence('{table}', 'number')"
                connection.exec_driver_sql(f'SELECT setval({sequence}, max(number)) FROM "{table}"')
    engine.dispose()
    file.unlink()
