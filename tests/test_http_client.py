import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from bootproof.plumbing.http_client import SHORT_RETRY_WITH_POST, http_client


@pytest.fixture
def server(monkeypatch):
    """It is busy for every other request."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(503 if len(asked) % 2 else 200)
            self.send_header("Content-Length", "0")
            self.end_headers()

        do_POST = do_GET

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", asked
        listening.shutdown()


def test_a_passing_fault_is_retried_but_a_post_only_when_asked(server):
    url, asked = server
    with http_client(5) as client, http_client(5, retry=SHORT_RETRY_WITH_POST) as repeating:
        answers = client.get(url), repeating.post(url), client.post(url)
    assert ([answer.status_code for answer in answers], len(asked)) == ([200, 200, 503], 5)


def test_the_users_proxy_is_used_unless_switched_off(server, monkeypatch):
    url, asked = server
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("http_proxy", url)
    for use_proxy in (True, False):
        with http_client(5, use_proxy=use_proxy) as client:
            client.get(f"{url}/list")
    assert asked == [f"{url}/list"] * 2 + ["/list"] * 2
