"""Requests to the server, sent again until it answers."""

import json
import logging
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import httpx

from bootproof.agent.errors import InterruptedJobError, JobLostError
from bootproof.model.errors import BootproofError
from bootproof.model.wire import MAX_MESSAGE_BYTES, PREFIX, PROTOCOL, Message
from bootproof.plumbing.http_client import NO_RETRY, http_client

_ANSWER_SECONDS = 120
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 10
_PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)

Result = TypeVar("Result")
Reply = TypeVar("Reply", bound=Message)
_log = logging.getLogger(__name__)


class RefusedError(Exception):
    """The server understood and said no, or its answer makes no sense."""

    def __init__(self, detail: str, status: int = 0) -> None:
        super().__init__(detail)
        self.status = status


class _AwayError(Exception):
    pass


class ServerLink:
    """A request ends at once when `cancelled` is set, and gives up after `patience` seconds of failures."""

    def __init__(self, server: str, token: str, ca_file: Path | None = None) -> None:
        self.address = _address(server)
        if not token or not (token.isascii() and token.isprintable()):
            raise BootproofError(
                "BOOTPROOF_TOKEN must hold this machine's token. "
                "Make one on the server: bootproof token add NAME --role machine"
            )
        try:
            trust = ssl.create_default_context(cafile=ca_file)
        except OSError as error:
            raise BootproofError(f"{ca_file} cannot be read as a PEM certificate: {error}.") from error
        self._client = http_client(
            httpx.Timeout(_ANSWER_SECONDS, connect=10),
            # `_persist` tries again itself: it must stop at once when a person comes, and resume a download.
            retry=NO_RETRY,
            base_url=str(self.address).rstrip("/") + PREFIX,
            headers={"Authorization": f"Bearer {token}"},
            verify=trust,
            # A proxy meant for the internet would see the token, and cannot reach the house's server.
            use_proxy=False,
        )
        self._away = False

    def close(self) -> None:
        self._client.close()

    def ask(
        self,
        route: str,
        message: Message | None,
        reply: type[Reply],
        cancelled: threading.Event,
        patience: float,
    ) -> Reply:
        """Without a message, it is a GET."""
        request = partial(self._exchange, "POST" if message else "GET", route, message)
        try:
            return reply.decode(self._persist(request, cancelled, patience))
        except ValueError as error:
            raise RefusedError(f"its answer cannot be used ({' '.join(str(error).split())[:300]})") from error

    def send(self, route: str, message: Message | None, cancelled: threading.Event, patience: float) -> None:
        self._persist(partial(self._exchange, "POST", route, message), cancelled, patience)

    def download(self, route: str, to: Path, size: int, cancelled: threading.Event, patience: float) -> None:
        """Carries on after what `to` holds already, and never lets it grow past `size`."""
        while (held := to.stat().st_size) < size:
            self._persist(partial(self._append, route, to, size, cancelled), cancelled, patience)
            if to.stat().st_size == held:
                return

    def _append(self, route: str, to: Path, size: int, cancelled: threading.Event) -> None:
        held = to.stat().st_size
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
        with self._client.stream("GET", route, headers=headers) as response:
            self._check(response)
            with to.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
                try:
                    for chunk in response.iter_bytes():
                        if cancelled.is_set() or file.write(chunk[: size - file.tell()]) < len(chunk):
                            return
                except httpx.TransportError:
                    # A transfer that got further is no failure: the next one carries on from there.
                    if file.tell() <= held:
                        raise

    def _exchange(self, method: str, route: str, message: Message | None) -> bytes:
        content, headers = (message.encode(), {"Content-Type": "application/json"}) if message else (None, {})
        with self._client.stream(method, route, content=content, headers=headers) as response:
            self._check(response)
            return _body(response)

    def _check(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        status = response.status_code
        detail = f"{status} {response.reason_phrase}"
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            detail = str(json.loads(_body(response))["detail"])[:500].rstrip(".")
        if response.is_server_error or status in _PASSING:
            raise _AwayError(detail)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise BootproofError(
                f"{self.address} refuses the token in BOOTPROOF_TOKEN ({detail}). "
                "Make a new one on the server: bootproof token add NAME --role machine"
            )
        if status == HTTPStatus.UPGRADE_REQUIRED:
            raise self.other_protocol(detail)
        raise RefusedError(detail, status)

    def other_protocol(self, detail: str) -> BootproofError:
        return BootproofError(
            f"{self.address} does not speak this agent's protocol {PROTOCOL} ({detail}). "
            "Install the same version of Bootproof on both machines."
        )

    def _persist(self, request: Callable[[], Result], cancelled: threading.Event, patience: float) -> Result:
        pause, waited = _FIRST_PAUSE, 0.0
        while True:
            began = time.monotonic()
            try:
                result = _unless_cancelled(request, cancelled)
            except (httpx.RequestError, _AwayError) as error:
                self._note_absence(error)
                waited += time.monotonic() - began + pause
                if waited > patience:
                    raise JobLostError("the server is away") from error
                if cancelled.wait(pause):
                    raise InterruptedJobError from error
                pause = min(2 * pause, _LONGEST_PAUSE)
            else:
                if self._away:
                    _log.info("The server is back.")
                self._away = False
                return result

    def _note_absence(self, error: Exception) -> None:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise BootproofError(
                f"The certificate of {self.address} is not trusted ({error}). Use the host name that it "
                "was made for, and if your own authority signed it, pass --ca-file."
            ) from error
        if not self._away:
            cause = str(error) or type(error).__name__
            _log.warning("%s does not answer (%s). The agent keeps trying.", self.address, cause)
        self._away = True


def _address(server: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        address = httpx.URL(server.strip().rstrip("/").removesuffix("/api/v1"))
        if address.scheme in ("http", "https") and address.host and (address.port or 0) < 1 << 16:
            return address.copy_with(userinfo=b"", query=None, fragment=None)
    raise BootproofError(f"`{server}` is not a server's address. Write it as https://nas.local:8765.")


def _body(response: httpx.Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            raise RefusedError(f"its answer is larger than {MAX_MESSAGE_BYTES >> 20} MiB")
    return bytes(body)


def _unless_cancelled(request: Callable[[], Result], cancelled: threading.Event) -> Result:
    """In a thread that can be left behind, so that a silent server never keeps a person waiting."""
    future: Future[Result] = Future()

    def send() -> None:
        try:
            future.set_result(request())
        except Exception as error:
            future.set_exception(error)

    if not cancelled.is_set():
        threading.Thread(target=send, daemon=True).start()
    while not cancelled.is_set():
        if wait([future], 0.1).done:
            return future.result()
    raise InterruptedJobError
