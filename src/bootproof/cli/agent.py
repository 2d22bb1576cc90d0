"""The `agent` command."""

import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bootproof.model.text import printable

_LOG_BYTES = 1 << 20


def agent(
    server: Annotated[str, typer.Option(metavar="URL", help="The address of `bootproof serve`.")],
    always: Annotated[bool, typer.Option("--always", help="Test even while someone is there.")] = False,
    idle_after: Annotated[
        int, typer.Option(min=1, metavar="SECONDS", help="How long the machine must have been left alone.")
    ] = 300,
    busy_with: Annotated[
        list[str] | None, typer.Option(metavar="PROGRAM", help="Another program that makes it busy.")
    ] = None,
    share: Annotated[
        list[str] | None,
        typer.Option(metavar="THERE=HERE", help="A folder of the server, and where this machine has it."),
    ] = None,
    cache_limit: Annotated[
        int, typer.Option(min=1, metavar="GB", help="The room that fetched games may take.")
    ] = 20,
    ca_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The certificate of your own authority, for https.")
    ] = None,
) -> None:
    """Lend this machine to a server, which tests games on it while nobody is there.

    The machine's token goes in BOOTPROOF_TOKEN.

    Example: bootproof agent --server https://nas.local:8765 --share /srv/roms=/mnt/roms
    """
    from bootproof.agent.loop import Options, run_agent
    from bootproof.services.workspace import find_home

    # Taken out of the environment, which emulators and games inherit.
    token = os.environ.pop("BOOTPROOF_TOKEN", "").strip()
    shares, programs = tuple(share or ()), tuple(busy_with or ())
    options = Options(server, token, always, idle_after, cache_limit * 10**9, shares, programs, ca_file)
    home = find_home()
    _start_log(home / "agent" / "agent.log")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run_agent(home, options)
    except KeyboardInterrupt:
        logging.getLogger("bootproof.agent").info("Stopped.")


class _PrintableLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(super().formatMessage(record))


def _start_log(file: Path) -> None:
    """Also to a file, since an agent that starts with Windows has no console."""
    from logging.handlers import RotatingFileHandler

    handlers: list[logging.Handler] = [logging.StreamHandler()] if sys.stderr else []
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(file, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8"))
    log = logging.getLogger("bootproof.agent")
    log.setLevel(logging.INFO)
    for handler in handlers:
        handler.setFormatter(_PrintableLines("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
