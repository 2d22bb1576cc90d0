"""Small Game Boy games for tests."""

from bootproof.demo import gameboy
from bootproof.demo.scenes import Scene


def title_screen(name="MY GAME"):
    return gameboy.cartridge([Scene([name, "", "PRESS START"], until_start=True), Scene(["STAGE ONE"])])


def blank():
    return gameboy.cartridge([Scene()])
