"""What a scan and an import spare themselves, and that their results are the same for it."""

import io
import os
from collections import Counter
from pathlib import Path

import pytest
from sqlalchemy import select
from support import discs, dumps
from support.archives import zip_of
from support.floppies import adf
from support.importing import drop, without_emulators
from support.lists import game, logiqx

import bootproof
from bootproof.catalogue import games, recognition
from bootproof.media import examine as examining
from bootproof.media.fingerprints import images
from bootproof.model.games import Selection
from bootproof.services.collection.identify import identify
from bootproof.services.shelves import transfer
from bootproof.services.workspace import open_workspace

GAME_BOY = "Nintendo - Game Boy"


def cartridge(seed):
    return dumps.gb()[:0x200] + dumps.noise(len(dumps.gb()) - 0x200, seed)


def counted(patch, module, name, key, calls):
    real = getattr(module, name)

    def counting(*arguments, **options):
        calls[key(*arguments)] += 1
        return real(*arguments, **options)

    patch.setattr(module, name, counting)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_share_is_asked_twice_for_a_new_file_and_once_for_a_known_one(tmp_path, monkeypatch, zipped):
    files = {f"{number}.gb": cartridge(number) for number in range(20)}
    files = {f"{name}.zip": zip_of({name: data}) for name, data in files.items()} if zipped else files
    share = drop(tmp_path / "share/gb", files)
    for each_file in (2, 1):
        calls = Counter()
        with monkeypatch.context() as patch:
            for module, name in ((os, "stat"), (os, "lstat"), (os, "open"), (os, "scandir"), (io, "open")):
                counted(patch, module, name, lambda path, *_: str(path), calls)
            assert len(list(bootproof.identify(share))) == 20
        asked = {path: count for path, count in calls.items() if path.startswith(f"{share}{os.sep}")}
        # One more shows that the folder is still in reach.
        assert sum(asked.values()) == 20 * each_file + 1, asked


def test_fingerprints_are_taken_once_and_indexed_only_when_a_reference_comes(collector, home, monkeypatch):
    def filed():
        with open_workspace(home) as workspace, workspace.catalogue.reading() as connection:
            return len(connection.execute(select(recognition.keys).where(recognition.keys.c.key >= 0)).all())

    taken = Counter()
    counted(monkeypatch, images, "of_cartridge", len, taken)
    original = cartridge(1)
    share = drop(collector.folder / "share", {"a hack.gb": original[:-64] + bytes(range(64))})
    collector.run("identify", share)
    collector.run("verify", share)
    assert (taken.total(), filed()) == (1, 0)
    collector.adds(logiqx(GAME_BOY, game("Quest (Europe)", original)))
    collector.run("identify", share)
    share.rename(collector.folder / "away")
    assert filed() == 0
    assert collector.identifies("quest.gb", original)["identity"]["status"] == "exact"
    (hack,) = bootproof.list_games(share)
    assert [each["name"] for each in hack["identity"]["candidates"]] == ["Quest (Europe)"]


def arrivals():
    """Those that are examined once, those that their shelf may read otherwise, and a track."""
    track = discs.ps1_track()
    once = {
        "plain.gb": cartridge(1),
        "gb/from a shelf.gb": cartridge(2),
        "packed.zip": zip_of({"packed.gb": cartridge(3)}),
        "gb/with a note.zip": zip_of({"game.gb": cartridge(4), "readme.txt": b"Hello"}),
        "by its extension.min": dumps.noise(9000, 5),
        "floppy.adf": adf(),
        "cube.iso": discs.gamecube(),
        "disc.cue": discs.cue(("disc.bin", ("MODE2/2352", 0))),
    }
    twice = {
        "nes/misplaced.gb": cartridge(6),
        "misnamed.nes": cartridge(7),
        "with data.zip": zip_of({"game.gb": cartridge(8), "data.bin": dumps.noise(4096, 9)}),
    }
    return once, twice, {"disc.bin": track}


@pytest.mark.parametrize("options", [(), ("--move",)])
def test_an_import_examines_once_and_lists_what_a_scan_of_the_shelf_would(
    collector, home, monkeypatch, options
):
    without_emulators(monkeypatch)
    once, twice, parts = arrivals()
    new, roms = drop(collector.folder / "new", once | twice | parts), collector.folder / "roms"
    examined = Counter()
    counted(monkeypatch, examining, "with_patches", lambda entry, *_: entry.path, examined)
    found = collector.json("import", new, "--to", roms, "--allow-untested", *options)
    assert [each["import"] for each in found if each["import"]["state"] != "shelved"] == []
    again = {path.stem for path in examined if path.is_relative_to(roms)}
    assert again == {Path(name).stem for name in twice}
    with open_workspace(home) as workspace:
        with workspace.catalogue.reading() as connection:
            listed = {each.id: each for each in games.selected(connection, Selection.under([roms]))}
        assert {each.id: each for each in identify(workspace, [roms], read_again=True)} == listed


def test_a_copy_that_has_other_bytes_on_its_shelf_is_listed_as_it_is(collector, monkeypatch):
    without_emulators(monkeypatch)
    new, publish = drop(collector.folder / "new", {"a.gb": cartridge(1)}), transfer.publish

    def spoiling(staged, folder, name):
        publish(staged, folder, name)
        drop(folder, {name: cartridge(2)})

    monkeypatch.setattr(transfer, "publish", spoiling)
    collector.run("import", new, "--to", collector.folder / "roms", "--allow-untested")
    (listed,) = bootproof.list_games(collector.folder / "roms")
    assert listed["hashes"]["sha1"] == discs.hashes_of(cartridge(2)).sha1
