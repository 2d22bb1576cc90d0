"""What becomes of an import once its steps have been taken: its files move, or it is only stored."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from bootproof.catalogue import imports
from bootproof.model.imports import (
    UNDER_WAY,
    Import,
    ImportAction,
    ImportState,
    ImportStep,
    StepMark,
)
from bootproof.model.moves import Files, Move
from bootproof.model.play import PlayVerdict
from bootproof.model.replacing import replace
from bootproof.services.importing import (
    arcade_sets,
    archives,
    journal,
    places,
    reading,
    unique,
)
from bootproof.services.importing.conditions import Conditions
from bootproof.services.importing.examined import Examined
from bootproof.services.importing.replaced_copies import damaged_copy, refused_copy
from bootproof.services.importing.sidecars import sidecars_of
from bootproof.services.shelves.names import tops_of
from bootproof.services.shelves.planning import NotMovedError, plan
from bootproof.services.workspace import Workspace


class Conclusions:
    """The caller holds `journal.exclusively`."""

    def __init__(
        self, workspace: Workspace, shelves: unique.ShelvedCopies, advance: Callable[[Import], Import]
    ) -> None:
        """`advance` takes an arcade set that another needs through its own steps."""
        self._workspace, self._shelves, self._advance = workspace, shelves, advance
        self._conditions = Conditions(workspace)
        self.examined: dict[str, Examined | None] = {}
        """By import, what has been read of its files, until it ends."""

    def conclude_all(self, batch: Sequence[Import], examine: Callable[[Import], Import]) -> list[Import]:
        """Each is examined just before its turn. Those that go to a shelf then move together."""
        items: dict[str, Import] = {}
        leaving: dict[str, journal.Plan] = {}
        for item in batch:
            try:
                items[item.id] = item = examine(item)
                if isinstance(outcome := self._conclude(item), Import):
                    items[item.id] = outcome
                else:
                    leaving[item.id] = outcome
            except NotMovedError as error:
                items[item.id] = self._not_moved(item, error)
        ended = journal.transfer_each(self._workspace, list(leaving.values()), self.examined)
        for key, moved in zip(leaving, ended, strict=True):
            items[key] = self._not_moved(items[key], moved) if isinstance(moved, NotMovedError) else moved[-1]
        for item in (each for each in items.values() if each.state not in UNDER_WAY):
            self.examined.pop(item.id, None)
            if item.archive or item.state is ImportState.UNPACKED:
                archives.clear_leftovers(self._workspace, item)
        return list(items.values())

    def _not_moved(self, item: Import, error: NotMovedError) -> Import:
        return self.save(item.now(ImportState.BLOCKED, str(error), ImportAction.RETRY, ask=True))

    def _conclude(self, item: Import) -> Import | journal.Plan:
        """The import as it ends, or else the move to its shelf, which is left to the caller."""
        if item.state is ImportState.WORKING:
            return self._shelve(item)
        workspace = self._workspace
        with workspace.catalogue.reading() as connection:
            top = archives.outermost(connection, item)
        # From a folder that is read-only, every run would only add another copy to the home.
        is_stuck = top.files == top.source and not os.access(top.source.folder, os.W_OK)
        moves_away = item.order.move and top.order.move and not is_stuck
        kept = item.state in (ImportState.SET_ASIDE, ImportState.QUARANTINED)
        # A duplicate or an unpacked archive that is only copied from can stay where it is.
        if kept or (item.state in (ImportState.DUPLICATE, ImportState.UNPACKED) and moves_away):
            target = places.kept_aside(workspace, item, item.state)
            if target != item.files:
                if item.state is ImportState.QUARANTINED:
                    _make_quarantine(target.folder.parent)
                left = sidecars_of(workspace, item).sentences
                outcome = replace(item, sentence=" ".join((item.sentence, *left)))
                return journal.transfer(workspace, [(self._move(item, target), outcome)])[0]
        return self.save(item)

    def save(self, item: Import) -> Import:
        if item.state in (ImportState.BLOCKED, ImportState.PASSED_OVER):
            item = replace(item, tried_with=self._conditions.of(item))
        return journal.record(self._workspace, item)

    def planned(self, item: Import) -> Import:
        """For a dry run."""
        target = places.on_shelf(self._workspace.systems, item)
        self._shelves.names |= tops_of(target)
        if content := imports.content_of(item):
            self._shelves.contents[content] = target.path
        verb = "unpacked" if item.archive else "moved" if item.order.move else "copied"
        sentences = [f"If it starts, it is {verb} to {target.path}."]
        sentences += sidecars_of(self._workspace, item, target).sentences
        return replace(item, files=target).now(ImportState.PLANNED, " ".join(sentences))

    def _shelve(self, item: Import) -> Import | journal.Plan:
        workspace = self._workspace
        target = places.on_shelf(workspace.systems, item)
        with workspace.catalogue.reading() as connection:
            old = damaged_copy(connection, workspace, item, target)
            if not old and item.result(ImportStep.START).mark is StepMark.PASSED:
                old = refused_copy(connection, workspace, item)
        leaving = tops_of(old.files) if old else set()
        if (
            item := unique.name_is_free(item, target, self._shelves, leaving)
        ).state is not ImportState.WORKING:
            return self.save(item)
        for needed in arcade_sets.copies_needed(workspace, item):
            if (needed := self._advance(self.save(needed))).state is not ImportState.SHELVED:
                sentence = f"It needs {needed.source.main}, which did not reach the shelf. {needed.sentence}"
                return self.save(
                    reading.blocked(item, ImportStep.UNIQUE, sentence, ImportAction.RETRY, ask=True)
                )
        target = places.under_free_name(item.files, target, leaving, keeps_name=arcade_sets.is_set(item))
        sidecars = sidecars_of(workspace, item, target)
        item, target = sidecars.added_to(item, target)
        sentence = " ".join(_shelved_sentences(workspace, item, old, sidecars.sentences))
        item = replace(item.now(ImportState.SHELVED, sentence), replaces=old.id if old else None)
        planned = [(self._move(old, places.kept_aside(workspace, old, old.state)), old)] if old else []
        planned.append((self._move(item, target, [move for move, _ in planned]), item))
        # Another of its batch could mean to replace the same copy.
        return journal.transfer(workspace, planned, self.examined)[-1] if old else planned

    def _move(self, item: Import, target: Files, after: Sequence[Move] = ()) -> Move:
        """Our own copy, once set aside, is always moved."""
        return plan(
            self._workspace,
            journal.COMMAND,
            item.id,
            item.files,
            target,
            copy=not item.order.move and item.files == item.source,
            listing=item.games if item.state is ImportState.SHELVED else (),
            shelves=item.order.shelves,
            spare=item.state is ImportState.DUPLICATE,
            after=after,
        )


def _shelved_sentences(
    workspace: Workspace, item: Import, old: Import | None, others: list[str]
) -> list[str]:
    shelf, start = workspace.systems.name_of(places.system_of(item)), item.result(ImportStep.START)
    remarked = [ImportStep.SAFE, ImportStep.PLATFORM] + [ImportStep.UNIQUE] * (
        ImportStep.UNIQUE not in item.waived
    )
    sentences = [each.sentence for each in map(item.result, remarked) if each.mark is StepMark.DOUBTFUL]
    if start.mark is StepMark.PASSED:
        plays = any(game.play and game.play.verdict is PlayVerdict.PLAYS for game in item.games)
        sentences.append(f"It starts{' and plays' * plays}, and is on the {shelf} shelf.")
    else:
        sentences.append(f"It is on the {shelf} shelf, but was not seen to start.")
    if old:
        kind = "an incomplete" if old.stopped_at is ImportStep.INTACT else "a refused"
        kind = "a changed" if old.stopped_at is ImportStep.IDENTIFIED else kind
        sentences.append(f"It replaces {kind} copy, which is set aside.")
    # The remedy comes last, since it may end in a command without a full stop.
    return sentences + others + [start.sentence] * (start.mark is not StepMark.PASSED)


def _make_quarantine(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise NotMovedError(f"It cannot be put in {folder}: {error.strerror}. Nothing is lost.") from error
