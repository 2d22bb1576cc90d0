import os
import zipfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from bootproof.demo import art, gameboy, megadrive, nes, write_demo_shelf
from bootproof.demo.assembler import assemble
from bootproof.demo.scenes import DemoScene
from bootproof.emulators.libretro.installed_cores import InstalledCores
from bootproof.model.errors import BootproofError
from bootproof.model.media import Kind, Medium
from bootproof.model.observations import Button
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems

GAME_BOY, NES, MEGA_DRIVE = (160, 144), (256, 240), (320, 224)


@contextmanager
def switched_on(core, game, folder):
    """Gives a function that presses a button, runs some frames and returns the screen."""
    systems = Systems.load()
    system = systems.with_extension(game.suffix)[0].id
    lineup = InstalledCores(folder, Settings(), systems).lineup(system, Medium(game, Kind.CARTRIDGE), None)
    emulator = next((emulator for emulator in lineup.ready if emulator.id == core), None)
    if not emulator:
        pytest.skip(f"needs the {core} core")
    with emulator.start(game, folder) as session:
        pictures = []

        def run(frames, button=None):
            pictures.extend(picture for _, picture in session.advance(frames / 60, button).frames)
            return np.asarray(pictures[-1])

        yield run


def shows(screen, scene, size):
    """Whether the dots are the scene's, whichever colours the core gives them and however it crops."""
    height, width, _ = screen.shape
    left, top = (size[0] - width) // 2, (size[1] - height) // 2
    drawn = scene.draw(*size).dots[top : top + height, left : left + width].ravel().tolist()
    seen = (screen @ (1 << 16, 1 << 8, 1)).ravel().tolist()
    return len(set(zip(drawn, seen, strict=True))) == len(set(drawn)) == len(set(seen))


@pytest.mark.parametrize(
    ("core", "name", "build", "size"),
    [
        ("gambatte", "a.gb", gameboy.cartridge, GAME_BOY),
        ("gambatte", "a.gbc", partial(gameboy.cartridge, colour=True), GAME_BOY),
        ("mgba", "a.gb", gameboy.cartridge, GAME_BOY),
        ("mgba", "a.gbc", partial(gameboy.cartridge, colour=True), GAME_BOY),
        ("nestopia", "a.nes", nes.cartridge, NES),
        ("fceumm", "a.nes", nes.cartridge, NES),
        ("genesis_plus_gx", "a.md", megadrive.cartridge, MEGA_DRIVE),
    ],
)
def test_a_real_core_plays_the_scenes_dot_for_dot(tmp_path, core, name, build, size):
    logo, title, menu, end = scenes = [
        DemoScene(["LOGO"], frames=270),
        DemoScene(art=partial(art.title_screen, name="Any Game", landscape=art.sea), until_start=True),
        DemoScene(["ONE PLAYER", "TWO PLAYERS"], until_start=True),
        DemoScene(frames=5),
    ]
    (tmp_path / name).write_bytes(build(scenes))
    with switched_on(core, tmp_path / name, tmp_path) as run:
        run(60)
        assert shows(run(200, Button.START), logo, size)
        assert shows(run(60), title, size)
        assert shows(run(60, Button.A), title, size)
        assert shows(run(30, Button.START), menu, size)
        assert shows(run(30, Button.START), end, size)
        assert shows(run(30, Button.START), end, size)


def test_the_shelf_holds_what_it_promises(tmp_path):
    write_demo_shelf(tmp_path / "shelf")
    behaviour = {}
    for path in (tmp_path / "shelf").glob("gb*/*"):
        if path.suffix == ".nes":
            continue
        game = path
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                game = Path(archive.extract(archive.namelist()[0], tmp_path))
        with switched_on("gambatte", game, tmp_path) as run:
            first, later, pressed = run(60), run(200), run(30, Button.START)
        behaviour[path.stem] = (
            ("blank" if (first == first[0, 0]).all() else "draws")
            + ", goes on alone" * bool((first != later).any())
            + ", waits for Start" * bool((later != pressed).any())
        )
    titles = ("Pocket Summit", "Ember Tide", "Moss Ranger", "Orbit Bakery")
    assert behaviour == dict.fromkeys(titles, "draws, waits for Start") | {
        "Silent Lantern": "blank",
        "Teacup Rally": "draws, goes on alone",
    }


def test_writing_again_mends_only_what_changed(tmp_path):
    write_demo_shelf(tmp_path / "shelf")
    games = {path: path.read_bytes() for path in (tmp_path / "shelf").glob("*/*")}
    assert len(set(games.values())) == len(games) == 13
    spoiled, deleted, *kept = games
    spoiled.write_bytes(b"spoiled")
    deleted.unlink()
    for path in kept:
        os.utime(path, (1000, 1000))
    write_demo_shelf(tmp_path / "shelf")
    assert {path: path.read_bytes() for path in games} == games
    assert {path.stat().st_mtime for path in kept} == {1000}


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(BootproofError, match="taken"):
        write_demo_shelf(tmp_path / "taken")


def test_labels_resolve_forwards_and_backwards():
    listing = "top: 00 ; comment: FF\n 18 ~end C3 @top end: 18 ~top"
    assert assemble(listing, 0x150) == bytes.fromhex("00 1803 C35001 18F8")


@pytest.mark.parametrize(
    ("scenes", "complaint"),
    [
        ([DemoScene(["X" * 21])], "18 lines of 20"),
        ([DemoScene(["X"] * 19)], "18 lines of 20"),
        ([DemoScene(["~"])], "font has no '~'"),
        ([DemoScene(frames=1)] * 60, "do not fit"),
    ],
)
def test_what_does_not_fit_is_refused(scenes, complaint):
    with pytest.raises(ValueError, match=complaint):
        gameboy.cartridge(scenes)
