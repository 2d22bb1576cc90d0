"""The whole application of `serve`: the API, with a fleet behind it."""

from fastapi import FastAPI

from bootproof.fleet.server import Fleet
from bootproof.web.api import agent, imports, jobs
from bootproof.web.app import create_app
from bootproof.web.pages.mounting import mount_pages
from bootproof.web.pages.rendering import compile_templates


def fleet_app(fleet: Fleet) -> FastAPI:
    app = create_app(fleet.workspace, [jobs.router, agent.router, imports.router], agent.UPLOAD_LIMITS)
    app.state.fleet, app.state.is_stopping = fleet, lambda: False
    mount_pages(app)
    compile_templates()
    return app
