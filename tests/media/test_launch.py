import gzip

import pytest
from support import dumps
from support.archives import sevenzip_of, zip_of
from support.dumps import BY_SYSTEM, noise

from bootproof.media.launch import launchable
from bootproof.model.problems import MediumError

MD, NES, N64, SNES = (BY_SYSTEM[system] for system in ("megadrive", "nes", "n64", "snes"))
DISK = noise(9000)
TRACK = noise(2352 * 4)
CUE = b'FILE "Disc.bin" BINARY\n  TRACK 01 MODE1/2352\n    INDEX 01 00:00:00\n'


@pytest.mark.parametrize(
    ("name", "stored", "given_name", "given"),
    [
        ("A b.bin", MD, "A b.md", MD),
        ("a.smd", dumps.smd(MD), "a.md", MD),
        ("a.v64", dumps.reordered(N64, 2), "a.z64", N64),
        ("a.smc", bytes(512) + SNES, "a.sfc", SNES),
        ("a.gb", NES, "a.nes", NES),
        ("Bros. 3", NES, "Bros. 3.nes", NES),
        ("a.zip", zip_of({"x/b.7z": sevenzip_of({"y/c.nes": NES})}), "c.nes", NES),
        ("a.adz", gzip.compress(DISK), "a.adf", DISK),
        ("a.d64", DISK, "a.d64", DISK),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_emulator_gets_a_private_copy(medium_of, systems, scratch, name, stored, given_name, given):
    with launchable(medium_of(name, stored), systems, scratch) as path:
        assert (path.name, path.read_bytes()) == (given_name, given)
        assert path.is_relative_to(scratch)
        path.with_suffix(".sav").write_bytes(b"a save")


def test_each_member_is_found_again_even_if_names_collide(put, media_at, systems, scratch):
    members = {"a.nes": NES, "A.nes": NES + b"1", "../a.nes": NES + b"2"}
    given = set()
    for medium in media_at(put("a.zip", zip_of(members))):
        with launchable(medium, systems, scratch) as path:
            assert path.stat().st_size == medium.hashes.size
            given.add(path.read_bytes())
    assert given == set(members.values())


def test_a_disc_is_given_in_place_or_unpacked_with_its_tracks(put, medium_of, systems, scratch):
    put("Disc.bin", TRACK)
    plain = medium_of("Disc.cue", CUE)
    with launchable(plain, systems, scratch) as path:
        assert path == plain.path
    packed = medium_of("a.7z", sevenzip_of({"Disc.cue": CUE, "Disc.bin": TRACK}))
    assert (packed.member, packed.tracks) == ("Disc.cue", plain.tracks)
    with launchable(packed, systems, scratch) as path:
        assert (path.name, path.with_suffix(".bin").read_bytes()) == ("Disc.cue", TRACK)


def test_a_file_that_changed_since_gives_a_clear_error(put, medium_of, systems, scratch):
    medium = medium_of("a.zip", zip_of({"a.nes": NES}))
    put("a.zip", zip_of({"b.nes": NES}))
    with pytest.raises(MediumError, match="no longer holds"), launchable(medium, systems, scratch):
        pass
    medium.path.unlink()
    with pytest.raises(MediumError, match="cannot be read"), launchable(medium, systems, scratch):
        pass


ONE, TWO, THREE = (noise(9000 + number) for number in range(3))
SET = {"A (Disk 1 of 3).adf": ONE, "A (Disk 2 of 3).adf": TWO, "a (disk 3 of 3).ADF": THREE}


@pytest.mark.parametrize(
    ("files", "inserted"),
    [
        (SET | {"B (Disk 2 of 3).adf": DISK}, [ONE, TWO, THREE]),
        ({"A.zip": zip_of(SET)}, [ONE, TWO, THREE]),
        ({f"{name[:-4]}.zip": zip_of({name: disk}) for name, disk in SET.items()}, [ONE, TWO, THREE]),
        (
            {"z.adf": ONE, "b.adz": gzip.compress(THREE), "c.adf": TWO, "x.m3u": b"z.adf\r\nC.adf\r\nb.adz"},
            [ONE, TWO, THREE],
        ),
        ({"z.adf": ONE, "cut.adz": gzip.compress(TWO)[:99], "x.m3u": b"z.adf\ncut.adz\ngone.adf"}, [ONE]),
        ({"z.adf": TWO, "a.adf": ONE, "c.adf": THREE, "x.m3u": b"a.adf\nz.adf\nc.adf"}, [TWO]),
        ({"A (Disk 2 of 3).adf": TWO} | SET, [TWO]),
    ],
    ids=["names", "one archive", "an archive each", "playlist", "damaged", "later in playlist", "later"],
)
def test_a_first_floppy_brings_the_later_ones(put, media_at, systems, scratch, files, inserted):
    paths = [put(name, content) for name, content in files.items()]
    first = next(medium for medium in media_at(paths[0]) if medium.path == paths[0])
    with launchable(first, systems, scratch) as path:
        playlist = path.with_suffix(".m3u")
        names = playlist.read_text().split("\n") if playlist.exists() else [path.name]
        assert [path.with_name(name).read_bytes() for name in names] == inserted
