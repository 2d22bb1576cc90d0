"""Reading a saved state strictly: whatever is not as expected raises `LookupError`."""


def expect(condition: object) -> None:
    if not condition:
        raise LookupError


def part(state: bytes, at: int, size: int) -> bytes:
    found = state[at : at + size]
    expect(len(found) == size)
    return found


def little(state: bytes, at: int, size: int) -> int:
    return int.from_bytes(part(state, at, size), "little")


def big(state: bytes, at: int, size: int) -> int:
    return int.from_bytes(part(state, at, size), "big")


def sized(field: bytes, size: int) -> bytes:
    expect(len(field) == size)
    return field


def chunks(state: bytes, at: int, tag_size: int, wanted: set[bytes]) -> dict[bytes, bytes]:
    """The wanted ones in a row of chunks, each a tag, a little-endian size of four bytes, and the data."""
    found: dict[bytes, bytes] = {}
    while len(found) < len(wanted):
        tag, size = part(state, at, tag_size), little(state, at + tag_size, 4)
        expect(any(tag))
        at += tag_size + 4
        if tag in wanted:
            found[tag] = part(state, at, size)
        at += size
    return found
