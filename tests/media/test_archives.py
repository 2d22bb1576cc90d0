import bz2
import errno
import gzip
import hashlib
import lzma
import sys
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import inflate64
import py7zr
import pytest
from support.archives import handmade_zip, rar4_with_noise, rar5_of, sevenzip_of, tar_of, zip_of
from support.dumps import BY_SYSTEM, noise, patched

from bootproof.media.archives import destination, is_archive, unpacked
from bootproof.media.archives.faults import damaged
from bootproof.model.problems import MediumError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GAME = BY_SYSTEM["nes"]
ONE = {"game.nes": GAME}


def deflated64(data):
    deflater = inflate64.Deflater()
    return deflater.deflate(data) + deflater.flush()


CONTAINERS = {
    "deflate.zip": zip_of(ONE),
    "stored.zip": zip_of(ONE, zipfile.ZIP_STORED),
    "bzip2.zip": zip_of(ONE, zipfile.ZIP_BZIP2),
    "lzma.zip": zip_of(ONE, zipfile.ZIP_LZMA),
    "deflate64.zip": handmade_zip(b"game.nes", deflated64(GAME), content=GAME, method=9),
    "zstd.zip": handmade_zip(b"game.nes", zstd.compress(GAME), content=GAME, method=93),
    "lzma.7z": sevenzip_of(ONE),
    "zstd.7z": sevenzip_of(ONE, filters=[{"id": py7zr.FILTER_ZSTD}]),
    "really-7z.zip": sevenzip_of(ONE),
    "five.rar": rar5_of(ONE),
    "game.nes.gz": gzip.compress(GAME),
    "game.nes.xz": lzma.compress(GAME),
    "game.nes.bz2": bz2.compress(GAME),
    "game.tar.gz": tar_of(ONE, "gz"),
    "game.txz": tar_of(ONE, "xz"),
    "game.tar": tar_of(ONE),
}


def codes(media):
    return [problem.code for medium in media for problem in medium.problems]


@pytest.mark.parametrize("name", CONTAINERS)
def test_one_content_gives_one_answer_in_every_container(medium_of, name):
    plain, packed = medium_of("game.nes", GAME), medium_of(name, CONTAINERS[name])
    assert packed.path.name == name
    *forms, archive = packed.forms
    assert archive.hashes.size == packed.path.stat().st_size
    assert replace(packed, forms=tuple(forms)) == replace(plain, path=packed.path, member="game.nes")


@pytest.mark.parametrize("name", CONTAINERS)
def test_a_cut_off_archive_is_damaged(medium_of, name):
    medium = medium_of(name, CONTAINERS[name][:20000])
    assert (medium.kind, codes([medium])) == ("broken", ["damaged-archive"])


@pytest.mark.parametrize("name", sorted(CONTAINERS.keys() - {"game.tar"}))
def test_corrupt_data_is_found(medium_of, name):
    medium = medium_of(name, patched(CONTAINERS[name], {20000: b"rot"}))
    assert (medium.kind, codes([medium])) == ("broken", ["damaged-archive"])


@pytest.mark.parametrize("name", CONTAINERS)
def test_damage_to_the_headers_never_gives_wrong_content(put, media_at, medium_of, name):
    archive, true_hashes = CONTAINERS[name], medium_of("game.nes", GAME).hashes
    for offset in [*range(8, 60, 5), *range(len(archive) - 90, len(archive), 7)]:
        for medium in media_at(put(name, patched(archive, {offset: b"\xff"}))):
            assert medium.hashes == true_hashes or (medium.kind == "broken" and medium.problems)


def test_a_tar_cut_between_members_is_damaged(medium_of):
    cut = tar_of({"a.nes": GAME[:512], "b.nes": GAME})[:1024]
    assert codes([medium_of("a.tar", cut)]) == ["damaged-archive"]


def test_one_corrupt_member_does_not_condemn_the_others(put, media_at):
    archive = patched(zip_of({"bad.nes": GAME, "good.nes": GAME, "notes.txt": b"hello"}), {500: b"rot"})
    found = {medium.member: medium.kind for medium in media_at(put("a.zip", archive))}
    assert found == {"bad.nes": "broken", "good.nes": "cartridge"}


@pytest.mark.parametrize(
    "archive",
    [
        handmade_zip(b"game.nes", GAME, flags=1),
        sevenzip_of(ONE, password="secret"),
        sevenzip_of(ONE, password="secret", header_encryption=True),
    ],
    ids=["zip", "7z", "7z with hidden names"],
)
def test_encrypted(medium_of, archive):
    (problem,) = medium_of("a.zip", archive).problems
    assert (problem.code, "encrypted" in problem.message) == ("unsupported", True)


def test_an_unknown_method_is_named_and_not_blamed_on_the_file(medium_of):
    (problem,) = medium_of("a.zip", handmade_zip(b"game.nes", GAME, method=6)).problems
    assert problem.code == "unsupported"
    assert "Implode" in problem.message


@pytest.mark.parametrize(("version", "code"), [(20, "unsupported"), (29, "damaged-archive")])
def test_rar_2_compression_is_not_taken_for_damage(medium_of, version, code):
    assert codes([medium_of("a.rar", rar4_with_noise(version))]) == [code]


def test_a_zip_may_start_with_a_program_that_unpacks_it(medium_of):
    medium = medium_of("a.zip", b"MZ" + bytes(5000) + zip_of({"game.nes": GAME}))
    assert (medium.member, medium.system, medium.problems) == ("game.nes", "nes", ())


