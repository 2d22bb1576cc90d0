"""The `serve` and `worker` commands."""

import platform
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.terminal import note
from bootproof.model.errors import BootproofError
from bootproof.model.text import counted

Jobs = Annotated[int, typer.Option(min=0, help="Tests to run at once; 0 follows the setting.")]


def serve(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Shelves to watch, beside those in the setting.", readable=False),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 for the network.")
    ] = "127.0.0.1",
    no_bench: Annotated[
        bool, typer.Option("--no-bench", help="Leave all tests to workers and machines.")
    ] = False,
    jobs: Jobs = 0,
    certificate: Annotated[Path | None, typer.Option(help="A PEM certificate, for HTTPS.")] = None,
    key: Annotated[Path | None, typer.Option(help="Its private key, if that is a file of its own.")] = None,
) -> None:
    """Run the server: watch the shelves, test what is new, and hand games to idle machines.

    Example: bootproof serve /srv/roms --port 8765
    """
    from bootproof.fleet.server import Fleet
    from bootproof.model.media import absolute
    from bootproof.services.shelves.watched import configured
    from bootproof.services.trials.local_runner import tests_at_once
    from bootproof.services.workspace import open_workspace
    from bootproof.web.server import run
    from bootproof.web.serving import fleet_app

    for path in paths or ():
        if not path.exists():
            raise BootproofError(f"{absolute(path)} does not exist.")
    with _until_stopped(), open_workspace() as workspace:
        shelves = dict.fromkeys(map(configured, (*(paths or ()), *workspace.settings.shelves)))
        fleet = Fleet(workspace, list(shelves), 0 if no_bench else tests_at_once(workspace, jobs))
        with fleet.running():
            run(fleet_app(fleet), host, port, certificate, key)


def worker(
    jobs: Jobs = 0,
    name: Annotated[str, typer.Option(help="Its name in results; by default this computer's.")] = "",
) -> None:
    """Add this computer to the bench of a server on PostgreSQL. It must see the shelves at the same paths.

    Example: BOOTPROOF_DATABASE_URL=postgresql://bootproof@nas/bootproof bootproof worker
    """
    from bootproof.fleet.worker import working
    from bootproof.services.trials.local_runner import tests_at_once
    from bootproof.services.workspace import open_workspace

    name = name or platform.node()
    if not name.isprintable():
        raise BootproofError("A worker's name must be one line of plain text.")
    with _until_stopped(), open_workspace() as workspace:
        slots = tests_at_once(workspace, jobs)
        with working(workspace, name, slots):
            note(f"{name} works for {workspace.catalogue.name}, {counted(slots, 'test')} at once.")
            while True:
                time.sleep(3600)


@contextmanager
def _until_stopped() -> Iterator[None]:
    """Ctrl-C and SIGTERM both put the running tests back in the queue."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield
