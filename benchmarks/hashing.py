"""Time and peak memory to examine one large file and one disc image, against md5sum on the same file.

    python benchmarks/hashing.py [--gib 4] [FILE...]

A CHD is held against `chdman verify`. The target is a ratio of at most 1.2 on two idle cores, in 200 MB.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from measuring import cost_of

ROUNDS = 3
EXAMINE = """
import sys
from pathlib import Path
from bootproof.media.examine import examine
from bootproof.model.media import Entry
from bootproof.model.systems import Systems
(medium,) = examine(Entry(Path(sys.argv[1]), "", named=True), Systems.load(), Path(sys.argv[2]))
sys.exit(0 if medium.hashes else str(medium.problems))
"""


def write_samples(folder: Path, gib: float) -> list[Path]:
    plain, disc, block = folder / "image.bin", folder / "zeros.iso", os.urandom(1 << 20)
    with plain.open("wb") as file:
        file.writelines(block for _ in range(int(gib * 1024)))
    disc.touch()
    os.truncate(disc, plain.stat().st_size)
    return [plain, disc]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--gib", type=float, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for file in options.files or write_samples(Path(scratch), options.gib):
            peer = ("chdman", "verify", "-i") if file.suffix == ".chd" else ("md5sum",)
            commands = (*peer, file), (sys.executable, "-c", EXAMINE, file, scratch)
            rounds = [[cost_of(*command) for command in commands] for _ in range(ROUNDS)]
            theirs, ours = map(min, zip(*rounds, strict=True))
            print(
                f"{file.name}, {file.stat().st_size / 2**30:.1f} GiB, best of {ROUNDS}: {ours.wall:.2f} s, "
                f"{ours.wall / theirs.wall:.2f} times {peer[0]}, in {ours.megabytes:.0f} MB"
            )


if __name__ == "__main__":
    main()
