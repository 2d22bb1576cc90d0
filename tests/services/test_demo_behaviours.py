"""The cartridges on which the judge is tested do, in real cores, what they are said to."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from support.behaviours import EXTENSIONS, Motion, Then, cartridge

from bootproof.emulators.libretro.installed_cores import InstalledCores
from bootproof.model.media import Kind, Medium
from bootproof.model.observations import Button
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems

SYSTEMS = pytest.mark.parametrize("system", EXTENSIONS)


@pytest.fixture
def play(tmp_path):
    """Gives the pictures of each second, with a button pressed at its start."""

    def pictures(system, rom, *buttons, **options):
        with switched_on(system, rom, tmp_path, options) as session:
            shown = [session.advance(1, None).frames[-1][1].tobytes()]
            for button in buttons:
                shown += [picture.tobytes() for _, picture in session.advance(1, button).frames]
            return shown

    return pictures


@contextmanager
def switched_on(system, rom, folder, options):
    game = (folder / "game").with_suffix(EXTENSIONS[system])
    game.write_bytes(rom)
    ready = (
        InstalledCores(folder, Settings(), Systems.load())
        .lineup(system, Medium(game, Kind.CARTRIDGE), None)
        .ready
    )
    ready = [core for core in ready if all(option.startswith(core.id) for option in options)]
    if not ready:
        pytest.skip(f"needs a core for {system} with the options {[*options]}")
    with replace(ready[0], options={**ready[0].options, **options}).start(game, folder) as session:
        yield session


@SYSTEMS
def test_only_its_button_or_its_time_ends_a_screen(play, system):
    def goes_on(then, *buttons, **more):
        return len(set(play(system, cartridge("HELLO", then, system=system, **more), *buttons))) > 1

    assert not goes_on(Then.STAYS, Button.START, Button.A, None)
    assert not goes_on(Then.BUTTON, Button.START, Button.A, button="b")
    assert goes_on(Then.BUTTON, Button.B, button="b")
    assert goes_on(Then.BUTTON, Button.START)
    assert not goes_on(Then.WAITS, None, seconds=3)
    assert goes_on(Then.WAITS, None, None, None, seconds=3)


@SYSTEMS
def test_a_dead_end_can_move(play, system):
    blinking, swaying = (
        play(system, cartridge("HELLO", system=system, motion=motion, tone=True), None, None)
        for motion in (Motion.BLINKS, Motion.SWAYS)
    )
    assert len(set(blinking)) == 2
    assert len(set(swaying)) > 3


@pytest.mark.parametrize(
    ("system", "console", "options"),
    [
        ("gb", "gbc", {"mgba_gb_model": "Game Boy Color"}),
        ("nes", "Europe", {"nestopia_favored_system": "pal"}),
        ("megadrive", "Europe", {"genesis_plus_gx_region_detect": "pal"}),
        ("megadrive", "Japan", {"genesis_plus_gx_region_detect": "ntsc-j"}),
        ("megadrive", "USA", {"genesis_plus_gx_region_detect": "ntsc-u"}),
    ],
)
def test_a_refusal_ends_on_the_wanted_console(play, system, console, options):
    rom = cartridge("WRONG CONSOLE", system=system, unless=console)
    assert len(set(play(system, rom, Button.START))) == 1
    assert len(set(play(system, rom, Button.START, **options))) > 1
