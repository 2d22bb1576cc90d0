"""The screens that a machine shows by itself, learnt once by starting its emulator without a game."""

import hashlib
import struct
import threading
from pathlib import Path

import numpy as np
from filelock import FileLock
from PIL import Image

from bootproof.emulators.libretro.session import CoreEmulator
from bootproof.emulators.protocol import Emulator
from bootproof.library.handover import started
from bootproof.media.discs.parity import data_sectors
from bootproof.media.scratch import private_folder
from bootproof.model.media import Kind, Medium
from bootproof.model.observations import Button
from bootproof.screen.likeness import Outline, is_among, outline

_SECTOR = 2048
_DESCRIPTOR, _ROOT, _SECTORS = 16, 18, 600


class FirmwareScreens:
    """For one emulator, as it is set up for one system."""

    def __init__(self, home: Path, emulator: Emulator, system: str, medium: Medium) -> None:
        self._emulator = emulator
        # A core for cartridges draws nothing of its own.
        self._has_screens = isinstance(emulator, CoreEmulator) and medium.kind is Kind.DISC
        key = hashlib.sha256(f"{system} {emulator.conditions}".encode(errors="backslashreplace")).hexdigest()
        self._file = home / "firmware-screens" / f"{key[:32]}.npy"
        self._known: Outline | None = (
            np.load(self._file) if self._has_screens and self._file.exists() else None
        )

    @property
    def can_be_learnt(self) -> bool:
        return self._has_screens and self._known is None

    def include(self, picture: Image.Image) -> bool:
        return self._known is not None and len(self._known) > 0 and is_among(outline(picture), self._known)

    def learn(self, scratch: Path, call_off: threading.Event) -> None:
        self._file.parent.mkdir(exist_ok=True)
        with FileLock(self._file.with_suffix(".lock")):
            if not self._file.exists():
                outlines = np.array(self._watch(scratch, call_off), np.float32)
                if call_off.is_set():
                    return
                np.save(unfinished := self._file.with_suffix(".part.npy"), outlines)
                unfinished.replace(self._file)
        self._known = np.load(self._file)

    def _watch(self, scratch: Path, call_off: threading.Event) -> list[Outline]:
        """For as long as a game is watched, and through a press of Start."""
        pace, outlines, pressed = self._emulator.pace, [], False
        with private_folder(scratch) as discs, private_folder(scratch) as folder:
            game = _empty_disc(discs)
            with started(self._emulator, game, folder, call_off) as session:
                snapshot = session.advance(pace.step, None)
                while snapshot.at < pace.watch + pace.logos and not (snapshot.ending or call_off.is_set()):
                    outlines += [
                        outline(picture) for _, picture in snapshot.frames if not picture.getcolors(1)
                    ]
                    due = snapshot.at >= pace.watch and not pressed
                    pressed = pressed or due
                    snapshot = session.advance(pace.step, Button.START if due else None)
        return outlines


def _empty_disc(folder: Path) -> Path:
    """A valid ISO 9660 volume with no files (ECMA-119, 8.4): cores abort on anything less."""
    root = struct.pack("<BxI4xI11xB6xBx", 34, _ROOT, _SECTOR, 2, 1)
    data = bytearray(_SECTORS * _SECTOR)
    for place, content in {
        _DESCRIPTOR * _SECTOR: b"\1CD001\1",
        _DESCRIPTOR * _SECTOR + 80: struct.pack("<I", _SECTORS),
        _DESCRIPTOR * _SECTOR + 156: root,
        (_DESCRIPTOR + 1) * _SECTOR: b"\xffCD001\1",
        _ROOT * _SECTOR: root,
    }.items():
        data[place : place + len(content)] = content
    (folder / "empty.bin").write_bytes(data_sectors(0, bytes(data)))
    sheet = folder / "empty.cue"
    sheet.write_text(
        'FILE "empty.bin" BINARY\n  TRACK 01 MODE1/2352\n    INDEX 01 00:00:00\n', encoding="ascii"
    )
    return sheet
