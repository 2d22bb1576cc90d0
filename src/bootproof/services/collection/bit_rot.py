"""Bytes that have changed although their file's size and time have not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bootproof.model.games import Change, FileHash, Game
from bootproof.model.identity import Status
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code, Problem
from bootproof.model.replacing import replace
from bootproof.model.text import printable
from bootproof.services.collection.game_ids import is_unread


@dataclass(frozen=True)
class ReadingComparison:
    """Two readings of one entry."""

    earlier: Sequence[Game]
    media: Sequence[Medium]
    earlier_files: Mapping[str, FileHash]
    files: Mapping[str, FileHash]
    stamp: str
    same_stamp: bool
    same_reader: bool
    """Otherwise a difference may only mean that Bootproof has learnt to read the format better."""
    another_file: bool
    """A file of the same size and time has been put in the place of the first."""

    def change_of(self, medium: Medium) -> Change | None:
        """A change stands until its file is written again, or has its old bytes back."""
        if not self.earlier or is_unread(medium):
            return None
        place = medium.path, medium.member
        before = next(
            (game for game in self.earlier if (game.medium.path, game.medium.member) == place), None
        )
        standing = (before or self.earlier[0]).changed
        if standing and self._is_mended(standing):
            return None
        if standing and standing.stamp == self._stamp_of(standing.file):
            return standing
        if not before and (not medium.hashes or medium.kind is Kind.OTHER):
            # Such as an archive that no longer opens.
            kept = {(each.path, each.member) for each in self.media}
            lost = (game for game in self.earlier if (game.medium.path, game.medium.member) not in kept)
            before = next((game for game in lost if game.listed), None)
        if not before or not before.listed:
            return None
        if self.same_stamp and before.medium.hashes and self._differs(before.medium, medium):
            return Change(before.identity.name, before.medium.hashes.sha1, self.stamp, key_of(before.medium))
        for name, now in self.files.items():
            if (old := self.earlier_files.get(name)) and old.stamp == now.stamp and old.sha1 != now.sha1:
                return Change(before.identity.name, old.sha1, now.stamp, old.sha1, name)
        return None

    def is_a_replacement(self, game: Game) -> bool:
        """Rot never turns a file into a listed dump, and many sets give all their files one time."""
        if not game.changed or game.changed.file or game.identity.status is not Status.EXACT:
            return False
        return self.another_file or all(each.identity.status is not Status.EXACT for each in self.earlier)

    def _differs(self, before: Medium, now: Medium) -> bool:
        if Kind.FOLDER in (before.kind, now.kind):
            return False
        if self.same_reader:
            return key_of(before) != key_of(now)
        if not before.hashes or not now.hashes:
            return any(problem.code is Code.DAMAGED_ARCHIVE for problem in now.problems)
        return before.hashes.size == now.hashes.size and before.hashes.sha1 != now.hashes.sha1

    def _is_mended(self, change: Change) -> bool:
        if change.file:
            return change.file in self.files and self.files[change.file].sha1 == change.key
        return change.key in map(key_of, self.media)

    def _stamp_of(self, file: str | None) -> str | None:
        if not file:
            return self.stamp
        return self.files[file].stamp if file in self.files else None


def key_of(medium: Medium) -> str:
    hashes = (medium.hashes, *(track.forms[0].hashes for track in medium.tracks if track.forms))
    return " ".join(each.sha1 for each in hashes if each)


def moved_with(change: Change, stamp: str) -> Change:
    """A move may give a file a new time, and mends nothing."""
    return change if change.file else replace(change, stamp=stamp)


def with_change(game: Game) -> Game:
    if not (change := game.changed):
        return game
    whose = f"The bytes of its file {printable(change.file)}" if change.file else "Its bytes"
    was = f"It used to be {change.was}" if change.was else f"The SHA-1 used to be {change.sha1}"
    message = (
        f"{whose} have changed, though the size and the time have not, so the disk may be failing. {was}. "
        "Restore it from a backup; if you made the change yourself, give the file a new time with `touch`."
    )
    return replace(game, problems=(Problem(Code.CHANGED, message), *game.problems))
