"""What a user can set in `settings.toml`."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeVar

from bootproof.model.errors import BootproofError
from bootproof.model.languages import preferred_languages
from bootproof.model.tables import read_toml
from bootproof.model.text import without_password

if TYPE_CHECKING:
    from pydantic import TypeAdapter

SETTINGS_FILE = "settings.toml"

_Value = TypeVar("_Value")
_ADDRESS, _PLAIN_ADDRESS, _APPRISE = r"^$|^https?://\S+$", r"^$|^https?://[^\s?#]+$", r"^$|^\w+://"
_RULES_IN_WORDS = {
    "int_parsing": "it must be a whole number",
    "float_parsing": "it must be a number",
    "bool_parsing": "it must be true or false",
    _ADDRESS: "it must begin with http:// or https://, and have no spaces",
    _PLAIN_ADDRESS: "it must begin with http:// or https://, and have no spaces, ? or #",
    _APPRISE: "it must begin with the service, as ntfy://host/topic does",
}


def _pairs(value: object) -> object:
    """A table, or `psx=duckstation,nes=retroarch` as typed on the command line."""
    if not isinstance(value, str):
        return value
    pairs = [pair.split("=") for pair in value.casefold().split(",") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError("write it as psx=duckstation,nes=retroarch")
    return dict(pairs)


def variable_for(name: str) -> str:
    return f"BOOTPROOF_{name.upper()}"


def _folders(value: object) -> object:
    return [folder for folder in value.split(os.pathsep) if folder] if isinstance(value, str) else value


class _TypedAs:
    """Marks a setting that this function reads from what a person types."""

    def __init__(self, read: Callable[[object], object]) -> None:
        self._read = read

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic import BeforeValidator

        return BeforeValidator(self._read).__get_pydantic_core_schema__(source, handler)


def _setting(default: _Value, *, secret: bool = False, **rules: object) -> _Value:
    """`rules` are those of pydantic's `Field`."""
    return field(default=default, repr=not secret, metadata=rules)


