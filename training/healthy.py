"""Sound pictures that are richer than homebrew: dithered art, wallpapers, tile maps and pages of text."""

import random
import string
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Grey = NDArray[np.uint8]
Size = tuple[int, int]

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
_KANA = "".join(map(chr, [*range(0x3042, 0x3094), *range(0x30A2, 0x30F4)]))
_KANJI = bytes(byte for row in range(0xB0, 0xCF, 6) for at in range(0xA1, 0xFF, 2) for byte in (row, at))
_ALPHABETS = (
    string.ascii_uppercase + "EEAOT0123",
    string.ascii_lowercase + "eeaotTSM.,",
    "0000123456789ABCDEF",
)


def alphabets_of(font_file: Path) -> list[NDArray[np.bool_]]:
    """A font's file is named NAME-PIXELS, with `-jp` before the size if it has Japanese."""
    size = int(font_file.stem.rpartition("-")[2])
    font = ImageFont.truetype(font_file, size)
    japanese = (_KANA, _KANA + _KANJI.decode("euc_jp") * (size >= 12)) if "-jp-" in font_file.name else ()
    alphabets = []
    for letters in japanese or _ALPHABETS:
        width = max(round(font.getlength(letter)) for letter in letters)
        strip = Image.new("1", (width * len(letters), max(sum(font.getmetrics()), size)))
        for at, letter in enumerate(letters):
            ImageDraw.Draw(strip).text((at * width, 0), letter, 1, font)
        glyphs = np.asarray(strip).reshape(-1, len(letters), width).transpose(1, 0, 2)
        rows = np.flatnonzero(glyphs.any(axis=(0, 2)))
        alphabets.append(np.pad(glyphs[:, rows[0] : rows[-1] + 1], ((0, 0), (0, 1), (0, 0))))
    return alphabets


def commonest(grey: Grey) -> int:
    return int(np.bincount(grey[::3, ::3].ravel()).argmax())


