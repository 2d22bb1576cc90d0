"""PC Engine CD and PC-FX, whose boot sector says which sectors hold the program."""

from bootproof.media.discs.consoles.facts import RA_FILE_LIMIT, Facts, md5_of, text
from bootproof.media.discs.iso9660 import Volume
from bootproof.media.discs.layout import SECTOR, Disc
from bootproof.media.integers import big, little

PC_FX_MAGIC = b"PC-FX:Hu_CD-ROM"
PC_ENGINE_MAGIC = b"PC Engine CD-ROM SYSTEM"


def pc_engine(disc: Disc) -> Facts | None:
    track = disc.data_tracks[0]
    boot = track.read(1, 128)
    if not boot.startswith(PC_ENGINE_MAGIC, 32):
        return None
    program = track.read(big(boot, 0, 3), boot[3] * SECTOR)
    return Facts("pcenginecd", None, text(boot[106:]), md5_of((boot[106:], program)))


def games_express(disc: Disc) -> Facts | None:
    """Unlicensed PC Engine discs have a file system, but begin with an audio track like the rest."""
    volume = Volume(disc, disc.data_tracks[0])
    program = volume.contents(b"BOOT.BIN", RA_FILE_LIMIT) if disc.tracks[0].audio else b""
    return Facts("pcenginecd", None, text(volume.label), md5_of([program])) if program else None


def pc_fx(disc: Disc) -> Facts | None:
    largest = max(disc.data_tracks, key=lambda track: track.sector_count)
    for track in (largest, *(track for track in disc.data_tracks if track.number <= 2)):
        if track.read(0, len(PC_FX_MAGIC)) == PC_FX_MAGIC:
            boot = track.read(1, 128)
            program = track.read(little(boot, 32, 3), min(little(boot, 36, 3) * SECTOR, RA_FILE_LIMIT))
            return Facts("pcfx", None, text(boot[:32]), md5_of((boot, program)))
    return None
