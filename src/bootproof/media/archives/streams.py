"""Single compressed files (gz, xz, bz2, zst), and tar with or without them."""

import bz2
import lzma
import re
import sys
import tarfile
from typing import IO, cast

from zlib_ng import gzip_ng

from bootproof.media.archives.destination import Destination
from bootproof.media.archives.faults import damaged
from bootproof.media.hashing import CHUNK_SIZE, read_chunks

# Before Python 3.11.10, tarfile's time grows with the square of its length.
_ENDLESS_NUMBER = re.compile(rb"(?<!\d)\d{256}")


def decompressed(file: IO[bytes], kind: str) -> IO[bytes]:
    if kind == "gz":
        return cast(IO[bytes], gzip_ng.GzipNGFile(fileobj=file, mode="rb"))  # type: ignore[no-untyped-call]
    if kind == "xz":
        return lzma.LZMAFile(file)
    if kind == "bz2":
        return bz2.BZ2File(file)
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return cast(IO[bytes], zstd.ZstdFile(file))


class _WatchedFile:
    """tarfile takes a bad or missing header for the end, and reads a long name of any length."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable
        self.last_read = b""
        self.in_header = True

    def read(self, size: int) -> bytes:
        if not 0 <= size <= 2 * CHUNK_SIZE:
            raise damaged("a file's header has an impossible size")
        self.last_read = self._file.read(size)
        if self.in_header and _ENDLESS_NUMBER.search(self.last_read):
            raise damaged("a file's header has an impossible number")
        return self.last_read


def unpack_tar(file: IO[bytes], destination: Destination) -> None:
    watched = _WatchedFile(file)
    with tarfile.open(fileobj=cast(IO[bytes], watched), mode="r:") as archive:
        for info in archive:
            if info.size < 0:
                raise damaged("a file has a negative size")
            if not info.isreg():
                destination.allowance.spend(info.size, members=1)
                continue
            destination.allowance.expect(info.size)
            if (member := destination.admit(info.name)) and (content := archive.extractfile(info)):
                watched.in_header = False
                destination.write(member, read_chunks(content))
                watched.in_header = True
    if watched.last_read != bytes(tarfile.BLOCKSIZE):
        raise damaged("it is cut off, or a file's header is corrupt")
    # A compressed stream's checksum is at its very end.
    for chunk in read_chunks(file):
        destination.allowance.spend(len(chunk))
