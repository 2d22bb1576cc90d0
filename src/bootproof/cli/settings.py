"""The `settings` command."""

import json
import os
from difflib import get_close_matches
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import console, print_json
from bootproof.model.text import printable, without_password


def settings(
    name: Annotated[str | None, typer.Argument(help="One setting.")] = None,
    value: Annotated[str | None, typer.Argument(help="Its new value.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Restore its default.")] = False,
    as_json: Json = False,
) -> None:
    """Show the settings, or change one.

    Example: bootproof settings languages en,de
    """
    from bootproof.model.settings import DESCRIPTIONS, Settings, variable_for
    from bootproof.services.admin.configure import change_setting
    from bootproof.services.workspace import find_home

    if reset and (not name or value is not None):
        raise typer.BadParameter("--reset takes the name of one setting, and no value.")
    name = name and name.replace("-", "_")
    if name and name not in DESCRIPTIONS and not reset:
        likely = get_close_matches(name, DESCRIPTIONS, 1)
        advice = f"Did you mean `{likely[0]}`?" if likely else "`bootproof settings` lists them."
        raise typer.BadParameter(f"`{name}` is not a setting. {advice}")
    if name and (reset or value is not None):
        current = change_setting(find_home(), name, None if reset else value)
    else:
        current = Settings.load(find_home())
    values = {key: shown for key, shown in current.as_shown().items() if key == name or not name}
    if as_json:
        print_json(values)
        return
    out = console()
    for key, shown in values.items():
        out.print(f"# {DESCRIPTIONS[key]}", style="dim")
        if given := os.environ.get(variable := variable_for(key)):
            effect = "counts unless settings.toml has a value"
            if key == "database_url":
                effect = f"is used instead: {printable(without_password(given))}"
            out.print(f"# {variable} is set, and {effect}", style="dim")
        out.print(f"{key} = {json.dumps(shown, ensure_ascii=False)}")
