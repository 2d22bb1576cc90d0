"""Ask the server what its lists leave out: the names of accepted dumps, and the hashes that it rejects."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from bootproof.catalogue import achievements, knowledge
from bootproof.identity.achievements.service import Service
from bootproof.identity.achievements.transport import NotFoundError, ServiceError, UnavailableError
from bootproof.model.achievements import Acceptance, AcceptedDump
from bootproof.model.games import Selection
from bootproof.model.identity import Achievements
from bootproof.plumbing.progress import SILENT, Progress
from bootproof.services.collection.achievements import console_of
from bootproof.services.collection.describe import refresh
from bootproof.services.collection.listing import list_games
from bootproof.services.workspace import Workspace

REMEMBERED_SECONDS = 30 * 24 * 3600
# After this many failures in a row, a route is left alone for the rest of the run.
_PATIENCE = 3
_ONCE_LISTED = (Acceptance.COMPATIBLE, Acceptance.DELISTED)


@dataclass(frozen=True)
class Lookups:
    waiting: int
    """Left for the next sync because of the limit."""
    warning: str | None


def question_about_set(set_id: int) -> str:
    return f"set {set_id}"


def look_up(
    workspace: Workspace, service: Service, consoles: Collection[int], most: int, progress: Progress = SILENT
) -> Lookups:
    """Make up to `most` look-ups for games that earn no achievements. Each answer is stored at once."""
    asker = _Asker(workspace, service, most, progress)
    set_ids, hashes = _open_questions(workspace, consoles)
    progress.begin("Looking up", min(most, len(set_ids) + len(hashes)))
    for set_id in set_ids:
        asker.about_set(set_id)
    for md5 in hashes:
        asker.about_hash(md5)
    refresh(workspace)
    return Lookups(asker.waiting, asker.warning)


def _open_questions(workspace: Workspace, consoles: Collection[int]) -> tuple[list[int], list[str]]:
    held = [
        (game.achievements, game.accepted_release, game.medium.ra_hash)
        for game in list_games(workspace, Selection())
        if console_of(workspace, game.system) in consoles
    ]
    # Retired dumps first, then those whose title has achievements.
    held.sort(key=lambda one: (one[0] is not Achievements.RETIRED, one[1] is None))
    set_ids = dict.fromkeys(release.set_id for _, release, _ in held if release)
    hashes = dict.fromkeys(md5 for standing, _, md5 in held if md5 and standing is Achievements.UNSUPPORTED)
    return list(set_ids), list(hashes)


class _Route:
    """Remembers how one of the server's routes has fared in this run."""

    def __init__(self) -> None:
        self._failures = 0
        self.fault: str | None = None

    @property
    def open(self) -> bool:
        return self._failures < _PATIENCE

    def ask(self, request: Callable[[], list[AcceptedDump]]) -> list[AcceptedDump] | None:
        if not self.open:
            return None
        try:
            found = request()
        except ServiceError as error:
            self._failures += _PATIENCE if isinstance(error, NotFoundError | UnavailableError) else 1
            self.fault = str(error).removesuffix(".")
            return None
        self._failures = 0
        return found


class _Asker:
    def __init__(self, workspace: Workspace, service: Service, most: int, progress: Progress) -> None:
        self._catalogue, self._service, self._progress = workspace.catalogue, service, progress
        with self._catalogue.reading() as connection:
            self._asked = achievements.answered_since(connection, time.time() - REMEMBERED_SECONDS)
        self._all_dumps, self._accepted_dumps, self._rejected_dumps = _Route(), _Route(), _Route()
        self._left, self.waiting = most, 0

    @property
    def warning(self) -> str | None:
        """The undocumented routes fail quietly."""
        fault = self._accepted_dumps.fault
        return fault and f"Some accepted dumps could not be named: {fault}."

    def about_set(self, set_id: int) -> None:
        question = question_about_set(set_id)
        if self._accepted_dumps.open and self._may_ask(question):
            found = self._all_dumps.ask(lambda: self._service.all_dumps(set_id))
            found = found or self._accepted_dumps.ask(lambda: self._service.accepted_dumps(set_id))
            if found is not None:
                self._store(question, found)

    def about_hash(self, md5: str) -> None:
        question = f"hash {md5}"
        with self._catalogue.reading() as connection:
            known = achievements.dump(connection, md5)
        if known or not self._rejected_dumps.open or not self._may_ask(question):
            return
        found = self._rejected_dumps.ask(lambda: self._service.rejected_dumps(md5))
        if found is None:
            return
        with self._catalogue.reading() as connection:
            # A game without achievements has no retired dumps.
            found = [dump for dump in found if achievements.has_set(connection, dump.set_id)]
        self._store(question, found)
        for dump in found:
            self.about_set(dump.set_id)

    def _may_ask(self, question: str) -> bool:
        if question in self._asked:
            return False
        self._asked.add(question)
        if not self._left:
            self.waiting += 1
            return False
        self._left -= 1
        self._progress.advance(question)
        return True

    def _store(self, question: str, found: list[AcceptedDump]) -> None:
        with self._catalogue.writing() as connection:
            known = achievements.known_dumps(connection, [dump.md5 for dump in found])
            achievements.save_dumps(connection, (_merged(known.get(dump.md5), dump) for dump in found))
            achievements.note_answer(connection, question, time.time())
            if found:
                knowledge.note_change(connection)


def _merged(known: AcceptedDump | None, told: AcceptedDump) -> AcceptedDump:
    """Only a list makes a known hash current again, and one that was listed stays retired while untested."""
    if not known:
        return told
    if told.acceptance is Acceptance.COMPATIBLE:
        return replace(told, acceptance=known.acceptance)
    if told.acceptance is Acceptance.UNTESTED and known.acceptance in _ONCE_LISTED:
        return replace(told, acceptance=Acceptance.DELISTED)
    return told
