"""Change settings, keeping the rest of the user's file as they wrote it."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock

import tomlkit

from bootproof.model.errors import BootproofError
from bootproof.model.settings import SETTINGS_FILE, Settings
from bootproof.model.tables import read_toml
from bootproof.model.text import decode_text
from bootproof.plumbing.atomic_write import atomic_write
from bootproof.services.shelves.watched import check_inbox, check_new_inbox, configured
from bootproof.services.workspace import Workspace, open_workspace

_ONE_WRITER = Lock()

_UNCHANGED = "Nothing was changed"
_SECRETS = ("database_url", "wanted_webhook", "notify")
_FOLDERS = ("inbox", "shelves", "sources", "import_to")


def change_setting(home: Path, name: str, value: object | None) -> Settings:
    if name == "inbox" and isinstance(value, str):
        _check_against_catalogue(home, value)
    return change_settings(home, {name: value})


def change_settings(
    home: Path, values: Mapping[str, object | None], served: Sequence[Path] = (), where: str = "Not changed"
) -> Settings:
    """All or none. `None` restores a default. Only these are checked, so that a broken file can be mended."""
    file = home / SETTINGS_FILE
    document = tomlkit.parse(decode_text(file.read_bytes())) if read_toml(file) else tomlkit.document()
    checked = Settings.checked({name: e for name, e in values.items() if e is not None}, where)
    for name, value in values.items():
        if value is None:
            document.pop(name, None)
        else:
            document[name] = getattr(checked, name)
            if name in _FOLDERS:
                folders = getattr(checked, name)
                document[name] = _in_full(folders) if isinstance(folders, str) else [*map(_in_full, folders)]
    if any(values.get(name) for name in _FOLDERS):
        check_inbox(_sound_folders(document.unwrap()), home, served, where)
    try:
        home.mkdir(parents=True, exist_ok=True)
        with atomic_write(file, private=any(secret in document for secret in _SECRETS)) as draft:
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
    except OSError as error:
        raise BootproofError(f"Cannot write {file}: {error.strerror}.") from error
    return Settings.load(home)


def _check_against_catalogue(home: Path, inbox: str) -> None:
    with ExitStack() as stack:
        try:
            workspace = stack.enter_context(open_workspace(home))
        except BootproofError:
            return  # Settings that are broken must still be mendable.
        check_new_inbox(workspace, inbox, "Not changed")


def _in_full(folder: str) -> str:
    """A server that is started in another folder must not take that one for its inbox."""
    return folder if not folder or folder.startswith("~") or Path(folder).root else str(configured(folder))


def _sound_folders(values: Mapping[str, object]) -> Settings:
    sound = {}
    for name in values.keys() & _FOLDERS:
        with suppress(BootproofError):
            sound[name] = getattr(Settings.checked({name: values[name]}, ""), name)
    return Settings.checked(sound, "")


def inbox_fault(settings: Settings, served: Sequence[Path], *, on_disk: bool = True) -> str:
    """Why nothing that is dropped into the inbox could reach a shelf."""
    if not settings.inbox:
        return ""
    if not (target := next(filter(None, (settings.import_to, *settings.shelves, *map(str, served))), None)):
        return "What is dropped into the inbox has nowhere to go. Give a shelf, or a folder to import to."
    if os.path.isfile(configured(target)):  # noqa: PTH113 (never raises)
        return f"Imports would go to {target}, which is a file. Give a folder to import to."
    if on_disk and not os.path.isdir(inbox := configured(settings.inbox)):  # noqa: PTH112
        return f"The inbox {inbox} is no folder."
    if on_disk and not os.access(configured(settings.inbox), os.R_OK | os.X_OK):
        return f"The server may not read the inbox {settings.inbox}."
    return ""


def check_folders(workspace: Workspace, values: Mapping[str, object]) -> None:
    """Whether the folders among these settings can work together. Nothing is saved."""
    check_new_inbox(workspace, str(values.get("inbox") or ""), _UNCHANGED)
    given = {name: values[name] for name in values.keys() & _FOLDERS}
    folders = Settings.checked(given, _UNCHANGED)
    after = replace(workspace.settings, **{name: getattr(folders, name) for name in given})
    # An inbox that was set earlier need not be there: its share may be away.
    is_new = after.inbox != workspace.settings.inbox
    if "inbox" in values and (fault := inbox_fault(after, workspace.served, on_disk=is_new)):
        raise BootproofError(f"{_UNCHANGED}. {fault}")
    if given:
        check_inbox(after, workspace.home, workspace.served, _UNCHANGED)


def apply_settings(workspace: Workspace, values: Mapping[str, object]) -> None:
    """Save all of them or, if one is wrong, none. They hold from now on."""
    with _ONE_WRITER:
        check_folders(workspace, values)
        workspace.settings = change_settings(workspace.home, values, workspace.served, _UNCHANGED)
