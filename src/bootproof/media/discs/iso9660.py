"""The ISO 9660 file system (ECMA-119), as far as finding and reading a file needs it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from bootproof.media.discs.layout import SECTOR, Disc, DiscTrack
from bootproof.media.hashing import CHUNK_SIZE
from bootproof.media.integers import little

DESCRIPTOR_SECTOR = 16
_MAX_DIRECTORY_SIZE = 1 << 20
_MAX_WALKED_SIZE = 4 << 20


@dataclass(frozen=True)
class Extent:
    name: bytes
    sector: int
    size: int
    is_directory: bool

    @classmethod
    def of_record(cls, record: bytes) -> "Extent":
        name = record[33 : 33 + record[32]].partition(b";")[0]
        return cls(name, little(record, 2), little(record, 10), bool(record[25] & 2))


class Volume:
    """The file system that begins in `track`. It is empty if there is none."""

    def __init__(self, disc: Disc, track: DiscTrack) -> None:
        # On a GD-ROM, a file may lie in another track than its directory.
        self._tracks = (track, *disc.data_tracks)
        descriptor = track.read(DESCRIPTOR_SECTOR)
        valid = len(descriptor) == SECTOR and descriptor[1:6] == b"CD001"
        descriptor = descriptor if valid else bytes(SECTOR)
        self.system_id = descriptor[8:40]
        self.label = descriptor[40:72]
        self.sector_count = little(descriptor, 80)
        self._root = Extent.of_record(descriptor[156:190])

    def find(self, path: bytes) -> Extent | None:
        """A file or directory by its path with backslashes, in any letter case."""
        found = self._root
        for part in path.upper().removeprefix(b"\\").split(b"\\"):
            child = next((entry for entry in self._entries(found) if entry.name.upper() == part), None)
            if child is None:
                return None
            found = child
        return found

    def read(self, sector: int, length: int) -> bytes:
        for track in self._tracks:
            if 0 <= sector - track.origin < track.sector_count:
                return track.read(sector - track.origin, length)
        return b""

    def pieces(self, sector: int, length: int) -> Iterator[bytes]:
        """The same as `read`, for a long run."""
        for done in range(0, length, CHUNK_SIZE):
            yield self.read(sector + done // SECTOR, min(CHUNK_SIZE, length - done))

    def contents(self, path: bytes, limit: int) -> bytes:
        """The start of a file; nothing if it is absent."""
        file = self.find(path)
        return self.read(file.sector, min(file.size, limit)) if file else b""

    def files(self) -> Iterator[Extent]:
        """Every file, up to a bound that also ends a directory loop."""
        waiting, walked = deque([self._root]), 0
        while waiting and walked < _MAX_WALKED_SIZE:
            directory = waiting.popleft()
            walked += max(SECTOR, directory.size)
            for entry in self._entries(directory):
                if not entry.is_directory:
                    yield entry
                elif entry.name not in (b"\0", b"\1"):
                    waiting.append(entry)

    def _entries(self, directory: Extent) -> Iterator[Extent]:
        data = self.read(directory.sector, min(directory.size, _MAX_DIRECTORY_SIZE))
        offset = 0
        while offset + 34 <= len(data):
            if data[offset] < 34:  # Records never cross into the next sector.
                offset += SECTOR - offset % SECTOR
                continue
            yield Extent.of_record(data[offset : offset + data[offset]])
            offset += data[offset]
