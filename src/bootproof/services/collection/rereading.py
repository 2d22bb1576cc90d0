"""Reading a game again just before its test, so that the result is filed under the bytes that ran."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bootproof.catalogue import entries, games
from bootproof.media.examine import examine
from bootproof.media.game_files import parts_of
from bootproof.media.hashing import sha1_of
from bootproof.media.patches.beside import patches_beside
from bootproof.media.soft_patches import have_same_patches, patch_digest
from bootproof.media.walk import stamp_of
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.media import Entry, Medium
from bootproof.model.replacing import replace
from bootproof.model.text import printable
from bootproof.services.collection.bit_rot import key_of
from bootproof.services.collection.describe import with_todays_neighbours
from bootproof.services.collection.file_hashes import digest_of, files_of, hash_files, seal_of, uncovered
from bootproof.services.collection.identify import identify
from bootproof.services.collection.removed import forget
from bootproof.services.collection.scan import Scan
from bootproof.services.shelves.offline import has_gone
from bootproof.services.shelves.watched import configured
from bootproof.services.workspace import Workspace

# A disc that a scan has just hashed, or an archive of many games, is not read again for each test.
_RECENT_SECONDS = 600
# A share keeps times by its own clock.
_CLOCK_SLACK = 3600


class GameGoneError(BootproofError):
    """There is nothing to test where the game was."""


@dataclass(frozen=True)
class Sealed:
    """A game as it was just read."""

    game: Game
    files: tuple[Path, ...]
    seal: str

    @property
    def is_untouched(self) -> bool:
        return seal_of(self.files) == self.seal


def read_again(workspace: Workspace, game: Game, *, briefly: bool = False) -> Sealed:
    """The catalogue learns whatever is new. `briefly` goes by sizes and times. Raises GameGoneError."""
    sealed = _read_its_own_files(workspace, game, briefly)
    if not sealed.game.medium.arcade:
        return sealed
    game = with_todays_neighbours(workspace, sealed.game)
    needs = game.medium.arcade.files(game.medium.path).values() if game.medium.arcade else ()
    files = (*sealed.files, *needs)
    return Sealed(game, files, seal_of(files) if sealed.is_untouched else "")


def _read_its_own_files(workspace: Workspace, game: Game, briefly: bool) -> Sealed:
    with workspace.catalogue.reading() as connection:
        stored = games.stored_as(connection, game.id)
        last = entries.last_reading(connection, stored.entry)
        together = [each.game for each in games.of_entries(connection, [stored.entry]) if each.present]
    game, path = stored.game, stored.entry
    if not path.is_absolute():
        return _outside_the_collection(workspace, game)
    if not os.path.lexists(path):
        raise _missing(workspace, path, last.landmarks if last else "")
    # A patch is small, and so is read again for every test.
    unpatched = not game.medium.patches and have_same_patches([each.medium for each in together])
    alone = (
        stored.present and last and last.stamp == stamp_of(path) and not _has_new_parts(path, last.read_at)
    )
    if alone and unpatched and (sealed := _if_plainly_the_same(game)):
        return sealed
    scan = Scan.of(workspace, read_again=not briefly)
    entry = scan.entry_at(path, named=bool(last and last.named))
    if not entry:
        # It has become a part of another game, or has stopped being one.
        found = list(identify(workspace, [path]))
        if same := next((each for each in found if each.id == game.id), None):
            return read_again(workspace, same, briefly=briefly)
        raise GameGoneError(f"{printable(str(path))} is no game of its own now, so there is nothing to test.")
    files = tuple(files_of(entry, scan.finder))
    seal = seal_of(files)
    is_recent = last and last.seal == seal and 0 <= time.time() - last.read_at < _RECENT_SECONDS
    if stored.present and unpatched and is_recent:
        return Sealed(game, files, seal)
    files += tuple(_patches_to_seal(game))
    seal, others = seal_of(files), {each.id for each in together} - {game.id}
    found = [each for each in scan.read(entry) if each.id not in others]
    return Sealed(_successor(game, entry, found), files, seal)


def _patches_to_seal(game: Game) -> list[Path]:
    return patches_beside(game.medium.path, game.medium.member)


def _has_new_parts(path: Path, since: float) -> bool:
    """A large shelf is listed only if something in it has come or gone."""
    with suppress(OSError):
        return path.parent.stat().st_mtime >= since - _CLOCK_SLACK and bool(parts_of(path))
    return True


def _if_plainly_the_same(game: Game) -> Sealed | None:
    """Most games are one small file, whose hash costs far less than examining it."""
    medium, path = game.medium, game.medium.path
    if not medium.hashes or medium.member or medium.tracks or game.digest or medium.playlist:
        return None
    sealed = Sealed(game, (path,), seal_of([path]))
    with suppress(OSError):
        if path.stat().st_size == medium.hashes.size and sha1_of(path) == medium.hashes.sha1:
            return sealed
    return None


def _outside_the_collection(workspace: Workspace, game: Game) -> Sealed:
    """A game under import has no entry that could take up news, so it must be as it was examined."""
    if not (parts_of(game.medium.path) or game.medium.patches) and (sealed := _if_plainly_the_same(game)):
        return sealed
    scan, medium = Scan.of(workspace), game.medium
    for entry in islice(scan.walk([medium.path]), 1):
        files = tuple(files_of(entry, scan.finder))
        watched = (*files, *_patches_to_seal(game))
        seal = seal_of(watched)
        for named in (False, True):
            media = examine(
                replace(entry, named=named), workspace.systems, workspace.scratch, scan.signatures
            )
            if _as_tested(medium) in map(_as_tested, media):
                with suppress(OSError):
                    digest = digest_of(medium, hash_files(entry, uncovered(entry, files, media), {}))
                    return Sealed(replace(game, digest=digest), watched, seal)
    raise GameGoneError(f"{printable(str(medium.path))} has changed or gone since it was examined.")


def _as_tested(medium: Medium) -> object:
    return medium.member, key_of(medium), patch_digest(medium)


def _successor(game: Game, entry: Entry, found: list[Game]) -> Game:
    """The game itself, or else the only one that has taken its place."""
    listed = [each for each in found if each.listed]
    if now := next((each for each in listed if each.id == game.id), listed[0] if len(listed) == 1 else None):
        return now
    raise GameGoneError(f"{printable(str(entry.path))} does not hold {game.title} now, so it was not tested.")


def _missing(workspace: Workspace, path: Path, landmarks: str) -> GameGoneError:
    shelves = map(configured, workspace.settings.shelves)
    if not has_gone(path, landmarks, (*workspace.served, *shelves)):
        return GameGoneError(
            f"Its file is gone, or its share is not mounted: {printable(str(path))} cannot be found."
        )
    with workspace.catalogue.writing() as connection:
        forget(connection, [path])
    return GameGoneError(f"Its file is gone: there is no {printable(str(path))} now.")
