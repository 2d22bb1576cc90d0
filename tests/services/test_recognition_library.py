"""Sharing the recognition library: as a file, and as a service on the loopback address."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support.discs import saved
from support.floppies import adf, spoilt

from bootproof.services.collection.recognition import live
from bootproof.services.collection.recognition.service import answer
from bootproof.services.collection.recognition.sources import LocalLibrary
from bootproof.services.references.library_sharing import SHARED_FILE
from bootproof.services.workspace import open_workspace


@pytest.fixture
def exported(collector, monkeypatch):
    """Makes a friend's library file, of the disk with this seed."""

    def export(name, seed):
        with monkeypatch.context() as friend:
            friend.setenv("BOOTPROOF_HOME", str(collector.folder / name))
            collector.run("learn", saved(collector.folder / f"{name}.adf", adf(seed)))
            collector.run("library", "export", collector.folder / f"{name}.gz")
        return collector.folder / f"{name}.gz"

    return export


def copy_of(collector, seed):
    path = collector.folder / f"copy{seed}.adf"
    return collector.identifies(path, None if path.exists() else spoilt(adf(seed), [1]))["identity"]


def test_merged_libraries_add_up_and_hold_no_game_data(collector, exported):
    files = exported("One", 1), exported("Two", 2)
    assert copy_of(collector, 1)["name"] is None
    for file in (*files, files[0]):
        collector.run("library", "merge", file)
    assert "0 new references" in collector.err
    assert [copy_of(collector, seed)["name"] for seed in (1, 2)] == ["One", "Two"]
    assert collector.json("library", "show") == [{"listed": 0, "learnt": 0, "merged": 2, "shared": 0}]
    assert len(gzip.decompress(files[0].read_bytes())) < len(adf()) / 50


def test_an_update_replaces_the_last_and_keeps_it_as_backup(collector, exported, home):
    one, two, backup = exported("One", 1), exported("Two", 2), home / f"{SHARED_FILE}.backup"
    for file in (one, two):
        collector.run("library", "update", file)
    assert [copy_of(collector, seed)["name"] for seed in (1, 2)] == [None, "Two"]
    assert backup.read_bytes() == one.read_bytes()
    collector.run("library", "update", backup)
    assert [copy_of(collector, seed)["name"] for seed in (1, 2)] == ["One", None]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-6],
        lambda data: b"",
        lambda data: b"<html>",
        lambda data: gzip.compress(gzip.decompress(data) + b'{"name": 1}\n'),
        lambda data: gzip.compress(gzip.decompress(data).replace(b'"version":1', b'"version":2')),
        lambda data: gzip.compress(gzip.decompress(data).replace(b'"size":901120', b'"size":1')),
    ],
)
def test_a_bad_update_changes_nothing(collector, exported, home, damage):
    one = exported("One", 1)
    collector.run("library", "update", one)
    bad = saved(collector.folder / "bad.gz", damage(exported("Two", 2).read_bytes()))
    collector.run("library", "update", bad)
    assert (collector.status, "bad.gz" in collector.err) == (2, True)
    assert [path.read_bytes() for path in home.glob("*recognition*")] == [one.read_bytes()]
    assert [copy_of(collector, seed)["name"] for seed in (1, 2)] == ["One", None]


@pytest.fixture
def service(collector, exported, monkeypatch):
    exported("One", 1)
    monkeypatch.setenv("BOOTPROOF_LIBRARY_TOKEN", "letmein")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.headers["Authorization"] != "Bearer letmein":
                return self.send_error(401)
            if self.command == server.failing:
                return self.send_error(500)
            with friend.catalogue.reading() as connection:
                reply = answer(
                    LocalLibrary(connection), self.command, self.path.removeprefix("/api/v1"), body
                )
                self.send_response(reply.status)
                self.end_headers()
                return self.wfile.writelines(reply.body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with open_workspace(collector.folder / "One") as friend, HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.failing = f"http://127.0.0.1:{server.server_port}/api/v1", None
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_service_is_asked_only_once_it_is_set(collector, service):
    assert copy_of(collector, 1)["name"] is None
    collector.run("settings", "recognition_service", service.url)
    identity = copy_of(collector, 1)
    assert (identity["status"], identity["name"], identity["score"]) == ("near", "One", 89)


@pytest.mark.parametrize("failing", ["GET", "POST"])
def test_a_failing_service_is_reported_and_asked_again_next_time(collector, service, failing):
    collector.run("settings", "recognition_service", service.url)
    service.failing = failing
    assert "answered with status 500" in copy_of(collector, 1)["reason"]
    service.failing = None
    assert copy_of(collector, 1)["name"] == "One"


def test_a_run_that_stays_up_asks_a_failed_service_again_after_a_while(collector, service):
    collector.run("settings", "recognition_service", service.url)
    with open_workspace() as workspace:
        service.failing = "GET"
        failed = live.live_service(workspace)
        service.failing = None
        assert live.live_service(workspace).failure
        failed.since -= live.RENEWED_SECONDS
        assert not live.live_service(workspace).failure


def test_an_update_from_a_service_needs_its_token(collector, service, monkeypatch):
    collector.run("library", "update", service.url)
    assert copy_of(collector, 1)["name"] == "One"
    monkeypatch.delenv("BOOTPROOF_LIBRARY_TOKEN")
    collector.run("library", "update", service.url)
    assert (collector.status, "BOOTPROOF_LIBRARY_TOKEN" in collector.err) == (2, True)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/recognition/nearest", b'{"keys": [-1]}', 422),
        ("/recognition/nearest", b"\xff", 422),
        ("/x", b"", 404),
    ],
)
def test_the_service_refuses_bad_questions(path, body, status):
    assert answer(None, "POST", path, body).status == status
