"""A fuzz target for the files with which Flatpak describes an app, its runtime and their extensions."""

import os
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from support.flatpaks import DRIVERS, PLATFORM, RUNTIME
from support.fuzz_samples import named

from bootproof.emulators.flatpak.apps import FlatpakApp
from bootproof.emulators.flatpak.retrodeck import component_variables
from bootproof.emulators.flatpak.system import lay_out

_ID = "org.example.Emu"
_APP = f"user/app/{_ID}/current/active"
_DRIVER = f"user/runtime/{PLATFORM}.GL.default/x86_64/1/active"
_COMPONENT = f"{_APP}/files/retrodeck/components/emu"
_FILES = {
    f"{_APP}/metadata": f"[Application]\nname={_ID}\nruntime={RUNTIME}\ncommand=emu\n"
    "[Context]\nfilesystems=home:ro;!host;\n[Environment]\nLD_LIBRARY_PATH=/app/a\\sb\nA=b\n"
    f"[Extension {_ID}.Cores@a]\ndirectory=cores\nversion=1\nsubdirectory-suffix=lib\nadd-ld-path=.\n",
    f"{_APP}/files/share/metainfo/{_ID}.metainfo.xml": '<releases><release date="2024" version="1.2"/>',
    f"{_COMPONENT}/component_launcher.sh": 'export LD_LIBRARY_PATH="$component_path/lib:${rd_shared_libs}"\n',
    f"user/runtime/{RUNTIME}/active/metadata": f"[Environment]\nB=c\n{DRIVERS}",
    f"{_DRIVER}/metadata": "[ExtensionOf]\npriority=5\n",
    "user/overrides/global": "[Context]\nfilesystems=!home;~;\n",
    "etc/installations.d/card.conf": '[Installation "card"]\nPath=/absent/card\n',
}
_EMPTY = (
    f"{_APP}/files/bin/emu",
    f"user/runtime/{RUNTIME}/active/files/bin/ldconfig",
    f"{_DRIVER}/files/lib/dri/a.so",
    f"user/extension/{_ID}.Cores/current/1/a.so",
)


def descriptions():
    """Each in turn, in an installation that holds the others."""
    beside = {name: text.encode() for name, text in _FILES.items()} | dict.fromkeys(_EMPTY, b"")
    return named(_FILES, beside=beside)


def read_description(path):
    root = next(folder for folder in path.parents if folder.name == "in")
    places = {"FLATPAK_USER_DIR": "user", "FLATPAK_SYSTEM_DIR": "system", "FLATPAK_CONFIG_DIR": "etc"}
    with (
        patch.dict(os.environ, {name: str(root / place) for name, place in places.items()}),
        patch.object(FlatpakApp, "obstacle", ""),
    ):
        app = FlatpakApp.find(_ID)
        app.version.encode()
        app.program(app.command)
        app.in_home("saves")
        variables = component_variables(app, root / _COMPONENT / "emu")
        (home := Path(root, "test")).mkdir()
        with suppress(OSError):
            system = lay_out(app, home, variables)
            words = (*system.options, *system.environment, *system.environment.values())
            assert "\0" not in "".join(words) and "=" not in "".join(system.environment), "cannot be started"
