"""The collected pictures, split by author, and the stream of examples that is made from them."""

import random
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from bootproof.screen.garbage import model_input
from training.healthy import Grey, Painter, Size, alphabets_of, commonest
from training.labels import CELL, Cells, busy_cells, cells_with, is_only_wallpaper, label_of
from training.scramble import Scrambler

_FONTS = (".ttf", ".otf", ".pcf")


@dataclass
class Part:
    """Files, in a list for each game or artist."""

    whole: list[list[Path]] = field(default_factory=list)
    scrambled: list[list[Path]] = field(default_factory=list)
    art: list[list[Path]] = field(default_factory=list)


def split(pictures: Path, art: Path, held_out: list[str], seed: int) -> tuple[Part, Part]:
    """The part to train on, and the rest: the named authors and a sixth of the others."""
    parts = Part(), Part()
    doubts = pictures / "doubtful.txt"
    doubtful = set(doubts.read_text().split()) if doubts.exists() else set()

    def files(folder: Path, pattern: str) -> list[Path]:
        return [file for file in sorted(folder.glob(pattern)) if f"{folder.name}/{file.name}" not in doubtful]

    for game in sorted(pictures.glob("*/*/*")):
        author = game.parent.name
        part = parts[author in held_out or zlib.crc32(f"{seed} {author}".encode()) % 6 == 0]
        part.whole += filter(None, [files(game, "whole-*.png")])
        part.scrambled += filter(None, [files(game, "rom-*.png") + files(game, "memory-*.png")])
    for artist in sorted(art.iterdir()):
        parts[artist.name in held_out].art += filter(None, [files(artist, "*.png")])
    return parts


def in_a_window(picture: Image.Image, chance: random.Random) -> Image.Image:
    """As a desktop emulator shows it."""
    zoom = chance.choice((2, 3, chance.uniform(1, 2.5), chance.uniform(2, 4)))
    stretch = chance.choice((1, chance.uniform(0.85, 1.25), chance.uniform(0.8, 1.7)))
    size = round(picture.width * zoom * stretch), round(picture.height * zoom)
    return picture.resize(size, chance.choice((Image.Resampling.NEAREST, Image.Resampling.BILINEAR)))


class Example(NamedTuple):
    grey: Grey
    wrong: Cells
    busy: Cells
    scrambled: bool | None


class Examples:
    def __init__(self, part: Part, art: Path, chance: random.Random) -> None:
        self._chance = chance
        fonts = [file for file in sorted(art.glob("*/*")) if file.suffix in _FONTS]
        self._painter = Painter(
            [[model_input(Image.open(file)) for file in game] for game in part.whole],
            [[np.asarray(Image.open(file).convert("L")) for file in artist] for artist in part.art],
            [alphabet for font in fonts for alphabet in alphabets_of(font)],
            chance,
        )
        self._scrambler = Scrambler(chance)
        games = ([_with_mask(file) for file in game] for game in part.scrambled)
        self._damaged = [[each for each in game if _is_plain(*each)] for game in games]
        self._weights = [len(game) ** 0.5 for game in self._damaged]

    def make(self, size: Size) -> Example:
        chance = self._chance
        kind = chance.random()
        if kind < 0.15:
            grey, wrong = chance.choice(chance.choices(self._damaged, self._weights)[0])
        else:
            grey = whole = self._painter.paint(size)
            wrong = np.zeros(grey.shape, np.bool_)
            if kind < 0.53:
                grey = self._scrambler.scramble(whole)
                visible = np.abs(grey.astype(np.int16) - whole) > int(np.ptp(grey)) // 6
                wrong = _as_pixels(cells_with(visible), grey.shape)
                if not _is_plain(grey, wrong):
                    return self.make(size)
        if chance.random() < (0.1 if wrong.any() else 0.22):
            grey = model_input(in_a_window(Image.fromarray(grey), chance))
            wrong = np.asarray(Image.fromarray(wrong).resize(grey.shape[::-1]))
        grey, wrong = self._framed(grey, wrong, size)
        busy, cells = busy_cells(grey), wrong[CELL // 2 :: CELL, CELL // 2 :: CELL]
        return Example(self._recoloured(grey), cells & busy, busy, label_of(cells, busy))

    def _framed(self, grey: Grey, wrong: Cells, size: Size) -> tuple[Grey, Cells]:
        """Cut or bordered to the size, and now and then off the tile grid, as a scrolled picture is."""
        chance = self._chance
        framed = np.full(size, chance.choice((0, commonest(grey), commonest(grey))), np.uint8)
        mask = np.zeros(size, np.bool_)
        source, target = [], []
        for have, want in zip(grey.shape, size, strict=True):
            at = chance.randint(min(0, have - want), max(0, have - want)) // CELL * CELL
            at += chance.randrange(CELL) if chance.random() < 0.2 else 0
            source.append(slice(max(at, 0), min(at + want, have)))
            target.append(slice(max(-at, 0), min(want, have - at)))
        framed[*target], mask[*target] = grey[*source], wrong[*source]
        return (framed[:, ::-1], mask[:, ::-1]) if chance.random() < 0.2 else (framed, mask)

    def _recoloured(self, grey: Grey) -> Grey:
        """Other palettes, and fades."""
        chance = self._chance
        shades = np.linspace(0, 1, 256) ** chance.choice((1, chance.uniform(0.5, 2)))
        if chance.random() < 0.15:
            shades = np.interp(shades, np.linspace(0, 1, 4), chance.sample((0, 0.33, 0.67, 1), 4))
        if chance.random() < 0.3:
            shades = 1 - shades
        return (shades * chance.choice((255, 255, chance.uniform(20, 255)))).astype(np.uint8)[grey]


def _is_plain(grey: Grey, wrong: Cells) -> bool:
    cells = cells_with(wrong)
    return bool(label_of(cells, busy_cells(grey))) and not is_only_wallpaper(grey, cells)


def _with_mask(file: Path) -> tuple[Grey, Cells]:
    picture = Image.open(file)
    grey, wrong = model_input(picture), np.asarray(Image.open(file.with_suffix(".pbm")))
    pixels = Image.fromarray(_as_pixels(wrong, picture.size[::-1]))
    return grey, np.asarray(pixels.resize(grey.shape[::-1]))


def _as_pixels(cells: Cells, shape: tuple[int, ...]) -> Cells:
    return np.pad(cells.repeat(CELL, 0).repeat(CELL, 1), [(0, side % CELL) for side in shape])
