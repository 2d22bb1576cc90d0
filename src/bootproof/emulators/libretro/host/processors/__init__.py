"""What a core's saved state shows of the game's processor. Each core's layout has a module of its name."""

_CORES = (
    "fceumm",
    "gambatte",
    "genesis_plus_gx",
    "mednafen_pce_fast",
    "mgba",
    "nestopia",
    "picodrive",
    "snes9x",
    "stella",
)


def has_reader(core_id: str) -> bool:
    return core_id in _CORES


def trouble_in(core_id: str, state: bytes) -> str | None:
    """One of the words in signs.py. None for a sound processor, or an unknown core or layout."""
    if not has_reader(core_id):
        return None
    # A host starts for every game, and needs only one of them.
    reader = __import__(f"{__name__}.{core_id}", fromlist=["trouble"])
    try:
        trouble: str | None = reader.trouble(state)
    except LookupError:
        return None
    return trouble
