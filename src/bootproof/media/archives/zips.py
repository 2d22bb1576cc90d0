"""Zip (PKWARE's APPNOTE). zipfile reads the directory; the data is decoded here, in bounded pieces."""

import copy
import lzma
import stat
import struct
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO, cast

from zlib_ng import zlib_ng

from bootproof.media.archives.destination import Destination, too_large
from bootproof.media.archives.faults import damaged, decoding, encrypted, unsupported
from bootproof.media.archives.streams import decompressed
from bootproof.media.hashing import CHUNK_SIZE, read_chunks
from bootproof.model.problems import Code, MediumError
from bootproof.model.text import encoding_of

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DEFLATE64 = 9
_MAX_DIRECTORY_SIZE = 16 << 20
_STREAM_METHODS = {12: "bz2", 20: "zst", 93: "zst", 95: "xz"}
_UNREAD_METHODS = {1: "Shrink", 6: "Implode", 98: "PPMd"}
_NAME_ENCODINGS = ("utf_8", "cp437", "cp932")


class _BoundedFile:
    """zipfile takes in a list of files of any length, at ten times its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_DIRECTORY_SIZE:
            raise too_large(f"has a list of files of more than {_MAX_DIRECTORY_SIZE >> 20} MiB")
        return self._file.read(size)


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    return zipfile.ZipFile(cast(IO[bytes], _BoundedFile(file)))


def unpack_zip(file: IO[bytes], destination: Destination, volume_starts: Sequence[int] = ()) -> None:
    try:
        archive = open_zip(file)
    except zipfile.BadZipFile as error:
        if volume_starts:
            raise unsupported("Zip64 in several volumes") from error
        raise damaged("it is cut off, or its list of files is corrupt") from error
    if volume_starts:
        _place_in_volumes(archive, volume_starts)
    members = [info for info in archive.infolist() if _is_file(info)]
    if any(info.flag_bits & _ENCRYPTED for info in members):
        raise encrypted()
    destination.allowance.expect(sum(info.file_size for info in members), len(members))
    for info, name in zip(members, member_names(members), strict=True):
        if not (member := destination.admit(name)):
            continue
        try:
            with decoding(member):
                destination.write(member, _verified(archive, info, member))
        except MediumError as error:
            if error.problem.code is not Code.DAMAGED_ARCHIVE:
                raise
            destination.faults[member] = error.problem


def _place_in_volumes(archive: zipfile.ZipFile, starts: Sequence[int]) -> None:
    """An offset counts from the start of its own volume; zipfile counts all from that of the directory's."""
    assumed = max(start for start in starts[:-1] if start <= archive.start_dir)
    for info in archive.infolist():
        if info.volume >= len(starts) - 1:
            raise damaged("its list of files names a volume after its last")
        info.header_offset += starts[info.volume] - assumed
        # Newer Pythons have worked out from the wrong offsets where each member must end.
        if hasattr(info, "_end_offset"):
            info._end_offset = archive.start_dir


def _is_file(info: zipfile.ZipInfo) -> bool:
    return not info.filename.endswith(("/", "\\")) and not stat.S_ISLNK(info.external_attr >> 16)


def member_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Without the UTF-8 flag a name should be in code page 437, but is often UTF-8 or Shift JIS."""
    unflagged = {
        info: info.orig_filename.encode("cp437")
        for info in members
        if not (info.flag_bits & _UTF8_NAME or info.orig_filename.isascii())
    }
    encoding = encoding_of(b"\n".join(unflagged.values()), _NAME_ENCODINGS) if unflagged else ""
    return [
        unflagged[info].decode(encoding, "replace") if info in unflagged else info.filename
        for info in members
    ]


def _verified(archive: zipfile.ZipFile, info: zipfile.ZipInfo, member: str) -> Iterator[bytes]:
    size = crc32 = 0
    with archive.open(_as_stored(info)) as packed:
        for chunk in _decoded(packed, info):
            size, crc32 = size + len(chunk), zlib_ng.crc32(chunk, crc32)
            yield chunk
            if size > info.file_size:
                raise damaged(f"{member} is longer than the archive says")
    if (size, crc32) != (info.file_size, info.CRC):
        raise damaged(f"{member} fails its CRC check")


def _as_stored(info: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """Makes zipfile hand over the packed bytes."""
    stored = copy.copy(info)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, info.compress_size
    del stored.CRC
    return stored


def _decoded(packed: IO[bytes], info: zipfile.ZipInfo) -> Iterator[bytes]:
    method = info.compress_type
    if method == zipfile.ZIP_STORED or not info.compress_size:
        return read_chunks(packed)
    if method == zipfile.ZIP_DEFLATED:
        return _inflated(packed)
    if method == _DEFLATE64:
        return _inflated64(packed)
    if method == zipfile.ZIP_LZMA:
        return read_chunks(_lzma(packed, info.file_size), info.file_size)
    if method in _STREAM_METHODS:
        return read_chunks(decompressed(packed, _STREAM_METHODS[method]))
    raise unsupported(f"the compression method {_UNREAD_METHODS.get(method, method)}")


def _inflated(packed: IO[bytes]) -> Iterator[bytes]:
    inflater = zlib_ng.decompressobj(-zlib_ng.MAX_WBITS)
    while not inflater.eof:
        piece = inflater.unconsumed_tail or packed.read(CHUNK_SIZE // 4)
        chunk = inflater.decompress(piece, CHUNK_SIZE)
        if not piece and not chunk:
            return
        yield chunk


def _inflated64(packed: IO[bytes]) -> Iterator[bytes]:
    import inflate64

    inflater, held = inflate64.Inflater(), bytearray()
    # The inflater takes no limit, and a kilobyte can expand to 30 MB.
    while piece := packed.read(1024):
        held += inflater.inflate(piece)
        if len(held) >= CHUNK_SIZE:
            yield bytes(held)
            held.clear()
    yield bytes(held)


def _lzma(packed: IO[bytes], size: int) -> IO[bytes]:
    packing, dictionary = struct.unpack("<4xBI", packed.read(9))
    options = {"lc": packing % 9, "lp": packing // 9 % 5, "pb": packing // 45}
    options |= {"id": lzma.FILTER_LZMA1, "dict_size": max(4096, min(dictionary, size))}
    return lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=[options])
