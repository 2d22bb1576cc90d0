"""Imports with their steps, and wanted games."""

import io
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response

from bootproof.fleet.afresh import test_afresh
from bootproof.model.imports import Import, ImportAction, ImportState, WantedState
from bootproof.services.importing.actions import act
from bootproof.services.importing.listing import find_import, import_record, list_imports
from bootproof.services.importing.reshelve import reshelve
from bootproof.services.importing.wanted import list_wanted, monitor, unmonitor, wanted_record
from bootproof.services.importing.wanted_export import write_wanted_fixdat
from bootproof.web.api import schemas
from bootproof.web.api.paging import Limit, RowCursor, paged
from bootproof.web.auth import Home, require_admin
from bootproof.web.responses import AsciiJson

router = APIRouter(tags=["imports"], dependencies=[Depends(require_admin)])


def named_import(workspace: Home, import_id: str) -> Import:
    if not (item := find_import(workspace, import_id)):
        raise HTTPException(404, "There is no import with that id.")
    return item


Named = Annotated[Import, Depends(named_import)]


@router.get("/imports", response_model=schemas.Page[schemas.Import])
def get_imports(
    request: Request,
    workspace: Home,
    state: Annotated[list[ImportState] | None, Query()] = None,
    needs_person: bool = False,
    limit: Limit = 100,
    cursor: RowCursor = None,
) -> AsciiJson:
    """The newest first."""
    found, onward = list_imports(
        workspace, state or (), needing_person=needs_person, before=cursor, most=limit
    )
    return paged(request, map(import_record, found), cursor=onward)


@router.get("/imports/{import_id}", response_model=schemas.Import)
def get_import(item: Named) -> AsciiJson:
    """One import, with its eight steps."""
    return AsciiJson(import_record(item))


@router.post("/imports/{import_id}/{action}", response_model=schemas.Import)
def act_on_import(workspace: Home, item: Named, action: ImportAction) -> AsciiJson:
    """Press its button, which is its `action`; or undo it."""
    return AsciiJson(import_record(act(workspace, item.id, action)))


@router.post("/games/{game_id}/reshelve", response_model=schemas.Import)
def reshelve_game(workspace: Home, game_id: str) -> AsciiJson:
    """Move a game to the right shelf. The answer is an import, which can be undone."""
    return AsciiJson(import_record(reshelve(workspace, game_id)))


@router.get("/wanted", response_model=schemas.Page[schemas.Wanted])
def get_wanted(
    request: Request, workspace: Home, system: str | None = None, state: WantedState = WantedState.WANTED
) -> AsciiJson:
    """Every wanted game, on one page."""
    return paged(request, map(wanted_record, list_wanted(workspace, system, state)))


@router.get("/wanted/fixdat", response_class=Response, responses={200: {"content": {"application/xml": {}}}})
def get_wanted_fixdat(workspace: Home, system: str | None = None) -> Response:
    """The wanted games that a list knows, as Logiqx XML."""
    write_wanted_fixdat(workspace, text := io.StringIO(), system)
    return Response(text.getvalue(), media_type="application/xml")


@router.post("/wanted", response_model=schemas.Wanted)
def monitor_release(workspace: Home, release: schemas.ListedRelease) -> AsciiJson:
    """Want a release that a reference list has."""
    return AsciiJson(wanted_record(monitor(workspace, release.system, release.name)))


@router.delete("/wanted/{wanted_id}", response_model=schemas.Wanted)
def unmonitor_release(workspace: Home, wanted_id: str) -> AsciiJson:
    """Stop wanting a game."""
    return AsciiJson(wanted_record(unmonitor(workspace, wanted_id)))


@router.post("/afresh", response_model=schemas.Afresh)
def start_testing_afresh(workspace: Home) -> AsciiJson:
    """Back up the catalogue, forget every result, and queue every game."""
    return AsciiJson({"backup": str(test_afresh(workspace).backup)})
