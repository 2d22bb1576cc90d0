"""One import's way through the steps, as far as it can go now."""

import os
import shutil
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from bootproof.catalogue import imports
from bootproof.media.game_files import main_file_of
from bootproof.model.imports import (
    UNDER_WAY,
    Import,
    ImportAction,
    ImportOrigin,
    ImportState,
    ImportStep,
    StepMark,
)
from bootproof.model.problems import MediumError
from bootproof.model.replacing import replace
from bootproof.model.text import counted
from bootproof.services.importing import (
    arcade_sets,
    archives,
    batches,
    journal,
    reading,
    steps,
    unique,
    wanted,
)
from bootproof.services.importing.broken_sheets import broken_sheet_of
from bootproof.services.importing.concluding import Conclusions
from bootproof.services.importing.intake import entry_at, files_of, has_changed, stamp
from bootproof.services.importing.naming import is_badly_packed
from bootproof.services.workspace import Workspace

_NO_GAME = "Neither its content nor its name is that of a game Bootproof knows."
_GONE = "It is no longer there."
_EXAMINED = "It is being examined."
_AWAITS_TEST = "It waits for its test."
_LOCKED_SECONDS = 0.3


class ImportPipeline:
    """`_steps` is the one list of an import's stages, in order. `Conclusions` then moves its files."""

    def __init__(self, workspace: Workspace, *, dry_run: bool = False) -> None:
        self._workspace, self._dry_run = workspace, dry_run
        self._shelves = unique.ShelvedCopies(dry_run)
        self._conclusions = Conclusions(workspace, self._shelves, self.advance_locked)
        self._unpacked: dict[str, list[Import]] = {}
        self._steps: dict[ImportStep, Callable[[Import], Import]] = {
            ImportStep.SETTLED: self._settled,
            ImportStep.INTACT: reading.intact,
            ImportStep.SAFE: partial(reading.safe, workspace),
            ImportStep.IDENTIFIED: steps.identified,
            ImportStep.PLATFORM: partial(steps.platform, workspace),
            ImportStep.UNIQUE: self._unique,
            ImportStep.LANGUAGE: partial(steps.language, workspace),
            ImportStep.START: self._to_test,
        }

    def advance(self, item: Import) -> Import:
        """The caller has seen the files stand still. Tests are left to it: see `ImportState.TESTING`."""
        if self._dry_run:
            item = self._examined(item) if item.state in UNDER_WAY else item
            return self._conclusions.planned(item) if item.state is ImportState.WORKING else item
        with journal.exclusively(self._workspace):
            return self.advance_locked(self._stored(item))

    def advance_some(self, waiting: deque[Import]) -> list[Import]:
        """As `advance`, for the first that wait. Those that only go on to their tests share one commit."""
        if self._dry_run:
            return [self.advance(waiting.popleft())]
        workspace, testing = self._workspace, list[Import]()
        with journal.exclusively(workspace):
            until = time.monotonic() + _LOCKED_SECONDS
            while waiting and (not testing or time.monotonic() < until):
                if not _is_due(item := self._stored(waiting.popleft())):
                    return [*journal.record_all(workspace, testing), item]
                if not batches.can_share(item := self._examined(item)):
                    return [*journal.record_all(workspace, testing), self._run_and_conclude(item, _as_it_is)]
                testing.append(item)
            return journal.record_all(workspace, testing)

    def advance_together(self, batch: Sequence[Import]) -> list[Import]:
        """As `advance`, for imports that `batches` has put together."""
        with journal.exclusively(self._workspace):
            stored = list(map(self._stored, batch))
            advanced = iter(self._conclusions.conclude_all(list(filter(_is_due, stored)), self._examined))
            return [next(advanced) if _is_due(item) else item for item in stored]

    def advance_locked(self, item: Import) -> Import:
        return self._run_and_conclude(item, self._examined) if _is_due(item) else item

    def take_step(self, item: Import, step: ImportStep) -> Import:
        """One of the steps that `advance` takes in order. It is safe to take one twice."""
        with journal.exclusively(self._workspace):
            item = self._stored(item)
            if item.transfer or item.state not in (ImportState.SETTLING, ImportState.WORKING):
                return item
            if step is not ImportStep.SETTLED and not (item.state is ImportState.WORKING and item.games):
                return item
            item = self._steps[step](item)
            if item.state is ImportState.WORKING and step is not ImportStep.START:
                return journal.record(self._workspace, item)
            return self._run_and_conclude(item, _as_it_is)

    def examine_again(self, item: Import) -> Import:
        """For one whose files were not, at their test, as they had been examined."""
        with journal.exclusively(self._workspace):
            if (item := self._stored(item)).state is not ImportState.TESTING:
                return item
            item = self._unsettled(item, "It has changed since it was examined.")
            if os.path.exists(item.files.path):  # noqa: PTH110 (never raises)
                return self._conclusions.save(item)
            # What has gone, or is a dead link now, will never settle.
            return self._run_and_conclude(item, self._examined)

    def _stored(self, item: Import) -> Import:
        with self._workspace.catalogue.reading() as connection:
            return imports.get(connection, item.id) or item

    def _run_and_conclude(self, item: Import, examine: Callable[[Import], Import]) -> Import:
        return self._conclusions.conclude_all([item], examine)[0]

    def contents_of(self, archive: Import) -> list[Import]:
        with self._workspace.catalogue.reading() as connection:
            return self._unpacked.get(archive.id) or imports.out_of(connection, archive.id)

    def _examined(self, item: Import) -> Import:
        if item.state is ImportState.TESTING and not has_changed(item):
            # The shelves may have changed while it waited.
            item = self._unique(item.now(ImportState.WORKING, _EXAMINED))
            return self._started(item) if item.state is ImportState.WORKING else item
        stored = item.files
        for step, take in self._steps.items():
            if (item := take(item)).state is not ImportState.WORKING or step is ImportStep.START:
                break
            # The steps change no file, so a run that dies among them need only take them again.
            if item.files != stored and not self._dry_run:
                item, stored = journal.record(self._workspace, item), item.files
        return item

    def _settled(self, item: Import) -> Import:
        if not os.path.lexists(item.files.path):
            return item.noting(ImportStep.SETTLED, StepMark.BLOCKED, _GONE).now(
                ImportState.PASSED_OVER, _GONE
            )
        if not os.path.exists(item.files.path):  # noqa: PTH110 (never raises)
            # A link that is dead, perhaps since this very run moved its target.
            item = replace(item, games=(), results=())
        elif has_changed(item):
            return self._unsettled(item, "It is still being written.")
        elif item.files == item.source and item.state is ImportState.WORKING:
            if (main := main_file_of(item.files.path)) != item.files.path and not item.archive:
                return item.now(
                    ImportState.PASSED_OVER, f"It is a part of {main.name} now, and goes with that."
                )
            item = _with_new_parts(self._workspace, item)
        item = item.now(ImportState.WORKING, _EXAMINED)
        return self._read(reading.passed(item, ImportStep.SETTLED, "Nothing writes to it any more."))

    def _unsettled(self, item: Import, sentence: str) -> Import:
        item = replace(item, stamp=stamp(item.source), games=(), results=())
        return item.noting(ImportStep.SETTLED, StepMark.WAITING, sentence).now(ImportState.SETTLING, sentence)

    def _read(self, item: Import) -> Import:
        if item.games:
            item = reading.described(self._workspace, item)
        else:
            item, self._conclusions.examined[item.id] = reading.read(self._workspace, item)
        item = arcade_sets.left_where_needed(self._workspace, item)
        if not any(game.listed for game in item.games):
            return item.now(ImportState.PASSED_OVER, _NO_GAME)
        if item.order.origin is ImportOrigin.SOURCE and not item.waived:
            with self._workspace.catalogue.reading() as connection:
                if not wanted.answered_by(connection, item.games):
                    return item.now(ImportState.PASSED_OVER, "It is not wanted.")
        if ImportStep.INTACT not in item.waived and (sheet := broken_sheet_of(item)):
            sentence = (
                f"It seems to be a track of {sheet.name}, which cannot find it. "
                "Unpack the track, or correct its name in the sheet."
            )
            return reading.blocked(item, ImportStep.INTACT, sentence, ImportAction.SHELVE, ask=True)
        if archives.holds_several(item):
            sentence = f"It holds {counted(len(item.games), 'game')}, which are imported one by one."
            return self._unpack(item, sentence)
        if is_badly_packed(self._workspace.systems, item):
            return self._unpack(item, "Front ends cannot start it as it is packed, so it is unpacked.")
        return item

    def _unpack(self, item: Import, sentence: str) -> Import:
        workspace = self._workspace
        if not self.contents_of(item):
            folder = workspace.scratch / item.id if self._dry_run else archives.folder_of(workspace, item)
            try:
                contents = archives.unpacked(workspace, item, folder)
            except (MediumError, OSError) as error:
                shutil.rmtree(folder, ignore_errors=True)
                return reading.blocked(
                    item, ImportStep.INTACT, f"It cannot be unpacked: {error}", ImportAction.RETRY, ask=True
                )
            if self._dry_run:
                self._unpacked[item.id] = contents
            else:
                with workspace.catalogue.writing() as connection:
                    for each in contents:
                        imports.save(connection, each)
                archives.supersede_earlier(workspace, item)
        item = reading.intact(item)
        if item.state is ImportState.BLOCKED:
            # What could not be read is in no other place, and may be fine.
            item = replace(item, order=replace(item.order, move=False))
        damage = f" {item.sentence}" if item.state is not ImportState.WORKING else ""
        item = item.noting(
            ImportStep.INTACT, StepMark.DOUBTFUL if damage else StepMark.PASSED, sentence + damage
        )
        return item.now(ImportState.UNPACKED, sentence + damage)

    def _unique(self, item: Import) -> Import:
        with self._workspace.catalogue.reading() as connection:
            return unique.unique(connection, self._workspace, item, self._shelves)

    def _to_test(self, item: Import) -> Import:
        if arcade_sets.is_support_set(item):
            return item.noting(ImportStep.START, StepMark.DOUBTFUL, arcade_sets.NEEDED_BY_GAMES)
        if ImportStep.START in item.waived:
            return item.noting(ImportStep.START, StepMark.DOUBTFUL, "You let it through without a start.")
        with self._workspace.catalogue.reading() as connection:
            if refused := steps.refused_before(connection, item):
                return refused
        if self._dry_run:
            return item
        return item.noting(ImportStep.START, StepMark.WAITING, _AWAITS_TEST).now(
            ImportState.TESTING, _AWAITS_TEST
        )

    def _started(self, item: Import) -> Import:
        with self._workspace.catalogue.reading() as connection:
            if steps.awaits_test(connection, item):
                return item.now(ImportState.TESTING, _AWAITS_TEST)
            return steps.started(connection, self._workspace, item)


def _as_it_is(item: Import) -> Import:
    return item


def _is_due(item: Import) -> bool:
    return item.state in UNDER_WAY and not item.transfer


def _with_new_parts(workspace: Workspace, item: Import) -> Import:
    """A track or a companion may have come while it was blocked."""
    files = files_of(workspace, entry_at(workspace, item.files.path))
    if set(files.names) <= set(item.files.names):
        return item
    return replace(item, source=files, files=files, stamp=stamp(files), games=(), results=())