@pytest.mark.parametrize(("version", "code"), [(3_006_002, "unsupported"), (3_007_005, "damaged-archive")])
def test_an_old_libarchives_word_on_a_large_rar_is_no_proof(medium_of, monkeypatch, version, code):
    """It fails so on two sound samples of its own, which take RAR itself to make."""

    def fail(*_):
        raise damaged("File CRC error")

    monkeypatch.setattr("bootproof.media.archives.rars.unpack_natively", fail)
    monkeypatch.setattr("libarchive.ffi.version_number", lambda: version)
    assert codes([medium_of("a.rar", rar4_with_noise(29, size=5 << 20))]) == [code]


def test_without_libarchive_only_rar_waits(put, media_at, medium_of, monkeypatch):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    solid = media_at(
        put("a.7z", sevenzip_of({"a/one.nes": GAME, "empty.txt": b"", "two.gb": BY_SYSTEM["gb"]}))
    )
    assert {(medium.member, medium.system) for medium in solid} == {("a/one.nes", "nes"), ("two.gb", "gb")}
    (problem,) = medium_of("a.rar", CONTAINERS["five.rar"]).problems
    assert problem.code == "unsupported"
    assert "libarchive13" in problem.message


def test_nesting_has_a_limit(medium_of):
    three_deep = zip_of({"b.7z": sevenzip_of({"sub/c.tar.gz": tar_of(ONE, "gz")})})
    assert medium_of("a.zip", three_deep).member == "b.7z/sub/c.tar.gz/game.nes"
    assert codes([medium_of("a.zip", zip_of({"a.zip": three_deep}))]) == ["too-large"]


def test_a_declared_size_past_the_limit_is_refused_unread(medium_of):
    assert codes([medium_of("a.zip", handmade_zip(b"a.iso", b"x", size=3 << 30))]) == ["too-large"]


def test_a_member_longer_than_declared_is_stopped(medium_of):
    packed = zlib.compress(bytes(8 << 20), wbits=-15)
    (problem,) = medium_of("a.zip", handmade_zip(b"a.nes", packed, method=8, size=10)).problems
    assert "longer than" in problem.message


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: sevenzip_of({"a": data}),
        lambda data: tar_of({"a": data}, "gz"),
        lambda data: zip_of({f"{number}.zip": zip_of({"a": data[: 1 << 19]}) for number in range(4)}),
    ],
    ids=["gz", "7z", "tar", "the sum of nested archives"],
)
def test_expansion_is_limited(medium_of, monkeypatch, pack):
    monkeypatch.setattr(destination, "MAX_BYTES", 1 << 20)
    assert codes([medium_of("a.zip", pack(bytes(2 << 20)))]) == ["too-large"]


@pytest.mark.parametrize("pack", [zip_of, tar_of, rar5_of])
def test_no_member_leaves_its_folder_or_overwrites_another(put, scratch, tmp_path, pack):
    names = [
        "../../up",
        f"{tmp_path}/absolute",
        "..\\..\\back",
        "C:\\drive",
        "up",
        "UP",
        "up/under",
        "x" * 300,
    ]
    members = {name: name.encode() for name in names}
    with unpacked(put("a.zip", pack(members)), scratch) as folder:
        files = [path for path in folder.rglob("*") if path.is_file()]
        assert sorted(path.read_bytes() for path in files) == sorted(members.values())
    assert {path.name for path in tmp_path.iterdir()} == {"account", "roms", "scratch"}


def test_links_in_an_archive_are_not_made(put, scratch, tmp_path):
    with unpacked(put("a.tar", tar_of({"door": str(tmp_path), "door/in": b"x"})), scratch) as folder:
        assert not (folder / "door").is_symlink()
        assert (folder / "door" / "in").read_bytes() == b"x"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Pokémon.nes", "cp437"), ("Pokémon.nes", "utf-8"), ("ゼルダの伝説.nes", "cp932")]
)
def test_names_in_old_zips(medium_of, name, encoding):
    assert medium_of("a.zip", handmade_zip(name.encode(encoding), GAME)).member == name


def test_a_full_disk_is_not_the_archive_s_fault(put, media_at, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    paths = [put(name, archive) for name, archive in CONTAINERS.items()]
    monkeypatch.setattr(Path, "write_bytes", full)
    for path in paths:
        ((problem,),) = (medium.problems for medium in media_at(path))
        assert problem.code == "unsupported"
        assert "No space left" in problem.message


def test_unpacked_refuses_a_partly_corrupt_archive(put, scratch):
    path = put("lists.dat", patched(zip_of({"a": GAME, "b": GAME}), {500: b"rot"}))
    assert is_archive(path)
    assert not is_archive(put("a.zip", GAME))
    with pytest.raises(MediumError, match="CRC"), unpacked(path, scratch):
        pass


def test_members_take_the_shelf_of_their_archive_or_of_their_own_folder(put, media_at):
    archive = zip_of({"a.bin": noise(4096), "vectrex/b.bin": noise(4096)})
    assert [medium.system for medium in media_at(put("atari2600/a.zip", archive))] == ["atari2600", "vectrex"]


@pytest.mark.parametrize(
    ("path", "kind", "hashed"),
    [("mame/pacgame.zip", "cartridge", b"pacgame"), ("NES/pacgame.zip", "other", b"nes_pacgame")],
)
def test_a_set_of_chips_is_one_quiet_result(medium_of, path, kind, hashed):
    chips = {f"pac.{place}": noise(4096) for place in ("6e", "6f", "a26", "7f", "4a", "5e", "md")}
    medium = medium_of(path, zip_of(chips))
    assert (medium.kind, medium.system, medium.problems) == (kind, "arcade", ())
    assert medium.ra_hash == hashlib.md5(hashed).hexdigest()


def test_a_console_game_on_the_arcade_shelf_is_no_set_of_chips(medium_of):
    assert medium_of("arcade/a.zip", zip_of(ONE)).system == "nes"
