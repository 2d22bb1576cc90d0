"""The routes of RetroAchievements' server (RetroAchievements/api-docs and RetroAchievements/RAWeb)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from bootproof.identity.achievements.lists import UnusableListError, md5_of, parse_page
from bootproof.identity.achievements.matching import without_extension
from bootproof.identity.achievements.transport import NotFoundError, ServiceError, Transport
from bootproof.model.achievements import Acceptance, AcceptedDump, AchievementSet
from bootproof.model.errors import BootproofError
from bootproof.model.text import printable

PAGE_SIZE = 500
_MOST_PAGES = 100
# The undocumented routes may not exist, and are not worth a long wait.
_OPTIONAL_ATTEMPTS = 2
# `r=gameid` adds a multiple of this to the game's id.
_ID_STEP = 100_000_000
_ACCEPTANCE_BY_STEP = {10: Acceptance.INCOMPATIBLE, 11: Acceptance.UNTESTED, 12: Acceptance.PATCH_REQUIRED}
_LONGEST_TEXT = 500


class Service:
    def __init__(self, transport: Transport, server: str, key: str) -> None:
        self._transport, self._key = transport, key.strip().strip("'\"")
        if not (self._key and self._key.isascii() and self._key.isprintable()):
            raise BootproofError(
                "That is not a RetroAchievements web API key: a key has only letters and digits."
            )
        self._site = _site(server)

    def close(self) -> None:
        self._transport.close()

    def game_list(self, console: int) -> list[AchievementSet]:
        """The console's whole list, or an error: never a part of it."""
        found: list[AchievementSet] = []
        seen: set[int] = set()
        offset, overlapping = 0, False
        for _ in range(_MOST_PAGES):
            answer = self._documented("API_GetGameList.php", i=console, h=1, f=1, o=offset, c=PAGE_SIZE)
            with _understood():
                page = parse_page(answer)
            if page.consoles - {console}:
                raise ServiceError("the answer is another console's list")
            if overlapping and page.ids.isdisjoint(seen):
                raise ServiceError("the list changed while it was read")
            # A short page does not prove the end: the server may send fewer games than were asked for.
            if page.ids <= seen:
                return found
            found += (one for one in page.sets if one.id not in seen)
            seen |= page.ids
            # If a game is withdrawn meanwhile, the rest move up and one would be skipped. Asking for
            # the last game of a full page again shows that.
            overlapping = len(page.ids) == PAGE_SIZE
            offset += len(page.ids) - overlapping
        raise ServiceError("the list does not end")

    def accepted_dumps(self, set_id: int) -> list[AcceptedDump]:
        try:
            answer = self._documented("API_GetGameHashes.php", i=set_id)
        except NotFoundError:
            return []
        with _understood():
            return [
                _dump(set_id, row["MD5"], Acceptance.COMPATIBLE, row.get("Name"), row.get("PatchUrl"))
                for row in answer["Results"]
            ]

    def all_dumps(self, set_id: int) -> list[AcceptedDump]:
        """Also those that are not accepted. Undocumented."""
        site = self._site
        root = site.join("api/v2/")
        if site.host.removeprefix("www.") == "retroachievements.org":
            root = site.copy_with(host="api.retroachievements.org", path="/v2/")
        url = root.join(f"games/{set_id}/hashes")
        headers = {"X-API-Key": self._key, "Accept": "application/vnd.api+json"}
        found = []
        for number in range(1, _MOST_PAGES):
            answer = self._transport.get(url, {"page[number]": number}, headers, _OPTIONAL_ATTEMPTS)
            with _understood():
                for row in (item["attributes"] for item in answer["data"]):
                    acceptance = Acceptance(row["compatibility"])
                    found.append(
                        _dump(set_id, row["raMd5"], acceptance, row.get("name"), row.get("patchUrl"))
                    )
                if not answer["data"] or not answer.get("links", {}).get("next"):
                    return found
        raise ServiceError("the list does not end")

    def rejected_dumps(self, md5: str) -> list[AcceptedDump]:
        """What an emulator is told about a hash, if the server knows and does not accept it. Undocumented."""
        url, query = self._site.join("dorequest.php"), {"r": "gameid", "m": md5}
        answer = self._transport.get(url, query, attempts=_OPTIONAL_ATTEMPTS)
        with _understood():
            step, set_id = divmod(int(answer["GameID"]), _ID_STEP)
        return [AcceptedDump(md5, set_id, _ACCEPTANCE_BY_STEP[step])] if step in _ACCEPTANCE_BY_STEP else []

    def _documented(self, route: str, **query: int) -> Any:
        return self._transport.get(self._site.join(f"API/{route}"), {**query, "y": self._key})


def _site(server: str) -> httpx.URL:
    """The site's root, whether or not the user gave it with the `/API/` that the docs show."""
    fault = BootproofError("The address of the achievements server must start with https:// or http://.")
    try:
        url = httpx.URL(server.strip())
        if url.scheme not in ("http", "https") or not url.host:
            raise fault
        return url.copy_with(path=url.path.rstrip("/").removesuffix("/API") + "/", query=None)
    except (httpx.InvalidURL, ValueError):
        raise fault from None


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except UnusableListError as error:
        raise ServiceError(f"the answer cannot be used: {error}") from None
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise ServiceError("the answer has an unknown form") from None


def _dump(set_id: int, md5: Any, acceptance: Acceptance, name: Any, patch_url: Any) -> AcceptedDump:
    if not (checked := md5_of(md5)):
        raise ValueError(md5)
    name = _text(name)
    return AcceptedDump(checked, set_id, acceptance, name and without_extension(name), _text(patch_url))


def _text(value: Any) -> str | None:
    return printable(value[:_LONGEST_TEXT]) if value and isinstance(value, str) else None
