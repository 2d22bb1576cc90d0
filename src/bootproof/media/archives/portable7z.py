"""7z through py7zr."""

from typing import IO

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from bootproof.media.archives.destination import Destination
from bootproof.media.archives.faults import damaged, encrypted, unsupported


def unpack_portably(file: IO[bytes], destination: Destination) -> None:
    file.seek(0)
    try:
        with py7zr.SevenZipFile(file) as archive:
            if archive.needs_password():
                raise encrypted()
            members = {}
            for number, entry in enumerate(archive.files):
                if entry.is_directory or entry.is_symlink:
                    continue
                if member := destination.admit(entry.filename):
                    members[str(number)] = member
                # py7zr refuses or rewrites odd names, so it is given plain ones.
                entry.file_properties()["filename"] = str(number)
            destination.allowance.expect(sum(entry.uncompressed or 0 for entry in archive.files))
            archive.extract(targets=list(members), factory=_Files(destination, members))
    except py7zr.exceptions.PasswordRequired as error:
        raise encrypted() from error
    except py7zr.exceptions.UnsupportedCompressionMethodError as error:
        raise unsupported(f"a compression method ({error.message.rstrip('.')})") from error
    except py7zr.exceptions.CrcError as error:
        raise damaged("a file fails its CRC check") from error


class _MemberFile(NullIO):
    def __init__(self, destination: Destination, member: str) -> None:
        self._destination, self._member, self._written = destination, member, 0
        destination.write(member, ())

    def write(self, data: bytes | bytearray) -> int:
        self._destination.append(self._member, self._written, bytes(data))
        self._written += len(data)
        return len(data)


class _Files(WriterFactory):
    def __init__(self, destination: Destination, members: dict[str, str]) -> None:
        self._destination, self._members = destination, members

    def create(self, filename: str) -> Py7zIO:
        return _MemberFile(self._destination, self._members[filename])
