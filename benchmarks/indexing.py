"""Indexing reference lists: memory against a list's size, and what the index costs `identify`.

Usage: python benchmarks/indexing.py [--megabytes 100] [LIST_OR_FOLDER...]

The lists are by default those in ../shared.
"""

import argparse
import hashlib
import os
import tempfile
from pathlib import Path

from measuring import SHARED, cost_of_bootproof


def write_list(path: Path, megabytes: int) -> int:
    """A Redump-like list of discs with ten tracks each. Returns how many tracks it has."""
    tracks = 0
    with path.open("w") as file:
        file.write(f"<datafile><header><name>{path.stem}</name></header>\n")
        while file.tell() < megabytes * 2**20:
            name = f"A Game with a Title of the Usual Length {tracks} (Europe) (En,Fr,De)"
            file.write(f'<game name="{name}"><description>{name}</description>\n')
            for number in range(1, 11):
                tracks += 1
                digits = hashlib.sha512(b"%d" % tracks).hexdigest()
                file.write(
                    f'<rom name="{name} (Track {number:02}).bin" size="{tracks}" crc="{digits[:8]}" '
                    f'md5="{digits[8:40]}" sha1="{digits[40:80]}" sha256="{digits[64:]}"/>\n'
                )
            file.write("</game>\n")
        file.write("</datafile>\n")
    return tracks


def identify_cost(home: Path, game: Path) -> float:
    costs = []
    for _ in range(3):
        game.write_bytes(os.urandom(4096))
        costs.append(cost_of_bootproof(home, "identify", game).cpu)
    return min(costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", type=Path, default=list(SHARED.glob("media/dats")))
    parser.add_argument("--megabytes", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game, peaks = folder / "game.a26", []
        bare = identify_cost(folder / "empty", game)
        print(f"identify with no lists: {bare:.2f} s of CPU")
        for megabytes in (options.megabytes // 10, options.megabytes):
            home, path = folder / str(megabytes), folder / f"list{megabytes}.dat"
            tracks = write_list(path, megabytes)
            _, seconds, peak = cost_of_bootproof(home, "dats", "add", path)
            peaks.append(peak)
            share = (home / "catalogue.sqlite").stat().st_size / path.stat().st_size
            print(
                f"{megabytes} MB, {tracks:,} tracks: {seconds:.1f} s, peak {peak:.0f} MB, index {share:.0%}"
            )
        print(f"ten times the list takes {peaks[1] / peaks[0]:.2f} times the memory")
        if options.lists:
            print(
                f"the real lists: {cost_of_bootproof(home, 'dats', 'add', *options.lists).cpu:.1f} s of CPU"
            )
        else:
            print("no real lists are indexed: ../shared is absent")
        indexed = identify_cost(home, game)
        print(f"identify with all indexed: {indexed:.2f} s of CPU, {indexed / bare:.2f} times as much")


if __name__ == "__main__":
    main()
