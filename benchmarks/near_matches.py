"""Near matches: how often a changed sample finds its original, and how look-ups grow with the library.

Usage: python benchmarks/near_matches.py [--references 100000] [accuracy] [lookups]

`accuracy` needs the samples in ../shared.
"""

import argparse
import gzip
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from measuring import SHARED
from sqlalchemy import insert

from bootproof.catalogue import recognition
from bootproof.identity.near.keys import search_keys
from bootproof.model.fingerprints import CHUNK, Fingerprint, Layout, ReferenceOrigin, Title
from bootproof.model.identity import Status
from bootproof.model.media import Kind, Medium
from bootproof.services.collection.identify import identify
from bootproof.services.collection.recognition.recognising import likenesses
from bootproof.services.references.learn import learn
from bootproof.services.workspace import open_workspace

CARTRIDGES = (".gb", ".gbc", ".gba", ".nes", ".sfc", ".smc", ".md", ".sms", ".gg", ".a26", ".z64", ".pce")
SAMPLES = (
    "amiga/adf/aros-20130502-boot.adf amiga/adf/ffdisk0049.adz amiga/adf/ffs-bootable.adf "
    "amiga/adf/test_C1.adf amiga/adf/testffs.adf amiga/adf/testofs.adf c64/demos.d64 c64/tools.d64 "
    "c64/demos.t64 c64/hello.tap c64/hello.prg c64/nachtm.prg discs/psp/cube.iso "
    "discs/ps1/sample-r2.bin roms/Postie-1.0.gbc"
)
ACCEPTED = (Status.EXACT, Status.NEAR)


def originals():
    files = [SHARED / "media" / name for name in SAMPLES.split()]
    files += sorted(path for path in (SHARED / "boot").glob("*/*") if path.suffix in CARTRIDGES)
    found = {}
    for path in files:
        data = path.read_bytes()
        data, suffix = (gzip.decompress(data), ".adf") if path.suffix == ".adz" else (data, path.suffix)
        found.setdefault(data, f"{path.stem}-{suffix[1:]}{suffix}")
    return {name: data for data, name in found.items()}


def changes(data, suffix, chance):
    """Each change lands where the medium has content."""
    places = [at for at in range(0, len(data) - 64, 64) if len(set(data[at : at + 64])) > 2]

    def overwritten(count, size):
        changed = bytearray(data)
        for at in chance.choices(places, k=count):
            changed[at : at + size] = chance.randbytes(len(changed[at : at + size]))
        return bytes(changed)

    yield "saved game", overwritten(1, min(1024, len(places)))
    yield "bit rot", overwritten(max(2, min(200, len(places) // 20)), 1)
    yield "translation", overwritten(max(2, len(places) // 25), 64)
    yield "cut off", data[: places[int(len(places) * chance.uniform(0.5, 0.9))]]
    if suffix not in (".iso", ".bin"):
        at = places[chance.randrange(max(1, len(places) // 20))] + 32
        yield "100 bytes inserted", data[:at] + chance.randbytes(100) + data[at:]


def written(folder, files):
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def accuracy(folder, _):
    samples, chance = originals(), random.Random(1)
    tried, first, wrongly = Counter(), Counter(), 0
    with open_workspace(folder / "all") as workspace:
        learn(workspace, [written(folder / "originals", samples)])
        for number, (name, data) in enumerate(samples.items()):
            suffix = Path(name).suffix
            copies = {f"{kind}{suffix}": changed for kind, changed in changes(data, suffix, chance)}
            for game in identify(workspace, [written(folder / str(number), copies)]):
                kind, found = game.medium.path.stem, game.identity
                tried[kind] += 1
                names = [candidate.name for candidate in found.candidates]
                first[kind] += names[:1] == [Path(name).stem]
                wrongly += found.status in ACCEPTED and found.name != Path(name).stem
                if names[:1] != [Path(name).stem]:
                    print(f"  missed: {name}, {kind}: {names[:2]}")
        # Every sample against all the others, as if it had never been learnt.
        accepted, proposed = 0, []
        with workspace.catalogue.reading() as connection:
            for game in identify(workspace, [folder / "originals"]):
                ours = recognition.fingerprint_of(connection, game.medium.content_key)
                others = [e for e in likenesses(connection, workspace, game.medium, ours) if not e.identical]
                accepted += any(each.score >= workspace.settings.accept_score for each in others)
                proposed += [
                    (game.title, e.reference.title.name, e.resemblance) for e in others if e.resembles
                ]
    for kind in tried:
        print(f"{kind:20} {first[kind]} of {tried[kind]}")
    print(
        f"original first: {first.total() / tried.total():.1%} of {tried.total()}; wrongly accepted: {wrongly}"
    )
    print(f"unrelated: {accepted} of {len(samples)} accepted, {len({e[0] for e in proposed})} asked about")
    for each in proposed:
        print("  {} resembles {}: {}%".format(*each))
    return first.total() >= 0.99 * tried.total() and not wrongly and not accepted


def invented(number):
    """One in a hundred is built with the same engine, so that some keys are very common."""
    chance = random.Random(number)
    marks = [chance.getrandbits(60) for _ in range(32)]
    if number % 100 == 0:
        marks[:8] = range(8)
    chunks = b"".join(CHUNK.pack(mark, place * 1000, 0) for place, mark in enumerate(marks))
    slices = tuple(chance.randbytes(20).hex() for _ in range(10))
    return Fingerprint(Layout.ADF, 901120, chunks, slices)


def lookups(folder, references):
    seconds, have = [], 0
    with open_workspace(folder / "large") as workspace:
        for size in (references // 10, references):
            for start in range(have, size, 10_000):
                _fill(workspace, range(start, min(start + 10_000, size)))
            have, times = size, []
            with workspace.catalogue.reading() as connection:
                for number in random.Random(size).choices(range(size), k=1000):
                    original = invented(number)
                    copy = replace(original, slices=("changed", *original.slices[1:]))
                    medium = Medium(Path("copy.adf"), Kind.FLOPPY, content_key="copy")
                    started = time.process_time()
                    found = likenesses(connection, workspace, medium, copy)
                    times.append(time.process_time() - started)
                    assert found[0].reference.title.name == str(number)
            seconds.append(statistics.mean(times))
            print(f"{size:,} references: {seconds[-1] * 1000:.2f} ms a look-up")
    print(f"ratio: {seconds[1] / seconds[0]:.2f}")
    return seconds[1] <= 2 * seconds[0]


def _fill(workspace, numbers):
    prints = {number: invented(number) for number in numbers}
    keys = sorted(
        (key, number, weight)
        for number, each in prints.items()
        for key, weight in search_keys(str(number), each).items()
    )
    rows = [
        {"number": n, "content_key": str(n), "fingerprint": replace(each, chunks=b""), "chunks": each.chunks}
        for n, each in prints.items()
    ]
    known = [
        {"fingerprint": n, "source": ReferenceOrigin.SHARED, "title": Title(str(n)), "sha1": ""}
        for n in numbers
    ]
    with workspace.catalogue.writing() as connection:
        connection.execute(insert(recognition.fingerprints), rows)
        connection.execute(insert(recognition.known), known)
        connection.exec_driver_sql("INSERT INTO fingerprint_keys VALUES (?, TRUE, ?, ?)", keys)


def main():
    parts = {part.__name__: part for part in (accuracy, lookups)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    parser.add_argument("--references", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        results = [parts[part](Path(name), options.references) for part in options.parts or parts]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
