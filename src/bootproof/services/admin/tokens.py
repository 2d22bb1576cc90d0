"""Tokens: who may use the server."""

import hashlib
import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime

from bootproof.catalogue import activity, tokens
from bootproof.model.errors import BootproofError
from bootproof.model.machines import Role, Token
from bootproof.services.workspace import Workspace

_NAME = re.compile(r"\w([\w .'-]{0,62}\w)?")


def add_token(workspace: Workspace, name: str, role: Role) -> str:
    """The secret, which is kept nowhere. A revoked token's name can be used again."""
    if not _NAME.fullmatch(name):
        raise BootproofError(
            f"`{name}` cannot name a token. Use up to 64 letters, digits, dots and dashes, like living-room."
        )
    secret = f"bp_{secrets.token_urlsafe(32)}"
    with workspace.catalogue.writing() as connection:
        if any(token.name == name and not token.revoked_at for token in tokens.every(connection)):
            raise BootproofError(
                f"There is already a token named {name}. "
                "Choose another name, or end that one with `bootproof token revoke`."
            )
        tokens.put(connection, Token(name, role, datetime.now(UTC)), _digest(secret))
    return secret


def list_tokens(workspace: Workspace) -> list[Token]:
    with workspace.catalogue.reading() as connection:
        return tokens.every(connection)


def revoke_token(workspace: Workspace, name: str) -> None:
    with workspace.catalogue.writing() as connection:
        token = next((token for token in tokens.every(connection) if token.name == name), None)
        if not token:
            raise BootproofError(f"No token is named {name}. `bootproof token list` shows the names.")
        if not token.revoked_at:
            tokens.change(connection, replace(token, revoked_at=datetime.now(UTC)))
            machine = name if token.role is Role.MACHINE else None
            activity.add(connection, "revoked", f"The token of {name} was revoked.", machine)


def authenticate(workspace: Workspace, secret: str) -> Token | None:
    """None for a secret that is unknown or revoked."""
    with workspace.catalogue.reading() as connection:
        token = tokens.with_digest(connection, _digest(secret))
    return token if token and not token.revoked_at else None


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()
