"""The JSON API, through the whole application."""

import json
from dataclasses import replace

import pytest
from fastapi import APIRouter, Request
from fastapi.testclient import TestClient
from pydantic import TypeAdapter
from support.cli import bootproof, put
from support.trust import Household

from bootproof.model.machines import Role
from bootproof.model.verdicts import Verdict
from bootproof.services.admin.tokens import add_token, revoke_token
from bootproof.services.verdicts.overrule import overrule
from bootproof.services.workspace import open_workspace
from bootproof.web.api import schemas
from bootproof.web.app import create_app
from bootproof.web.auth import MachineToken

uploads = APIRouter(include_in_schema=False)


@uploads.post("/uploads/{name}")
async def upload(request: Request, token: MachineToken):
    return {"from": token.name, "bytes": len(await request.body())}


@pytest.fixture
def house():
    with open_workspace() as workspace:
        yield Household(workspace)


@pytest.fixture
def client_for(house):
    app = create_app(house.workspace, [uploads], {"/uploads/large": 3 << 20})

    def client(role=None):
        secret = role and add_token(house.workspace, role, Role(role))
        return TestClient(app, headers={"Authorization": f"Bearer {secret}"} if secret else {})

    return client


@pytest.fixture
def admin(client_for):
    return client_for("admin")


def every_item(client, url):
    items = []
    while url:
        page = client.get(url).raise_for_status().json()
        items, url = items + page["items"], page["next"]
    return items


def test_each_route_is_closed_to_every_role_that_it_is_not_for(client_for, admin):
    paths = admin.get("/api/v1/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path != "/api/v1/health"]
    assert len(routes) >= 10 and all(paths[path][method]["security"] for method, path in routes)
    stranger, machine, library = client_for(), client_for("machine"), client_for("library")
    for method, path in [*routes, ("get", "/api/v1/openapi.json")]:
        assert stranger.request(method, path).status_code == 401
        assert machine.request(method, path).status_code == 403
        assert (library.request(method, path).status_code == 403) == ("recognition" not in path)
    assert stranger.get("/api/v1/health").json() == {"status": "ok"}
    assert [stranger.get(path).status_code for path in ("/docs", "/api/v1/health/")] == [401, 401]
    assert admin.get("/docs").status_code == 404
    assert admin.post("/api/v1/uploads/small").status_code == 403


def test_a_wrong_or_revoked_token_opens_nothing(house, admin):
    secret = admin.headers["Authorization"].split()[1]
    for wrong in ("", "Bearer", "Bearer ", f"Basic {secret}", f"Bearer {secret[:-1]}", b"Bearer \xff"):
        assert admin.get("/api/v1/games", headers={"Authorization": wrong}).status_code == 401
    assert admin.get("/api/v1/games", headers={"Authorization": f"bearer  {secret}"}).status_code == 200
    revoke_token(house.workspace, "admin")
    refused = admin.get("/api/v1/games")
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("chunked", [False, True])
def test_bodies_are_limited_by_route_whether_or_not_they_state_their_length(client_for, chunked):
    machine = client_for("machine")

    def sent(name, size):
        return machine.post(
            f"/api/v1/uploads/{name}", content=iter([bytes(size)]) if chunked else bytes(size)
        )

    assert sent("large", 3 << 20).json() == {"from": "machine", "bytes": 3 << 20}
    assert sent("small", 1 << 20).status_code == 200
    assert sent("large", (3 << 20) + 1).status_code == 413
    assert "1,048,576 bytes" in sent("small", (1 << 20) + 1).json()["detail"]


def test_the_pages_hold_the_same_objects_as_the_command_line(house, admin):
    house.shelve(3, system=None)
    house.shelve(4, system="nes", name="{}/Same title.nes")
    house.test("tv", house.shelve(3, name="<b>\udcff 東方 {}.gb"))
    listed = [json.loads(line) for line in bootproof("list", "--json").stdout.splitlines()]
    assert len(listed) == 10
    for limit in (1, 3, 5, 1000):
        assert every_item(admin, f"/api/v1/games?limit={limit}") == listed


def test_filters_last_from_page_to_page(house, admin):
    found = house.shelve(6) + house.shelve(2, system="nes", name="nes/100% {}.nes")
    house.test("tv", found[:3])
    house.test("tv", found[5:7], "black")
    for query, expected in {
        "system=NES": found[6:],
        "verdict=booted&verdict=black&system=gb": [*found[:3], found[5]],
        "attention=true": found[5:7],
        "search=%25": found[6:],
        "path=/roms/nes": found[6:],
        "search=%00&path=/%00": [],
        "status=exact": [],
        "problem=threat": [],
    }.items():
        ids = [item["id"] for item in every_item(admin, f"/api/v1/games?limit=1&{query}")]
        assert ids == [game.id for game in expected], query


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("games?limit=0", 422, "limit"),
        ("games?verdict=fine", 422, "booted"),
        ("games?system=gameboi", 400, "gameboi"),
        ("games?cursor=%ff", 422, "cursor"),
        ("games?cursor=WzFd", 422, "cursor"),
        ("games?machine=nobody", 404, "machine"),
        ("games/%00", 404, "game"),
        ("machines/nobody", 404, "machine"),
        (f"activity?before={2**70}", 422, "before"),
    ],
)
def test_a_bad_request_gets_a_sentence(admin, path, status, words):
    answer = admin.get(f"/api/v1/{path}")
    assert answer.status_code == status and words in answer.json()["detail"]


