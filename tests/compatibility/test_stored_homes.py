"""A home of each released format opens with today's code, and nothing in it is lost."""

import importlib
import json
import pkgutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from compatibility.stored import HOMES, copy_to_postgresql, lay_out, rows_in
from fastapi.testclient import TestClient
from sqlalchemy import Text, cast, select
from support.cli import by_name
from support.fleet import Scripted, Site, until
from support.lists import Collector
from support.postgres import postgres_server, postgres_url  # noqa: F401

from bootproof import catalogue
from bootproof.agent.played import PlayedGames
from bootproof.agent.shares import Shares
from bootproof.catalogue.columns import ValueColumn, metadata
from bootproof.catalogue.database import Catalogue
from bootproof.emulators.libretro.cores import load_core_rows
from bootproof.emulators.standalone.controllers import load_controller_rows
from bootproof.emulators.standalone.mute_journal import MuteJournal
from bootproof.emulators.standalone.profiles import load_profiles
from bootproof.judge.phrases import load_phrase_rows
from bootproof.services.trials.repair.missing import load_patterns
from bootproof.services.workspace import open_workspace
from bootproof.web import sessions
from bootproof.web.app import create_app

# Today's code words these anew. Those that are stored are compared in the catalogue itself.
SENTENCES = ("reason", "message", "evidence", "differences", "note")


@pytest.fixture(params=HOMES, ids=lambda folder: folder.name)
def old(request, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BOOTPROOF_HOME", str(tmp_path / "server"))
    notes = lay_out(request.param, tmp_path)
    user = Collector(tmp_path, monkeypatch, capsys)
    return SimpleNamespace(root=tmp_path, home=tmp_path / "server", user=user, **notes)


def value_columns():
    for module in pkgutil.iter_modules(catalogue.__path__):
        importlib.import_module(f"{catalogue.__name__}.{module.name}")
    columns = (column for table in metadata.sorted_tables for column in table.columns)
    return [column for column in columns if isinstance(column.type, ValueColumn)]


def within(now, then, passing_over=()):
    """`now`, cut down to the fields that `then` has."""
    if isinstance(now, dict) and isinstance(then, dict):
        kept = (key for key in then if key in now)
        return {k: then[k] if k in passing_over else within(now[k], then[k], passing_over) for k in kept}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [within(*pair, passing_over) for pair in zip(now, then, strict=True)]
    return now


def assert_shows_what_it_did(old):
    for line, then in old.shown.items():
        words = [each.replace("PATH", str(old.root / "roms")) for each in line.split()]
        assert then and within(old.user.json(*words), then, SENTENCES) == then, line


def test_the_newest_home_is_of_todays_format_and_has_rows_in_every_table(tmp_path):
    lay_out(HOMES[-1], tmp_path)
    Catalogue(tmp_path).close()
    today, stored = rows_in(tmp_path / "catalogue.sqlite"), rows_in(tmp_path / "server/catalogue.sqlite")
    advice = "Store a home of this format: see compatibility/store_home.py."
    assert today["alembic_version"][0][0] == HOMES[-1].name, advice
    assert [table for table in today if not stored.get(table)] == [], advice
    columns = {table: rows[0].keys() for table, rows in stored.items()}
    with closing(sqlite3.connect(tmp_path / "catalogue.sqlite")) as database:
        now = {t: [row[1] for row in database.execute(f'PRAGMA table_info("{t}")')] for t in today}
    assert now == columns, "A released migration was edited. Add a new one instead."


def test_no_row_and_no_stored_field_is_lost(old):
    before = rows_in(old.home / "catalogue.sqlite")
    with open_workspace() as workspace, workspace.catalogue.reading() as connection:
        for column in value_columns():
            for text, value in connection.execute(select(cast(column, Text).label("text"), column)):
                then, now = json.loads(text), json.loads(column.type.process_bind_param(value, None))
                assert within(now, then) == then, f"{column} is no longer read in full."
    after = {name.removeprefix("old_"): rows for name, rows in rows_in(old.home / "catalogue.sqlite").items()}
    assert [table for table in before if len(after.get(table, ())) < len(before[table])] == []


def test_the_commands_show_what_they_did(old):
    assert_shows_what_it_did(old)


def test_so_they_do_on_postgresql(old, postgres_url):  # noqa: F811
    url = postgres_url.replace("postgresql:", "postgresql+psycopg:")
    copy_to_postgresql(old.home / "catalogue.sqlite", url)
    assert_shows_what_it_did(old)


def test_the_journals_still_undo(old):
    imports = {each["import"]["title"]: each["import"]["id"] for each in old.shown["imports list"]}
    old.user.run("repair", "--undo", old.root / "roms")
    old.user.run("imports", "undo", imports["Heron.gb"], imports["Owl.nes"])
    old.user.run("imports", "restore", imports["Otter (Japan)"])
    assert old.hard_links and not any((old.root / name).exists() for name in old.hard_links)
    back = ("roms/toy/hop/A.PAK.bin", "new/Heron.gb", "roms/gb/Owl.nes", "roms/gb/Otter.gb")
    assert [name for name in back if not (old.root / name).is_file()] == []


def test_tokens_and_sessions_sign_in_and_evidence_is_served(old, monkeypatch):
    monkeypatch.setattr(sessions, "time", SimpleNamespace(time=lambda: old.stored_at))
    with open_workspace() as workspace, TestClient(create_app(workspace)) as client:

        def get(route, token):
            return client.get(f"/api/v1{route}", headers={"Authorization": f"Bearer {old.secrets[token]}"})

        assert [get("/games", name).status_code for name in ("admin", "den", "revoked")] == [200, 403, 401]
        assert sessions.signed_in(workspace, old.secrets["session"]).name == "admin"
        moth = by_name(old.shown["list"])["Moth.gb"]["id"]
        assert get(f"/games/{moth}/picture", "admin").content.startswith(b"\x89PNG")
        assert get(f"/games/{moth}/recording", "admin").is_success


def test_the_server_goes_on_with_its_jobs(old):
    with Site(old.root, settings=None, admin=old.secrets["admin"]) as site:
        site.serve("--no-bench")
        vole = until(lambda: (game := site.games()["Vole.gb"])["verdict"] and game)
        assert (vole["verdict"], vole["machine"]) == ("booted", "garage")
        assert site.api.get(f"/games/{vole['id']}/picture").content.startswith(b"\x89PNG")
        assert Scripted(site.client(old.secrets["den"])).claim(30).name == "Heron.gb"


def test_an_exported_library_recognises_a_changed_copy_elsewhere(old, monkeypatch):
    monkeypatch.setenv("BOOTPROOF_HOME", str(old.root / "elsewhere"))
    old.user.run("library", "merge", old.root / "library.jsonl.gz")
    (hack,) = old.user.json("identify", old.root / "roms/gb/Moth hack.gb")
    assert "Moth (USA)" in [each["name"] for each in hack["identity"]["candidates"]]


def test_the_users_tables_and_an_agents_files_are_read(old):
    assert load_core_rows(old.home)["toybox"].options == {"toybox_speed": "fast"}
    assert load_profiles(old.home)["player"].systems == ("toy",)
    rows = (*load_phrase_rows(old.home), *load_controller_rows(old.home), *load_patterns(old.home))
    assert {"goblins", "mine", "toy"} <= {row.id for row in rows}
    with open_workspace(old.root / "den") as machine:
        played = PlayedGames(machine.home / "agent/played.json", machine, Shares())
        (report,) = played.unreported(may_read=True)
    assert (report.name, played.line_for(report.key).profile) == ("Heron.gb", "mednafen")
    assert not MuteJournal(old.root / "den").is_empty
