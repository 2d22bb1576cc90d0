import logging
import time
import traceback
from contextlib import closing
from email.utils import formatdate

import pytest
from support.achievements_server import KEY, Reply, filler, md5, row, serving

from bootproof.identity.achievements.service import PAGE_SIZE, Service
from bootproof.identity.achievements.transport import KeyRefusedError, ServiceError, Transport
from bootproof.model.achievements import Acceptance, AcceptedDump
from bootproof.model.errors import BootproofError


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving() as site:
        site.games = filler(3)
        yield site


@pytest.fixture
def waits():
    return []


@pytest.fixture
def service(site, waits):
    with closing(Service(Transport(1, 5, waits.append), f"{site.url}/API/", KEY)) as service:
        yield service


def once(site, reply):
    replies = [reply]
    site.interfere = lambda *_: replies.pop() if replies else None


@pytest.mark.parametrize(
    ("count", "largest_page"), [(0, 500), (1, 500), (PAGE_SIZE, 500), (1201, 500), (7, 2), (3, 1)]
)
def test_every_page_is_read(site, service, count, largest_page):
    site.games, site.largest_page = filler(count), largest_page
    assert [one.id for one in service.game_list(4)] == [game["ID"] for game in site.games]


def test_a_server_that_ignores_paging_is_read_once(site, service):
    site.interfere = lambda *_: Reply(filler(600))
    assert len(service.game_list(4)) == 600


def test_a_list_that_shifts_between_pages_is_not_taken_as_whole(site, service):
    site.games = filler(600)

    def withdraw_a_game(_, query):
        if query["o"] != "0":
            del site.games[0]

    site.interfere = withdraw_a_game
    with pytest.raises(ServiceError, match="changed while it was read"):
        service.game_list(4)


def test_requests_are_paced_and_retry_after_is_kept(site, service, waits):
    once(site, Reply("", 429, {"Retry-After": "42"}))
    assert len(service.game_list(4)) == 3
    assert waits == [0, 42, 1]


def test_retry_after_may_be_a_date(site, service, waits):
    once(site, Reply("", 503, {"Retry-After": formatdate(time.time() + 100, usegmt=True)}))
    service.game_list(4)
    assert 90 < waits[1] <= 100


def test_a_lasting_fault_is_retried_ever_more_slowly(site, service, waits):
    site.interfere = lambda *_: Reply("<html>Bad gateway</html>", 502)
    with pytest.raises(ServiceError, match="502"):
        service.game_list(4)
    assert waits == [0, 2, 4, 8]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply({"message": f"{KEY} is wrong"}, 401), "refused the key"),
        (Reply("Invalid API Key"), "refused the key"),
        (Reply(f"<html>Blocked: {KEY}</html>", 403), "status 403"),
        (Reply(f"<html>Maintenance: {KEY}</html>"), "web page"),
        (Reply({"success": False, "error": KEY}), "error message"),
        (Reply("", 429), "keeps limiting"),
        (Reply("", 429, {"Retry-After": "3600"}), "60 minutes"),
        (Reply("", 429, {"Retry-After": "9" * 400}), "1440 minutes"),
        (Reply("", 302, {"Location": "/elsewhere"}), "status 302"),
        (Reply(filler(2), missing_bytes=9), "broke off"),
        (Reply(filler(2, console=7)), "another console"),
    ],
)
def test_each_fault_is_named_without_the_key(site, service, caplog, reply, cause):
    caplog.set_level(logging.DEBUG, "httpx")
    site.interfere = lambda *_: reply
    with pytest.raises(ServiceError, match=cause) as raised:
        service.game_list(4)
    assert "API_GetGameList" in caplog.text
    assert KEY not in caplog.text + "".join(traceback.format_exception(raised.value))
    assert not site.asked("elsewhere")


def test_a_silent_server_times_out(site, waits):
    site.interfere = lambda *_: Reply([], delay=30)
    service = Service(Transport(0, 0.05, waits.append), site.url, KEY)
    with closing(service), pytest.raises(ServiceError, match=r"did not answer within 0\.05 seconds"):
        service.game_list(4)


def test_a_wrong_key_is_tried_only_once(site, waits):
    service = Service(Transport(0, 5, waits.append), site.url, "wrong")
    with closing(service), pytest.raises(KeyRefusedError):
        service.game_list(4)
    assert len(site.requests) == 1


def test_an_unusable_key_or_address_is_refused_before_any_request(site):
    with closing(Transport(0, 5, time.sleep)) as transport:
        with pytest.raises(BootproofError, match="not a RetroAchievements web API key"):
            Service(transport, site.url, "kéy\nkey")
        with pytest.raises(BootproofError, match="must start with https://"):
            Service(transport, site.url.removeprefix("http://"), KEY)


def test_all_of_a_games_hashes_are_paged(site, service):
    site.games = [row(1, "Moth", *(md5(str(n)) for n in range(60)))]
    site.rejected, site.names = {md5("x"): (1, "incompatible")}, {md5("x"): "Moth v1.1 (USA).gb"}
    found = service.all_dumps(1)
    assert (len(found), found[-1]) == (
        61,
        AcceptedDump(md5("x"), 1, Acceptance.INCOMPATIBLE, "Moth v1.1 (USA)"),
    )


@pytest.mark.parametrize("state", ["incompatible", "untested", "patch-required"])
def test_the_emulators_route_gives_the_game_and_the_state(site, service, state):
    site.rejected = {md5("x"): (31_337, state)}
    assert service.rejected_dumps(md5("x")) == [AcceptedDump(md5("x"), 31_337, Acceptance(state))]
    assert service.rejected_dumps(md5("y")) == []
    assert all("y" not in query for query in site.asked("dorequest"))
