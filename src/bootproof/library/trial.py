"""The loop of one test: run a little, look, ask the judge."""

import threading
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from bootproof.catalogue.evidence import Evidence
from bootproof.emulators.protocol import Emulator, Snapshot
from bootproof.judge.judge import Judge
from bootproof.library.handover import started
from bootproof.model.observations import Action, Advice, Button, Observation
from bootproof.model.verdicts import Fault, Ruling, Verdict
from bootproof.screen.measure import difference, measure
from bootproof.screen.reader import ScreenReader
from bootproof.screen.recording import Recording, as_png


class CalledOffError(Exception):
    """The test was stopped from outside, and has no verdict."""


@dataclass(frozen=True)
class Trial:
    emulator: str
    ruling: Ruling
    observations: tuple[Observation, ...]
    picture: Image.Image | None
    recording: Recording
    log: str
    repeat_unprobed: bool = False

    def evidence(self) -> Evidence:
        video = self.recording.as_webm(self.observations[-1].at)
        return Evidence(as_png(self.picture) if self.picture else None, video, self.account())

    def account(self) -> str:
        """What was pressed and read, then the end of the emulator's log."""
        lines = [f"== {self.emulator}: {self.ruling.verdict} =="]
        before = Observation(0.0)
        for seen in self.observations:
            if seen.pressed:
                lines.append(f"{before.at:6.1f} s  pressed {seen.pressed}")
            if seen.lines and seen.lines != before.lines:
                lines.append(f"{seen.at:6.1f} s  read: {' / '.join(line.text for line in seen.lines)}")
            before = seen
        return "\n".join(
            [*lines, f"{before.at:6.1f} s  {self.ruling.reason}", "", "-- The end of its log --", self.log]
        )


class Watcher:
    """Turns an emulator's snapshots into the judge's advice, and keeps the pictures."""

    def __init__(self, judge: Judge, reader: ScreenReader, firmware_doubt: str = "") -> None:
        self._judge, self._reader, self._firmware_doubt = judge, reader, firmware_doubt
        self._observations: list[Observation] = []
        self._pictures: list[Image.Image | None] = []
        self._recording = Recording()

    @property
    def latest_picture(self) -> Image.Image | None:
        return self._pictures[-1] if self._pictures else None

    def see(self, snapshot: Snapshot, pressed: Button | None) -> Advice:
        seen, picture = self._observe(snapshot, pressed)
        self._observations.append(seen)
        self._pictures.append(picture)
        if picture and (wanted := self._judge.reading_wanted(self._observations)) > seen.reading:
            self._observations[-1] = replace(seen, reading=wanted, lines=self._reader.read(picture, wanted))
        return self._judge.advise(self._observations)

    def conclude(self, advice: Advice, emulator: str, log: str) -> Trial:
        advice = self._judge.after_closing(self._observations, advice, log)
        assert advice.ruling and advice.proof is not None
        picture, ruling = self._pictures[advice.proof], advice.ruling
        if self._firmware_doubt and ruling.verdict not in (Verdict.BOOTED, Verdict.UNTESTED):
            ruling = replace(ruling.advising(self._firmware_doubt), fault=Fault.SETUP)
        return Trial(
            emulator,
            ruling,
            tuple(self._observations),
            picture,
            self._recording,
            log,
            advice.repeat_unprobed,
        )

    def _observe(self, snapshot: Snapshot, pressed: Button | None) -> tuple[Observation, Image.Image | None]:
        seen = Observation(
            snapshot.at,
            pressed=pressed,
            log=snapshot.log,
            idle=snapshot.idle,
            halted=snapshot.halted,
            ending=snapshot.ending,
        )
        before = self.latest_picture
        for at, frame in snapshot.frames:
            self._recording.add(at, frame)
        picture = snapshot.frames[-1][1] if snapshot.frames else before
        if not picture:
            return seen, None
        changes = [difference(frame, before) if before else 1.0 for _, frame in snapshot.frames] or [0.0]
        settled = not snapshot.frames or snapshot.frames[-1][0] < snapshot.at
        seen = replace(seen, change=changes[-1], motion=max(changes), settled=settled)
        if seen.change:
            return replace(seen, look=measure(picture)), picture
        last = self._observations[-1]
        return replace(seen, look=last.look, reading=last.reading, lines=last.lines), before


def run_trial(
    emulator: Emulator, game: Path, folder: Path, watcher: Watcher, call_off: threading.Event
) -> Trial:
    advice = Advice(Action.CARRY_ON)
    with started(emulator, game, folder, call_off) as session:
        while advice.action is not Action.STOP:
            snapshot = session.advance(emulator.pace.step, advice.button)
            if call_off.is_set():
                raise CalledOffError
            advice = watcher.see(snapshot, advice.button)
    return watcher.conclude(advice, emulator.name, session.log())
