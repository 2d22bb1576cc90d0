"""CHD's codecs. Each turns one packed hunk into `size` bytes."""

import lzma
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bootproof.media.discs.chd.huffman import Bits, Huffman
from bootproof.media.discs.layout import RAW_SECTOR, SUBCODED_SECTOR
from bootproof.media.discs.sources import damaged, inflate, swap_pairs
from bootproof.media.integers import big
from bootproof.model.problems import MediumError

Codec = Callable[[bytes, int], bytes]
_SUBCODE = SUBCODED_SECTOR - RAW_SECTOR
# Hunks hold bare FLAC frames: 44.1 kHz, two channels, 16 bits.
_STREAM_INFO = struct.pack(">HH6xQ16x", 16, 4096, 44100 << 44 | 1 << 41 | 15 << 36)


def _lzma(packed: bytes, size: int) -> bytes:
    settings = {"id": lzma.FILTER_LZMA1, "dict_size": max(size, 4096), "lc": 3, "lp": 0, "pb": 2}
    try:
        return lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[settings]).decompress(packed, size)
    except lzma.LZMAError as error:
        raise damaged("its LZMA data does not unpack") from error


def _zstd(packed: bytes, size: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(packed, size)
    except zstd.ZstdError as error:
        raise damaged("its Zstandard data does not unpack") from error


def _huffman(packed: bytes, size: int) -> bytes:
    bits = Bits(packed)
    code = Huffman.of_hunk(bits)
    return bytes(code.next(bits) for _ in range(size))


def _flac_samples(packed: bytes, size: int, *, big_endian: bool) -> bytes:
    import av

    # All frames are unpacked at once, and a real hunk has only a few.
    if packed.count(b"\xff\xf8") + packed.count(b"\xff\xf9") > 16 + size // 256:
        raise damaged("its FLAC data has too many frames")
    decoder = av.AudioCodecContext.create("flac", "r")
    decoder.extradata = _STREAM_INFO
    decoder.thread_count = 1
    try:
        frames = decoder.decode(av.Packet(packed))
    except av.FFmpegError as error:
        raise damaged("its FLAC data does not unpack") from error
    samples = b"".join(bytes(frame.planes[0])[: 4 * frame.samples] for frame in frames)[:size]
    return samples if big_endian == (sys.byteorder == "big") else swap_pairs(samples)


def _flac(packed: bytes, size: int) -> bytes:
    return _flac_samples(packed[1:], size, big_endian=packed.startswith(b"B"))


def _cd(sector_codec: Codec, subcode_codec: Codec, packed: bytes, size: int) -> bytes:
    """A bit for each sector whose parity was left out, a length, the sectors, then the subcode."""
    count = size // SUBCODED_SECTOR
    flags = packed[: (count + 7) // 8]
    start = len(flags) + (2 if size < 1 << 16 else 3)
    end = start + big(packed, len(flags), start - len(flags))
    sectors = sector_codec(packed[start:end], count * RAW_SECTOR)
    if any(flags) and len(sectors) == count * RAW_SECTOR:
        sectors = _with_parity(sectors, flags)
    return _interleaved(sectors, subcode_codec(packed[end:], count * _SUBCODE), count)


def _with_parity(sectors: bytes, flags: bytes) -> bytes:
    import numpy as np

    from bootproof.media.discs.parity import restore_parity

    rows = np.frombuffer(sectors, np.uint8).reshape(-1, RAW_SECTOR).copy()
    stripped = np.unpackbits(np.frombuffer(flags, np.uint8), count=len(rows), bitorder="little").astype(bool)
    restored = rows[stripped]
    restore_parity(restored)
    rows[stripped] = restored
    return rows.tobytes()


def _cd_flac(packed: bytes, size: int) -> bytes:
    count = size // SUBCODED_SECTOR
    wanted = count * _SUBCODE
    # No length says where the sound ends, so look from the end for the deflated subcode.
    for start in range(len(packed) - 1, max(0, len(packed) - wanted - 64), -1):
        with suppress(MediumError):
            subcode = inflate(packed[start:], wanted + 1, whole=True)
            if len(subcode) == wanted:
                sound = _flac_samples(packed[:start], count * RAW_SECTOR, big_endian=True)
                return _interleaved(sound, subcode, count)
    raise damaged("its FLAC data does not unpack")


def _interleaved(sectors: bytes, subcode: bytes, count: int) -> bytes:
    return b"".join(
        sectors[n * RAW_SECTOR : (n + 1) * RAW_SECTOR] + subcode[n * _SUBCODE : (n + 1) * _SUBCODE]
        for n in range(count)
    )


CODECS: dict[bytes, Codec] = {
    b"zlib": inflate,
    b"lzma": _lzma,
    b"zstd": _zstd,
    b"huff": _huffman,
    b"flac": _flac,
    b"cdzl": partial(_cd, inflate, inflate),
    b"cdlz": partial(_cd, _lzma, inflate),
    b"cdzs": partial(_cd, _zstd, _zstd),
    b"cdfl": _cd_flac,
}
