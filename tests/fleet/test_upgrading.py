"""The jobs of a home of the first format are carried over to DBOS."""

from pathlib import Path

import pytest
from compatibility.stored import HOMES, copy_to_postgresql, lay_out, rows_in
from dbos import DBOS, DBOSClient
from support.fleet import until
from support.postgres import postgres_server, postgres_url  # noqa: F401

from bootproof.catalogue import old_jobs, pruning
from bootproof.fleet.server import Fleet
from bootproof.fleet.views import job_page
from bootproof.services.workspace import open_workspace


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_each_job_keeps_its_id_and_its_place_and_a_delivery_is_recorded(database, tmp_path, request):
    lay_out(HOMES[0], tmp_path)
    home, mirror = tmp_path / "server", f"sqlite:///{tmp_path}/server/queues.sqlite"
    before = rows_in(home / "catalogue.sqlite")
    if database == "postgresql":
        mirror = request.getfixturevalue("postgres_url").replace("postgresql:", "postgresql+psycopg:")
        copy_to_postgresql(home / "catalogue.sqlite", mirror)
    # That format mirrored each waiting job as a workflow of the same name and id.
    DBOS.migrate(mirror)
    client = DBOSClient(system_database_url=mirror)
    for job in before["jobs"]:
        key = f"{job['id']}.{job['attempt']}"
        client.enqueue({"workflow_name": "test", "queue_name": job["queue"], "workflow_id": key}, key)
    client.destroy()

    (home / "settings.toml").write_text("")
    with open_workspace(home) as workspace:
        with workspace.catalogue.reading() as connection:
            spared = pruning.needed_evidence(connection)
        assert {Path(file["name"]).stem for file in before["delivered_files"]} <= spared
        fleet = Fleet(workspace, [], 0)

        def shown():
            return job_page(workspace, None, 0, len(before["jobs"]))[0]

        expected = [(job["id"], job["state"].replace("delivered", "running")) for job in before["jobs"]]
        assert [(job["id"], job["state"]) for job in shown()] == expected
        with fleet.running():
            vole = until(lambda: shown()[-1]["state"] == "done" and shown()[-1]["game"])
            leased = fleet.dispatcher.lease("den", ["gb"], lambda *_: None)
        assert (vole["verdict"], vole["machine"]) == ("booted", "garage")
        assert (leased.id, leased.repair) == (before["jobs"][3]["id"], True)
        for file in before["delivered_files"]:
            assert (home / file["name"]).read_bytes() == file["content"]
        with workspace.catalogue.reading() as connection:
            assert not old_jobs.exist(connection)
    assert not (home / "queues.sqlite").exists()
