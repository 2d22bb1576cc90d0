"""What a fuzzer would not make, and drives that fail under a reader."""

import errno
import gzip
import io
import os
import shutil
import struct
import tarfile
from pathlib import Path

import pytest
from support import discs, dumps, floppies, folders
from support.archives import rar5_of, sevenzip_of, tar_of, zip_of

from bootproof.media import walk
from bootproof.media.archives import destination
from bootproof.media.launch import launchable
from bootproof.model.problems import Code, MediumError

GAME = {"a.gba": dumps.noise(200_000)}


def only_problem(medium):
    (problem,) = medium.problems
    return problem


@pytest.mark.parametrize(
    ("error", "words"), [(IndexError("slip"), "IndexError: slip"), (MemoryError(), "more memory")]
)
def test_a_slip_in_one_reader_costs_only_that_file(put, media_at, monkeypatch, error, words):
    def slip(*_):
        raise error

    monkeypatch.setattr("bootproof.media.discs.examining.examine_disc", slip)
    put("a.iso")
    disc, cartridge = media_at(put("b.gb", dumps.gb()).parent)
    assert only_problem(disc).code is Code.UNSUPPORTED and words in only_problem(disc).message
    assert cartridge.system == "gb"


class FailingPastItsStart(io.FileIO):
    def readinto(self, buffer):
        if self.tell() + len(buffer) > 100_000:
            raise OSError(errno.EIO, "Input/output error")
        return super().readinto(buffer)

    def readall(self):
        raise OSError(errno.EIO, "Input/output error")


@pytest.fixture
def failing_drive(tmp_path, monkeypatch):
    usual = Path.open

    def opened(path, *arguments, **options):
        if path.is_relative_to(tmp_path / "roms") and arguments == ("rb",):
            return io.BufferedReader(FailingPastItsStart(path))
        return usual(path, *arguments, **options)

    return lambda: monkeypatch.setattr(Path, "open", opened)


# libarchive reads past the stand-in, so its archive ends where the drive fails.
@pytest.mark.parametrize("pack", [zip_of, tar_of, lambda game: sevenzip_of(game)[:150_000]])
def test_a_failing_drive_is_no_damaged_archive(medium_of, failing_drive, pack):
    failing_drive()
    problem = only_problem(medium_of("a.zip", pack(GAME)))
    assert problem.code is Code.UNREADABLE and "drive or share" in problem.message


def test_a_failing_drive_at_launch_is_no_full_scratch_folder(medium_of, failing_drive, systems, scratch):
    medium = medium_of("a.adf", floppies.adf())
    failing_drive()
    with pytest.raises(MediumError, match="drive or share"), launchable(medium, systems, scratch):
        pass


def test_a_game_is_not_started_without_a_later_disk_that_its_drive_withholds(
    put, medium_of, failing_drive, systems, scratch
):
    put("A (Disk 2 of 2).adf", floppies.adf())
    first = medium_of("A (Disk 1 of 2).adf", dumps.noise(9000))
    failing_drive()
    with pytest.raises(MediumError, match="drive or share"), launchable(first, systems, scratch):
        pass


@pytest.mark.parametrize("files", [{"a.iso": discs.gamecube()}, {"monkey.000": b"a", "monkey.001": b"b"}])
def test_a_test_is_void_if_the_share_of_a_game_in_place_went_away(
    tmp_path, media_at, systems, scratch, files
):
    share = folders.folder_of(tmp_path / "share", files)
    (medium,) = media_at(share)
    with pytest.raises(MediumError, match="drive or share"), launchable(medium, systems, scratch):
        shutil.rmtree(share)
        share.mkdir()


def test_a_zip_with_an_endless_list_of_files_is_refused_unread(medium_of):
    size = 17 << 20
    end = struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, size, 4, 0)
    assert only_problem(medium_of("a.zip", b"PK\3\4" + bytes(size) + end)).code is Code.TOO_LARGE


def test_a_rar_is_listed_no_further_than_the_limit(medium_of, monkeypatch):
    import rarfile

    listed, parse = [], rarfile.RAR5Parser.process_entry
    monkeypatch.setattr(rarfile.RAR5Parser, "process_entry", lambda *given: listed.append(parse(*given)))
    monkeypatch.setattr(destination, "MAX_MEMBERS", 10)
    medium = medium_of("a.rar", rar5_of({str(number): b"a" for number in range(200)}))
    assert only_problem(medium).code is Code.TOO_LARGE and len(listed) < 30


def test_a_tar_header_of_digits_is_refused_but_a_file_of_digits_is_not(medium_of):
    digits = b"1" * (1 << 20)
    header = tarfile.TarInfo("a")
    header.type, header.size = tarfile.XGLTYPE, len(digits)
    hostile = gzip.compress(header.tobuf(tarfile.GNU_FORMAT) + digits + bytes(1024))
    assert "impossible number" in only_problem(medium_of("a.tgz", hostile)).message
    assert medium_of("b.tgz", tar_of({"a.gba": digits}, "gz")).hashes.size == len(digits)


def test_an_image_in_blocks_of_one_byte_is_refused(medium_of):
    head = b"WUX0" + struct.pack("<II4xQ8x", 0x1099D02E, 1, 1000)
    assert "block size of 1 " in only_problem(medium_of("a.wux", head + bytes(5000))).message


def test_a_shelf_is_not_listed_again_for_each_absent_track(put, media_at, monkeypatch):
    tracks = [(f"{number}.bin", ("AUDIO", 0)) for number in range(99)]
    shelf = put("a.cue", discs.cue(*tracks).encode()).parent
    os.utime(shelf, (0, 0))
    listings, iterdir = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda folder: listings.append(folder) or iterdir(folder))
    assert len(media_at(shelf)[0].problems) == 99 and len(listings) < 50
    put("0.BIN", bytes(discs.RAW))
    assert len(media_at(shelf)[0].problems) == 98


def test_folders_without_end_are_followed_only_so_far(put, media_at, tmp_path):
    put("a/" * walk.MAX_DEPTH + "a.gb", dumps.gb())
    (medium,) = media_at(tmp_path / "roms")
    assert only_problem(medium).code is Code.TOO_LARGE


def test_pipes_and_devices_under_the_names_of_games_are_never_opened(put, media_at):
    shelf = put("a.cue", discs.cue(("a.bin", ("MODE2/2352", 0))).encode()).parent
    put("a.m3u", b"b.cue")
    put("dos/Hop/HOP.COM", folders.COM)
    for name in ("a.bin", "b.cue", "b.zip", "dos/Hop/START.EXE"):
        os.mkfifo(shelf / name)
    (shelf / "zero.gb").symlink_to("/dev/zero")
    assert {medium.path.name: discs.codes(medium) for medium in media_at(shelf)} == {
        "a.cue": [Code.MISSING_TRACK],
        "a.m3u": [Code.MISSING_TRACK],
        "b.zip": [Code.NOT_A_GAME],
        "zero.gb": [Code.NOT_A_GAME],
        "Hop": [],
    }
