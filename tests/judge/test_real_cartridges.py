"""The judge in real cores, on the project's own cartridges: one for each kind of evidence."""

import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support.behaviours import EXTENSIONS, Motion, Then, cartridge
from support.cli import by_name, put
from support.discs import cue, ps1_track

import bootproof
from bootproof.demo import art, gameboy
from bootproof.demo.scenes import DemoScene


def checked(folder, **games):
    """Each game is the arguments of `cartridge`."""
    for name, (shown, then, more) in games.items():
        system = more.get("system", "gb")
        put(folder / system / f"{name}{EXTENSIONS[system]}", cartridge(shown, then, **more))
    return {Path(name).stem: game for name, game in by_name(bootproof.check(folder)).items()}


def test_alarming_words_convict_only_at_a_dead_end(tmp_path):
    games = checked(
        tmp_path / "shelf",
        still=("ERROR DE LECTURA\nAPAGUE LA CONSOLA", Then.STAYS, {}),
        blinks=("SAVE CHIP NOT FOUND", Then.STAYS, {"motion": Motion.BLINKS}),
        sways=("PIRATE COPY DETECTED", Then.STAYS, {"motion": Motion.SWAYS, "tone": True}),
        title=("FATAL ERROR", Then.BUTTON, {"button": "left"}),
        notice=("IT IS A CRIME TO COPY VIDEO GAMES", Then.WAITS, {"seconds": 12}),
        hello=("HELLO WORLD", Then.HALTS, {}),
    )
    verdicts = {name: game["verdict"] for name, game in games.items()}
    assert verdicts == dict.fromkeys(("still", "blinks", "sways"), "failed") | dict.fromkeys(
        ("title", "notice", "hello"), "booted"
    )
    assert "SAVE CHIP" in games["blinks"]["words"]
    assert "left: it answers" in Path(games["title"]["log"]).read_text()


@pytest.mark.parametrize(
    ("system", "refusal", "console", "setting"),
    [
        ("gb", "THIS GAME IS ONLY FOR GAME BOY COLOR", "gbc", "Game Boy Color|GBC"),
        ("megadrive", "THIS GAME IS NOT DESIGNED FOR YOUR CONSOLE", "Japan", 'region_detect = "ntsc-j"'),
    ],
)
def test_a_refused_console_is_switched_and_the_setting_named(tmp_path, system, refusal, console, setting):
    (game,) = checked(
        tmp_path / "shelf", a=(refusal, Then.STAYS, {"system": system, "unless": console})
    ).values()
    assert game["verdict"] == "booted"
    assert any(
        each in game["reason"].partition("core option")[2].partition("Without")[0]
        for each in setting.split("|")
    )
    assert "THIS GAME IS" in game["reason"]


def test_a_refusal_that_no_option_mends_is_the_set_ups(tmp_path):
    (game,) = checked(tmp_path / "shelf", a=("THIS GAME NEEDS A SUPER GAME BOY", Then.STAYS, {})).values()
    assert (game["verdict"], game["fault"]) == ("untested", "setup")
    assert "SUPER GAME BOY" in game["words"]
    assert Path(game["picture"]).is_file()


def test_a_refusal_that_follows_the_title_is_read_in_full(tmp_path):
    title = DemoScene(["MY GAME", "", "PRESS START"], until_start=True)
    notice = [
        "WE ARE VERY SORRY",
        "TO TELL YOU THAT",
        "THE SAVE CHIP",
        "IS NOT FOUND",
        "THANK YOU FOR YOUR",
        "KIND UNDERSTANDING",
    ]
    (game,) = bootproof.check(put(tmp_path / "a.gb", gameboy.cartridge([title, DemoScene(notice)])))
    assert game["verdict"] == "failed"


def test_a_crashed_processor_is_seen_behind_a_good_picture(tmp_path):
    games = checked(
        tmp_path / "shelf",
        stack=("ACME PRESENTS", Then.RUNAWAY_STACK, {}),
        empty=("ACME PRESENTS", Then.EMPTY_MEMORY, {"system": "nes"}),
    )
    assert [game["verdict"] for game in games.values()] == ["failed", "failed"]
    assert "stack has run away" in games["stack"]["reason"]


def test_animation_cannot_fake_an_answer(tmp_path):
    (game,) = checked(tmp_path / "shelf", a=(art.mountains, Then.STAYS, {"motion": Motion.SWAYS})).values()
    assert game["verdict"] == "booted" and "answers the buttons" not in game["reason"]
    account = Path(game["log"]).read_text()
    assert "start: no difference" in account and "it answers" not in account


def test_a_standalone_emulator_is_asked_when_a_core_crashes_and_the_other_shows_nothing(tmp_path, home):
    source = Path(__file__).parents[1] / "support/misbehaving_core.c"
    for name in ("crash", "flat"):
        core = tmp_path / f"{name}_libretro.so"
        subprocess.run(["cc", "-shared", "-fPIC", f'-DMODE="{name}"', "-o", core, source], check=True)
    rows = (
        f'[{name}]\nsystems = ["nes"]\nfile = "{tmp_path}/{name}_libretro.so"' for name in ("crash", "flat")
    )
    put(home / "cores.toml", "\n".join(rows))
    (game,) = checked(tmp_path / "shelf", a=("PRESS START", Then.BUTTON, {"system": "nes"})).values()
    assert [opinion["verdict"] for opinion in game["opinions"]] == ["failed", "black", "booted"]
    assert "Play it in Mednafen" in game["reason"]
    assert by_name(bootproof.check(tmp_path / "shelf"))["a.nes"] == game


def test_a_firmwares_wordless_screen_is_learnt_from_an_empty_disc(tmp_path, home):
    core, source = tmp_path / "bios_libretro.so", Path(__file__).parents[1] / "support/firmware_core.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-O1", "-o", core, source, "-lm"], check=True)
    put(home / "cores.toml", f'[bios]\nsystems = ["psx"]\nfile = "{core}"')
    put(home / "settings.toml", 'emulators = { psx = "bios" }')
    for name, padding in (("dead", 200), ("game", 900)):
        put(tmp_path / f"psx/{name}.bin", ps1_track(padding=padding))
        put(tmp_path / f"psx/{name}.cue", cue((f"{name}.bin", ("MODE2/2352", 0))))
    games = by_name(bootproof.check(tmp_path / "psx"))
    assert (games["dead.cue"]["verdict"], games["game.cue"]["verdict"]) == ("console-only", "booted")
    assert Image.open(games["game.cue"]["picture"]).convert("RGB").getpixel((0, 0))[2] > 200
