"""Cartridges that show any text or picture and then behave in a chosen way, for tests of the judge."""

import textwrap
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

import numpy as np

from bootproof.demo import art, gameboy, megadrive, nes
from bootproof.demo.assembler import Hooks
from bootproof.demo.canvas import TILE
from bootproof.demo.scenes import PLAIN, DemoScene

EXTENSIONS = {"gb": ".gb", "gbc": ".gbc", "nes": ".nes", "megadrive": ".md"}


class Then(Enum):
    STAYS = auto()
    """A dead end."""
    BUTTON = auto()
    """Goes on to the game at `button`."""
    WAITS = auto()
    """Goes on to the game after `seconds`."""
    RUNAWAY_STACK = auto()
    """After `seconds`, like the next two."""
    EMPTY_MEMORY = auto()
    HALTS = auto()


class Motion(Enum):
    STILL = auto()
    BLINKS = auto()
    """The ink comes and goes every 32 frames."""
    SWAYS = auto()
    """The picture slides sideways by up to seven dots."""


def cartridge(
    shown="",
    then=Then.STAYS,
    *,
    system="gb",
    motion=Motion.STILL,
    button="start",
    seconds=2,
    unless=None,
    tone=False,
    palette=PLAIN,
):
    """The bytes of a cartridge for a system of `EXTENSIONS`.

    `shown` is text, which is wrapped; a PIL picture, which is centred and cut down to four greys, the
    lightest being paper; or a painter from `demo.art`. The game that follows is a title screen, which
    Start takes to a first stage. A console that is what `unless` names skips straight to that game:
    "gbc" for a Game Boy, "Europe" or "USA" for a NES, and those or "Japan" for a Mega Drive.
    """
    machine = _MACHINES[system]
    frames = round(seconds * 60)
    first = replace(_scene(shown, machine.columns), palette=palette, frames=frames * (then is Then.WAITS))
    scenes = [first]
    if then in (Then.BUTTON, Then.WAITS) or unless:
        title = partial(art.title_screen, name="Star Post", landscape=art.mountains)
        stage = partial(art.first_stage, name="Star Post", landscape=art.mountains)
        scenes += [DemoScene(art=title, until_start=True), DemoScene(art=stage)]

    at_start, each_frame = [machine.clear], []
    if tone:
        at_start.append(machine.tone)
    if unless:
        at_start.append(machine.skip_if(unless, len(machine.builder.encoded(first))))
    if motion is not Motion.STILL or then in machine.mishaps:
        each_frame.append(machine.count)  # a still dead end changes no memory at all
    if motion is not Motion.STILL:
        each_frame.append(machine.motion(motion, palette))
    if then in machine.mishaps:
        each_frame.append(machine.after(frames, machine.mishaps[then]))
    if then is Then.BUTTON:
        each_frame.append(machine.leave_at(button))
    hooks = Hooks(*("\n".join([*parts, machine.leave]) for parts in (at_start, each_frame)))
    return machine.build(scenes, hooks, unless)


def _scene(shown, columns):
    if isinstance(shown, str):
        return DemoScene(
            [row for line in shown.split("\n") for row in textwrap.wrap(line, columns - 2) or [""]]
        )
    return DemoScene(art=shown if callable(shown) else partial(_paint, picture=shown))


def _paint(canvas, picture):
    dots = 3 - np.asarray(picture.convert("L")) // 64
    top, left = (
        (room - size) // 2 // TILE * TILE for room, size in zip(canvas.dots.shape, dots.shape, strict=True)
    )
    canvas.dots[top : top + picture.height, left : left + picture.width] = dots


def _little(number):
    return number.to_bytes(2, "little").hex()


@dataclass
class _GameBoy:
    """$FF80 counts frames, and $FF82 is set once the button has been pressed."""

    colour: bool
    builder, columns, leave = gameboy, 20, "C9"
    clear = "57 AF E080 E081 E082 ; d = the model; clear the count and the flag"
    tone = "3E80 E026 3E77 E024 3EFF E025 3E80 E011 3EF0 E012 3ED6 E013 3E86 E014 ; square wave 1"
    count = "F080 C601 E080 F081 CE00 E081"

    @property
    def mishaps(self):
        return {
            Then.RUNAWAY_STACK: """
                top: 31 00E0 again: F800 7C FEC1 38 ~top    ; stay in the RAM, to spare the picture
                CD @again                                   ; call itself
            """,
            Then.EMPTY_MEMORY: """
                21 00C0 wipe: AF 22 7C FEDF 20 ~wipe    ; clear $C000 to $DEFF
                3EC3 22 AF 22 36C0 C3 00C0              ; end it with jp $C000, and go there
            """,
            Then.HALTS: "F3 AF E0FF again: 76 00 18 ~again ; di, IE = 0, halt",
        }

    def skip_if(self, console, size):
        assert console == "gbc"
        return f"7A FE11 C0 11 {_little(size)} 19 ; a Game Boy Color starts with a = $11: add hl, size"

    def motion(self, motion, palette):
        if motion is Motion.SWAYS:
            return "F080 0F0F0F E607 E043 ; SCX = count / 8"
        ink, paper = (c.red >> 3 | c.green >> 3 << 5 | c.blue >> 3 << 10 for c in (palette[3], palette[0]))
        greys = gameboy.encoded(DemoScene(palette=palette))[8]
        return f"""
            C5 D5 01 {_little(ink)} 16{greys:02X} F080 E620 28 ~lit
            01 {_little(paper)} 16{greys & 0x3F | (greys & 3) << 6:02X}
            lit: 3E86 E068 79 E069 78 E069 7A E047 D1 C1    ; the fourth colour = bc, BGP = d
        """

    def after(self, frames, listing):
        return f"F080 FE{frames & 255:02X} C0 F081 FE{frames >> 8:02X} C0 {listing}"

    def leave_at(self, button):
        place = ["a", "b", "select", "start", "right", "left", "up", "down"].index(button)
        return f"""
            F082 B7 C0                                      ; only once
            3E{0x10 << place // 4:02X} E000 F000 F000       ; read half of the pad
            E6{1 << place % 4:02X} C0 3C E082 F1 C3 @scene  ; set the flag, drop the return address
        """

    def build(self, scenes, hooks, unless):
        return gameboy.cartridge(scenes, colour=self.colour, hooks=hooks)


