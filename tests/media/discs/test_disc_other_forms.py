"""ECM, MDS, TOC, old CloneCD sheets and child CHDs give the same disc as a cue does."""

import os
import shutil
import subprocess

import pytest
from support.archives import zip_of
from support.discs import (
    RAW,
    blocks,
    ccd,
    codes,
    cue,
    ecm,
    examine,
    hashes_of,
    mds,
    msf,
    noise,
    ps1_track,
    redump_set,
    saved,
)

from bootproof.media.discs.opening import open_disc
from bootproof.media.discs.parity import data_sectors
from bootproof.media.discs.sources import swap_pairs
from bootproof.media.game_files import parts_of

DATA = ("MODE2/2352", 0)
CHDMAN = shutil.which("chdman", path=f"{os.defpath}:/usr/games")


def time(data):
    return "{:02}:{:02}:{:02}".format(*msf(len(data) // RAW))


def edc(data):
    check = 0
    for byte in data:
        check ^= byte
        for _ in range(8):
            check = check >> 1 ^ (check & 1) * 0xD8018001
    return check.to_bytes(4, "little")


def packed_sectors(track):
    """As the ecm program stores sectors whose check bytes are right."""
    records = []
    for sector in blocks(track, RAW):
        if sector[15] == 1:
            records.append((1, 1, sector[12:15] + sector[16:2064]))
        else:
            form2 = sector[18] & 0x20
            records += [(0, 16, sector[:16]), (3, 1, sector[20:2348]) if form2 else (2, 1, sector[20:2072])]
    return ecm(*records)


@pytest.mark.parametrize("form", ["mds", "toc", "ccd"])
def test_other_sheets_give_the_same_tracks(tmp_path, form):
    sheet, (data, second, third) = redump_set(tmp_path / "cue")
    starts = (len(data) // RAW + 150, len(data + second) // RAW + 150)
    toc = f'CD_ROM_XA\nTRACK MODE2_RAW\nDATAFILE "a.bin" {time(data)} // length in bytes: {len(data)}\n'
    toc += f'TRACK AUDIO\nTWO_CHANNEL_AUDIO\nFILE "a.bin" #{len(data)} 0 {time(second)}\nSTART 00:02:00\n'
    toc += f'TRACK AUDIO\nFILE "a.bin" #{len(data)} {time(second)} {time(third)}\nSTART 00:02:00\n'
    text, image = {
        "mds": (mds(*starts), "a.mdf"),
        "toc": (toc, "a.bin"),
        "ccd": (ccd(*starts, version=2), "a.img"),
    }[form]
    saved(tmp_path / image, data + (swap_pairs(second + third) if form == "toc" else second + third))
    disc = examine(saved(tmp_path / f"a.{form}", text))
    assert (disc.content_key, disc.serial, disc.problems) == (examine(sheet).content_key, "SLUS-99901", ())


def test_ecm_gives_every_kind_of_sector_back(tmp_path):
    mode1, form1 = data_sectors(0, noise(3 * 2048)), data_sectors(3, noise(2 * 2048, 1), mode=2)
    body = b"\0\0\x20\0" * 2 + noise(2324)
    track = mode1 + form1 + form1[:16] + body + edc(body)
    assert (mode1[2064:2068], form1[2072:2076]) == (edc(mode1[:2064]), edc(form1[16:2072]))
    packed = saved(tmp_path / "a.bin.ecm", packed_sectors(track))
    assert examine(packed).hashes == hashes_of(track)
    with open_disc(saved(tmp_path / "a.cue", cue(("a.bin", DATA))), tmp_path / "scratch") as disc:
        assert (disc.tracks[0].data.read(0, 1 << 20), disc.opens_as_stored) == (track, False)
    os.truncate(packed, 5000)
    assert codes(examine(packed)) == ["truncated"]


@pytest.mark.skipif(not CHDMAN, reason="needs chdman")
def test_check_bytes_are_those_that_chdman_expects(tmp_path):
    """It leaves out those that are right, so sectors of noise shrink only then."""
    track = data_sectors(0, noise(64 * 2048), mode=2)
    saved(tmp_path / "a.bin", track)
    saved(tmp_path / "a.cue", cue(("a.bin", DATA)))
    subprocess.run(
        [CHDMAN, "createcd", "-i", "a.cue", "-o", "a.chd"], cwd=tmp_path, check=True, capture_output=True
    )
    assert (tmp_path / "a.chd").stat().st_size < 64 * 2150


@pytest.mark.skipif(not CHDMAN, reason="needs chdman")
@pytest.mark.parametrize("codec", ["cdzl", "none"])
def test_a_child_chd_is_read_through_its_parents(tmp_path, media_at, codec):
    shelf, first = tmp_path / "psx", ps1_track(padding=0) + noise(64 * RAW)
    # Sectors that moved are found at another place in the parent.
    tracks = {"base": first, "mod": first[: 30 * RAW] + noise(3 * RAW, 1) + first[30 * RAW :]}
    tracks["mod2"] = tracks["mod"][:-RAW] + noise(RAW, 2)
    shelf.mkdir()
    parent = []
    for name, track in tracks.items():
        saved(tmp_path / "a.bin", track)
        command = [CHDMAN, "createcd", "-i", saved(tmp_path / "a.cue", cue(("a.bin", DATA))), *parent]
        command += ["-o", shelf / f"{name}.chd", "-c", codec if name == "mod2" else "cdzl"]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        parent = ["-op", shelf / f"{name}.chd"]
    assert [(m.hashes, m.problems) for m in media_at(shelf)] == [(hashes_of(t), ()) for t in tracks.values()]
    assert parts_of(shelf / "mod2.chd") == (shelf / "mod.chd", shelf / "base.chd")
    (shelf / "base.chd").unlink()
    assert [codes(medium) for medium in media_at(shelf)] == [["unsupported"]] * 2


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("\u6d4b\u8bd5\u5149\u76d8", "gbk"),
        ("\u30bd\u30cb\u30c3\u30af", "cp932"),
        ("\u0418\u0433\u0440\u0430", "cp1251"),
    ],
)
@pytest.mark.parametrize("stored_as", ["unicode", "bytes", "zip"])
def test_a_track_is_found_by_the_bytes_of_its_name(put, media_at, name, encoding, stored_as):
    sheet, stored = cue((f"{name}.bin", DATA)).encode(encoding), name.encode(encoding)
    if stored_as == "zip":
        stand_in = "@" * len(stored)
        archive = zip_of({"a.cue": sheet, f"{stand_in}.bin": ps1_track()})
        path = put("a.zip", archive.replace(stand_in.encode(), stored))
    else:
        put(f"{name if stored_as == 'unicode' else os.fsdecode(stored)}.bin", ps1_track())
        path = put("a.cue", sheet)
    assert [(m.serial, m.problems) for m in media_at(path.parent)] == [("SLUS-99901", ())]
