import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import dumps
from support.dumps import BY_SYSTEM, noise, patched, reordered

from bootproof.media.cartridges import READERS, read_dump, signs_in
from bootproof.media.cartridges.forms import content_key, forms_of
from bootproof.media.hashing import hash_bytes

NES, SNES, N64, MD, GB, NDS, PCE = (
    BY_SYSTEM[system] for system in ("nes", "snes", "n64", "megadrive", "gb", "nds", "pcengine")
)
GBA_USED = dumps.gba()[:100_001]
SMS = dumps.sega8()
BODY = noise(32768)


def named_ids(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("name", "stored", "listed", "words"),
    [
        ("a.nes", NES, NES[16:], "iNES header"),
        ("a.nes", NES + b"title".ljust(128), NES[16:], "overdumped"),
        ("a.smc", bytes(512) + SNES, SNES, "copier header"),
        ("a.pce", bytes(512) + PCE, PCE, "copier header"),
        ("a.sms", bytes(512) + SMS, SMS, "copier header"),
        ("a.smd", dumps.smd(MD), MD, "de-interleaved"),
        ("a.v64", reordered(N64, 2), N64, "z64"),
        ("a.n64", reordered(N64, 4), reordered(N64, 2), "v64"),
        ("a.z64", N64, reordered(N64, 4), "n64"),
        ("a.gba", GBA_USED, GBA_USED.ljust(1 << 17, b"\xff"), "trimmed"),
        ("a.gba", GBA_USED, GBA_USED.ljust(1 << 17, b"\0"), "trimmed"),
        ("a.nds", NDS[:0x6000], NDS, "trimmed"),
        ("a.gb", GB * 4, GB, "overdumped"),
        ("a.md", MD.ljust(1 << 18, b"\xff"), MD, "overdumped"),
        ("a.a26", dumps.atari2600() * 2, dumps.atari2600(), "overdumped"),
        ("a.hex", b":00\r\n:01\r\n", b":00\n:01\n", "Unix"),
    ],
    ids=named_ids,
)
def test_a_dump_has_the_form_and_the_key_of_its_listed_twin(medium_of, name, stored, listed, words):
    medium = medium_of(name, stored)
    assert medium.hashes == medium.forms[0].hashes == hash_bytes(stored)
    (form,) = (form for form in medium.forms if form.hashes == hash_bytes(listed))
    assert words in form.name
    assert medium.content_key == medium_of(name, listed).content_key


@pytest.mark.parametrize("system", BY_SYSTEM)
def test_one_changed_byte_is_other_content(medium_of, system):
    changed = patched(BY_SYSTEM[system], {3000: b"other"})
    assert medium_of("a.bin", changed).content_key != medium_of("a.bin", BY_SYSTEM[system]).content_key


@pytest.mark.parametrize(
    ("name", "content", "is_truncated"),
    [
        ("a.nes", NES[:-1], True),
        ("a.gb", GB[:32768], True),
        ("a.sfc", SNES[:65536], True),
        ("a.md", MD[:32768], True),
        ("a.sms", SMS[:40000], True),
        ("a.nds", NDS[:0x5000], True),
        ("trimmed.nds", NDS[:0x6000], False),
        ("12 megabits.sfc", dumps.snes(3 << 19, size_code=11), False),
        ("overstated.sfc", dumps.snes(size_code=10), False),
        ("overstated.md", dumps.megadrive(declared_size=1 << 20), False),
        ("understated.md", dumps.megadrive(declared_size=1 << 15), False),
    ],
    ids=named_ids,
)
def test_truncation(medium_of, name, content, is_truncated):
    medium = medium_of(name, content)
    assert medium.kind == "cartridge"
    assert [problem.code for problem in medium.problems] == ["truncated"] * is_truncated


@pytest.mark.parametrize(
    ("system", "serial"),
    [
        ("gb", None),
        ("snes", None),
        ("gba", "ATSE"),
        ("nds", "ATSE"),
        ("n64", "NTSE"),
        ("megadrive", "T-12345-00"),
    ],
)
def test_serial_and_label(medium_of, system, serial):
    medium = medium_of("a.bin", BY_SYSTEM[system])
    assert (medium.serial, medium.label) == (serial, "TEST GAME")


def test_a_hirom_header_is_found(medium_of):
    assert medium_of("a.bin", dumps.snes(at=0xFFC0)).label == "TEST GAME"


NDS_HASHED = NDS[:0x160] + NDS[0x4000:0x4800] + NDS[0x5000:0x5400] + NDS[0x5F00:0x6000]
SUPERCARD = patched(bytes(512), {0: b"\x2e\0\0\xea", 0xB0: b"\x44\x46\x96\0"})


@pytest.mark.parametrize(
    ("name", "content", "hashed"),
    [
        ("a.smd", dumps.smd(MD), dumps.smd(MD)),
        ("a.sms", bytes(512) + SMS, bytes(512) + SMS),
        ("a.nes", NES + b"tail", NES[16:] + b"tail"),
        ("a.smc", bytes(512) + SNES, SNES),
        ("a.smc", bytes(512) + SNES + bytes(1024), bytes(512) + SNES + bytes(1024)),
        ("a.pce", bytes(512) + PCE + bytes(1024), PCE + bytes(1024)),
        ("a.v64", reordered(N64, 2), N64),
        ("a.n64", reordered(N64, 4), N64),
        ("a.ndd", b"\xe8" + BODY, b"\xe8" + BODY),
        ("a.z64", b"\1" + BODY, None),
        ("a.nds", NDS, NDS_HASHED + b"\xff" * 0x900),
        ("a.nds", SUPERCARD + NDS[:0x6000], NDS_HASHED + bytes(0x900)),
        ("a.cart", b"EmuSCV".ljust(32) + BODY, BODY),
        ("a.hex", b":00\r\n:01\r:02", b":00\n:01\n:02\n"),
        ("a.col", BODY, BODY),
        ("msx/a.dsk", BODY, BODY),
        ("a.adf", BODY, None),
        ("a.a52", BODY, None),
    ],
    ids=named_ids,
)
def test_retroachievements_hash(medium_of, name, content, hashed):
    assert medium_of(name, content).ra_hash == (hashed and hashlib.md5(hashed).hexdigest())


@given(
    st.sampled_from(list(BY_SYSTEM.values())),
    st.dictionaries(st.integers(0, 0x200) | st.integers(0x7FC0, 0x7FFF), st.binary(max_size=8)),
    st.integers(1, 0x300) | st.integers(1, 1 << 17),
)
def test_any_bytes_can_be_read_as_any_system(original, changes, size):
    data = patched(original, changes)[:size]
    signs_in(data)
    for system in READERS:
        dump = read_dump(system, data)
        forms = forms_of(data, dump)
        assert forms[0].hashes.size == len(data)
        assert content_key(dump, forms)
