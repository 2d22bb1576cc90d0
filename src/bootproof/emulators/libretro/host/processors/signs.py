"""The signs of a lost program, machine by machine.

A strange stack pointer alone is no sign, since games borrow it to copy memory fast. Nor is a stack that an
interrupt has filled: some NES games never return from theirs.
"""

RUNAWAY_STACK = "runaway-stack"
EMPTY_MEMORY = "empty-memory"
HALTED = "halted"
"""Stopped, with no interrupt left that could wake it. A finished program may do that on purpose."""

# Timing loops use runs of no-ops too, but far shorter ones.
_EMPTY_RUN = 256
_LONGEST_FRAME = 64
_FILLED = 512
_NEAR = 32


def game_boy(pc: int, sp: int, ram: bytes, *, asleep: bool) -> str | None:
    """`ram` is what stands at $C000 to $DFFF."""
    if sp < 0xFF80 and _filled_by_calls(_above(ram, sp - 0xC000), pc):
        return RUNAWAY_STACK
    if 0xFEA0 <= pc < 0xFF80 or (0xC000 <= pc < 0xFE00 and _is_blank(ram, pc & 0x1FFF)):
        return EMPTY_MEMORY
    return HALTED if asleep else None


def game_boy_advance(pc: int, sp: int, inner: memoryview, outer: memoryview, *, asleep: bool) -> str | None:
    """With the RAM at $03000000 and the RAM at $02000000."""
    area = pc >> 24
    if ram := {2: outer, 3: inner}.get(area):
        if _is_blank(ram, pc % len(ram)):
            return EMPTY_MEMORY
    elif not (pc < 0x4008 or area == 6 or 8 <= area <= 0xD):
        return EMPTY_MEMORY
    if sp >> 24 not in (2, 3) and _filled_by_calls(bytes(inner[0x100 : 0x100 + _FILLED]), pc & 0xFFFF):
        return RUNAWAY_STACK
    return HALTED if asleep else None


def master_system(pc: int, sp: int, ram: bytes, *, asleep: bool) -> str | None:
    """Also the Game Gear and the SG-1000, whose one kilobyte is the start of `ram`."""
    if _filled_by_calls(_above(ram, sp & 0x1FFF if sp >= 0xC000 else -1), pc):
        return RUNAWAY_STACK
    if 0xC000 <= pc < 0xC400 and _is_blank(ram, pc & 0x1FFF):
        return EMPTY_MEMORY
    return HALTED if asleep else None


def mega_drive(pc: int, sp: int, swapped_ram: bytes, *, asleep: bool) -> str | None:
    """Cores keep the RAM as little-endian words."""
    pc, sp = pc & 0xFFFFFF, sp & 0xFFFFFF
    stack = _above(swapped_ram, sp & 0xFFFE if sp >= 0xE00000 else -1)
    if _filled_by_calls(stack, pc & 0xFFFF):
        return RUNAWAY_STACK
    if 0xA10000 <= pc < 0xE00000 or (pc >= 0xE00000 and _is_blank(swapped_ram, pc & 0xFFFF)):
        return EMPTY_MEMORY
    return HALTED if asleep else None


def nes(pc: int, ram: bytes, *, jammed: bool) -> str | None:
    if jammed:
        return HALTED
    if 0x2000 <= pc < 0x4000 or (pc < 0x2000 and _is_blank(ram, pc & 0x7FF)):
        return EMPTY_MEMORY
    return stack_of_6502(pc, ram[0x100:0x200])


def stack_of_6502(pc: int, page: bytes) -> str | None:
    """JSR and BRK both push the address two bytes on, and BRK then pushes flags that say so."""
    back = (pc + 2 & 0xFFFF).to_bytes(2, "little")
    if back[0] == back[1]:
        return None
    if back * 48 in page:
        return RUNAWAY_STACK
    at = page.find(back, 1)
    flags = page[at - 1 : at] if at > 0 else b"\0"
    return EMPTY_MEMORY if flags[0] & 0x10 and (flags + back) * 32 in page else None


def pc_engine(pc: int, banks: bytes, ram: bytes) -> str | None:
    """`banks` says what each eighth of the addresses shows."""
    bank = banks[pc >> 13]
    if bank == 0xFF or (bank == 0xF8 and _is_blank(ram, pc & 0x1FFF)):
        return EMPTY_MEMORY
    return stack_of_6502(pc, ram[0x100:0x200])


def atari_2600(pc: int, ram: bytes) -> str | None:
    """Its stack lies over all of its RAM."""
    return stack_of_6502(pc, ram)


def super_nes(pc: int, sp: int, ram: bytes, *, stopped: bool) -> str | None:
    """`ram` is the first 8 KiB, where the stack lives."""
    if stopped:
        return HALTED
    if _filled_by_calls(_above(ram, sp), pc & 0xFFFF):
        return RUNAWAY_STACK
    return stack_of_6502(pc & 0xFFFF, ram[0x100:0x200])


def _above(ram: bytes, sp: int) -> bytes:
    """The stack. One that has left the RAM has run through all of it."""
    start = sp if 0 <= sp < len(ram) else 0x100
    return ram[start : start + _FILLED]


def _filled_by_calls(stack: bytes, pc: int) -> bool:
    """Whether one short frame is repeated all through, with a return address near the program counter."""
    period = stack.find(stack[:-_LONGEST_FRAME], 1)
    if len(stack) < _FILLED or period < 2:
        return False
    words = (stack[at] | stack[at + 1] << 8 for at in range(period) if stack[at] != stack[at + 1])
    return any(abs(word - pc) <= _NEAR for word in words)


def _is_blank(ram: bytes | memoryview, at: int) -> bool:
    start = max(0, min(at - _EMPTY_RUN // 2, len(ram) - _EMPTY_RUN))
    return bytes(ram[start : start + _EMPTY_RUN]) in (bytes(_EMPTY_RUN), b"\xff" * _EMPTY_RUN)
