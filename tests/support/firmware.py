"""Firmware of our own, and a disc for it: small programs that really run in the emulators."""

import struct

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from support.discs import SECTOR, iso

_WIDTH, _HEIGHT = 320, 240
_PICTURE_SECTOR = 18
_PICTURE_SECTORS = _WIDTH * _HEIGHT * 2 // SECTOR
_IO, _A, _B, _WORDS, _SECTORS = 8, 9, 10, 11, 12
_GPU_DATA, _GPU_CONTROL, _CD = 0x1810, 0x1814, 0x1800
_LICENCE = b"          Licensed  by          Sony Computer Entertainment Amer  ica "


def disk_system_bios():
    """It only waits, so no game starts under it."""
    return b"\x78\x4c\x01\xe0".ljust(8186, b"\xff") + struct.pack("<3H", 0xE000, 0xE000, 0xE000)


class _Mips:
    def __init__(self):
        self.words = []

    def op(self, code, source, target, value):
        """With a pause after it, which loads and branches need."""
        self.words += [code << 26 | source << 21 | target << 16 | value & 0xFFFF, 0]

    def load(self, register, value):
        self.op(0x0F, 0, register, value >> 16)
        self.op(0x0D, register, register, value)

    def put(self, port, *values, wide=False):
        for value in values:
            self.load(_A, value)
            self.op(0x2B if wide else 0x28, _IO, _A, port)

    def back_to(self, start, register, *, while_zero):
        self.op(0x04 if while_zero else 0x05, register, 0, start - len(self.words) - 1)

    def count_down(self, start, register):
        self.op(0x09, register, register, -1)
        self.back_to(start, register, while_zero=False)

    def await_drive(self):
        self.put(_CD, 1)
        start = len(self.words)
        self.op(0x24, _IO, _A, _CD + 3)
        self.op(0x0C, _A, _A, 7)
        self.back_to(start, _A, while_zero=True)
        self.put(_CD + 3, 0x1F)
        self.put(_CD, 0)

    def tell_drive(self, command, *parameters):
        self.put(_CD + 2, *parameters)
        self.put(_CD + 1, command)
        self.await_drive()


def playstation_bios():
    """It reads the picture of `picture_disc` through the CD drive and shows it (psx-spx, GPU and CDROM)."""
    code = _Mips()
    code.load(_IO, 0x1F800000)
    code.put(_GPU_CONTROL, 0, 0x08000001, 0x06C60260, 0x07040010, 0x03000000, wide=True)
    code.load(_B, 200_000)  # The drive takes a second to spin up.
    code.count_down(len(code.words), _B)
    code.put(_CD, 0)
    code.tell_drive(0x0E, 0x80)
    code.tell_drive(0x02, 0, 2, int(str(_PICTURE_SECTOR), 16))
    code.tell_drive(0x06)
    code.put(_GPU_DATA, 0xA0000000, 0, _HEIGHT << 16 | _WIDTH, wide=True)
    code.load(_SECTORS, _PICTURE_SECTORS)
    sector = len(code.words)
    code.await_drive()
    code.put(_CD + 3, 0, 0x80)
    code.load(_WORDS, SECTOR // 4)
    word = len(code.words)
    code.op(0x24, _IO, _A, _CD + 2)
    for shift in (8, 16, 24):
        code.op(0x24, _IO, _B, _CD + 2)
        code.words += [_B << 16 | _B << 11 | shift << 6, _A << 21 | _B << 16 | _A << 11 | 0x25]
    code.op(0x2B, _IO, _A, _GPU_DATA)
    code.count_down(word, _WORDS)
    code.count_down(sector, _SECTORS)
    code.put(_CD + 1, 0x09)
    code.back_to(len(code.words), 0, while_zero=True)
    return struct.pack(f"<{len(code.words)}I", *code.words).ljust(512 << 10, b"\0")


def picture_disc(*lines):
    """The 2048-byte sectors of an American PlayStation disc. With no lines, its picture is black."""
    picture = Image.new("RGB", (_WIDTH, _HEIGHT), "navy" if lines else "black")
    for number, line in enumerate(lines):
        place, font = (_WIDTH // 2, 70 + 50 * number), ImageFont.load_default(28)
        ImageDraw.Draw(picture).text(place, line, "white", font, "mm")
    pixels = (np.asarray(picture, "<u2") >> 3) @ np.array([1, 1 << 5, 1 << 10], "<u2")
    files = {
        "PICTURE": pixels.astype("<u2").tobytes(),
        "SYSTEM.CNF": b"BOOT = cdrom:\\SLUS_999.01;1\r\n",
        "SLUS_999.01": b"PS-X EXE".ljust(SECTOR, b"\0"),
    }
    return iso(files, b"PLAYSTATION", head=bytes(4 * SECTOR) + _LICENCE) + bytes(20 * SECTOR)
