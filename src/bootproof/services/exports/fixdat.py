"""A fixdat: the files that a collection lacks, as Logiqx XML."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import IO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bootproof.identity.have_missing import Item
from bootproof.identity.scoring import game_dumps
from bootproof.model.text import printable
from bootproof.services.collection.have_missing import SystemReleases
from bootproof.services.output_file import HEAD_BYTES, OutputKind

_OWN_HEADER = re.compile(rb"<\?xml [^>]*>\s*<datafile>\s*<header>.*<author>Bootproof</author>", re.DOTALL)
FIXDAT = OutputKind(
    "it is no fixdat of Bootproof's", lambda file: bool(_OWN_HEADER.match(file.read(HEAD_BYTES)))
)


def write_fixdat(file: IO[str], by_system: Sequence[SystemReleases[Item]], now: datetime) -> int:
    """Write each missing file and each better release to a UTF-8 file, and count the games."""
    header = Element("header")
    name = f"{by_system[0].name if len(by_system) == 1 else 'Bootproof'} (fixdat)"
    version = now.strftime("%Y%m%d-%H%M%S")
    for tag, text in {"name": name, "description": name, "version": version, "author": "Bootproof"}.items():
        SubElement(header, tag).text = printable(text)
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n<datafile>\n')
    _write(file, header)
    count = 0
    for each in by_system:
        games = {game.get("name"): game for item in each.items if (game := _game(item)) is not None}
        for game in games.values():
            _write(file, game)
        count += len(games)
    file.write("</datafile>\n")
    return count


def _game(item: Item) -> Element | None:
    release = item.better or item.release
    dumps = game_dumps(release) if item.better else item.lacking
    if not dumps:
        return None
    game = Element("game", name=printable(release.set_name or release.name))
    SubElement(game, "description").text = printable(release.name)
    for dump in dumps:
        fields = {"name": dump.name, "size": dump.size, "crc": dump.crc32, "md5": dump.md5, "sha1": dump.sha1}
        known = {key: printable(str(value)) for key, value in fields.items() if value is not None}
        # A CHD is listed by the SHA-1 in its header, with no size.
        SubElement(game, "disk" if dump.size is None and not dump.crc32 else "rom", known)
    return game


def _write(file: IO[str], element: Element) -> None:
    indent(element, "\t", level=1)
    file.write(f"\t{tostring(element, encoding='unicode')}\n")
