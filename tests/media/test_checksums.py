"""A cartridge's own checksum. Each is worked out here in the plainest way that its format's page gives."""

import struct
from pathlib import Path

import pytest
from support import dumps
from support.dumps import noise, patched, reordered, with_crc32

from bootproof.media.cartridges.checksums import checksum_of

WORD = 0xFFFFFFFF


def game_boy():
    rom = patched(dumps.gb(), {0x14E: bytes(2)})
    return patched(rom, {0x14E: struct.pack(">H", sum(rom) & 0xFFFF)})


def advance():
    return patched(dumps.gba(), {0xBD: bytes([-(sum(dumps.gba()[0xA0:0xBD]) + 0x19) & 0xFF])})


def snes_of_two_chips():
    """Twelve megabits: the last four are seen twice."""
    rom = patched(dumps.snes(3 << 19, size_code=11), {0x7FDC: b"\xff\xff\0\0"})
    checksum = sum(rom + rom[1 << 20 :]) & 0xFFFF
    return patched(rom, {0x7FDC: struct.pack("<2H", checksum ^ 0xFFFF, checksum)})


def sega8(size_code, end):
    rom = patched(dumps.sega8(), {0x7FFF: bytes([0x40 | size_code])})
    return patched(rom, {0x7FFA: struct.pack("<H", sum(rom[:0x7FF0] + rom[0x8000:end]) & 0xFFFF)})


def sgdk(size=1 << 17):
    """The kit's own header says 1 MiB, whatever the size."""
    fields = {0x110: b"(C)SGDK 2021    ", 0x180: b"GM 00000000-00\0\0"}
    rom, checksum = patched(dumps.megadrive(1 << 20), fields).ljust(size, b"\1"), 0
    for (word,) in struct.iter_unpack(">H", rom):
        checksum ^= word
    return patched(rom, {0x18E: struct.pack(">H", checksum)})


def wonderswan():
    rom = noise(65520) + b"\xea" + bytes(13)
    return rom + struct.pack("<H", sum(rom) & 0xFFFF)


def n64(boot_crc, seed):
    rom = dumps.n64()[:0x40] + with_crc32(0xFC0, boot_crc) + noise(1 << 20, 1)
    total = carries = xor = turned_total = mixed = keyed = seed
    for index, (word,) in enumerate(struct.iter_unpack(">I", rom[0x1000:])):
        carry, total = divmod(total + word, 1 << 32)
        turned = (word << (word & 31) | word >> 32 - (word & 31)) & WORD
        carries, xor, turned_total = carries + carry, xor ^ word, turned_total + turned & WORD
        mixed ^= turned if mixed > word else total ^ word
        key = struct.unpack_from(">I", rom, 0x750 + index % 64 * 4)[0] if seed == 0xDF26F436 else turned_total
        keyed += key ^ word
    join = {0xA3886759: lambda a, b, c: (a ^ b) + c, 0x1FEA617A: lambda a, b, c: a * b + c}
    join = join.get(seed, lambda a, b, c: a ^ b ^ c)
    sums = (join(total, carries, xor) & WORD, join(turned_total, mixed, keyed) & WORD)
    return patched(rom, {0x10: struct.pack(">2I", *sums)})


@pytest.mark.parametrize(
    ("name", "content", "covered"),
    [
        ("a.gb", game_boy(), 40000),
        ("a.gb", game_boy(), 0x140),
        ("overdump.gb", game_boy() * 2, 40000),
        ("a.gba", advance(), 0xA1),
        ("a.sfc", dumps.snes(), 90000),
        ("copier.smc", bytes(512) + dumps.snes(), 90000),
        ("a.sfc", snes_of_two_chips(), 1_200_000),
        ("a.md", dumps.megadrive(), 40000),
        ("a.smd", dumps.smd(dumps.megadrive()), 40000),
        ("sgdk.md", sgdk(), 40000),
        ("a.sms", sega8(0xE, 1 << 16), 40000),
        ("a.gg", sega8(0xC, 0x8000), 20000),
        ("a.wsc", wonderswan(), 40000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_changed_byte_breaks_it_and_is_no_problem(medium_of, name, content, covered):
    whole = medium_of(name, content)
    changed = medium_of(name, patched(content, {covered: bytes([content[covered] ^ 1])}))
    assert (whole.checksum, changed.checksum) == ("ok", "wrong")
    assert whole.problems == changed.problems == ()


@pytest.mark.parametrize(
    ("boot_crc", "seed"),
    [(0x90BB6CB5, 0xF8CA4DDC), (0x0B050EE0, 0xA3886759), (0x98BC2C86, 0xDF26F436), (0xACC8580A, 0x1FEA617A)],
)
def test_each_lockout_chip_of_the_n64(medium_of, boot_crc, seed):
    rom = n64(boot_crc, seed)
    assert medium_of("a.v64", reordered(rom, 2)).checksum == "ok"
    assert checksum_of("n64", patched(rom, {500_000: b"rot"})) == "wrong"


def test_the_header_of_a_ds_card(medium_of):
    # The CRC-16 of Modbus gives 4B37 for these digits, and stays zero over its own value and further zeros.
    header = b"123456789\x37\x4b".ljust(0x160, b"\0")
    assert checksum_of("nds", header) == "ok"
    assert medium_of("a.nds", dumps.nds()).checksum == "wrong"


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.nes", dumps.nes()), ("a.z64", dumps.n64()), ("a.md", patched(dumps.megadrive(), {0x18E: bytes(2)}))],
    ids=["the system has none", "unknown boot code", "left blank"],
)
def test_where_there_is_none(medium_of, name, content):
    assert medium_of(name, content).checksum is None


def test_real_games_add_up(shared, media_at):
    found = media_at(shared / "media/roms")
    assert {medium.checksum for medium in found if Path(medium.file_name).suffix != ".tsv"} == {"ok"}


STALE = {0x18E: b"\xa5\xfb"}


@pytest.mark.parametrize(
    ("content", "is_truncated"),
    [
        (sgdk(), False),
        (patched(sgdk(), STALE), False),
        (patched(dumps.megadrive(0x3FFC00), STALE), False),
        (patched(dumps.megadrive(4 << 20), STALE | {0x180: b"GM 00000000-00"})[:50_002], False),
        (patched(dumps.megadrive(1 << 20), STALE), True),
        (patched(dumps.megadrive(), {0x180: b"GM 00000000-00"})[:40_000], True),
        (sgdk()[:50_000], True),
    ],
    ids=["SGDK", "SGDK, patched", "no chip's size", "a template", "cut release", "cut homebrew", "cut SGDK"],
)
def test_mega_drive_homebrew_may_overstate_its_size(medium_of, content, is_truncated):
    assert [problem.code for problem in medium_of("a.md", content).problems] == ["truncated"] * is_truncated
