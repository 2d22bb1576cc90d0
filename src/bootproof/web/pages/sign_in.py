"""Signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from bootproof.web import sessions
from bootproof.web.access import SESSION_COOKIE, SIGN_IN
from bootproof.web.auth import Admin, Home
from bootproof.web.pages.rendering import PageRoute, go_to, own_url, render

router = APIRouter(route_class=PageRoute)


@router.get(SIGN_IN)
def sign_in_page(request: Request, workspace: Home, to: str = "/") -> Response:
    first = not sessions.has_admin(workspace)
    return render(request, "sign_in.html", to=own_url(to), first=first, command=sessions.MAKE_A_TOKEN)


@router.post(SIGN_IN)
def sign_in(
    request: Request, workspace: Home, token: Annotated[str, Form()] = "", to: Annotated[str, Form()] = "/"
) -> Response:
    response = go_to(own_url(to))
    # Lax, so that a link to a game from another tool opens it. AccessMiddleware refuses other sites' forms.
    response.set_cookie(
        SESSION_COOKIE,
        sessions.sign_in(workspace, token),
        max_age=sessions.SESSION_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.headers.get("origin", "").startswith("https:"),
    )
    return response


@router.post("/sign-out")
def sign_out(request: Request, workspace: Home, _: Admin) -> Response:
    sessions.sign_out(workspace, request.cookies.get(SESSION_COOKIE, ""))
    response = go_to(SIGN_IN, "You are signed out.")
    response.delete_cookie(SESSION_COOKIE)
    return response
