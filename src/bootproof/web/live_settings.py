"""Changing the settings of a process that stays up."""

from collections.abc import Mapping
from threading import Lock

from bootproof.services.admin.configure import change_settings
from bootproof.services.workspace import Workspace

_ONE_WRITER = Lock()


def apply_settings(workspace: Workspace, values: Mapping[str, object]) -> None:
    """Save all of them or, if one is wrong, none. They hold from now on."""
    with _ONE_WRITER:
        workspace.settings = change_settings(workspace.home, values, workspace.served, "Nothing was changed")
