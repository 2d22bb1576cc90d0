from playwright.sync_api import expect
from support.browser import browser, page  # noqa: F401
from support.cartridges import title_screen
from support.cli import put
from support.in_process import command
from support.web_app import serving

import bootproof


def test_the_report_and_the_games_page_tell_of_a_wrong_checksum(tmp_path, home, page):  # noqa: F811
    good = title_screen()
    (game,) = bootproof.identify(put(tmp_path / "gb/Moth.gb", good[:-1] + bytes([good[-1] ^ 1])))
    page.goto(f"file://{command('report').stdout.strip()}")
    page.locator(".card").click()
    expect(page.locator("[data-field=checksum]")).to_contain_text("Wrong. The file may be damaged")
    with serving(home) as server:
        shown = server.session(server.token("me")).get(f"/games/{game['id']}").text
    assert "<dt>Cartridge checksum</dt>" in shown and "Wrong. The file may be damaged" in shown
