"""Machines with their trust, and the activity log."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request

from bootproof.model.machines import Machine
from bootproof.services.verdicts.activity import activity_record, read_activity
from bootproof.services.verdicts.machines import find_machine, list_machines
from bootproof.services.verdicts.trust_report import machine_record
from bootproof.web.api import schemas
from bootproof.web.api.paging import MAX_ROW_NUMBER, Limit, paged
from bootproof.web.auth import Home, require_admin
from bootproof.web.responses import AsciiJson

router = APIRouter(tags=["machines"], dependencies=[Depends(require_admin)])

Number = Annotated[int | None, Query(ge=0, le=MAX_ROW_NUMBER, description="An event's `number`.")]


def named_machine(workspace: Home, name: str) -> Machine:
    if not (machine := find_machine(workspace, name)):
        raise HTTPException(404, "No machine of that name has joined.")
    return machine


@router.get("/machines", response_model=schemas.Page[schemas.Machine])
def get_machines(request: Request, workspace: Home) -> AsciiJson:
    """Every machine that has joined, on one page."""
    return paged(request, (machine_record(workspace, machine) for machine in list_machines(workspace)))


@router.get("/machines/{name}", response_model=schemas.Machine)
def get_machine(workspace: Home, machine: Annotated[Machine, Depends(named_machine)]) -> AsciiJson:
    """One machine: its emulators, and its trust on each system."""
    return AsciiJson(machine_record(workspace, machine))


@router.get("/activity", response_model=schemas.Page[schemas.Happening])
def get_activity(
    request: Request,
    workspace: Home,
    machine: str | None = None,
    before: Number = None,
    after: Number = None,
    limit: Limit = 100,
) -> AsciiJson:
    """What has happened, the newest first. With `after`, what has happened since, the oldest first."""
    found = read_activity(workspace, limit + 1, before=before, after=after, machine=machine)
    last = found[limit - 1].number if len(found) > limit else None
    onward = {"before" if after is None else "after": last}
    return paged(request, map(activity_record, found[:limit]), **onward)
