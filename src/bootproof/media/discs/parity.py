"""The check bytes of a raw CD sector (ECMA-130, 14.3 and annex A), for containers that leave them out."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from bootproof.media.discs.layout import RAW_SECTOR, SECTOR, SECTORS_A_SECOND, STANDARD_PREGAP, SYNC

_HEADER, _DATA, _EDC, _P, _Q = 12, 16, 2064, 2076, 2248
_FORM2_DATA = 2324
_DATA_SUBHEADER = b"\0\0\x08\0"


def restore_parity(sectors: NDArray[np.uint8]) -> None:
    """Write the sync pattern and the P and Q parity into each row."""
    sectors[:, :_HEADER] = np.frombuffer(SYNC, np.uint8)
    headers = sectors[:, _HEADER : _HEADER + 4].copy()
    # Mode 2 leaves its header out of the sums.
    sectors[headers[:, 3] == 2, _HEADER : _HEADER + 4] = 0
    for start, places, rows, shares in _codes():
        symbols = sectors.take(places, axis=1)
        sums = np.bitwise_xor.reduce(shares.take(symbols + rows), axis=1)
        width = places.shape[1]
        sectors[:, start : start + width] = sums & 0xFF
        sectors[:, start + width : start + 2 * width] = sums >> 8
    sectors[:, _HEADER : _HEADER + 4] = headers


def empty_sectors(first: int, count: int) -> bytes:
    """Mode 1 sectors of zeros, such as fill a data track's pregap."""
    return data_sectors(first, bytes(count * SECTOR))


def data_sectors(first: int, data: bytes, mode: int = 1) -> bytes:
    """Raw sectors from number `first` on, each with 2,048 bytes of the data. Mode 2 is in form 1."""
    rows = np.frombuffer(data, np.uint8).reshape(-1, SECTOR)
    seconds, frames = np.divmod(np.arange(len(rows)) + first + STANDARD_PREGAP, SECTORS_A_SECOND)
    time = np.stack([*np.divmod(seconds, 60), frames], axis=1)
    addresses = (time // 10 * 16 + time % 10).astype(np.uint8)
    if mode == 1:
        return mode1_sectors(np.hstack([addresses, rows]).tobytes())

    def each(field: bytes) -> NDArray[np.uint8]:
        return np.tile(np.frombuffer(field, np.uint8), (len(rows), 1))

    rest = np.frombuffer(mode2_sectors(np.hstack([each(_DATA_SUBHEADER), rows]).tobytes(), form=1), np.uint8)
    return np.hstack([each(SYNC), addresses, each(b"\2"), rest.reshape(-1, RAW_SECTOR - _DATA)]).tobytes()


def mode1_sectors(stored: bytes) -> bytes:
    """Raw sectors, from the three bytes of address and the user data of each."""
    rows = np.frombuffer(stored, np.uint8).reshape(-1, 3 + SECTOR)
    sectors = np.zeros((len(rows), RAW_SECTOR), np.uint8)
    sectors[:, :_HEADER] = np.frombuffer(SYNC, np.uint8)
    sectors[:, _HEADER : _HEADER + 3] = rows[:, :3]
    sectors[:, _HEADER + 3] = 1
    sectors[:, _DATA:_EDC] = rows[:, 3:]
    _write_edc(sectors, 0, _EDC)
    restore_parity(sectors)
    return sectors.tobytes()


def mode2_sectors(stored: bytes, form: int) -> bytes:
    """Sectors without sync pattern and header, from one copy of the subheader and the user data of each."""
    rows = np.frombuffer(stored, np.uint8).reshape(-1, 4 + (SECTOR if form == 1 else _FORM2_DATA))
    sectors = np.zeros((len(rows), RAW_SECTOR), np.uint8)
    end = _DATA + 4 + rows.shape[1]
    sectors[:, _HEADER + 3] = 2
    sectors[:, _DATA : _DATA + 4] = rows[:, :4]
    sectors[:, _DATA + 4 : end] = rows
    _write_edc(sectors, _DATA, end)
    if form == 1:
        restore_parity(sectors)
    return sectors[:, _DATA:].tobytes()


def _write_edc(sectors: NDArray[np.uint8], start: int, end: int) -> None:
    table = np.arange(256, dtype="<u4")
    for _ in range(8):
        table = (table >> 1) ^ (table & 1) * np.uint32(0xD8018001)
    check = np.zeros(len(sectors), "<u4")
    for column in np.ascontiguousarray(sectors.T[start:end]):
        check = (check >> 8) ^ table.take((check ^ column) & 0xFF)
    sectors[:, end : end + 4] = check.view(np.uint8).reshape(-1, 4)


@cache
def _codes() -> list[tuple[int, NDArray[np.intp], NDArray[np.uint16], NDArray[np.uint16]]]:
    """For P, then Q: where it goes, which bytes each codeword covers, and each byte's share of the pair."""
    values = np.arange(256)
    doubled = (values << 1) ^ (values >> 7) * 0x11D
    thirds = np.argsort(values ^ doubled)
    codes = []
    for start, words, length, word_step, step in ((_P, 86, 24, 2, 86), (_Q, 52, 43, 86, 88)):
        word, row = np.arange(words), np.arange(length)[:, None]
        places = _HEADER + (word // 2 * word_step + word % 2 + row * step) % (words * length)
        shares, weighted = np.empty((length, 256), np.uint16), doubled
        for position in reversed(range(length)):
            weighted = doubled[weighted]
            first = thirds[weighted ^ values]
            shares[position] = first | (first ^ values) << 8
        codes.append((start, places, (row * 256).astype(np.uint16), shares.ravel()))
    return codes