class _Nes:
    """$10 counts frames, and $12 is set once the button has been pressed."""

    builder, columns, leave = nes, 30, "60"
    clear = "8410 8411 8412 8406"
    tone = "A901 8D1540 A9BF 8D0040 A908 8D0140 A9FD 8D0240 8C0340 ; square wave 1"
    count = "E610 D0 ~counted E611 counted:"

    @property
    def mishaps(self):
        return {
            Then.RUNAWAY_STACK: "again: 20 @again ; call itself",
            Then.EMPTY_MEMORY: "4C 00FF",
            Then.HALTS: "02 ; one of the opcodes that jam a 6502",
        }

    def skip_if(self, console, size):
        branch = {"Europe": "90", "USA": "B0"}[console]
        return f"""
            20 @frame A200 time: E8 D0 ~timed C8 timed: 2C0220 10 ~time     ; y = 9 at 60 Hz, 10 at 50
            C00A A000 {branch} ~refuse
            A9{size & 255:02X} 8500 A9{0x82 + (size >> 8):02X} 8501 refuse: ; point at the second scene
        """

    def motion(self, motion, palette):
        if motion is Motion.SWAYS:
            return "A510 4A4A4A 2907 8D0520 8C0520 ; PPUSCROLL = count / 8"
        return f"""
            A2{palette[3].nes:02X} A510 2920 F0 ~lit A2{palette[0].nes:02X}
            lit: A93F 8D0620 A903 8D0620 8E0720 8C0020 8C0520 8C0520    ; the fourth colour = x
        """

    def after(self, frames, listing):
        return f"A510 C9{frames & 255:02X} D0 ~early A511 C9{frames >> 8:02X} D0 ~early {listing}\nearly:"

    def leave_at(self, button):
        place = ["right", "left", "down", "up", "start", "select", "b", "a"].index(button)
        return f"A512 D0 ~stay A506 29{1 << place:02X} F0 ~stay E612 6868 4C @scene stay:"

    def build(self, scenes, hooks, unless):
        # Zeros are BRK. Its vector leads to more of them, as where a bank is lost.
        return nes.cartridge(scenes, hooks=hooks)[:-2] + b"\x00\xff"


class _MegaDrive:
    """$FFF000 counts frames, and $FFF002 is set once the button has been pressed."""

    builder, columns, leave = megadrive, 40, "4E75"
    clear = "42B8 F000"
    tone = "13FC008E 00C00011 13FC000F 00C00011 13FC0090 00C00011 ; square wave 1"
    count = "5278 F000"

    @property
    def mishaps(self):
        return {
            Then.RUNAWAY_STACK: """
                top: 4FF8 FE00 again: BFFC FFFF0100 65 ~top ; stay in the RAM, to spare the picture
                61 ~again                                   ; call itself
            """,
            Then.EMPTY_MEMORY: """
                31FC 4EF9 E000 21FC 00FF0000 E002   ; end the cleared RAM with jmp $FF0000
                4EF9 00FF0000                       ; and go there
            """,
            Then.HALTS: "4E72 2700 ; stop #$2700",
        }

    def skip_if(self, console, size):
        version = {"Japan": 0x00, "USA": 0x80, "Europe": 0xC0}[console]
        return f"1039 00A10001 0200 00C0 0C00 {version:04X} 66 ~refuse D0FC {size:04X} refuse:"

    def motion(self, motion, palette):
        if motion is Motion.SWAYS:
            return "3038 F000 E648 0240 0007 22BC 7C000003 3480 3480 ; scroll both layers by count / 8"
        ink, paper = (
            c.red >> 5 << 1 | c.green >> 5 << 5 | c.blue >> 5 << 9 for c in (palette[3], palette[0])
        )
        return f"303C {ink:04X} 0838 0005 F001 67 ~lit 303C {paper:04X} lit: 22BC C0060000 3480"

    def after(self, frames, listing):
        return f"0C78 {frames:04X} F000 66 ~early {listing}\nearly:"

    def leave_at(self, button):
        # As cores map a RetroPad: its Y is the console's A, and its A the console's C.
        select, place = {"y": (0, 4), "start": (0, 5)}.get(button) or (
            0x40,
            ["up", "down", "left", "right", "b", "a"].index(button),
        )
        return f"""
            4A78 F002 66 ~stay                                  ; only once
            13FC {select:04X} 00A10003 4E71 4E71 1039 00A10003  ; read half of the pad
            13FC 0000 00A10003 0800 {place:04X} 66 ~stay
            5278 F002 588F 4EF8 ^scene stay:                    ; set the flag, drop the return address
        """

    def build(self, scenes, hooks, unless):
        # Cores choose the console by the header, which therefore must not name the wanted one.
        return megadrive.cartridge(scenes, regions="E" if unless == "USA" else "U", hooks=hooks)


_MACHINES = {"gb": _GameBoy(False), "gbc": _GameBoy(True), "nes": _Nes(), "megadrive": _MegaDrive()}
