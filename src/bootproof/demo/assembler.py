"""Turns a listing of commented opcodes into bytes."""

import re
from dataclasses import dataclass

_COMMENT = re.compile(r";.*")


@dataclass(frozen=True)
class Hooks:
    """Listings of two subroutines, with which a cartridge does more than play its scenes."""

    at_start: str = ""
    each_frame: str = ""

    def added_to(self, player: str, call: str) -> str:
        """The player's listing with the hooks after it, and a `call` at `{at_start}` and `{each_frame}`."""
        hooks = {name: listing for name, listing in vars(self).items() if listing}
        calls = {name: call.format(name) if name in hooks else "" for name in vars(self)}
        return player.format(**calls) + "".join(f"\n{name}: {listing}" for name, listing in hooks.items())


NO_HOOKS = Hooks()


def assemble(listing: str, origin: int) -> bytes:
    """Each word is hexadecimal bytes, a `label:`, a `~label` branch, or a label's address.

    The address is little-endian as `@label`, and big-endian as `^label`.
    """
    words = _COMMENT.sub("", listing).split()
    labels: dict[str, int] = {}
    address = origin
    for word in words:
        if word.endswith(":"):
            labels[word[:-1]] = address
        else:
            address += {"~": 1, "@": 2, "^": 2}.get(word[0], len(word) // 2)
    code = bytearray()
    for word in words:
        if word.startswith("~"):
            distance = labels[word[1:]] - (origin + len(code) + 1)
            code += distance.to_bytes(1, signed=True)
        elif word.startswith(("@", "^")):
            code += labels[word[1:]].to_bytes(2, "little" if word[0] == "@" else "big")
        elif not word.endswith(":"):
            code += bytes.fromhex(word)
    return bytes(code)


def lay_out(size: int, parts: dict[int, bytes]) -> bytearray:
    """A ROM of `size` bytes with each part at its offset."""
    rom = bytearray(size)
    offsets = sorted(parts)
    for start, limit in zip(offsets, [*offsets[1:], size], strict=True):
        part = parts[start]
        if start + len(part) > limit:
            raise ValueError(f"{len(part):,} bytes do not fit into the {limit - start:,} at {start:#x}.")
        rom[start : start + len(part)] = part
    return rom
