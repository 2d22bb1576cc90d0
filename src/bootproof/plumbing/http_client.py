"""The one HTTP client. httpx-retries sends a request again after a fault that may pass."""

import logging
import ssl
from collections.abc import Callable, Mapping
from importlib.metadata import version

import httpx
from httpx_retries import Retry, RetryTransport

from bootproof.model.errors import BootproofError

UNREACHABLE = (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol, httpx.InvalidURL)
NO_RETRY = Retry(total=0)
# Only requests that read are sent again.
SHORT_RETRY = Retry(total=2, backoff_factor=0.2, max_backoff_wait=10)
# For a POST that does no harm if it arrives twice.
SHORT_RETRY_WITH_POST = SHORT_RETRY.copy_with(allowed_methods=("GET", "POST"))


def http_client(
    timeout: float | httpx.Timeout,
    *,
    retry: Retry = SHORT_RETRY,
    headers: Mapping[str, str] | None = None,
    base_url: str = "",
    follow_redirects: bool = False,
    verify: ssl.SSLContext | bool = True,
    use_proxy: bool = True,
    receive: Callable[[httpx.Response], httpx.Response] = lambda response: response,
) -> httpx.Client:
    """`receive` handles the response of each attempt, so an httpx error that it raises is retried too."""
    # Its debug lines hold whole addresses, and an address may hold a key.
    logging.getLogger("httpx_retries").setLevel(logging.INFO)
    sender = _Sender(httpx.Client(verify=verify, trust_env=use_proxy), receive)
    return httpx.Client(
        transport=RetryTransport(sender, retry),
        timeout=timeout,
        headers=httpx.Headers(
            {"User-Agent": f"Bootproof/{version('bootproof')}", **(headers or {})}, "utf-8"
        ),
        base_url=base_url,
        follow_redirects=follow_redirects,
        trust_env=use_proxy,
    )


def cannot_reach(address: str, error: Exception) -> BootproofError:
    cause = str(error).rstrip(".")
    return BootproofError(f"Cannot reach {address}: {cause}. Check the address and the network.")


class _Sender(httpx.BaseTransport):
    """Sends through a plain client, because one with a transport of its own ignores the proxy variables."""

    def __init__(self, client: httpx.Client, receive: Callable[[httpx.Response], httpx.Response]) -> None:
        self._client, self._receive = client, receive

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        return self._receive(self._client.send(request, stream=True))

    def close(self) -> None:
        self._client.close()
