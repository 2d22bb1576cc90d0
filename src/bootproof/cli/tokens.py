"""The `token` commands."""

from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import note, print_json
from bootproof.model.machines import Role

app = typer.Typer(help="Make and revoke the tokens that the server accepts.", no_args_is_help=True)


@app.command()
def add(
    name: Annotated[str, typer.Argument(help="Who holds it. A machine goes by this name.")],
    role: Annotated[
        Role,
        typer.Option(help="admin: everything; machine: its own tests; library: the recognition service."),
    ],
) -> None:
    """Print a new token. It cannot be shown again.

    Example: bootproof token add living-room --role machine
    """
    from bootproof.services.admin.tokens import add_token
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        print(add_token(workspace, name, role))


@app.command("list")
def show(as_json: Json = False) -> None:
    """Show who holds a token.

    Example: bootproof token list
    """
    from bootproof.services.admin.tokens import list_tokens
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        tokens = list_tokens(workspace)
    width = max((len(token.name) for token in tokens), default=0)
    for token in tokens:
        if as_json:
            times = {"created_at": token.created_at, "revoked_at": token.revoked_at}
            print_json(
                {"name": token.name, "role": token.role}
                | {key: time and time.isoformat(timespec="seconds") for key, time in times.items()}
            )
        else:
            made = f"made {token.created_at.astimezone():%Y-%m-%d}"
            revoked = f", revoked {token.revoked_at.astimezone():%Y-%m-%d}" if token.revoked_at else ""
            print(f"{token.name:<{width}}  {token.role:<7}  {made}{revoked}")
    if not tokens:
        note("There are no tokens yet. `bootproof token add NAME --role admin` makes one.")


@app.command()
def revoke(name: Annotated[str, typer.Argument(help="The token's name.")]) -> None:
    """End a token at once, even while the server runs.

    Example: bootproof token revoke living-room
    """
    from bootproof.services.admin.tokens import revoke_token
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace:
        revoke_token(workspace, name)
    note(f"The token of {name} is revoked.")
