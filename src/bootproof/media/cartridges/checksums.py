"""Whether a cartridge adds up to the checksum in its own header. The formats are cited by their readers."""

from collections.abc import Callable, Iterable
from zlib import crc32

import numpy as np

from bootproof.media.cartridges import megadrive, sega8, snes
from bootproof.media.integers import big, little
from bootproof.model.media import Checksum

# What an assembler's template leaves where no tool has filled the sum in.
_LEFT_BLANK = (0, 0xFFFF)
# By the CRC-32 of a Nintendo 64 cartridge's boot code: its lockout chip. Then each chip's seed.
_CHIPS = {
    **dict.fromkeys((0x6170A4A1, 0x90BB6CB5, 0x009E9EA3), 6102),
    0x0B050EE0: 6103,
    0x98BC2C86: 6105,
    0xACC8580A: 6106,
}
_SEEDS = {6102: 0xF8CA4DDC, 6103: 0xA3886759, 6105: 0xDF26F436, 6106: 0x1FEA617A}
_BOOT_END, _CHECKED_BY_BOOT = 0x1000, 1 << 20
_WORD = 0xFFFFFFFF
_SEGA8_ENDS = {0xA: 0x1FF0, 0xB: 0x3FF0, 0xC: 0x7FF0, 0xD: 0xBFF0, **sega8.CHECKED_SIZES}


def checksum_of(system: str, rom: bytes) -> Checksum | None:
    """None if the system's cartridges have no checksum, or this one's was never filled in."""
    return _BY_SYSTEM[system](rom) if system in _BY_SYSTEM else None


def _compared(stored: int, sums: Iterable[int], blank: tuple[int, ...] = _LEFT_BLANK) -> Checksum | None:
    if any(each & 0xFFFF == stored for each in sums):
        return Checksum.OK
    return None if stored in blank else Checksum.WRONG


def _sum(data: bytes, word: str = "u1") -> int:
    kind = np.dtype(word)
    return int(np.frombuffer(data, kind, len(data) // kind.itemsize).sum(dtype=np.uint64))


def _game_boy(rom: bytes) -> Checksum | None:
    if len(rom) < 0x150 or (sum(rom[0x134:0x14E]) + 25) & 0xFF:
        return Checksum.WRONG
    sizes = {len(rom), 32768 << min(rom[0x148], 8)}
    return _compared(big(rom, 0x14E, 2), (_sum(rom[:size]) - sum(rom[0x14E:0x150]) for size in sizes))


def _game_boy_advance(rom: bytes) -> Checksum:
    return Checksum.OK if len(rom) >= 0xC0 and (sum(rom[0xA0:0xBE]) + 0x19) & 0xFF == 0 else Checksum.WRONG


def _ds(header: bytes) -> Checksum | None:
    crc = 0xFFFF
    for byte in header[:0x15E]:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (crc & 1) * 0xA001
    return _compared(little(header, 0x15E, 2), [crc])


def _snes(rom: bytes) -> Checksum | None:
    if not (at := snes.header_place(rom)):
        return None
    chips = rom[: 1024 << rom[at + 0x17]]
    # A few games with a special chip are summed as they lie, or twice over.
    sums = (_mirrored_sum(chips), _mirrored_sum(rom), _sum(rom), 2 * _sum(rom))
    return _compared(little(rom, at + 0x1E, 2), sums, snes.BLANK_CHECKSUMS)


def _mirrored_sum(rom: bytes) -> int:
    """A second, smaller chip counts as often as it takes to be as large as the first."""
    first = 1 << len(rom).bit_length() - 1
    if not (rest := rom[first:]):
        return _sum(rom)
    return _sum(rom[:first]) + _mirrored_sum(rest) * (first >> (len(rest) - 1).bit_length())


def _mega_drive(rom: bytes) -> Checksum | None:
    if not megadrive.has_header(rom):
        return None
    stored = big(rom, 0x18E, 2)
    if stored and megadrive.adds_up_as_in_sgdk(rom):
        return Checksum.OK
    return _compared(stored, (_sum(rom[0x200:end], ">u2") for end in {len(rom), big(rom, 0x1A4, 4) + 1}))


def _sega8(rom: bytes) -> Checksum | None:
    if not (header := sega8.header_of(rom)):
        return None
    # Codemasters' games have a header of their own, with a sum of words and its complement.
    own, banks = little(rom, 0x7FE6, 2), little(rom, 0x7FE0, 1)
    if own + little(rom, 0x7FE8, 2) == 0x10000:
        words = _sum(rom[:0x7FF0] + rom[0x8000 : banks << 14], "<u2")
        if _compared(own, [words]) is Checksum.OK:
            return Checksum.OK
    at, end = rom.rfind(header, 0, 0x8000), _SEGA8_ENDS.get(header[15] & 0x0F, len(rom))
    sums = (_sum(rom[: min(at, each)] + rom[at + 16 : each]) for each in (end, len(rom)))
    return _compared(little(header, 10, 2), sums)


def _wonderswan(rom: bytes) -> Checksum | None:
    """The header is the last 16 bytes, and starts with a far jump (ws.nesdev.org, "ROM header")."""
    return _compared(little(rom[-2:], 0, 2), [_sum(rom[:-2])]) if rom[-16:-15] == b"\xea" else None


def _n64(rom: bytes) -> Checksum | None:
    """The boot code sums the first megabyte after itself, and hangs unless the header agrees."""
    if not (chip := _CHIPS.get(crc32(rom[0x40:_BOOT_END]))):
        return None
    checked = rom[_BOOT_END : _BOOT_END + _CHECKED_BY_BOOT].ljust(_CHECKED_BY_BOOT, b"\0")
    seed, words = _SEEDS[chip], np.frombuffer(checked, ">u4").astype(np.uint64)
    totals = np.cumsum(words) + np.uint64(seed)
    rotated = (words << (words & 31) | words >> 32 - (words & 31)) & _WORD
    rotated_totals = np.cumsum(rotated) + np.uint64(seed) & _WORD
    mixed = seed
    for word, turned, other in zip(
        words.tolist(), rotated.tolist(), (totals & _WORD ^ words).tolist(), strict=True
    ):
        mixed ^= turned if mixed > word else other
    keys = np.resize(np.frombuffer(rom[0x750:0x850], ">u4"), len(words)) if chip == 6105 else rotated_totals
    carries, total = divmod(int(totals[-1]), _WORD + 1)
    triples = (
        (total, seed + carries, seed ^ int(np.bitwise_xor.reduce(words))),
        (int(rotated_totals[-1]), mixed, seed + int((keys ^ words).sum())),
    )
    sums = [
        (a * b + c if chip == 6106 else (a ^ b) + c if chip == 6103 else a ^ b ^ c) for a, b, c in triples
    ]
    return (
        Checksum.OK if [each & _WORD for each in sums] == [big(rom, 0x10), big(rom, 0x14)] else Checksum.WRONG
    )


_BY_SYSTEM: dict[str, Callable[[bytes], Checksum | None]] = {
    "gb": _game_boy,
    "gbc": _game_boy,
    "gba": _game_boy_advance,
    "nds": _ds,
    "snes": _snes,
    "megadrive": _mega_drive,
    "sega32x": _mega_drive,
    "mastersystem": _sega8,
    "gamegear": _sega8,
    "wonderswan": _wonderswan,
    "wonderswancolor": _wonderswan,
    "n64": _n64,
}
