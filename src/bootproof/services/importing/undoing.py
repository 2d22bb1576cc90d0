"""Undoing an import, with the copy that it replaced and the archive that it was the last game of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bootproof.catalogue import imports
from bootproof.model.errors import BootproofError
from bootproof.model.imports import UNDER_WAY, Import, ImportState
from bootproof.model.moves import Move
from bootproof.model.replacing import replace
from bootproof.services.importing import archives, journal
from bootproof.services.importing.choosing import meant_for_undo
from bootproof.services.importing.intake import arrival_mark
from bootproof.services.importing.listing import known_import
from bootproof.services.shelves import planning
from bootproof.services.shelves.planning import NotMovedError
from bootproof.services.workspace import Workspace

_UNDONE = "It was undone"
_UNDOABLE = (
    ImportState.SHELVED,
    ImportState.SET_ASIDE,
    ImportState.DUPLICATE,
    ImportState.QUARANTINED,
    ImportState.UNPACKED,
)


def undo_all(workspace: Workspace, typed: Sequence[str]) -> Iterator[Import | tuple[Import, BootproofError]]:
    """By ids and paths. Yields every import that this changes, and those that are refused with the cause."""
    resumed = {item.id: item for item in journal.catch_up(workspace)}
    meant = meant_for_undo(workspace, typed, [e for e in resumed.values() if e.state is ImportState.UNDONE])
    ids = {item.id for item in meant}
    reported = [item for item in resumed.values() if item.id not in ids or item.state is ImportState.UNDONE]
    over = {item.id for item in resumed.values() if item.state is ImportState.UNDONE}
    # The latest first, since it may have moved an earlier one's files on.
    for item in sorted(meant, key=lambda each: each.changed_at, reverse=True):
        if item.id not in over:
            try:
                with journal.exclusively(workspace):
                    changed = _undo(workspace, known_import(workspace, item.id))
            except BootproofError as error:
                yield item, error
                continue
            over.update(each.id for each in changed)
            reported += [each for each in changed if each.id in ids or each.id == item.archive]
    archives.clear_all_leftovers(workspace)
    yield from (known_import(workspace, item.id) for item in reported)


def undo_locked(workspace: Workspace, item: Import, opening: str = _UNDONE) -> Import:
    """`opening` begins the sentence that says where it is now."""
    _undo(workspace, item, opening)
    archives.clear_leftovers(workspace, item)
    return known_import(workspace, item.id)


def _undo(workspace: Workspace, item: Import, opening: str = _UNDONE) -> list[Import]:
    if item.state not in _UNDOABLE and not (item.state in UNDER_WAY and not item.transfer):
        raise BootproofError(f"There is nothing to undo for {item.title}, which is {item.state} now.")
    way_back = _WayBack(workspace)
    way_back.add(item, opening)
    way_back.add_emptied_archives(item)
    changed = journal.transfer(workspace, way_back.moves) if way_back.moves else []
    if not any(each.transfer for each in changed):
        changed += [journal.record(workspace, each) for each in way_back.in_place]
    return changed


@dataclass
class _WayBack:
    """One plan, so that a kill or a full disk leaves no part of it behind."""

    workspace: Workspace
    moves: list[tuple[Move, Import]] = field(default_factory=list)
    in_place: list[Import] = field(default_factory=list)
    """Those whose files never left."""
    ids: set[str] = field(default_factory=set)

    def add(self, item: Import, opening: str = _UNDONE) -> None:
        with self.workspace.catalogue.reading() as connection:
            contents = imports.out_of(connection, item.id)
            replaced = imports.get(connection, item.replaces or "")
            top = archives.outermost(connection, item)
        if item.archive and item.state is ImportState.SHELVED and not top.files.path.exists():
            raise NotMovedError(
                f"It cannot be undone, because {top.files.path}, which it came out of, is no longer there."
            )
        # A threat is let out only by its own id.
        for each in contents:
            if each.id in self.ids or each.transfer:
                continue
            if each.state in (ImportState.SHELVED, ImportState.UNPACKED):
                self.add(each)
            elif each.state in (
                ImportState.SET_ASIDE,
                ImportState.DUPLICATE,
                ImportState.BLOCKED,
                *UNDER_WAY,
            ):
                self._add_if_possible(each)
        move, staying = planning.undo(self.workspace, item.id, [e for e, _ in self.moves])
        place = f"is at {item.source.path}" if top is item else f"is in the archive {top.source.path.name}"
        left = "".join(f" {path} stays, since another file is in its old place." for path in staying)
        outcome = item.now(ImportState.UNDONE, f"{opening}, and {place}.{left}")
        self.ids.add(item.id)
        if move:
            self.moves.append((move, outcome))
        else:
            self.in_place.append(replace(outcome, put_back=arrival_mark(item.files)))
        if replaced and replaced.state is ImportState.SET_ASIDE:
            self._add_if_possible(replaced)

    def add_emptied_archives(self, item: Import) -> None:
        """An archive goes back too, once none of its games stays on a shelf."""
        while item.state in (ImportState.SHELVED, ImportState.UNPACKED):
            with self.workspace.catalogue.reading() as connection:
                archive = imports.get(connection, item.archive or "")
                if not archive or archive.state is not ImportState.UNPACKED:
                    return
                staying = imports.ids_out_of(
                    connection, archive.id, (ImportState.SHELVED, ImportState.UNPACKED, *UNDER_WAY)
                )
            if set(staying) - self.ids or not self._add_if_possible(archive):
                return
            item = archive

    def _add_if_possible(self, item: Import) -> bool:
        """What cannot follow stays where it is, and the import that was asked for says so."""
        before = len(self.moves), len(self.in_place), set(self.ids)
        try:
            self.add(item)
        except NotMovedError as error:
            del self.moves[before[0] :], self.in_place[before[1] :]
            self.ids = before[2]
            if self.moves:
                move, last = self.moves[-1]
                remark = f" {item.source.path.name} stays at {item.files.path}. {error}"
                self.moves[-1] = move, replace(last, sentence=last.sentence + remark)
            return False
        return True
