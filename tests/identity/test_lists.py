import io
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.lists import clrmamepro, game, logiqx, rom

from bootproof.identity.lists import editions
from bootproof.identity.lists.fields import ListError
from bootproof.identity.lists.reader import read_list
from bootproof.model.references import Dump, ListOrigin, ReferenceList
from bootproof.model.systems import Systems

GAMES = (game("Café & Moth (France)", b"one"), game("Owl (USA)", b"two"), game("Bat (USA)", b"three"))
NAMES = [fields["name"] for fields, _ in GAMES]
XML, TEXT = logiqx("Test", *GAMES), clrmamepro("Test", *GAMES)


def read(content):
    reading, releases = read_list(io.BytesIO(content.encode() if isinstance(content, str) else content))
    return list(releases), reading


def names(content):
    return [release.name for release in read(content)[0]]


@pytest.mark.parametrize("text", [XML, TEXT], ids=["xml", "text"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " "])
def test_a_list_reads_the_same_however_it_was_saved(text, encoding, ending):
    releases, reading = read((ending + text.replace("\n", ending)).encode(encoding))
    assert releases == read(XML)[0]
    assert [release.name for release in releases] == NAMES
    assert (reading.header["name"], reading.warnings) == ("Test", ())


def test_hand_written_ampersands_and_entities_are_read():
    assert names(XML.replace("&amp;", "&").replace("é", "&eacute;")) == NAMES


def test_broken_xml_costs_only_its_own_game():
    releases, reading = read(XML.replace('"Owl (USA).bin"', '"Owl "USA".bin"'))
    assert [release.name for release in releases] == [NAMES[0], NAMES[2]]
    assert "Owl (USA)" in reading.warnings[0]


@pytest.mark.parametrize("text", [XML, TEXT], ids=["xml", "text"])
def test_a_list_that_is_cut_off_gives_its_whole_games(text):
    releases, reading = read(text[: text.index("Bat") + 2])
    assert [release.name for release in releases] == NAMES[:2]
    assert reading.cut_short


def test_sloppy_text_gives_what_is_usable():
    releases, reading = read(
        """# made by hand
        game ( name "The "Best" Moth"
          rom ( name Best Moth(1).gb size 32,768 crc 0xABC md5 nonsense baddump )
        GAME(NAME Owl
          ROM(NAME "#1.gb" SIZE crc 00000001)
          rom ( name lost.gb size 4 ))
        """
    )
    assert [(release.name, release.dumps) for release in releases] == [
        ('The "Best" Moth', (Dump("Best Moth(1).gb", 32768, "00000abc", bad=True),)),
        ("Owl", (Dump("#1.gb", None, "00000001"),)),
    ]
    assert len(reading.warnings) == 3


def test_stray_words_do_not_shift_the_fields():
    _, reading = read('clrmamepro ( name My Own List description "A" stray version 2 odd "key" )\0')
    assert reading.header == {"name": "My Own List", "description": "A", "version": "2"}


def test_a_software_list_is_named_by_its_descriptions():
    (release,), reading = read(
        """<softwarelist name="gameboy"><software name="mothj" cloneof="moth">
        <description>Moth (Japan)</description><info name="serial" value="DMG-A, DMG-B"/>
        <part><dataarea><rom name="a.u1" size="0x20" crc="00000001" status="baddump"/>
        <rom size="0x20" loadflag="fill"/></dataarea></part></software></softwarelist>"""
    )
    assert (release.name, release.serials, release.parent) == ("Moth (Japan)", ("DMG-A", "DMG-B"), "moth")
    assert (release.dumps, reading.warnings) == ((Dump("a.u1", 32, "00000001", bad=True),), ())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE d [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><datafile>&b;</datafile>', "entities"),
        ("<datafile>" + "<a>" * 100, "nested"),
        ("<datafile>" + "<game <" * 2000, "broken"),
        ("<html><body>Not found</body></html>", "another kind"),
        ("Some notes", "not a Logiqx"),
        ("", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_list_is_refused_with_the_cause(content, cause):
    with pytest.raises(ListError, match=cause):
        read(content)


@given(st.sampled_from([XML, TEXT]), st.integers(0, 900), st.integers(0, 30), st.binary(max_size=8))
def test_damage_never_invents_games(text, at, cut, inserted):
    data = text.encode()
    with suppress(ListError):
        assert len(names(data[:at] + inserted + data[at + cut :])) <= len(GAMES)


def test_a_huge_xml_list_is_read_in_flat_memory():
    def peak(count):
        padded = game("Moth", rom("a", b"a"), comment="x" * 4000)
        stream = io.BytesIO(logiqx("Huge", *[padded] * count).encode())
        tracemalloc.start()
        assert sum(1 for _ in read_list(stream)[1]) == count
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(3000) < 1.2 * peak(300)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("2020.9.5", "2020.10.5"),
        ("20230323-220138", "2024-01-01"),
        ("v1.9", "v1.19"),
        ("1.12.2019", "2.1.2020"),
    ],
)
def test_versions_are_ordered(older, newer):
    assert editions.is_older(older, newer)
    assert not editions.is_older(newer, older)


@pytest.mark.parametrize(
    ("name", "system"),
    [
        ("Nintendo - Nintendo Entertainment System (Headered)", "nes"),
        ("Nintendo Game Boy Color - Games", "gbc"),
        ("Sega Mega Drive & Genesis - Games - [BIN]", "megadrive"),
        ("NEC - PC-FX & PC-FXGA", "pcfx"),
        ("Commodore - Amiga CD32", "amigacd32"),
        ("Non-Redump - Sony - PlayStation 2", "ps2"),
        ("My favourites", None),
    ],
)
def test_a_list_names_its_system(name, system):
    assert editions.system_of(ReferenceList(name, "logiqx"), Systems.load()) == system


def test_a_software_list_describes_its_system():
    found = ReferenceList(
        "gbcolor", "softwarelist", ListOrigin.MAME, "", "Nintendo Game Boy Color cartridges"
    )
    assert editions.system_of(found, Systems.load()) == "gbc"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("shift", [0, 1])
def test_an_accent_far_into_a_list_is_read(encoding, shift):
    """The accents run across the end of a chunk."""
    first = "clrmamepro ( name Test )\n".ljust(2**19 - 41 - shift, "\n")
    name = "é" * 60
    assert names(f'{first}game ( name "{name}" rom ( name a size 1 crc 00000001 ) )\n'.encode(encoding)) == [
        name
    ]
