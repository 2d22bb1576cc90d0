"""A real `serve` on loopback, and a browser that is signed in to it."""

import os
import re
import subprocess
from contextlib import contextmanager

import httpx
from support.cli import COMMAND
from support.fleet import until

from bootproof.model.machines import Role
from bootproof.services.admin.tokens import add_token
from bootproof.services.workspace import open_workspace

PATIENCE = 60


class Server:
    def __init__(self, home, url):
        self.home, self.url = home, url

    def token(self, name, role=Role.ADMIN):
        with open_workspace(self.home) as workspace:
            return add_token(workspace, name, role)

    def session(self, token):
        """A client that sends what a browser on the server's own pages does."""
        client = httpx.Client(base_url=self.url, headers={"Origin": self.url}, timeout=PATIENCE)
        assert client.post("/sign-in", data={"token": token}).headers["Location"] == "/"
        return client

    def sign_in(self, page, token):
        page.context.set_offline(False)
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(self.url)
        page.get_by_label("Admin token").fill(token)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Sign out").wait_for()


@contextmanager
def serving(home, *options):
    home.mkdir(parents=True, exist_ok=True)
    log = home.parent / "serve.log"
    environment = os.environ | {"BOOTPROOF_HOME": str(home), "HOME": str(home.parent)}
    with log.open("w") as errors:
        process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *options], env=environment, stderr=errors
        )
    try:
        until(lambda: process.poll() is not None or "Serving on" in log.read_text())
        assert process.poll() is None, log.read_text()
        yield Server(home, re.search(r"Serving on (http\S+)", log.read_text())[1])
    finally:
        process.terminate()
        try:
            process.wait(20)
        finally:
            process.kill()
    assert "Traceback" not in log.read_text(), log.read_text()
