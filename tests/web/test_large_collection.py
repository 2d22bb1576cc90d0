"""Home's groups, the wall and its selection, the machines, and life under a proxy's sub-path."""

import ast
import platform
import re
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from support import lists
from support.browser import browser, page  # noqa: F401
from support.cartridges import title_screen
from support.cli import put
from support.fleet import until
from support.trust import Household
from support.web_app import serving

import bootproof
from bootproof.demo import nes
from bootproof.demo.scenes import DemoScene
from bootproof.fleet.submitting import add_jobs, new_id
from bootproof.model import wire
from bootproof.model.jobs import Eligibility, Job, Priority
from bootproof.model.machines import InstalledEmulator, Role, Setup
from bootproof.model.media import Kind
from bootproof.model.verdicts import BootResult, Fault, Ruling, Verdict
from bootproof.services.collection.identify import identify
from bootproof.services.references.dats import add_lists
from bootproof.services.verdicts.machines import report_machine
from bootproof.services.workspace import open_workspace
from bootproof.web import causes
from bootproof.web.overview import summed, totals_by_system, waiting_tests
from bootproof.web.pages.wording import sentence

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location /games/ {{
            proxy_pass {server}/;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-Proto $scheme;
            proxy_set_header X-Forwarded-Prefix /games;
        }}
        location / {{ return 418; }}
    }}
}}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("account") / "bootproof"
    put(home / "settings.toml", "auto_play = false\nindex_mame = false\n")
    (home.parent / "roms").mkdir()
    with serving(home, home.parent / "roms") as started:
        yield started


@pytest.fixture(scope="module")
def house(server):
    with open_workspace(server.home) as workspace:
        yield Household(workspace)


def test_games_that_wait_for_one_file_are_one_line(server, house, monkeypatch):
    house.save(
        *(
            replace(
                game,
                medium=replace(game.medium, kind=Kind.DISC, serial="SLUS-00001"),
                boot=BootResult(Ruling(Verdict.UNTESTED, f"Copy scph5501.bin to bios{n % 2}.", Fault.SETUP)),
            )
            for n, game in enumerate(house.shelve(30, "psx", "Disc {}.cue"))
        )
    )
    client = server.session(server.token("ada"))
    until(lambda: "30 games wait for scph5501.bin" in client.get("/").text)
    (wall,) = re.findall(r'class="title" href="(/games\?cause=setup.*?)"', client.get("/").text)
    assert client.get(wall).text.count('class="card"') == 30

    grouping, totals = causes.Causes(house.workspace), summed(totals_by_system(house.workspace).values())

    def is_named():
        return "30 games wait for scph5501.bin" in [group.headline for group in grouping.groups(totals)]

    monkeypatch.setattr(causes, "_FIRMWARE_KEPT_SECONDS", 0)
    monkeypatch.setattr(causes, "_WAIT_SECONDS", 60)
    assert is_named()
    # The line keeps its words while the emulators are asked again, however long that takes.
    monkeypatch.setattr(causes.Causes, "_ask", lambda *_: None)
    assert is_named() and is_named()


def test_an_upgradable_release_is_had_on_the_page_as_in_the_totals(server):
    held = title_screen("OLD")
    releases = {"Hop (USA)": held, "Hop (USA) (Rev 1)": title_screen("NEW")}
    listed = lists.logiqx("Nintendo - Game Boy", *(lists.game(*each) for each in releases.items()))
    with open_workspace(server.home) as workspace:
        list(add_lists(workspace, [put(server.home.parent / "gb.dat", listed)]))
        list(identify(workspace, [put(server.home.parent / "kept/Hop.gb", held)]))
    client = server.session(server.token("collector"))
    until(lambda: "Counting" not in client.get("/systems/gb/lists").text)
    words = " ".join(re.sub(r"<.*?>", " ", client.get("/systems/gb/lists?show=have").text).split())
    assert "All 2 Have 1 Missing 1 Upgradable 1 Hop (USA) Better: Hop (USA) (Rev 1)" in words


