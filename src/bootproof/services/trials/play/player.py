"""Play one game past its title screen, and say whether it goes on working."""

import platform
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path

from PIL import Image

from bootproof.emulators.libretro.consoles import load_consoles
from bootproof.emulators.libretro.session import CoreEmulator
from bootproof.emulators.protocol import Emulator, EmulatorEndedError, Lineup
from bootproof.judge.blame import Witness, blame
from bootproof.judge.integrity import Integrity, integrity_of
from bootproof.judge.meaning_words import load_vocabulary
from bootproof.judge.phrases import ScreenPhrases, load_phrase_rows
from bootproof.judge.play_hints import buttons_for
from bootproof.judge.scenes import Scene, scene_of
from bootproof.judge.standstills import excuse_in
from bootproof.media.launch import launchable
from bootproof.media.soft_patches import medium_as_tested
from bootproof.model.errors import BootproofError
from bootproof.model.games import Game
from bootproof.model.identity import Status
from bootproof.model.inputs import PadStep
from bootproof.model.media import Checksum
from bootproof.model.observations import FrameMetrics, Line, ReadingDepth
from bootproof.model.play import PlayResult, PlayVerdict
from bootproof.model.problems import Code, MediumError
from bootproof.model.text import printable
from bootproof.model.verdicts import Fault
from bootproof.screen.reader import ScreenReader
from bootproof.services.antivirus.clearance import clearance
from bootproof.services.trials.play.evidence import write_footage
from bootproof.services.trials.play.examining import Examiner
from bootproof.services.trials.play.inputs_file import read_inputs, write_inputs
from bootproof.services.trials.play.pad import taps
from bootproof.services.trials.play.search import Finding, replayed, search
from bootproof.services.trials.play.stage import Stage
from bootproof.services.trials.trial import TrialCancelledError
from bootproof.services.workspace import Workspace

# Raise it when a change can alter a play result: stored results are then played again.
PLAYER_VERSION = 2

_DAMAGE = (Code.TRUNCATED, Code.BAD_DUMP, Code.CHANGED, Code.MISSING_CHIP)
_MOST_WITNESSES = 3


