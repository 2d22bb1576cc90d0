"""Beetle PCE Fast (HuC6280_StateAction in huc6280.cpp). A section holds variables, each with a sized name."""

from bootproof.emulators.libretro.host.processors import signs
from bootproof.emulators.libretro.host.processors.layout import chunks, expect, little, part, sized

_MAIN, _CPU = b"MAIN".ljust(32, b"\0"), b"CPU".ljust(32, b"\0")


def trouble(state: bytes) -> str | None:
    expect(state.startswith(b"MDFNSVST"))
    sections = chunks(state, 32, 32, {_MAIN, _CPU})
    cpu, ram = _variables(sections[_CPU]), part(_variables(sections[_MAIN])[b"BaseRAM"], 0, 0x2000)
    return signs.pc_engine(little(sized(cpu[b"PC"], 2), 0, 2), cpu[b"MPR"], ram)


def _variables(section: bytes) -> dict[bytes, bytes]:
    found, at = {}, 0
    while at < len(section):
        name = part(section, at + 1, section[at])
        size = little(section, at + 1 + len(name), 4)
        at += 5 + len(name)
        found[name] = part(section, at, size)
        at += size
    return found