def test_games_that_no_machine_can_run_are_no_tests_to_go(server, house):
    (game,) = house.shelve(1, "saturn", "Parked {}.cue")
    why = "Add its list with `bootproof dats add`."
    house.save(replace(game, boot=BootResult(Ruling(Verdict.UNTESTED, why, Fault.SETUP))))
    before = waiting_tests(house.workspace)[Priority.SECOND_LOOK]
    parked = Job(
        new_id(), game.id, "saturn", Priority.SECOND_LOOK, eligibility=Eligibility.MACHINES, note=why
    )
    add_jobs(house.workspace, [parked])
    assert waiting_tests(house.workspace)[Priority.SECOND_LOOK] == before
    text = server.session(server.token("al")).get(f"/games/{game.id}").text
    assert text.count("Add its list") == 1 and "bootproof dats" not in text
    report_machine(house.workspace, "attic", Setup((InstalledEmulator("Mednafen", "1", ("saturn",)),)))
    assert waiting_tests(house.workspace)[Priority.SECOND_LOOK] == before + 1


def test_settings_shows_the_shelf_that_serve_was_given(server):
    text = server.session(server.token("bo")).get("/settings").text
    assert f"also names <code>{server.home.parent / 'roms'}</code>" in text


def test_the_wall_counts_what_it_shows_and_acts_on_a_selection(server, house, page):  # noqa: F811
    reds, blues = house.shelve(4, "gba", "Red {}.gba"), house.shelve(2, "gba", "Blue {}.gba")
    house.test("den", [*reds[:3], *blues], "failed")
    server.sign_in(page, server.token("bea"))
    page.goto(f"{server.url}/games?q=red")
    page.get_by_role("link", name="Failed 3").click()
    page.get_by_role("link", name="Game Boy Advance 3").click()
    expect(page.locator(".card")).to_have_count(3)
    page.get_by_label("Identity").select_option("exact")
    expect(page.locator(".empty")).to_contain_text("No game matches")
    page.go_back()
    expect(page.get_by_label("Identity")).to_have_value("")

    page.get_by_label(f"Select {reds[0].title}").check()
    house.test("den", reds[3:], "failed")
    expect(page.locator(".card")).to_have_count(4)
    page.get_by_label(f"Select {reds[1].title}").click(modifiers=["Shift"])
    for left in (2, 0):
        page.get_by_label("What to do with them").select_option("booted")
        page.get_by_role("button", name="Apply").click()
        expect(page.locator("#question")).to_contain_text("2 games?")
        page.locator("#question button").click()
        expect(page.locator("#wall-tools")).to_be_visible()
        expect(page.locator(".card")).to_have_count(left)
        if left:
            page.get_by_label("Select all 2").check()
    assert house.verdicts([*reds, *blues]) == [Verdict.BOOTED] * 4 + [Verdict.FAILED] * 2


def test_a_double_click_moves_once_and_the_history_tells_the_new_name(server, house):
    lost = put(server.home.parent / "roms/gb/Lost.gb", nes.cartridge([DemoScene(["LOST"])]))
    (game,) = identify(house.workspace, [lost])
    client, url = server.session(server.token("cy")), f"/games/{game.id}"
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(client.post, [f"{url}/reshelve"] * 2))
    for answer in answers:
        assert "refused" not in answer.headers.get("set-cookie", "")
    until(lambda: "from Lost.gb to Lost.nes" in client.get(url).text.partition('id="history"')[2])
    assert 'id="question"' in client.post(f"{url}/reshelve/undo").text and not lost.exists()


