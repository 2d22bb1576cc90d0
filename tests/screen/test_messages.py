"""A refusal in a pixel font, on a plain or patterned background, is read well enough to be understood."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bootproof.demo.font import lettering
from bootproof.judge.meaning import Grievance, complaint_in
from bootproof.model.observations import ReadingDepth
from bootproof.screen.inks import inks
from bootproof.screen.reader import ScreenReader

MISAKI = Path("/usr/share/fonts/truetype/misaki/misaki_gothic.ttf")
Y, X = np.indices((224, 256))
PATTERNS = {
    "plain": X < 0,
    "stripes": (X + Y) % 8 < 3,
    "dots": (X + Y) % 4 + Y % 2 == 0,
}


@pytest.fixture(scope="module")
def reader():
    return ScreenReader()


def japanese(line):
    if not MISAKI.is_file():
        pytest.skip("needs the package fonts-misaki")
    drawn = Image.new("1", (8 * len(line), 8))
    ImageDraw.Draw(drawn).text((0, 0), line, 1, ImageFont.truetype(MISAKI, 8))
    return np.array(drawn)


def accented(line):
    """The demo font, with a stroke above each accented letter."""
    dots = np.pad(lettering(line.translate(str.maketrans("ÉÓÜ", "EOU"))), ((2, 0), (0, 0)))
    for place in (place for place, letter in enumerate(line) if not letter.isascii()):
        dots[0, 8 * place + 2 : 8 * place + 5] = True
    return dots


def screen(rows, pattern):
    """The rows touch, as a console's rows of tiles do."""
    dots = np.where(PATTERNS[pattern][..., None], (180, 70, 40), (100, 20, 20)).astype(np.uint8)
    for number, row in enumerate(rows):
        height, width = row.shape
        dots[64 + number * height :, 16:][:height, :width][row] = 255
    return Image.fromarray(dots)


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(
    ("font", "text", "kind"),
    [
        (
            lettering,
            "WARNING/THIS CARTRIDGE WAS MADE/TO BE USED WITH THE/"
            "CONSOLES OF ANOTHER/COUNTRY, AND IT WILL NOT/"
            "WORK WITH THIS SYSTEM./PLEASE ASK AT THE SHOP/WHERE YOU BOUGHT IT.",
            Grievance.REGION,
        ),
        (accented, "MÉMOIRE DE SAUVEGARDE/DÉFECTUEUSE", Grievance.HARDWARE),
        (japanese, "このカートリッジは/ゲームボーイカラー/せんようです", Grievance.MODEL),
        (japanese, "エラーが発生しました。/電源を切ってください。", Grievance.ERROR),
    ],
    ids=["long", "accents", "kana", "kanji"],
)
def test_a_refusal_is_understood(reader, font, text, kind, pattern):
    lines = reader.read(screen([font(line) for line in text.split("/")], pattern), ReadingDepth.FULL)
    assert len(lines) == text.count("/") + 1
    assert complaint_in([line.text for line in lines]).kind is kind


def test_artwork_offers_no_ink():
    blobs = np.random.default_rng(1).integers(0, 8, (56, 64), np.uint8) * 32
    assert not list(inks(Image.fromarray(blobs).resize((256, 224), Image.NEAREST).convert("RGB")))
