"""One import's way through the steps, as far as it can go now."""

import os
import shutil
from collections.abc import Callable
from dataclasses import replace

from bootproof.catalogue import imports
from bootproof.library import wanted
from bootproof.library.importing import journal, places, reading, steps
from bootproof.library.importing.conditions import Conditions
from bootproof.library.importing.intake import own_folder, stamp
from bootproof.library.importing.journal import NotMovedError
from bootproof.library.importing.naming import is_badly_packed
from bootproof.library.importing.sidecars import sidecars_of
from bootproof.library.importing.staging import put_under_test
from bootproof.library.workspace import Workspace
from bootproof.model.imports import Action, Import, Mark, Origin, State, Step
from bootproof.model.problems import MediumError
from bootproof.model.text import counted

UNDER_WAY = (State.SETTLING, State.WORKING, State.TESTING)
_NO_GAME = "Neither its content nor its name is that of a game Bootproof knows."
_AWAITS_TEST = "It waits for its test."


class Gate:
    def __init__(self, workspace: Workspace, *, dry_run: bool = False) -> None:
        self._workspace, self._dry_run = workspace, dry_run
        self._plan, self._conditions = steps.Plan(), Conditions(workspace)
        self._unpacked: dict[str, list[Import]] = {}

    def advance(self, item: Import) -> Import:
        """The caller has seen the files stand still. Tests are left to it: see `State.TESTING`."""
        if self._dry_run:
            return self._conclude(self._examined(item)) if item.state in UNDER_WAY else item
        with journal.exclusively(self._workspace):
            with self._workspace.catalogue.reading() as connection:
                item = imports.get(connection, item.id) or item
            return self.advance_locked(item)

    def advance_locked(self, item: Import) -> Import:
        try:
            if item.transfer:
                return journal.finish(self._workspace, item)
            if item.state not in UNDER_WAY:
                return item
            item = self._examined(item)
            return self._conclude(item)
        except NotMovedError as error:
            stuck = replace(item.now(State.BLOCKED, str(error), Action.RETRY, ask=True), transfer=None)
            return self._rest(stuck)

    def contents_of(self, archive: Import) -> list[Import]:
        with self._workspace.catalogue.reading() as connection:
            return self._unpacked.get(archive.id) or imports.out_of(connection, archive.id)

    def _examined(self, item: Import) -> Import:
        if not os.path.lexists(item.files.path):
            return item.now(State.PASSED_OVER, "It is no longer there.")
        if not os.path.exists(item.files.path):  # noqa: PTH110 (never raises)
            # A link that is dead, perhaps since this very run moved its target.
            item = replace(item, games=(), results=(), state=State.WORKING)
        elif item.files == item.source and (now := stamp(item.source)) != item.stamp:
            sentence = "It is still being written."
            item = replace(item, stamp=now, games=(), results=()).noting(Step.SETTLED, Mark.WAITING, sentence)
            return item.now(State.SETTLING, sentence)
        was_tested, item = item.state is State.TESTING, item.now(State.WORKING, "It is being examined.")
        workspace = self._workspace
        remaining: list[Callable[[Import], Import]] = [
            lambda each: reading.passed(each, Step.SETTLED, "Nothing writes to it any more."),
            self._read,
            reading.intact,
            lambda each: reading.safe(workspace, each),
            steps.identified,
            lambda each: steps.platform(workspace, each),
            self._unique,
            lambda each: steps.language(workspace, each),
        ]
        if was_tested:
            # The shelves may have changed while it waited.
            item = self._unique(item)
            return self._started(item) if item.state is State.WORKING else item
        for step in remaining:
            if (item := step(item)).state is not State.WORKING:
                return item
            if not self._dry_run:
                item = journal.record(workspace, item)
        return self._to_test(item)

    def _read(self, item: Import) -> Import:
        item = (reading.described if item.games else reading.read)(self._workspace, item)
        if not any(game.listed for game in item.games):
            return item.now(State.PASSED_OVER, _NO_GAME)
        if item.order.origin is Origin.SOURCE and not item.waived:
            with self._workspace.catalogue.reading() as connection:
                if not wanted.answered_by(connection, item.games):
                    return item.now(State.PASSED_OVER, "It is not wanted.")
        if reading.holds_several(item):
            sentence = f"It holds {counted(len(item.games), 'game')}, which are imported one by one."
            return self._unpack(item, sentence)
        if is_badly_packed(self._workspace.systems, item):
            return self._unpack(item, "Front ends cannot start it as it is packed, so it is unpacked.")
        return item

    def _unpack(self, item: Import, sentence: str) -> Import:
        workspace = self._workspace
        if not self.contents_of(item):
            folder = (workspace.scratch if self._dry_run else own_folder(workspace) / "unpacked") / item.id
            try:
                contents = reading.unpacked(workspace, item, folder)
            except (MediumError, OSError) as error:
                shutil.rmtree(folder, ignore_errors=True)
                return reading.blocked(
                    item, Step.INTACT, f"It cannot be unpacked: {error}", Action.RETRY, ask=True
                )
            if self._dry_run:
                self._unpacked[item.id] = contents
            else:
                with workspace.catalogue.writing() as connection:
                    for each in contents:
                        imports.save(connection, each)
        item = reading.intact(item)
        damage = f" {item.sentence}" if item.state is not State.WORKING else ""
        item = item.noting(Step.INTACT, Mark.DOUBTFUL if damage else Mark.PASSED, sentence + damage)
        return item.now(State.UNPACKED, sentence + damage)

    def _unique(self, item: Import) -> Import:
        with self._workspace.catalogue.reading() as connection:
            return steps.unique(connection, self._workspace, item, self._plan)

    def _to_test(self, item: Import) -> Import:
        if Step.START in item.waived:
            return item.noting(Step.START, Mark.DOUBTFUL, "You let it through without a start.")
        with self._workspace.catalogue.writing() as connection:
            if refused := steps.refused_before(connection, item):
                return refused
            if self._dry_run:
                return item
            put_under_test(connection, self._workspace, item)
        return item.noting(Step.START, Mark.WAITING, _AWAITS_TEST).now(State.TESTING, _AWAITS_TEST)

    def _started(self, item: Import) -> Import:
        with self._workspace.catalogue.reading() as connection:
            if steps.awaits_test(connection, item):
                return item.now(State.TESTING, _AWAITS_TEST)
            return steps.started(connection, self._workspace, item)

    def _conclude(self, item: Import) -> Import:
        if item.state is State.WORKING:
            return self._planned(item) if self._dry_run else self._shelve(item)
        if self._dry_run:
            return item
        kept = item.state in (State.SET_ASIDE, State.QUARANTINED)
        # A duplicate or an unpacked archive that is only copied from can stay where it is.
        if kept or (item.state in (State.DUPLICATE, State.UNPACKED) and item.order.move):
            target = places.kept_aside(self._workspace, item, item.state)
            if target != item.files:
                left = sidecars_of(self._workspace, item).sentences
                outcome = replace(item, sentence=" ".join((item.sentence, *left)))
                return journal.transfer(self._workspace, item, target, outcome, move=_moves(item))
        return self._rest(item)

    def _rest(self, item: Import) -> Import:
        if item.state in (State.BLOCKED, State.PASSED_OVER):
            item = replace(item, tried_with=self._conditions.of(item))
        return journal.record(self._workspace, item)

    def _planned(self, item: Import) -> Import:
        target = places.on_shelf(self._workspace.systems, item)
        self._plan.names |= places.tops_of(target)
        if content := imports.content_of(item):
            self._plan.contents[content] = target.path
        verb = "unpacked" if item.archive else "moved" if item.order.move else "copied"
        sentences = [f"If it starts, it is {verb} to {target.path}."]
        sentences += sidecars_of(self._workspace, item, target).sentences
        return replace(item, files=target).now(State.PLANNED, " ".join(sentences))

    def _shelve(self, item: Import) -> Import:
        workspace = self._workspace
        with workspace.catalogue.reading() as connection:
            old = item.result(Step.START).mark is Mark.PASSED and steps.refused_copy(
                connection, workspace, item
            )
        if not old:
            return self._put_on_shelf(item)
        item = journal.record(workspace, replace(item, replaces=old.id))
        outcome = old.now(
            State.SET_ASIDE, f"A better copy has replaced it. {old.result(Step.START).sentence}"
        )
        aside = places.kept_aside(workspace, old, State.SET_ASIDE)
        old = journal.transfer(workspace, old, aside, outcome, move=True)
        try:
            return self._put_on_shelf(item)
        except NotMovedError:
            back = old.now(State.UNDONE, "It is back on its shelf, since the better copy could not go there.")
            journal.transfer(workspace, old, old.source, back, move=True)
            raise

    def _put_on_shelf(self, item: Import) -> Import:
        workspace, platform, start = self._workspace, item.result(Step.PLATFORM), item.result(Step.START)
        if (item := steps.name_is_free(workspace, item, self._plan)).state is not State.WORKING:
            return self._rest(item)
        target = places.under_free_name(places.on_shelf(workspace.systems, item))
        shelf = workspace.systems.name_of(places.system_of(item))
        remarks = [platform] + [item.result(Step.UNIQUE)] * (Step.UNIQUE not in item.waived)
        sentences = [each.sentence for each in remarks if each.mark is Mark.DOUBTFUL]
        if start.mark is Mark.PASSED:
            sentences.append(f"It starts, and is on the {shelf} shelf.")
        else:
            sentences += [
                f"It is on the {shelf} shelf, but was not seen to start.",
                start.sentence,
            ]
        sentences += ["It replaces a refused copy, which is set aside."] * bool(item.replaces)
        sidecars = sidecars_of(workspace, item, target)
        item, target = sidecars.added_to(item, target)
        outcome = item.now(State.SHELVED, " ".join(sentences + sidecars.sentences))
        return journal.transfer(workspace, item, target, outcome, move=_moves(item))


def _moves(item: Import) -> bool:
    """Our own copy, once set aside, is always moved."""
    return item.order.move or item.files != item.source
