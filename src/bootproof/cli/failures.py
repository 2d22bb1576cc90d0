"""How a command ends that cannot go on: with the cause, the remedy and status 2."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from bootproof.cli.terminal import note
from bootproof.model.errors import BootproofError, cause_and_remedy

_OUTPUT_CLOSED = "The output was closed before the end. What was done is kept; run it again for the rest."


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BootproofError as error:
        _fail(str(error))
    except SystemExit as ending:
        # Typer and rich end with status 1 here, which would say that a game has a problem.
        if not isinstance(ending.__context__, BrokenPipeError):
            raise
        _fail(_OUTPUT_CLOSED)
    except BrokenPipeError:
        _fail(_OUTPUT_CLOSED)
    except OSError as error:
        _fail(f"Cannot use {error.filename or 'a file, or the output'}: {cause_and_remedy(error)}")
    except MemoryError:
        _fail("Memory ran out. Close other programs or lower the setting `jobs`, and run the command again.")
    except Exception as error:
        _fail(_unforeseen(error))


def _unforeseen(error: Exception) -> str:
    # The server's queue is a SQLite file too, which its library opens by itself.
    if hasattr(cause := getattr(error, "orig", error), "sqlite_errorcode"):
        from bootproof.catalogue.sqlite import remedy_for
        from bootproof.services.workspace import find_home

        if remedy := remedy_for(cause):
            return f"Cannot use a database in {find_home()}: {cause}. {remedy}"
    sys.excepthook(type(error), error, error.__traceback__)
    return "This is a fault in Bootproof; please report it with the lines above. What was done is kept."


def _fail(message: str) -> NoReturn:
    with suppress(OSError):
        note(f"bootproof: {message}")
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:  # Python would try again at the exit, complain, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(2)
