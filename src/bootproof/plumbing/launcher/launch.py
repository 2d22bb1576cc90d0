"""The one place where a core's or an emulator's process is started."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from bootproof.plumbing.launcher.bubblewrap import sandbox_command
from bootproof.plumbing.launcher.environment import cleaned_environment
from bootproof.plumbing.launcher.view import View


def launch(
    arguments: Sequence[str],
    view: View | None,
    *,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    streams: tuple[int, int, int] = (subprocess.PIPE,) * 3,
    windows_flags: int = 0,
) -> "subprocess.Popen[bytes]":
    """Confined to the view where the machine allows it. It then ends when the calling thread does.

    `environment` is added to the cleaned one. Only a program that runs no game may go without a view.
    """
    if sys.platform == "win32":
        windows_flags |= subprocess.CREATE_NEW_PROCESS_GROUP
    stdin, stdout, stderr = streams
    return subprocess.Popen(
        [*(sandbox_command(view) if view else ()), *arguments],
        cwd=folder,
        env={**cleaned_environment(), **(environment or {})},
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        # Ctrl-C is for the run to handle: an emulator that died of it would look like a crash.
        start_new_session=True,
        creationflags=windows_flags,
    )