class Player:
    """Safe to share between threads.

    Both methods write their evidence into `folder`, and play in the first emulator of the lineup. They raise
    BootproofError for a game that cannot be played, and TrialCancelledError.
    """

    def __init__(self, workspace: Workspace, cancelled: threading.Event) -> None:
        self._workspace, self._cancelled = workspace, cancelled
        self._phrase_rows, self._vocabulary = (
            load_phrase_rows(workspace.home),
            load_vocabulary(workspace.home),
        )
        self._consoles = load_consoles(workspace.home)
        self._reader = ScreenReader()
        # A break shows the same picture again in each replay.
        self._remembered_lines = lru_cache(16)(self._read_pixels)

    def play(
        self,
        game: Game,
        lineup: Lineup,
        folder: Path,
        *,
        seconds: float | None = None,
        other_copies: Sequence[Game] = (),
    ) -> PlayResult:
        """`seconds` is the budget of game time."""
        return self._test(
            game, lineup, folder, other_copies, lambda stage: search(stage, seconds, self.hints)
        )

    def replay(
        self,
        game: Game,
        lineup: Lineup,
        inputs: Path,
        folder: Path,
        *,
        other_copies: Sequence[Game] = (),
        last_worked_in: str = "",
    ) -> PlayResult:
        """`last_worked_in` names an earlier set-up, which then answers for a break."""
        steps = read_inputs(inputs, game)
        return self._test(
            game, lineup, folder, other_copies, lambda stage: replayed(stage, steps), last_worked_in
        )

    @contextmanager
    def stage(self, game: Game, emulator: Emulator) -> Iterator[Stage]:
        workspace, system, pace = self._workspace, game.system or "", emulator.pace
        phrases = ScreenPhrases(row for row in self._phrase_rows if row.applies_to(system, emulator.id))
        integrity = Integrity.DOUBTED if _damage(game) else integrity_of(game)
        examiner = Examiner(system, partial(self._read, phrases), integrity, 2 * pace.longer_look)
        try:
            with launchable(medium_as_tested(game), workspace.systems, workspace.scratch) as file:
                if refusal := clearance(game, file, workspace.settings, self._cancelled).refusal:
                    raise BootproofError(refusal.ruling.reason)
                yield Stage(
                    self._as_booted(game, emulator), file, examiner, workspace.scratch, self._cancelled
                )
        except MediumError as error:
            raise BootproofError(error.problem.message) from error
        except EmulatorEndedError as error:
            raise BootproofError(f"{emulator.name} does not start it: {str(error).rstrip('.')}.") from error

    def hints(self, picture: Image.Image) -> list[PadStep]:
        buttons = buttons_for([line.text for line in self._lines(picture, ReadingDepth.GLANCE)])
        return [taps(*buttons[place : place + 2]) for place in range(0, len(buttons), 2)]

    def _test(
        self,
        game: Game,
        lineup: Lineup,
        folder: Path,
        other_copies: Sequence[Game],
        find: Callable[[Stage], Finding],
        last_worked_in: str = "",
    ) -> PlayResult:
        if not lineup.ready:
            raise BootproofError(lineup.remedy or "No emulator is ready for it.")
        emulator, fault = lineup.ready[0], None
        try:
            with self.stage(game, emulator) as stage:
                found = find(stage)
        except BootproofError:
            if self._cancelled.is_set():
                raise TrialCancelledError from None
            raise
        verdict, reason = _verdict_on(found, emulator)
        if found.broken:
            fault, evidence = self._blame(game, lineup, other_copies, found.steps, last_worked_in)
            reason += f" {evidence}"
        inputs = folder / "inputs.json"
        write_inputs(inputs, game, emulator.name, found.steps)
        picture, recording, gallery = write_footage(found.footage, folder)
        return PlayResult(
            verdict,
            reason,
            round(found.seconds, 1),
            found.scenes,
            picture,
            recording,
            inputs,
            gallery,
            fault,
            found.explored,
            emulator.name,
            platform.node(),
            datetime.now(UTC),
        )

    def _blame(
        self,
        game: Game,
        lineup: Lineup,
        other_copies: Sequence[Game],
        steps: Sequence[PadStep],
        last_worked_in: str,
    ) -> tuple[Fault, str]:
        emulator, *others = lineup.ready
        unpatched, good_dump = None, _is_good_dump(game)
        if patches := medium_as_tested(game).applied_patches:
            names = printable(" and ".join(patch.name for patch in patches))
            bare = replace(game, medium=replace(game.medium, patches=()))
            unpatched = self._witness([(names, bare, emulator)], steps)
            # A list or another copy speaks only of a break that happens without the patch too.
            if not unpatched or unpatched.survives:
                good_dump, other_copies = False, ()
        # The same bytes would break in the same way, and frames mean nothing to an emulator in real time.
        copies = [each for each in other_copies if each.system == game.system and not _is_same(each, game)]
        copies.sort(key=lambda each: not _is_good_dump(each))
        return blame(
            emulator.name,
            good_dump=good_dump,
            unpatched=unpatched,
            last_worked_in=last_worked_in,
            damage=_damage(game),
            other_copy=self._witness(
                [(printable(each.medium.file_name), each, emulator) for each in copies], steps
            ),
            other_emulator=self._witness(
                [(each.name, game, each) for each in others if not each.pace.real_time][:1], steps
            ),
        )

    def _witness(self, asked: list[tuple[str, Game, Emulator]], steps: Sequence[PadStep]) -> Witness | None:
        """One that survives, or else one that breaks too."""
        found = None
        for name, game, emulator in asked[:_MOST_WITNESSES]:
            with suppress(BootproofError), self.stage(game, emulator) as stage:
                if survives := stage.survives(steps):
                    return Witness(name, survives=True)
                if survives is False:
                    found = found or Witness(name, survives=False)
        return found

    def _as_booted(self, game: Game, emulator: Emulator) -> Emulator:
        """Switched to the console's region or model on which the game started."""
        console = game.boot.ruling.console if game.boot else ""
        if not isinstance(emulator, CoreEmulator) or emulator.id not in self._consoles:
            return emulator
        return replace(
            emulator, options={**emulator.options, **self._consoles[emulator.id].options.get(console, {})}
        )

    def _read(
        self, phrases: ScreenPhrases, picture: Image.Image, look: FrameMetrics
    ) -> tuple[tuple[Line, ...], Scene]:
        lines = self._lines(picture, ReadingDepth.FULL) if look.ink else ()
        return lines, scene_of(look, lines, phrases, self._vocabulary)

    def _lines(self, picture: Image.Image, depth: ReadingDepth) -> tuple[Line, ...]:
        return self._remembered_lines(picture.size, picture.tobytes(), depth)

    def _read_pixels(self, size: tuple[int, int], pixels: bytes, depth: ReadingDepth) -> tuple[Line, ...]:
        return self._reader.read(Image.frombytes("RGB", size, pixels), depth)


def _verdict_on(found: Finding, emulator: Emulator) -> tuple[PlayVerdict, str]:
    if found.broken:
        verdict = PlayVerdict.BREAKS
        reason = f"At {max(found.seconds, 1):.0f} s {found.broken}. A replay from power-on does the same."
    elif found.answered:
        verdict, scenes = PlayVerdict.PLAYS, f"{found.scenes} scene{'s' * (found.scenes != 1)}"
        reason = (
            f"It answers the pad, and nothing broke in {found.seconds:.0f} s of play, which reached {scenes}."
        )
    else:
        verdict = PlayVerdict.NO_ANSWER
        reason = (
            f"It runs, but in {found.seconds:.0f} s no button was seen to make a difference, as in a demo."
        )
    if found.stop and found.answered:
        words = excuse_in(found.stop.still)
        screen = f'a screen that says "{words}"' if words else "a screen that may be an ending"
        reason += f" One way stops for good at {screen}."
    if not found.explored:
        manner = " in real time" if emulator.pace.real_time else ""
        reason += f" It was one plain run{manner}, since Bootproof cannot save states in {emulator.name}."
    if found.cut_short:
        reason += f" Play was cut short, since {emulator.name} is slow on this machine."
    return verdict, reason


def _is_good_dump(game: Game) -> bool:
    return game.identity.status is Status.EXACT and not any(each.code in _DAMAGE for each in game.problems)


def _is_same(one: Game, other: Game) -> bool:
    return one.has_bytes_of(other) or (one.medium.content_key or one.id) == other.medium.content_key


def _damage(game: Game) -> str:
    """A sentence, if anything but its play speaks against the copy."""
    if codes := [problem.code for problem in game.problems if problem.code in _DAMAGE]:
        return f"This copy has the problem `{codes[0]}`."
    if game.medium.checksum is Checksum.WRONG and not _is_good_dump(game):
        return "This copy does not add up to its own checksum."
    return ""
