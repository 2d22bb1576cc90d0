"""GameCube and Wii programs: DOL (YAGCD, "DOL file format") and 32-bit PowerPC ELF."""

import re
import struct
from dataclasses import dataclass

from bootproof.media.cartridges.dump import Sign
from bootproof.media.integers import big

_DOL_HEADER = struct.Struct(">18I18I18I8xI28x")
_DOL_CODE_SECTIONS = 7
_BIG_ENDIAN_ELF = b"\x7fELF\x01\x02"
_POWERPC = 20
# Both consoles' main memory, and the Wii's second.
_MEMORIES = (range(0x80000000, 0x81800000), range(0x90000000, 0x94000000))
# `mtspr HID4, rN`. Only the Wii's processor has that register, and Dolphin chooses the console by it.
_SETS_HID4 = re.compile(rb"[\x7c-\x7f][\x13\x33\x53\x73\x93\xb3\xd3\xf3]\xfb\xa6")


@dataclass(frozen=True)
class ConsoleProgram:
    sign: Sign
    declared_size: int | None = None


def read_program(data: bytes, extension: str) -> ConsoleProgram | None:
    """Neither format names its machine, and emulators open them only under these extensions."""
    if extension == ".dol" and len(data) >= _DOL_HEADER.size:
        return _read_dol(data)
    is_elf = extension == ".elf" and data.startswith(_BIG_ENDIAN_ELF)
    if is_elf and big(data, 18, 2) == _POWERPC and _in_memory(big(data, 24, 4)):
        return ConsoleProgram(_sign(data, [(0, len(data))]))
    return None


def _read_dol(data: bytes) -> ConsoleProgram | None:
    *table, entry = _DOL_HEADER.unpack_from(data)
    sections = list(zip(table[:18], table[36:], strict=True))
    code = [(offset, size) for offset, size in sections[:_DOL_CODE_SECTIONS] if size]
    if not code or not _in_memory(entry) or min(code)[0] < _DOL_HEADER.size:
        return None
    return ConsoleProgram(_sign(data, code), max(offset + size for offset, size in sections if size))


def _in_memory(address: int) -> bool:
    return any(address in memory for memory in _MEMORIES)


def _sign(data: bytes, code: list[tuple[int, int]]) -> Sign:
    found = (each for offset, size in code for each in _SETS_HID4.finditer(data, offset, offset + size))
    on_wii = any(each.start() % 4 == 0 for each in found)
    return Sign("wii", kin=("gc",)) if on_wii else Sign("gc", kin=("wii",))
