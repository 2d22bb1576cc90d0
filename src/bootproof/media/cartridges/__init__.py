"""Cartridges: which machine a dump is for, and the game data inside it."""

from collections.abc import Callable

from bootproof.media.cartridges import atari, gameboy, megadrive, n64, nes, others, pcengine, sega8, snes
from bootproof.media.cartridges.dump import CartridgeDump, Sign

# The largest Nintendo 64 cartridge, with room for a header. Only DS cards are larger.
MAX_CARTRIDGE_SIZE = (64 << 20) + 512

# Marks that cannot be there by chance come first; the guesses from program code come last.
_MARKED: tuple[Callable[[bytes], Sign | None], ...] = (
    nes.recognise,
    gameboy.recognise,
    gameboy.recognise_advance,
    n64.recognise,
    others.recognise,
    megadrive.recognise,
    sega8.recognise,
    snes.recognise,
)
_GUESSED = (pcengine.recognise, atari.recognise)
READERS: dict[str, Callable[[bytes], CartridgeDump]] = {
    "nes": nes.read,
    "fds": nes.read,
    "gb": gameboy.read,
    "gbc": gameboy.read,
    "gba": gameboy.read_advance,
    "snes": snes.read,
    "satellaview": snes.read,
    "sufami": snes.read,
    "n64": n64.read,
    "megadrive": megadrive.read,
    "sega32x": megadrive.read,
    "mastersystem": sega8.read,
    "gamegear": sega8.read,
    "pcengine": pcengine.read,
    "supergrafx": pcengine.read,
    "atari7800": atari.read_7800,
    "atarilynx": atari.read_lynx,
    "scv": others.read_cassette_vision,
    "arduboy": others.read_arduboy,
}


def signs_in(data: bytes) -> list[Sign]:
    """The solid signs of a system, of which a cartridge made for two machines has two; else one weak sign."""
    signs = [sign for recogniser in _MARKED if (sign := recogniser(data))]
    if not any(sign.solid for sign in signs):
        signs += filter(None, (recogniser(data) for recogniser in _GUESSED))
        return [sign for sign in signs if sign.solid][:1] or signs[:1]
    return [sign for sign in signs if sign.solid]


def read_dump(system: str, data: bytes) -> CartridgeDump:
    """Takes any bytes: a damaged dump is still a dump."""
    return READERS[system](data) if system in READERS else CartridgeDump(rom=data, achievement_bytes=data)
