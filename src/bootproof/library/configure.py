"""Change one setting, keeping the rest of the user's file as they wrote it."""

from pathlib import Path

import tomlkit

from bootproof.library.replacing import replacing
from bootproof.model.errors import BootproofError
from bootproof.model.settings import SETTINGS_FILE, Settings
from bootproof.model.tables import read_toml
from bootproof.model.text import decode_text

_SECRETS = ("database_url", "wanted_webhook")


def change_setting(home: Path, name: str, value: object | None) -> Settings:
    """`None` restores the default. Only this setting is checked first, so that a broken one can be mended."""
    file = home / SETTINGS_FILE
    document = tomlkit.parse(decode_text(file.read_bytes())) if read_toml(file) else tomlkit.document()
    if value is None:
        document.pop(name, None)
    else:
        checked = Settings.checked({name: value}, "Not changed")
        document[name] = checked.model_dump(mode="json", round_trip=True)[name]
    try:
        home.mkdir(parents=True, exist_ok=True)
        with replacing(file, private=any(secret in document for secret in _SECRETS)) as draft:
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
    except OSError as error:
        raise BootproofError(f"Cannot write {file}: {error.strerror}.") from error
    return Settings.load(home)
