"""The home folder, opened: what every use case works with."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import platformdirs
from filelock import FileLock, Timeout

from bootproof.catalogue.database import Catalogue
from bootproof.model.errors import NO_ROOM
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems


@dataclass(eq=False)
class Workspace:
    home: Final[Path]
    settings: Settings
    """A server replaces them whole when they are saved, so read them where they are used."""
    systems: Final[Systems]
    catalogue: Final[Catalogue]
    scratch: Final[Path]
    """This run's own temporary folder. It is under the home, since /tmp is often too small for a disc."""
    served: tuple[Path, ...] = ()
    """The folders that a server was told to watch on its command line, besides the setting `shelves`."""

    @property
    def demo_shelf(self) -> Path:
        return self.home / "demo"


def find_home(given: Path | None = None) -> Path:
    home = given or os.environ.get("BOOTPROOF_HOME") or platformdirs.user_data_dir("bootproof", False)
    return Path(home).expanduser().absolute()


@contextmanager
def open_workspace(home: Path | None = None) -> Iterator[Workspace]:
    home = find_home(home)
    settings, systems = Settings.load(home), Systems.load(home)
    with ExitStack() as stack:
        scratch, unwritable = home / "scratch", ""
        try:
            scratch = stack.enter_context(_folder_of_this_run(scratch))
        except OSError as error:
            # Commands that only read go on; the others are told this at their first write.
            unwritable = (
                f"Cannot write to {home}: {error.strerror}. "
                f"{'Make room there, or set' if error.errno in NO_ROOM else 'Set'} "
                "BOOTPROOF_HOME to a folder that you can write to."
            )
        catalogue = stack.enter_context(closing(Catalogue(home, settings.database_in_use, unwritable)))
        yield Workspace(home, settings, systems, catalogue, scratch)


@contextmanager
def _folder_of_this_run(parent: Path) -> Iterator[Path]:
    """A locked folder. One whose lock is free was left by a run that was killed, and is cleared away."""
    parent.mkdir(parents=True, exist_ok=True)
    with FileLock(parent / ".lock"):
        for other in parent.glob("run-*"):
            with suppress(Timeout, OSError):
                FileLock(other / ".lock").acquire(blocking=False).lock.release()
                shutil.rmtree(other)
        folder = Path(tempfile.mkdtemp(prefix="run-", dir=parent))
        lock = FileLock(folder / ".lock", thread_local=False)
        lock.acquire()
    try:
        yield folder
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)
