"""Which of two copies is the spare one, and what only looks like a copy."""

from support.cartridges import title_screen
from support.cli import games_by_name, put
from support.discs import ps1_track
from support.folders import folder_of


def duplicates(*paths):
    games = games_by_name("identify", *paths)
    return [
        name for name, game in games.items() if "duplicate" in [each["code"] for each in game["problems"]]
    ]


def test_the_numbered_copy_is_the_duplicate(tmp_path):
    for name in ("Moth (1).gb", "Moth - Copy.gb", "Moth.gb"):
        put(tmp_path / "gb" / name, title_screen("MOTH"))
    assert duplicates(tmp_path / "gb") == ["Moth (1).gb", "Moth - Copy.gb"]


def test_links_and_their_target_are_one_copy(tmp_path):
    real = put(tmp_path / "roms/gb/Moth.gb", title_screen("MOTH"))
    (tmp_path / "roms/a favourite.gb").symlink_to(real)
    (tmp_path / "roms/hard.gb").hardlink_to(real)
    (tmp_path / "other way").symlink_to(tmp_path / "roms")
    assert duplicates(tmp_path / "other way") == []
    put(tmp_path / "roms/gb/Spare.gb", real.read_bytes())
    assert duplicates(tmp_path / "roms") == ["Spare.gb"]


def test_a_track_is_no_copy_of_its_own_sheet(tmp_path):
    track = put(tmp_path / "psx/Moth.bin", ps1_track())
    put(tmp_path / "psx/Moth.cue", 'FILE "Moth.bin" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00\n')
    assert duplicates(tmp_path / "psx") == []
    assert duplicates(track) == []
    assert duplicates(put(tmp_path / "loose/Spare.bin", track.read_bytes())) == ["Spare.bin"]


def test_a_whole_folder_is_no_spare_copy_of_a_part(tmp_path):
    whole = {"disk1.vga": b"index" * 100, "disk2.vga": b"data" * 100}
    folder_of(tmp_path / "games/a part", {"disk1.vga": whole["disk1.vga"]})
    folder_of(tmp_path / "games/b whole", whole)
    folder_of(tmp_path / "games/c saved", whole | {"lure.001": b"save"})
    assert duplicates(tmp_path / "games") == ["c saved"]
    (problem,) = games_by_name("list")["c saved"]["problems"]
    assert "b whole, but their other files differ" in problem["message"]
