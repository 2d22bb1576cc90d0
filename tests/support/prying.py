"""Finding out what a core or an emulator can do to files that a test has laid out for it."""

import subprocess
import sys
from pathlib import Path

from bootproof.emulators.libretro.process import CoreProcess


def build(to, *options):
    subprocess.run(["cc", *options, "-o", to, Path(__file__).with_name("prying.c")], check=True)
    return to


def log_of_core(core, game, folder, firmware, *hidden):
    host = CoreProcess(folder, core=core, game=game, firmware=firmware, hidden=hidden)
    try:
        host.ask("open", 20, core=str(core))
        host.ask("load", 20, game=str(game), options={}, firmware=str(firmware), saves=str(folder))
    finally:
        host.close()
    return host.log.text()


def assert_deeds(log, possible, impossible):
    said = {line for line in log.splitlines() if line.startswith("can")}
    assert said == {f"can {deed}" for deed in possible} | {f"cannot {deed}" for deed in impossible}, log


if __name__ == "__main__":
    print(log_of_core(*map(Path, sys.argv[1:])))
