"""The wanted list."""

import io

from fastapi import Request, Response

from bootproof.services.importing.wanted import list_wanted, monitor, unmonitor
from bootproof.services.importing.wanted_export import write_wanted_fixdat
from bootproof.web.auth import Home
from bootproof.web.pages.rendering import Position, Text, go_back, page_router, render, stretch

router = page_router("/wanted")


@router.get("")
def wanted_page(request: Request, workspace: Home, after: Position = 0) -> Response:
    entries, onward = stretch(list_wanted(workspace), after)
    return render(request, "wanted.html", entries=entries, onward=onward, settings=workspace.settings)


@router.get("/fixdat")
def wanted_fixdat(workspace: Home) -> Response:
    write_wanted_fixdat(workspace, file := io.StringIO())
    saved_as = {"Content-Disposition": 'attachment; filename="wanted.dat"'}
    return Response(file.getvalue(), headers=saved_as, media_type="application/xml")


@router.post("")
def monitor_game(request: Request, workspace: Home, system: Text, name: Text) -> Response:
    return go_back(request, f"{monitor(workspace, system, name).name} is wanted now.")


@router.post("/{entry_id}/drop")
def drop_game(request: Request, workspace: Home, entry_id: str) -> Response:
    return go_back(request, f"{unmonitor(workspace, entry_id).name} is no longer wanted.")