def test_evidence_comes_from_the_deciding_test_or_one_in_the_history(house, admin, tmp_path):
    game, untested, tampered = house.shelve(3)
    house.test("bench", [game])
    house.test("tv", [game], "black")
    base = f"/api/v1/games/{game.id}"
    assert admin.get(f"{base}/picture").content == b"picture on bench"
    last = every_item(admin, f"{base}/history")[-1]
    assert admin.get(f"{base}/picture?test={last['test']}").content == b"picture on tv"
    part = admin.get(f"{base}/recording", headers={"Range": "bytes=2-4"})
    assert (part.status_code, part.content, part.headers["Content-Type"]) == (206, b"234", "video/webm")
    log = admin.get(f"{base}/log").headers
    assert (log["Content-Type"], log["X-Content-Type-Options"]) == ("text/plain; charset=utf-8", "nosniff")
    house.record(tampered, replace(house.result("tv", tampered, "black"), log=put(tmp_path / "private", "x")))
    for absent in (f"{untested.id}/picture", f"{tampered.id}/log", f"{game.id}/log?test=../x"):
        assert admin.get(f"/api/v1/games/{absent}").status_code == 404


def test_a_fleets_answers_are_as_the_schema_says(house, admin):
    found = house.shelve(12)
    house.test("bench", found)
    house.join("living room")
    house.work_off("living room")
    house.join("living room", "2.0")
    house.work_off("living room", lambda game: "black" if game.id == found[0].id else "booted")
    house.test("living room", found[9:10])
    base = f"games/{found[-1].id}"
    answers = {}
    for path, model in {
        "games?machine=living room": schemas.Page[schemas.Game],
        base: schemas.GameInFull,
        f"{base}/history": schemas.Page[schemas.HistoryEvent],
        "machines": schemas.Page[schemas.Machine],
        "machines/living room": schemas.Machine,
        "activity": schemas.Page[schemas.Happening],
    }.items():
        answers[path] = admin.get(f"/api/v1/{path}").json()
        TypeAdapter(model).validate_json(json.dumps(answers[path]), strict=True, extra="forbid")
    assert [game["carried"] for game in answers["games?machine=living room"]["items"]][-3:] == [
        False,
        True,
        True,
    ]
    carried = answers[base]["machines"][-1]
    assert (carried["machine"], carried["tested_on"], carried["carried"]) == ("living room", "bench", True)
    events = answers["activity"]["items"]
    assert every_item(admin, "/api/v1/activity?limit=7") == events
    assert every_item(admin, "/api/v1/activity?limit=7&after=0") == events[::-1]

    assert json.loads(bootproof("machines", "--json").stdout) == answers["machines/living room"]
    shown = bootproof("machines").stdout
    assert "agrees on 9 of 10, 2 carried" in shown and "Game 000.gb: booted, now black" in shown
    assert "Game 011.gb  (carried from bench)" in bootproof("machines", "living room", "--games").stdout
    assert bootproof("activity", "--last", "1").stdout.endswith(f"  {events[0]['sentence']}\n")


def test_a_machines_result_is_a_tests_though_the_game_is_overruled(house, admin):
    found = house.shelve(12)
    house.test("bench", found)
    house.join("den")
    house.work_off("den")
    overrule(house.workspace, found[-1].id, Verdict.FAILED, "ada")
    game = admin.get(f"/api/v1/games/{found[-1].id}").json()
    assert game["verdict"] == "failed"
    assert [(row["verdict"], row["carried"]) for row in game["machines"]] == [
        ("booted", False),
        ("booted", True),
    ]
    assert admin.get("/api/v1/games?machine=den").json()["items"][-1]["verdict"] == "booted"