def test_a_machine_says_why_it_waits_and_leaves_the_bench_its_card(server):
    client, name = server.session(server.token("dee")), platform.node()

    def agent(secret, message, path):
        headers = {"Authorization": f"Bearer {secret}"}
        return httpx.post(f"{server.url}/api/v1/agent/{path}", content=message.encode(), headers=headers)

    first = server.token(name, Role.MACHINE)
    claim = wire.Claim(wait=0, busy="the agent cannot see whether anyone is here")
    agent(first, wire.Hello(), "hello").raise_for_status()
    agent(first, claim, "claim").raise_for_status()
    until(lambda: f"{name} (bench)" in client.get("/machines").text)
    assert "It takes no game now: the agent cannot see" in client.get("/machines").text
    shown = client.post("/tokens/renew", data={"name": name, "sure": 1}, follow_redirects=True)
    second = re.search(r"bp_[\w-]+", client.get(shown.url).text)[0]
    assert [agent(each, claim, "claim").status_code for each in (first, second)] == [401, 200]
    client.post("/tokens/revoke", data={"name": name, "sure": 1})
    assert agent(second, claim, "claim").status_code == 401


@pytest.mark.skipif(not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl")
def test_everything_stays_under_a_proxys_sub_path(server, browser, tmp_path):  # noqa: F811
    """The sub-path is also the name of a page, which a careless prefix would confuse."""
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=proxy"
    subprocess.run(["openssl", "req", "-x509", *key.split()], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = put(tmp_path / "nginx.conf", NGINX.format(port=port, server=server.url))
    put(server.home.parent / "roms/gb/Proxied.gb", title_screen("PROXIED"))
    base, context = f"https://127.0.0.1:{port}/games", browser.new_context(ignore_https_errors=True)
    with subprocess.Popen(["nginx", "-e", "stderr", "-p", tmp_path, "-c", settings]) as proxy:
        try:
            until((tmp_path / "nginx.pid").exists)
            tab, failed = context.new_page(), []
            tab.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
            tab.goto(f"{base}/games/?q=proxied&show=booted")
            tab.get_by_label("Admin token").fill(server.token("eve"))
            tab.keyboard.press("Enter")
            tab.get_by_role("button", name="Scan now").click()
            tab.locator(".card").click(timeout=90_000)
            until(lambda: tab.locator(".still img").evaluate("picture => picture.naturalWidth"))
            # Safari asks for two bytes first, and plays nothing unless it gets just those.
            video = tab.locator("video").evaluate("video => video.src")
            answer = context.request.get(video, headers={"Range": "bytes=0-1"})
            assert (answer.status, answer.body(), answer.headers["content-type"]) == (
                206,
                b"\x1aE",
                "video/webm",
            )
            assert [(e["path"], e["secure"]) for e in context.cookies()] == [("/games", True)]
            for path in re.findall(r'href="/games(/\w*)"', tab.content()):
                text = context.request.get(base + path).text()
                assert set(re.findall(r'="(/\w*)', re.sub(r"(placeholder|value)=", "", text))) == {
                    "/games"
                }, path
            tab.get_by_role("button", name="Sign out").click()
            expect(tab).to_have_url(f"{base}/sign-in")
            assert not failed
        finally:
            context.close()
            proxy.terminate()


def test_advice_to_run_a_command_becomes_a_link():
    said = sentence("There is no list for <b>, so add one with `bootproof dats add`. See `bootproof doctor`.")
    assert said == (
        'There is no list for &lt;b&gt;, so add one under <a href="/settings/lists">Reference lists</a>. '
        "See <code>bootproof doctor</code>."
    )


def test_no_sentence_advises_a_command_whose_job_a_page_does():
    has_a_page = re.compile(
        r"bootproof (dats|patch|organise|firmware|settle|settings (inbox|shelves|allow_unc))"
    )
    texts = [
        ast.literal_eval(found)
        for package in ("identity", "media", "judge", "services")
        for file in (Path(bootproof.__file__).parent / package).rglob("*.py")
        for found in re.findall(r'"[^"\n]*`bootproof [^"\n]*"(?!")', file.read_text(encoding="utf-8"))
    ]
    texts.append("To start them all the same, run `bootproof settings allow_unconfined true`.")
    assert len(texts) > 20
    assert [text for text in texts if has_a_page.search(sentence(text))] == []
