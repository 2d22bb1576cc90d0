"""Polite requests to RetroAchievements. No message made here holds the key or the server's own words."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import Any

import httpx
from httpx_retries import Retry

from bootproof.identity.achievements.lists import LARGEST_LIST, UnusableListError, documents
from bootproof.model.errors import BootproofError
from bootproof.plumbing.http_client import http_client

ATTEMPTS = 4
_DAY = 86_400
LONGEST_WAIT = 300
_KEPT_HEADERS = ("Content-Type", "Retry-After")


class ServiceError(BootproofError):
    """This request got no usable answer. Another may."""


class NotFoundError(ServiceError):
    pass


class UnavailableError(ServiceError):
    """No other request will fare better for now."""


class KeyRefusedError(UnavailableError):
    def __init__(self) -> None:
        super().__init__(
            "RetroAchievements refused the key. Copy the web API key from the settings page of your account."
        )


class Transport:
    def __init__(self, pause: float, timeout: float, sleep: Callable[[float], None]) -> None:
        self._pause, self._timeout, self._sleep = pause, timeout, sleep
        self._wait = 0.0
        self._retry = _paced_retry(pause, sleep)
        # httpx logs every address, and the key is a part of the address.
        logging.getLogger("httpx").addFilter(_without_key)
        # Redirects are not followed, so the key goes to no other host.
        self._client = http_client(timeout, receive=self._receive)

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: httpx.URL,
        query: Mapping[str, str | int],
        headers: Mapping[str, str] | None = None,
        attempts: int = ATTEMPTS,
    ) -> Any:
        """The JSON that `url` answers with, after waiting out rate limits and passing faults."""
        self._sleep(self._wait)
        self._wait = self._pause
        retry = {"retry": self._retry.copy_with(total=attempts - 1)}
        try:
            response = self._client.get(url, params=query, headers=headers, extensions=retry)
        except httpx.TimeoutException:
            fault = f"{url.host} did not answer within {self._timeout:g} seconds. Try again later."
            raise UnavailableError(fault) from None
        except (httpx.ConnectError, httpx.ProxyError):
            raise UnavailableError(
                f"Cannot connect to {url.host}. Check the network and the address."
            ) from None
        except httpx.HTTPError:
            raise ServiceError("the download broke off") from None
        self._wait = max(self._pause, _retry_after(response))
        _check_status(response)
        # Older servers say this, with status 200.
        if response.content.strip() == b"Invalid API Key":
            raise KeyRefusedError
        try:
            return documents(response.content)[0]
        except UnusableListError as error:
            raise ServiceError(f"the answer cannot be used: {error}") from None

    def _receive(self, response: httpx.Response) -> httpx.Response:
        """Reads the body within the attempt, so that a download that breaks off is tried again."""
        with closing(response):
            if (wait := _retry_after(response)) > LONGEST_WAIT:
                raise UnavailableError(
                    f"RetroAchievements asks for a pause. Try again in {wait / 60:.0f} minutes."
                )
            body = self._body(response) if response.status_code == 200 else b""
        kept = {name: response.headers[name] for name in _KEPT_HEADERS if name in response.headers}
        return httpx.Response(response.status_code, headers=httpx.Headers(kept, "utf-8"), content=body)

    def _body(self, response: httpx.Response) -> bytes:
        body, deadline = bytearray(), time.monotonic() + 5 * self._timeout
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > LARGEST_LIST:
                raise ServiceError(f"the answer is larger than {LARGEST_LIST >> 20} MB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("too slow")
        return bytes(body)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status == 200:
        return
    fault = f"the server answered with status {status} ({httpx.codes.get_reason_phrase(status) or 'unknown'})"
    if status == 429:
        raise UnavailableError("RetroAchievements keeps limiting requests. Try again later.")
    # A 403 that is a web page comes from a firewall, which has not looked at the key.
    if status == 401 or (status == 403 and "html" not in response.headers.get("Content-Type", "")):
        raise KeyRefusedError
    raise NotFoundError(fault) if status == 404 else ServiceError(fault)


def _paced_retry(pause: float, wait: Callable[[float], None]) -> Retry:
    class PacedRetry(Retry):
        def sleep(self, response: httpx.Response | Exception) -> None:
            """Through `wait`, which tells the user of a long pause, and never faster than requests may go."""
            asked = _retry_after(response) if isinstance(response, httpx.Response) else 0
            wait(max(pause, asked or self.backoff_strategy()))

    return PacedRetry(
        status_forcelist=(429, *range(500, 600)),
        retry_on_exceptions=(httpx.HTTPError,),
        backoff_factor=pause,
        backoff_jitter=0,
        max_backoff_wait=LONGEST_WAIT,
    )


def _retry_after(response: httpx.Response) -> float:
    """In seconds; 0 if the server asks for no pause. More than a day is not believed."""
    header = response.headers.get("Retry-After")
    try:
        asked = Retry().parse_retry_after(header) if header and response.status_code != 200 else 0
    except (ValueError, OverflowError):
        return 0
    return min(asked, _DAY)


def _without_key(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(
            part.copy_remove_param("y") if isinstance(part, httpx.URL) else part for part in record.args
        )
    return True
