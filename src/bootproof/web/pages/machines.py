"""The machines, with their trust."""

from typing import Annotated

from fastapi import Form, Request, Response

from bootproof.model.machines import Role
from bootproof.services.admin.tokens import add_token
from bootproof.services.verdicts.machines import list_machines
from bootproof.services.verdicts.trust_report import machine_record
from bootproof.web.auth import Home
from bootproof.web.pages.rendering import page_router, render

router = page_router("/machines")


@router.get("")
def machines_page(request: Request, workspace: Home) -> Response:
    machines = [machine_record(workspace, machine) for machine in list_machines(workspace)]
    return render(request, "machines.html", machines=machines)


@router.post("")
def add_machine(request: Request, workspace: Home, name: Annotated[str, Form()] = "") -> Response:
    """The token is in this answer only."""
    secret = add_token(workspace, name.strip(), Role.MACHINE)
    server = request.headers.get("origin") or str(request.base_url).rstrip("/")
    return render(request, "new_machine.html", name=name.strip(), secret=secret, server=server)
