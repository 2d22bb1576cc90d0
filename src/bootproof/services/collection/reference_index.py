"""The index of reference lists, as matching asks it."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection

from bootproof.catalogue import arcade, knowledge, lookups, references
from bootproof.emulators.firmware import GoodDump
from bootproof.identity.headers import header_for, is_body
from bootproof.identity.lists.editions import system_names, system_of
from bootproof.identity.lists.fields import is_firmware_list
from bootproof.identity.names import title_key
from bootproof.identity.serials import serial_key
from bootproof.model.arcade import ListedSet
from bootproof.model.media import Hashes
from bootproof.model.references import Listing, ReferenceList, Release
from bootproof.model.replacing import replace
from bootproof.model.systems import Systems
from bootproof.services.workspace import Workspace

_MOST_SETS_KEPT = 2000


class Index:
    def __init__(self, connection: Connection, systems: Systems) -> None:
        self._connection = connection
        self._systems = systems
        # All of TOSEC is thousands of lists: too many to read again for every game.
        edition = knowledge.edition(connection), id(systems)
        if connection.info.get("lists_edition") != edition:
            lists = {each.number: each for each in references.all_lists(connection)}
            listed = {number: system_of(each, systems) for number, each in lists.items()}
            connection.info.update(lists_edition=edition, lists=lists, list_systems=listed)
            connection.info.update(arcade_lists=[e for e in lists.values() if e.arcade], arcade_sets={})
        self.lists: dict[int, ReferenceList] = connection.info["lists"]
        self.systems: dict[int, str | None] = connection.info["list_systems"]
        """Each list's system, by the list's number."""
        self.arcade_lists: list[ReferenceList] = connection.info["arcade_lists"]

    def arcade_sets(self, number: int, names: Collection[str]) -> dict[str, ListedSet]:
        """Those of them that the list has. Parents and devices are asked for again and again."""
        kept: dict[tuple[int, str], ListedSet | None] = self._connection.info["arcade_sets"]
        if len(kept) > _MOST_SETS_KEPT:
            kept.clear()
        if new := [name for name in names if (number, name) not in kept]:
            found = {each.name: each for each in arcade.named(self._connection, number, new)}
            kept.update({(number, name): found.get(name) for name in new})
        return {name: listed for name in names if (listed := kept[number, name])}

    def lists_for(self, system: str | None) -> list[ReferenceList]:
        """The lists of this system's games."""
        found = (each for number, each in self.lists.items() if self.systems[number] == system)
        return [each for each in found if not is_firmware_list(each.name)]

    def by_hashes(self, hashes: Iterable[Hashes]) -> list[Listing]:
        return self._listings(lookups.by_hashes(self._connection, hashes)) if self.lists else []

    def headers_for(self, body: Hashes) -> list[bytes]:
        """The NES headers that lists state for game data with this size and CRC."""
        dumps = (dump for _, release in lookups.by_hashes(self._connection, [body]) for dump in release.dumps)
        return sorted({header for dump in dumps if (header := header_for(dump, body))})

    def by_serial(self, serial: str, system: str | None) -> list[Listing]:
        found = self._listings(lookups.by_serial(self._connection, serial_key(serial, system)))
        return [listing for listing in found if listing.system in (system, None)]

    def with_clones(self, names: Iterable[str]) -> list[Listing]:
        return self._listings(lookups.with_clones(self._connection, {title_key(name) for name in names}))

    def of_lists(self, numbers: list[int]) -> list[Listing]:
        return self._listings(lookups.of_lists(self._connection, numbers))

    def numbered(self, releases: list[int]) -> list[Listing]:
        return self._listings(lookups.numbered(self._connection, releases))

    def firmware(self) -> list[Listing]:
        return self._listings(lookups.firmware(self._connection))

    def _listings(self, found: Iterable[lookups.Found]) -> list[Listing]:
        # Another run may have added a list since this one read the table.
        return [
            Listing(
                _as_listed(release),
                self.lists[number],
                self._section(release.section) or self.systems[number],
            )
            for number, release in found
            if number in self.lists
        ]

    def _section(self, section: str | None) -> str | None:
        names = system_names(section) if section else ()
        return next((system.id for name in names if (system := self._systems.named(name))), None)


def _as_listed(release: Release) -> Release:
    if not any(map(is_body, release.dumps)):
        return release
    return replace(release, dumps=tuple(dump for dump in release.dumps if not is_body(dump)))


def listed_checksums(workspace: Workspace) -> list[GoodDump]:
    """The CRC-32 and the name of all the firmware in the user's reference lists."""
    with workspace.catalogue.reading() as connection:
        listings = Index(connection, workspace.systems).firmware()
    return [
        GoodDump(dump.name, dump.crc32, dump.size, listing.system)
        for listing in listings
        for dump in listing.release.dumps
        if dump.crc32
    ]
