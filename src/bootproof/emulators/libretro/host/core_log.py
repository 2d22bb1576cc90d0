"""libretro's log function, for a C library whose own `printf` cannot serve as one: all but glibc.

ctypes cannot receive a variadic call. But such arguments lie where those of a long, fixed list would, so the
function takes more words than any core passes, and reads only those that the format names.
"""

import os
import re
import struct
import sys
from collections.abc import Iterator
from ctypes import CFUNCTYPE, c_char_p, c_int, c_uint64, c_void_p, cast, string_at

_WORDS = 24
_IS_APPLE_SILICON = sys.platform == "darwin" and os.uname().machine == "arm64"
# There they all go on the stack, past the six registers that the level and the format leave free.
_SKIPPED = 6 if _IS_APPLE_SILICON else 0
# Elsewhere a fraction travels in a register of its own, out of our reach.
_FRACTIONS_ARE_WORDS = sys.platform == "win32" or _IS_APPLE_SILICON
_LONG_BITS = 8 * struct.calcsize("l")
_BITS = {b"hh": 8, b"h": 16, b"": 32, b"I32": 32, b"l": _LONG_BITS}
_CONVERSION = re.compile(rb"%([-+ #0]*+)(\*|\d{0,4})(\.(?:\*|\d{0,4}))?(hh|ll|I64|I32|[hljztLI]|)([a-zA-Z%])")
# A core that takes a file's name for a format may ask for a field of gigabytes.
_WIDEST = 9999


def formatted(template: bytes, words: Iterator[int]) -> bytes:
    """As `printf` would write it."""

    def integer(bits: int, *, signed: bool) -> int:
        value = next(words, 0) % (1 << bits)
        return value - (1 << bits) if signed and value >> (bits - 1) else value

    def convert(found: re.Match[bytes]) -> bytes:
        flags, width, precision, size, kind = found.groups(b"")
        if width == b"*":
            width = b"%d" % max(-_WIDEST, min(integer(32, signed=True), _WIDEST))
        if precision == b".*":
            precision = b".%d" % min(digits, _WIDEST) if (digits := integer(32, signed=True)) >= 0 else b""
        shape = b"%" + flags + width + precision
        if kind in b"diuoxX":
            return (shape + kind) % integer(_BITS.get(size, 64), signed=kind in b"di")
        if kind in b"eEfFgG":
            if not _FRACTIONS_ARE_WORDS:
                return b"?"
            return (shape + kind) % struct.unpack("d", struct.pack("Q", next(words, 0)))
        if kind == b"c":
            return (shape + kind) % integer(8, signed=False)
        if kind == b"s":
            return (shape + kind) % _text_at(next(words, 0), int(precision[1:] or 0) if precision else None)
        return kind if kind == b"%" else b"%#x" % next(words, 0)

    return _CONVERSION.sub(convert, template)


def _text_at(address: int, longest: int | None) -> bytes:
    """With a precision, a text need not end in a zero."""
    if not address:
        return b"(null)"
    if longest is None:
        return string_at(address)
    return string_at(
        address, next((n for n in range(longest) if string_at(address + n, 1) == b"\0"), longest)
    )


def _write(_level: int, template: bytes | None, *words: int) -> None:
    os.write(2, formatted(template or b"", iter(words[_SKIPPED:])))


_LOGGER = CFUNCTYPE(None, c_int, c_char_p, *[c_uint64] * _WORDS)(_write)
LOGGER = cast(_LOGGER, c_void_p).value
