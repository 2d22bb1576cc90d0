import importlib
import pkgutil
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bootproof import catalogue
from bootproof.catalogue.columns import metadata
from bootproof.catalogue.database import Catalogue
from bootproof.model.errors import BootproofError


def test_the_migrations_build_the_schema_that_the_code_uses(tmp_path):
    for module in pkgutil.iter_modules(catalogue.__path__):
        importlib.import_module(f"{catalogue.__name__}.{module.name}")
    with closing(Catalogue(tmp_path)) as opened, opened.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("journal", ["wal", "delete"])
@pytest.mark.parametrize("killed", [False, True])
def test_a_catalogue_from_a_newer_version_is_refused_and_left_alone(tmp_path, journal, killed):
    (home := tmp_path / "home").mkdir()
    Catalogue(home).close()
    with closing(sqlite3.connect(home / "catalogue.sqlite", isolation_level=None)) as database:
        database.execute(f"PRAGMA journal_mode = {journal}")
        database.execute("UPDATE alembic_version SET version_num = '9999'")
        if killed:
            home = shutil.copytree(home, tmp_path / "with its log")

    def stored():
        return {file: file.read_bytes() for file in home.iterdir() if not file.name.endswith("-shm")}

    before = stored()
    with pytest.raises(BootproofError, match="newer Bootproof"):
        Catalogue(home)
    assert stored() == before


def test_a_first_run_waits_for_another_that_is_making_the_catalogue(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "catalogue.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(time, "sleep", lambda _: other.rollback())
        with closing(Catalogue(tmp_path)) as opened, opened.writing():
            assert not other.in_transaction


def test_a_file_that_is_no_catalogue_is_named(tmp_path):
    (tmp_path / "catalogue.sqlite").write_bytes(b"something else" * 100)
    with pytest.raises(BootproofError, match=r"catalogue\.sqlite: file is not a database"):
        Catalogue(tmp_path)
