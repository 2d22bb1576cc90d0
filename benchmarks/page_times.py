"""How long the report takes to open in Chromium, and the pages of a real `serve` to answer."""

import re
import secrets
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import httpx
import psutil
from measuring import BOOTPROOF, environment_for
from playwright.sync_api import sync_playwright

from bootproof.model.machines import Role
from bootproof.services.admin.tokens import add_token
from bootproof.services.workspace import open_workspace

Figures = Iterator[tuple[str, float]]

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_NOTE_FIRST_PICTURE = (
    "document.addEventListener('load', () => window.firstPicture ??= performance.now(), true)"
)
_ROUNDS, _MOST_SECONDS = 7, 180
_PAGES = (
    *("/", "/games", "/games?q=nothing+has+this", "/games?show=attention", "/games?problem=threat"),
    *("/systems/nes", "/systems/nes?after={game}", "/systems/nes?show=booted", "/systems/nes?status=ask"),
    *("/systems/nes?q=subtitle+777&show=black", "/games/{game}", "/machines", "/imports", "/wanted"),
    *("/activity", "/settings", "/settings/lists", "/api/v1/games", "/api/v1/games?search=nothing"),
)
_COUNTED_PAGES = ("/systems/nes/lists", "/systems/arcade/lists", "/systems/nes/achievements")


def report_figures(report: Path) -> Figures:
    yield "report: size, MB", report.stat().st_size / 1e6
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        print("The report is not opened: that needs Chromium on PATH.", file=sys.stderr)
        return
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=program, args=_OFFLINE).new_page(offline=True)
        page.set_default_timeout(_MOST_SECONDS * 1000)
        page.add_init_script(_NOTE_FIRST_PICTURE)
        page.goto(report.as_uri())
        page.wait_for_function("() => window.firstPicture")
        yield "report: first picture, ms", page.evaluate("firstPicture")
        loaded = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
        yield "report: all loaded, ms", page.evaluate(loaded)
        for which, words in (("first", "subtitle 777"), ("next", "subtitle 888")):
            search = """words => {
                const began = performance.now();
                filters.elements.search.value = words;
                applyFilters();
                return performance.now() - began;
            }"""
            yield f"report: {which} search, ms", page.evaluate(search, words)


def server_figures(home: Path) -> Figures:
    with _signed_in(home) as (client, server):
        yield "serve: MB at its start", _peak_megabytes(server)
        game = client.get("/api/v1/games?system=nes&search=subtitle+55").json()["items"][0]["id"]
        firsts = []
        for pattern in _PAGES:
            first, *later = (_visit(client, pattern.format(game=game))[0] for _ in range(1 + _ROUNDS))
            firsts.append(first)
            yield f"{pattern}, ms", statistics.median(later)
        yield "the slowest first visit, ms", max(firsts)
        yield "serve: peak MB", _peak_megabytes(server)
        for path in _COUNTED_PAGES:
            began, used, meanwhile, counting = time.monotonic(), sum(server.cpu_times()[:2]), [], True
            while counting:
                taken, counting = _visit(client, path)
                meanwhile.append(taken)
                if time.monotonic() - began > _MOST_SECONDS:
                    raise TimeoutError(f"{path} is still counting.")
                time.sleep(0.2 * counting)
            yield f"{path}: counting, s", time.monotonic() - began
            yield f"{path}: counting, s of CPU", sum(server.cpu_times()[:2]) - used
            yield f"{path}: meanwhile, ms", statistics.median(meanwhile)
            yield f"{path}, ms", statistics.median(_visit(client, path)[0] for _ in range(_ROUNDS))
        yield "serve: peak MB with those counts", _peak_megabytes(server)


@contextmanager
def _signed_in(home: Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with open_workspace(home) as workspace:
        token = add_token(workspace, secrets.token_hex(4), Role.ADMIN)
    command = [*BOOTPROOF, "serve", "--port", "0", "--no-bench"]
    with subprocess.Popen(command, env=environment_for(home), stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr if line.startswith("Serving")).split()[-1]
            Thread(target=server.stderr.read, daemon=True).start()  # A full pipe would stall it.
            headers = {"Origin": url, "Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=url, headers=headers, timeout=_MOST_SECONDS) as client:
                client.post("/sign-in", data={"token": token})
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def _visit(client: httpx.Client, path: str) -> tuple[float, bool]:
    answer = client.get(path).raise_for_status()
    return answer.elapsed.total_seconds() * 1000, "Counting…" in answer.text


def _peak_megabytes(process: psutil.Process) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024
