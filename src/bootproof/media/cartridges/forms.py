"""The ways in which a reference list may hold a dump, hashed with as little repeated work as possible."""

import hashlib
from collections.abc import Iterator, Sequence

from bootproof.media.cartridges.dump import CartridgeDump
from bootproof.media.hashing import CHUNK_SIZE, Hasher, hash_bytes, hash_stream, split
from bootproof.model.media import Form

AS_STORED = "as stored"
_FILLERS = b"\xff\x00"
_SMALLEST_CHIP = 2048
_SECOND_CHIP = 128 << 10
_LARGEST_CHIP = 64 << 20
# Old NES tools append the title, in 127 or 128 bytes.
_LONGEST_TRAILER = 128


def forms_of(data: bytes, dump: CartridgeDump) -> tuple[Form, ...]:
    """The file as stored comes first, and then the game data if that differs."""
    rom, hasher, done = memoryview(dump.rom), Hasher(), 0
    changed = f"{dump.rom_form} and " if dump.rom_form else ""
    resized = []
    for size in _shorter_sizes(dump):
        hasher.feed(split(rom[done:size]))
        resized.append(Form(f"{changed}cut to {size:,} bytes (it is overdumped)", hasher.hashes()))
        done = size
    whole = hasher.feed(split(rom[done:])).hashes()
    for filler in _FILLERS:
        padded, done = hasher.fork(), len(rom)
        for size in _longer_sizes(dump):
            padded.feed(padding(filler, size - done))
            resized.append(Form(f"{changed}padded to {size:,} bytes (it is trimmed)", padded.hashes()))
            done = size
    forms = [Form(AS_STORED, hash_bytes(data) if dump.rom_form else whole)]
    if dump.rom_form:
        forms.append(Form(dump.rom_form, whole))
    forms += [Form(name, hash_stream(chunks())) for name, chunks in dump.other_forms.items()]
    return (*forms, *resized)


def content_key(dump: CartridgeDump, forms: Sequence[Form]) -> str:
    """A digest of the game data without its padding and repeats. `forms` are its own."""
    size = len(dump.rom)
    if dump.declared_size and 0 < size - dump.declared_size <= _LONGEST_TRAILER:
        size = dump.declared_size
    size = _unpadded(dump.rom, min([size, *_repeated_sizes(dump.rom)])) or size
    if size == len(dump.rom):
        return forms[1 if dump.rom_form else 0].hashes.sha1
    return hashlib.sha1(memoryview(dump.rom)[:size], usedforsecurity=False).hexdigest()


def without_overdump(dump: CartridgeDump) -> bytes:
    """The data without repeats, or padding, past the chip's end, so that all its copies measure the same."""
    declared = dump.declared_size or 0
    size = min([len(dump.rom), *(size for size in _repeated_sizes(dump.rom) if size >= declared)])
    if 0 < declared < size and size.bit_count() == 1 and _unpadded(dump.rom, size) <= declared:
        size = declared
    return dump.rom[:size]


def padding(filler: int, size: int) -> Iterator[bytes]:
    block = bytes([filler]) * min(size, CHUNK_SIZE)
    return (block[: size - start] for start in range(0, size, CHUNK_SIZE))


def _shorter_sizes(dump: CartridgeDump) -> list[int]:
    size = len(dump.rom)
    used = max(_unpadded(dump.rom, size), _SMALLEST_CHIP, size // 16)
    sizes = {*_repeated_sizes(dump.rom), *_chip_sizes(used, size), dump.declared_size or size}
    return sorted(shorter for shorter in sizes if shorter < size)


def _longer_sizes(dump: CartridgeDump) -> list[int]:
    """A dump that fills no chip, or is shorter than it says, may have been trimmed."""
    size = len(dump.rom)
    sizes = {dump.declared_size or size}
    if size > _SMALLEST_CHIP and size % _SECOND_CHIP and size.bit_count() > 1 and size != dump.declared_size:
        # Game Boy Advance games, which give no size, may fill less than half of their chip.
        reach = 2 if size > 1 << 20 and not dump.declared_size else 1
        sizes.update(_chip_sizes(size, (reach << size.bit_length()) + 1))
    return sorted(longer for longer in sizes if size < longer <= min(_LARGEST_CHIP, 16 * size))


def _chip_sizes(least: int, below: int) -> list[int]:
    """One chip, or a chip and a smaller one, as in a game of 12 or 20 megabits."""
    sizes = (quarters << shift for shift in range(9, 25) for quarters in (4, 5, 6))
    return [
        size
        for size in sizes
        if least <= size < below and (size.bit_count() == 1 or size % _SECOND_CHIP == 0)
    ]


def _repeated_sizes(rom: bytes) -> Iterator[int]:
    """A chip read past its end starts again."""
    size = len(rom)
    while (
        size % 2 == 0
        and (size := size // 2) >= _SMALLEST_CHIP
        and rom.startswith(memoryview(rom)[:size], size)
    ):
        yield size


def _unpadded(rom: bytes, end: int) -> int:
    while end:
        start = max(0, end - 65536)
        if kept := len(rom[start:end].rstrip(_FILLERS)):
            return start + kept
        end = start
    return 0
