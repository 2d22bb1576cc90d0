"""The recognition library as a live service."""

from collections.abc import Iterator

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from bootproof.services.collection.recognition.messages import Header, Matches, Question
from bootproof.services.collection.recognition.service import answer
from bootproof.services.collection.recognition.sources import LocalLibrary
from bootproof.services.workspace import Workspace
from bootproof.web.auth import Home, require_library

router = APIRouter(tags=["recognition"], dependencies=[Depends(require_library)])

_QUESTION = {"required": True, "content": {"application/json": {"schema": Question.model_json_schema()}}}


@router.get("/recognition", response_model=Header)
def about_library(workspace: Home) -> Response:
    """The library's format, and its edition."""
    return _answered(workspace, "GET", "/recognition")


@router.post("/recognition/nearest", response_model=Matches, openapi_extra={"requestBody": _QUESTION})
async def nearest_references(request: Request, workspace: Home) -> Response:
    """The few references that share the most of these search keys."""
    return await run_in_threadpool(_answered, workspace, "POST", "/recognition/nearest", await request.body())


@router.get(
    "/recognition/file",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/gzip": {}}}},
)
def library_file(workspace: Home) -> StreamingResponse:
    """The whole library, as `library export` writes it."""

    def parts() -> Iterator[bytes]:
        with workspace.catalogue.reading() as connection:
            yield from filter(None, answer(LocalLibrary(connection), "GET", "/recognition/file", b"").body)

    return StreamingResponse(parts(), media_type="application/gzip")


def _answered(workspace: Workspace, method: str, path: str, body: bytes = b"") -> Response:
    with workspace.catalogue.reading() as connection:
        reply = answer(LocalLibrary(connection), method, path, body)
        return Response(b"".join(reply.body), reply.status, media_type=reply.content_type)
