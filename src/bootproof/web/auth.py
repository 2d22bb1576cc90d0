"""Who is asking. Routes take `Admin`, `MachineToken` or `AnyToken`, and `Home` for the workspace."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer

from bootproof.model.machines import Role, Token
from bootproof.services.workspace import Workspace

# AccessMiddleware has checked the token already; this only puts it into the OpenAPI schema.
_BEARER = HTTPBearer(auto_error=False, description="A token from `bootproof token add`.")


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


async def any_token(request: Request, _: Annotated[object, Depends(_BEARER)]) -> Token:
    token: Token = request.state.token
    return token


AnyToken = Annotated[Token, Depends(any_token)]


async def require_admin(token: AnyToken) -> Token:
    if token.role is not Role.ADMIN:
        raise HTTPException(403, "This needs a token with the role `admin`.")
    return token


async def require_machine(token: AnyToken) -> Token:
    """The token's name is the machine's."""
    if token.role is not Role.MACHINE:
        raise HTTPException(403, "This needs a machine's token: `bootproof token add NAME --role machine`.")
    return token


async def require_library(token: AnyToken) -> Token:
    if token.role not in (Role.ADMIN, Role.LIBRARY):
        raise HTTPException(403, "This needs a token with the role `library` or `admin`.")
    return token


Home = Annotated[Workspace, Depends(_workspace)]
Admin = Annotated[Token, Depends(require_admin)]
MachineToken = Annotated[Token, Depends(require_machine)]
