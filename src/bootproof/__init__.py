"""Bootproof: what each game in a collection is, and whether it starts.

The functions mirror the commands of the same name. Each yields one dictionary a game, with the
fields that `--json` prints.
"""

# Every core's process imports this package, so it loads nothing until asked; not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from bootproof.services.api import BootproofError, check, identify, list_games

__all__ = ["BootproofError", "check", "identify", "list_games"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'bootproof' has no attribute {name!r}")
    from bootproof.services import api

    return getattr(api, name)
