"""The routes that agents use. `model/wire.py` describes the exchange."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.responses import FileResponse
from starlette.concurrency import run_in_threadpool

from bootproof.fleet.agent_sessions import StrangerError
from bootproof.fleet.remote_test import LeaseLostError, OutOfTurnError, RemoteTest
from bootproof.fleet.server import Fleet
from bootproof.model import wire
from bootproof.model.machines import Token
from bootproof.services.admin.tokens import list_tokens
from bootproof.services.verdicts.machines import mark_seen
from bootproof.web.api.jobs import TheFleet
from bootproof.web.auth import MachineToken

router = APIRouter(prefix="/agent", tags=["agent"])
UPLOAD_LIMITS = {"/agent/jobs/*/trials/*": wire.MAX_MESSAGE_BYTES}

_GLANCE_SECONDS = 0.05
# Another process may have queued something, of which this one gets no news.
_ASK_AGAIN_SECONDS = 1
# Even a claim that asks for no waiting gets the job that it has just been given.
_PREPARING_SECONDS = 5
_GONE = "This attempt is not, or is no longer, this machine's. Claim again."

_M = TypeVar("_M", bound=wire.Message)
TrialNumber = Annotated[int, Path(ge=0, lt=wire.MAX_TRIALS)]


async def _body(request: Request) -> bytes:
    return await request.body()


async def _attempt(fleet: TheFleet, token: MachineToken, attempt: str) -> RemoteTest:
    with _refusals():
        return fleet.agents.attempt(token.name, attempt)


Body = Annotated[bytes, Depends(_body)]
Own = Annotated[RemoteTest, Depends(_attempt)]


def _takes(message: type[wire.Message]) -> dict[str, Any]:
    """For the OpenAPI schema: bodies are decoded by hand, since names may hold undecodable bytes."""
    schema = message.model_json_schema()
    parts = schema.pop("$defs", {})

    def inlined(value: Any) -> Any:
        if isinstance(value, dict):
            whole = parts[value["$ref"].rpartition("/")[2]] if "$ref" in value else value
            return {key: inlined(each) for key, each in whole.items()}
        return list(map(inlined, value)) if isinstance(value, list) else value

    return {"requestBody": {"required": True, "content": {"application/json": {"schema": inlined(schema)}}}}


@router.post("/hello", response_model=wire.Welcome, openapi_extra=_takes(wire.Hello))
def hello(fleet: TheFleet, token: MachineToken, body: Body) -> Response:
    """Join, or report a change of set-up."""
    if (protocol := _decoded(_Versioned, body).protocol) != wire.PROTOCOL:
        older = "agent" if protocol < wire.PROTOCOL else "server"
        raise HTTPException(
            426, f"The agent speaks protocol {protocol} and the server {wire.PROTOCOL}. Upgrade the {older}."
        )
    return _answer(fleet.agents.hello(token.name, _decoded(wire.Hello, body)))


@router.post("/claim", response_model=wire.Offer, openapi_extra=_takes(wire.Claim))
async def claim(request: Request, fleet: TheFleet, token: MachineToken, body: Body) -> Response:
    """Ask for a game. The answer waits until there is one, or until `wait` has passed."""
    asked, agents, began = _decoded(wire.Claim, body), fleet.agents, time.monotonic()
    with _refusals():
        await run_in_threadpool(agents.arrive, token.name, asked)
    news, tried_at = -1, began
    while not asked.busy and not request.app.state.is_stopping() and not await request.is_disconnected():
        engaged = agents.is_engaged(token.name)
        if engaged or news != fleet.queue.news or time.monotonic() - tried_at > _ASK_AGAIN_SECONDS:
            news, tried_at = -1 if engaged else fleet.queue.news, time.monotonic()
            if job := await run_in_threadpool(_offer, fleet, token):
                return _answer(wire.Offer(job=job))
        if time.monotonic() - began > max(asked.wait, _PREPARING_SECONDS * agents.is_engaged(token.name)):
            break
        await asyncio.sleep(_GLANCE_SECONDS)
    return _answer(wire.Offer())


def _offer(fleet: Fleet, token: Token) -> wire.JobOffer | None:
    # AccessMiddleware saw the token before the claim began to wait.
    if token not in list_tokens(fleet.workspace):
        raise HTTPException(401, "This token has been revoked.")
    return fleet.agents.offer(token.name)


@router.get("/jobs/{attempt}/checksums", response_model=wire.Checksums)
def get_checksums(own: Own) -> Response:
    """The SHA-256 of each of the job's files."""
    with _refusals():
        own.renew()
        return _answer(own.parcel.checksums())


@router.get("/jobs/{attempt}/files/{index}", response_class=FileResponse)
def get_job_file(own: Own, index: Annotated[int, Path(ge=0)]) -> FileResponse:
    """One of the job's files. Honours `Range`."""
    if index >= len(own.parcel.paths):
        raise HTTPException(404, "The job has no such file.")
    with _refusals():
        own.renew()
        path = own.parcel.paths[index]
        return FileResponse(path, media_type="application/octet-stream", stat_result=path.stat())


@router.post("/jobs/{attempt}/alive", status_code=204)
def stay_alive(own: Own, fleet: TheFleet, token: MachineToken) -> None:
    """Renew the lease."""
    with _refusals():
        own.renew()
    mark_seen(fleet.workspace, token.name)


@router.post("/jobs/{attempt}/trials/{trial}", status_code=204, openapi_extra=_takes(wire.TrialStart))
def start_trial(own: Own, trial: TrialNumber, body: Body) -> None:
    """Name the emulator that is about to start."""
    with _refusals():
        own.start(trial, _decoded(wire.TrialStart, body))


@router.post(
    "/jobs/{attempt}/trials/{trial}/steps/{step}",
    response_model=wire.StepAnswer,
    openapi_extra=_takes(wire.TrialStep),
)
def show_step(own: Own, trial: TrialNumber, step: Annotated[int, Path(ge=0)], body: Body) -> Response:
    """Send the new pictures and log lines, and be told what to do next."""
    with _refusals():
        return _answer(own.step(trial, step, _decoded(wire.TrialStep, body)))


@router.post(
    "/jobs/{attempt}/trials/{trial}/end",
    response_model=wire.TrialOutcome,
    openapi_extra=_takes(wire.TrialEnd),
)
def end_trial(own: Own, trial: TrialNumber, body: Body) -> Response:
    """Send the emulator's last words."""
    with _refusals():
        return _answer(own.end(trial, _decoded(wire.TrialEnd, body)))


@router.post("/jobs/{attempt}/return", status_code=204, openapi_extra=_takes(wire.HandBack))
def hand_back(own: Own, body: Body) -> None:
    """Give the job back without a verdict."""
    own.hand_back(_decoded(wire.HandBack, body))


class _Versioned(wire.Message):
    protocol: int = wire.PROTOCOL


def _decoded(message: type[_M], body: bytes) -> _M:
    try:
        return message.decode(body)
    except ValueError:
        raise HTTPException(422, f"The body is no valid {message.__name__.strip('_')} message.") from None


def _answer(message: wire.Message) -> Response:
    return Response(message.encode(), media_type="application/json")


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except LeaseLostError:
        raise HTTPException(410, _GONE) from None
    except StrangerError:
        raise HTTPException(428, "Say hello first.") from None
    except OutOfTurnError as error:
        raise HTTPException(422, str(error)) from None
    except OSError as error:
        raise HTTPException(404, f"The server cannot read a file of this job: {error.strerror}.") from None
