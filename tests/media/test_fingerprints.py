"""Fingerprints of real and of damaged images, and launching packed floppies."""

import gzip
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.discs import saved
from support.dumps import noise
from support.floppies import adf, d64, overwritten, rp9, tap, with_amiga_file
from zlib_ng import zlib_ng

from bootproof.media.examine import examine
from bootproof.media.fingerprints.images import of_cartridge, of_image
from bootproof.media.launch import launchable
from bootproof.model.fingerprints import MAX_CHUNKS, Reference, Title
from bootproof.model.media import Entry, Kind
from bootproof.model.systems import Systems
from bootproof.services.collection.recognition.messages import LibraryEntry

SYSTEMS = Systems.load()
IMAGES = {
    ".adf": (with_amiga_file(adf(used=[]), b"file", b"data", 882), 880 * 512),
    ".d64": (d64({b"FILE": noise(900)}), 357 * 256),
    ".tap": (tap(noise(50)), 0),
    ".t64": (b"C64S tape image file".ljust(64, b"\0") + noise(2000), 0),
    ".st": (noise(3000), 0),
}


@given(
    st.sampled_from(list(IMAGES)),
    st.lists(st.tuples(st.integers(0, 1535), st.binary(min_size=1, max_size=8)), max_size=30),
    st.none() | st.integers(1, 1600),
)
def test_any_damage_gives_a_fingerprint_that_can_be_shared(extension, changes, cut):
    image, structures = IMAGES[extension]
    for offset, new in changes:
        image = overwritten(image, structures + offset, new)
    fingerprint = of_image(image[: cut and structures + cut], Kind.FLOPPY, extension)
    reference = Reference("0" * 40, Title("Game"), fingerprint)
    assert (
        LibraryEntry.model_validate_json(LibraryEntry.of(reference).model_dump_json()).reference()
        == reference
    )


def test_a_large_cartridge_has_a_bounded_fingerprint():
    assert len(of_cartridge(noise(4 << 20)).marks) == MAX_CHUNKS
    assert of_cartridge(b"\xff" * 99999 + bytes(99999)).is_blank


def test_the_files_of_real_floppies_are_read(shared):
    folder = shared / "media"
    files = of_image((folder / "c64/tools.d64").read_bytes(), Kind.FLOPPY, ".d64").files
    assert files["HELLO"] == f"{zlib_ng.crc32((folder / 'c64/hello.prg').read_bytes()):08x}"
    fast, old = (
        of_image((folder / f"amiga/adf/{name}.adf").read_bytes(), Kind.FLOPPY, ".adf")
        for name in ("ffs-bootable", "test_C1")
    )
    assert set(fast.files.values()) & set(old.files.values())
    assert (len(fast.blank), len(old.blank)) in ((7, 8), (8, 7))


def test_a_formatters_counting_fill_is_blank(shared):
    image = (shared / "media/amiga/adf/testofs.adf").read_bytes()
    # Its allocation map has blocks in use only in the other three tenths.
    assert of_image(image, Kind.FLOPPY, ".adf").blank == (0, 1, 2, 3, 4, 8, 9)


def launched(path, scratch):
    (medium,) = examine(Entry(path, ""), SYSTEMS, scratch)
    with launchable(medium, SYSTEMS, scratch) as image:
        return image.name, {file.name: file.read_bytes() for file in image.parent.iterdir()}


def test_a_package_launches_its_first_image_with_the_others_beside_it(tmp_path):
    package = rp9({"z.adf": adf(1), "Disks/a.adz": gzip.compress(adf(2))})
    assert launched(saved(tmp_path / "a.rp9", package), tmp_path) == (
        "z.adf",
        {"z.adf": adf(1), "2 of z.adf": adf(2), "z.m3u": b"z.adf\n2 of z.adf"},
    )


@pytest.mark.skipif(not shutil.which("xdms"), reason="needs xdms")
def test_a_dms_launches_as_a_plain_image(shared, tmp_path):
    plain = (shared / "media/amiga/adf/test_C1.adf").read_bytes()
    _, files = launched(shared / "media/amiga/dms/test_C1_deep.dms", tmp_path)
    assert files == {"test_C1_deep.adf": plain}