class Painter:
    def __init__(
        self,
        screens: list[list[Grey]],
        art: list[list[Grey]],
        alphabets: list[NDArray[np.bool_]],
        chance: random.Random,
    ) -> None:
        """Screens come in a list for each game, and art in one for each author, so that none outweighs."""
        self._screens, self._art, self._alphabets, self._chance = screens, art, alphabets, chance
        self._numbers = np.random.default_rng(chance.getrandbits(32))

    def paint(self, size: Size) -> Grey:
        kinds = (
            self._screen,
            self._artwork,
            self._page,
            self._tile_map,
            self._title,
            self._backdrop,
            self._land,
        )
        return self._chance.choices(kinds, (33, 19, 10, 5, 12, 4, 17))[0](size)

    def _screen(self, _size: Size | None = None) -> Grey:
        return self._chance.choice(self._chance.choice(self._screens))

    def _artwork(self, size: Size) -> Grey:
        chance = self._chance
        art = chance.choice(chance.choices(self._art, [len(each) ** 0.7 for each in self._art])[0])
        zoom = max(size[0] / art.shape[0], size[1] / art.shape[1])
        if zoom < 1 and chance.random() < 0.4:
            zoom = chance.uniform(zoom, 1)
            shape = (round(art.shape[1] * zoom), round(art.shape[0] * zoom))
            art = np.asarray(Image.fromarray(art).resize(shape, chance.choice((0, 4))))
        grey = self._piece(art, size).copy()
        if chance.random() < 0.45:
            grey = self._fewer_shades(grey)
        return self._lettered(grey) if chance.random() < 0.4 else grey

    def _fewer_shades(self, grey: Grey) -> Grey:
        chance = self._chance
        steps = chance.choice((1, 2, 3, 3, 3, 5, 7, 15))
        shades = (grey - grey.min()) * np.float32(steps / max(int(np.ptp(grey)), 1))
        match chance.randrange(4):
            case 0:
                whole = np.floor(shades)
                rest = Image.fromarray(((shades - whole) * 255).astype(np.uint8))
                shades = whole + np.asarray(rest.convert("1"))
            case 1:
                shades += _tiled(_BAYER, grey.shape)
            case 2:
                shades += _tiled(np.array([[0.25, 0.75], [0.75, 0.25]]), grey.shape)
            case _:
                shades += 0.5
        return shades.astype(np.uint8).clip(0, steps) * np.uint8(255 // steps)

    def _page(self, size: Size) -> Grey:
        grey = np.full(size, self._chance.choice((0, 0, 255, self._chance.randrange(256))), np.uint8)
        if self._chance.random() < 0.4:
            return self._lettered(grey)
        margin = self._chance.choice((0, 8, 8, 16, 24))
        self._write(grey[margin : size[0] - margin, margin : size[1] - margin])
        return grey

    def _tile_map(self, size: Size) -> Grey:
        """Walls, floors and platforms, each of one texture."""
        chance = self._chance
        grey = self._wallpaper(size) if chance.random() < 0.6 else self._backdrop(size)
        textures = [self._wallpaper(size) for _ in range(3)]
        for _ in range(chance.randint(4, 12)):
            top, left = (chance.randrange(-32, side, 16) for side in size)
            tall, wide = chance.choice(((16, 96), (32, 320), (240, 32), (48, 64), (16, 16), (64, 128)))
            area = np.s_[max(top, 0) : max(top + tall, 0), max(left, 0) : max(left + wide, 0)]
            grey[area] = chance.choice(textures)[area]
        return self._lettered(grey)

    def _land(self, size: Size) -> Grey:
        """Hills, a canyon, islands or a plain, each filled with one small tile, and a few figures."""
        chance = self._chance
        down, across = np.indices((size[0] // 8 + 1, size[1] // 8 + 1))
        ground = self._grain(size) if chance.random() < 0.6 else self._backdrop(size)
        walk = np.cumsum(self._numbers.integers(-1, 2, 64))
        match chance.choice(("hills", "hills", "canyon", "canyon", "islands", "plain")):
            case "hills":
                land = down > len(down) * chance.uniform(0.4, 0.8) + walk[across]
            case "canyon":
                land = abs(
                    across - across.max() * chance.uniform(0.3, 0.7) + walk[down] // 2
                ) > chance.randint(3, 8)
            case "islands":
                heights = Image.fromarray(self._numbers.integers(0, 256, (6, 7), np.uint8))
                land = np.asarray(heights.resize(down.shape[::-1], Image.Resampling.BICUBIC)) > 140
            case _:
                land = down >= 0
        mask = Image.fromarray(land * np.uint8(255)).resize(
            (8 * land.shape[1], 8 * land.shape[0]), chance.choice((0, 2))
        )
        grey = np.where(np.asarray(mask)[: size[0], : size[1]] > 127, self._grain(size), ground)
        for _ in range(chance.randint(1, 4)):
            side = chance.choice((16, 16, 32))
            figure = max((self._piece(self._screen(), (side, side)) for _ in range(3)), key=np.std)
            top, left = (chance.randrange(each - side) for each in size)
            np.copyto(grey[top : top + side, left : left + side], figure, where=figure != commonest(figure))
        if land.all() or chance.random() < 0.5:
            top = chance.randrange(0, size[0] - 24, 8) if land.all() else 0
            self._write(grey[top : top + chance.choice((16, 24)), 8 : chance.randint(80, size[1])])
        return grey

    def _grain(self, size: Size) -> Grey:
        """Sand, grass, rock or bricks in two or three near shades."""
        chance = self._chance
        if chance.random() < 0.35:
            tile = self._wallpaper((16, 16))
        elif chance.random() < 0.3:
            tile = self._ruled(8)
        else:
            tile = (self._numbers.random((8, 8)) ** chance.choice((1, 3, 12)) * 3).astype(np.uint8) * 127
        contrast = chance.uniform(0.1, 0.6)
        return _tiled((tile * contrast + chance.uniform(0, 200 * (1 - contrast))).astype(np.uint8), size)

    def _title(self, size: Size) -> Grey:
        """A game's logo and menu, over a wallpaper or a painting."""
        front = self._piece(self._screen(), size)
        back = self._wallpaper(size) if self._chance.random() < 0.6 else self._artwork(size)
        back = back // self._chance.choice((1, 1, 2, 3, 6))
        drawn = front != commonest(front)
        grey = np.where(drawn, front, back)
        return self._lettered(grey) if drawn.mean() < 0.15 else grey

    def _backdrop(self, size: Size) -> Grey:
        """A dithered glow, stars, a graded sky or broad bars."""
        chance = self._chance
        if chance.random() < 0.4:
            corners = self._numbers.integers(0, 256, (chance.randint(2, 5), chance.randint(2, 5)), np.uint8)
            glow = Image.fromarray(corners).resize(size[::-1], Image.Resampling.BICUBIC)
            grey = self._fewer_shades(np.asarray(glow))
        elif chance.random() < 0.5:
            stars = self._numbers.random(size) < chance.choice((0.001, 0.003, 0.01))
            grey = stars * self._numbers.integers(90, 256, size, np.uint8)
        else:
            upright = chance.random() < 0.3
            band = chance.randint(20, 48) if upright else chance.randint(2, 32)
            shades = self._numbers.integers(0, 256, size[upright] // band + 1, np.uint8)
            line = np.repeat(np.sort(shades) if band < 12 else shades, band)[: size[upright]]
            grey = np.broadcast_to(line if upright else line[:, None], size).copy()
        return self._lettered(grey) if chance.random() < 0.6 else grey

    def _wallpaper(self, size: Size) -> Grey:
        side = self._chance.choice((8, 8, 16, 16, 16, 32, 32, 64))
        if self._chance.random() < 0.2:
            return _tiled(self._ruled(side), size)
        source = self._screen() if self._chance.random() < 0.6 else self._artwork((64, 64))
        tile = max((self._piece(source, (side, side)) for _ in range(3)), key=np.ptp)
        return _tiled(tile, size)

    def _ruled(self, side: int) -> Grey:
        """A grid, bricks, a chequerboard or dither."""
        down, across = np.indices((side, side))
        half = side // 2
        patterns = (
            (down == 0) | (across == 0),
            (down % half == 0) | (across == down // half * half),
            (down < half) ^ (across < half),
            (down + across) % 2 == 0,
            (down + across) % half == 0,
            (down == half) & (abs(across - half) < self._chance.randint(1, 3)),
        )
        paper, ink = self._chance.sample(range(0, 256, 15), 2)
        return np.where(self._chance.choice(patterns), ink, paper).astype(np.uint8)

    def _piece(self, grey: Grey, size: Size) -> Grey:
        lacking = [max(wanted - side, 0) for wanted, side in zip(size, grey.shape, strict=True)]
        if any(lacking):
            grey = np.pad(grey, [(gap // 16 * 8, gap - gap // 16 * 8) for gap in lacking])
        top, left = (self._chance.randrange(0, s - w + 1, 8) for w, s in zip(size, grey.shape, strict=True))
        return grey[top : top + size[0], left : left + size[1]]

    def _lettered(self, grey: Grey) -> Grey:
        chance = self._chance
        for _ in range(chance.randint(1, 3)):
            tall, wide = chance.choice((16, 24, 40, 64)), chance.randint(48, grey.shape[1])
            top = chance.randrange(0, grey.shape[0] - tall + 1, 8)
            left = chance.randrange(0, grey.shape[1] - wide + 1, 8)
            area = grey[top : top + tall, left : left + wide]
            if tall > 16 and chance.random() < 0.4:
                area[:], area[2:-2, 2:-2] = chance.sample((0, 255), 2)
                area = area[4:-4, 4:-4]
            self._write(area)
        return grey

    def _write(self, area: Grey) -> None:
        chance = self._chance
        glyphs = chance.choice(self._alphabets)
        glyphs = np.pad(glyphs, ((0, 1), (0, chance.choice((0, 0, 1, 2, 8))), (0, chance.choice((0, 0, 1)))))
        _, tall, wide = glyphs.shape
        down, across = max(area.shape[0] // tall, 1), area.shape[1] // wide
        text = self._numbers.integers(0, len(glyphs) - 1, (down, across))
        text[self._numbers.random(text.shape) < chance.uniform(0.03, 0.25)] = -1
        if chance.random() < 0.6:
            text[np.arange(across) > self._numbers.integers(across // 4, across + 1, (down, 1))] = -1
        ink = glyphs[text].transpose(0, 2, 1, 3).reshape(down * tall, across * wide)
        if chance.random() < 0.3 and wide >= 7 and len(glyphs) < 80:
            ink = ink | np.roll(ink, 1, 1)
        if chance.random() < 0.15 and area.shape[0] >= 2 * tall:
            ink = ink.repeat(2, 0).repeat(chance.choice((1, 2, 2)), 1)
        ink = ink[: area.shape[0], : area.shape[1]]
        area = area[: ink.shape[0], : ink.shape[1]]
        dark_paper = area.mean() < 128
        for shift in chance.choice(((), (), ((1, 1),), ((0, 1), (1, 0), (0, -1), (-1, 0)))):
            area[np.roll(ink, shift, (0, 1))] = chance.choice((0, 80)) if dark_paper else 190
        shades = np.arange(len(ink))[:, None] % tall * chance.choice((0, 0, 100 // tall))
        np.copyto(area, (255 - shades if dark_paper else shades).astype(np.uint8), where=ink)


def _tiled(tile: NDArray, size: tuple[int, ...]) -> NDArray:
    return np.tile(tile, (size[0] // tile.shape[0] + 1, size[1] // tile.shape[1] + 1))[: size[0], : size[1]]
