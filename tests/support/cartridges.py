"""Small Game Boy games for tests."""

from bootproof.demo import gameboy
from bootproof.demo.scenes import DemoScene


def title_screen(name="MY GAME"):
    return gameboy.cartridge(
        [DemoScene([name, "", "PRESS START"], until_start=True), DemoScene(["STAGE ONE"])]
    )


def blank():
    return gameboy.cartridge([DemoScene()])
