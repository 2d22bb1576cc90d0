"""Download the public lists of libretro-database, and index them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

import httpx

from bootproof.model.errors import BootproofError
from bootproof.model.systems import System
from bootproof.plumbing.http_client import http_client
from bootproof.plumbing.progress import SILENT, Progress
from bootproof.services.collection.describe import refresh
from bootproof.services.references.dats import Addition, ListAdded, add_from
from bootproof.services.workspace import Workspace

MAX_DOWNLOAD = 512 * 2**20
_TIMEOUT = 30
_COLLECTIONS = ("no-intro", "redump", "tosec", "homebrew")
_FIRMWARE = "dat/System.dat"
_ONE_PATH_PART = re.compile(r"[^/\\]+")


def fetch_lists(
    workspace: Workspace, systems: Sequence[System], base: str, progress: Progress = SILENT
) -> Iterator[Addition]:
    """Fetch the firmware list, and each collection's list for `systems` where there is one."""
    names = dict.fromkeys(name for row in systems for name in row.databases if _ONE_PATH_PART.fullmatch(name))
    paths = [_FIRMWARE, *(f"metadat/{folder}/{name}.dat" for name in names for folder in _COLLECTIONS)]
    download = workspace.scratch / "download.dat"
    progress.begin("Fetching", len(paths))
    found = False
    with http_client(_TIMEOUT, follow_redirects=True) as client:
        for path in paths:
            source = f"{base.rstrip('/')}/{path}"
            try:
                there = _download(client, f"{base.rstrip('/')}/{quote(path)}", download)
            except (
                httpx.ConnectError,
                httpx.ConnectTimeout,
                httpx.UnsupportedProtocol,
                httpx.InvalidURL,
            ) as error:
                raise BootproofError(
                    f"Cannot reach {base}: {error}. Check the address and the network."
                ) from error
            except (httpx.HTTPError, OSError) as error:
                found = True
                yield Addition(source, ListAdded.FAILED, notes=(f"The download failed: {error}.",))
            else:
                if there:
                    found = True
                    yield from add_from(workspace, download, source, named=True)
            progress.advance(Path(path).name)
    if not found:
        raise BootproofError(f"{base} has none of libretro-database's lists. Check the address.")
    refresh(workspace)


def _download(client: httpx.Client, url: str, target: Path) -> bool:
    """False where there is no such list: most systems are in only some of the collections."""
    with client.stream("GET", url) as response, target.open("wb") as file:
        if response.status_code == httpx.codes.NOT_FOUND:
            return False
        if not response.is_success:
            raise httpx.HTTPError(f"the server answered {response.status_code} {response.reason_phrase}")
        for chunk in response.iter_bytes():
            if file.write(chunk) and file.tell() > MAX_DOWNLOAD:
                raise httpx.HTTPError(f"it is larger than {MAX_DOWNLOAD >> 20} MB")
    return True