@dataclass(frozen=True)
class Settings:
    """Only `checked` loads pydantic, which would take a seventh of a short run that has no settings."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "str_strip_whitespace": True}

    jobs: int = _setting(0, ge=0, le=256, description="Tests to run at once; 0 uses every CPU core.")
    time_limit: int = _setting(30, ge=1, le=3600, description="Seconds that a core may work on one test.")
    retroarch_config: str = _setting(
        "", description="Your retroarch.cfg, if it is not in one of the usual places."
    )
    firmware_folder: str = _setting(
        "", description="Where firmware files are; by default RetroArch's system folder."
    )
    emulators: Annotated[dict[str, str], _TypedAs(_pairs)] = field(
        default_factory=dict,
        metadata={"description": "Your emulator for a system, as in psx=duckstation,nes=retroarch."},
    )
    display: Literal["private", "real"] = _setting(
        "private", description="Where standalone emulators open on Linux: a private display, or the real one."
    )
    auto_repair: bool = _setting(False, description="Let `check` repair renamed files without being asked.")
    repair_watch: int = _setting(
        40, ge=0, le=600, description="Seconds that a game with renamed files must run before it passes."
    )
    allow_unscanned: bool = _setting(
        False, description="Start DOS and Windows programs that could not be scanned for viruses."
    )
    allow_unconfined: bool = _setting(
        False, description="Start DOS and Windows programs where they cannot be kept from your files."
    )
    virus_signatures: str = _setting(
        "", description="A file or folder of ClamAV signatures, instead of its own."
    )
    scan_limit: int = _setting(2047, ge=1, le=2047, description="The largest file that ClamAV scans, in MiB.")
    achievements_server: str = _setting(
        "https://retroachievements.org", description="Where `achievements sync` fetches its lists."
    )
    achievements_requests_per_minute: int = _setting(
        50, ge=1, le=60_000, description="How fast `achievements sync` may ask."
    )
    achievements_timeout: float = _setting(
        30.0, gt=0, le=600, description="Seconds that `achievements sync` waits for an answer."
    )
    languages: Annotated[tuple[str, ...], _TypedAs(preferred_languages)] = _setting(
        (), description="Languages that you read, the best first; a release with none of them is flagged."
    )
    libretro_database: str = _setting(
        "https://raw.githubusercontent.com/libretro/libretro-database/master",
        description="Where `dats fetch` downloads reference lists from.",
    )
    core_server: str = _setting(
        "https://buildbot.libretro.com", description="Where `cores fetch` downloads cores from."
    )
    accept_score: int = _setting(
        70, ge=1, le=99, description="The score at which a near match needs no asking."
    )
    ask_within: int = _setting(
        20, ge=0, le=99, description="Always ask when another candidate is within this many points."
    )
    name_below: int = _setting(
        50,
        ge=0,
        le=100,
        description="Under this score, go by the file name; 0 never does, 100 never uses the library.",
    )
    recognition_service: str = _setting(
        "",
        pattern=_ADDRESS,
        description="The address of a live recognition library, such as https://host/api/v1.",
    )
    database_url: str = _setting(
        "",
        secret=True,
        description="Keep the catalogue in PostgreSQL: postgresql://user:password@host/database.",
    )
    shelves: Annotated[tuple[str, ...], _TypedAs(_folders)] = _setting(
        (), description="Folders that `serve` watches for new and changed games, joined as in PATH."
    )
    public_url: str = _setting(
        "",
        pattern=_PLAIN_ADDRESS,
        description="The address at which people reach the server, for the sign-in link that it prints.",
    )
    rescan: int = _setting(900, ge=1, le=604_800, description="Seconds between two scans of the shelves.")
    verify_days: int = _setting(
        90, ge=0, le=3650, description="Days in which `serve` reads every file again; 0 never does."
    )
    fleet_repair: bool = _setting(True, description="Let the fleet repair renamed files without being asked.")
    index_mame: bool = _setting(
        True, description="Index the installed MAME's list of machines when a scan first meets an arcade set."
    )
    auto_play: bool = _setting(
        True, description="Let the server play games in its spare time, and imports play doubtful copies."
    )
    lease: int = _setting(
        30, ge=2, le=3600, description="Seconds of silence after which a machine or a worker loses its job."
    )
    inbox: str = _setting("", description="A folder that `serve` watches: what is put there is imported.")
    inbox_settle: int = _setting(
        5, ge=1, le=3600, description="Seconds without a change after which a file in the inbox is complete."
    )
    import_to: str = _setting(
        "", description="The shelves that imports go to; by default the first of `shelves`."
    )
    sources: Annotated[tuple[str, ...], _TypedAs(_folders)] = _setting(
        (), description="Your folders and shares in which wanted games are looked for, joined as in PATH."
    )
    wanted_webhook: str = _setting(
        "",
        pattern=_ADDRESS,
        secret=True,
        description="An address that is sent the wanted list as JSON whenever the list changes.",
    )
    notify: str = _setting(
        "",
        pattern=_APPRISE,
        secret=True,
        description="Where the server announces changes: Apprise addresses, such as ntfy://host/topic.",
    )

    @property
    def uses_library(self) -> bool:
        return self.name_below < 100

    @property
    def database_in_use(self) -> str:
        """Its variable overrides the file, unlike those of the other settings."""
        return os.environ.get("BOOTPROOF_DATABASE_URL", "").strip() or self.database_url

    def as_shown(self) -> dict[str, Any]:
        """Without the database's password."""
        return vars(self) | {"database_url": without_password(self.database_url)}

    @classmethod
    def load(cls, home: Path) -> "Settings":
        """A variable such as BOOTPROOF_JOBS stands in for a setting that the file does not have."""
        variables = {name: os.environ.get(variable_for(name)) for name in DESCRIPTIONS}
        defaults = {name: value for name, value in variables.items() if value and name != "database_url"}
        if defaults:
            cls.checked(defaults, "In the BOOTPROOF_ variables")
        if not (values := defaults | read_toml(home / SETTINGS_FILE)):
            return cls()
        return cls.checked(values, str(home / SETTINGS_FILE))

    @classmethod
    def checked(cls, values: dict[str, Any], where: str) -> "Settings":
        from pydantic import ValidationError

        try:
            return _checks().validate_python(values)
        except ValidationError as error:
            faults = [
                f"`{fault['loc'][0]}` is not a setting (`bootproof settings` lists them)"
                if fault["type"] == "unexpected_keyword_argument"
                else f"`{fault['loc'][0]}` cannot be {without_password(repr(fault['input']))}: "
                + _RULES_IN_WORDS.get(
                    fault.get("ctx", {}).get("pattern", fault["type"]),
                    fault["msg"].removeprefix("Value error, "),
                )
                for fault in error.errors()
            ]
            raise BootproofError(f"{where}: {'; '.join(faults)}.") from error


DESCRIPTIONS: dict[str, str] = {each.name: each.metadata["description"] for each in fields(Settings)}
"""What each setting does, by its name."""


@cache
def _checks() -> "TypeAdapter[Settings]":
    from pydantic import TypeAdapter

    return TypeAdapter(Settings)
