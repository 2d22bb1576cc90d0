"""The wall of title screens, and a system's lists and achievement upgrades."""

from typing import Annotated, Literal

from fastapi import Depends, HTTPException, Query, Request, Response

from bootproof.identity.have_missing import ReleaseState, totals_of
from bootproof.model.identity import Status
from bootproof.model.problems import Code
from bootproof.model.text import for_searching
from bootproof.services.references.dats import indexed_lists
from bootproof.services.workspace import Workspace
from bootproof.web.auth import Home
from bootproof.web.have_missing_counts import HaveMissingCounts
from bootproof.web.overview import summed, tests_under_way, totals_by_system, wall, wanted_names
from bootproof.web.pages.many_games import ACTIONS
from bootproof.web.pages.rendering import Position, render, stretch
from bootproof.web.pages.routes import page_router
from bootproof.web.pages.wall_filters import WallFilters
from bootproof.web.pages.wording import NO_SYSTEM

router = page_router()

_WALL_PAGE = 60
Search = Annotated[str, Query(max_length=200)]


def _system(workspace: Home, system: str) -> str | None:
    if system != NO_SYSTEM and system not in workspace.systems:
        raise HTTPException(404, "There is no such system.")
    return None if system == NO_SYSTEM else system


OneSystem = Annotated[str | None, Depends(_system)]


class _WallQuery(WallFilters):
    after: str = ""


Asked = Annotated[_WallQuery, Query()]


@router.get("/games")
def all_games(request: Request, workspace: Home, asked: Asked) -> Response:
    return _wall(request, workspace, asked, None, whole=True)


@router.get("/systems/{system}")
def system_games(request: Request, workspace: Home, chosen: OneSystem, asked: Asked) -> Response:
    return _wall(request, workspace, asked, chosen, whole=False)


def _wall(
    request: Request, workspace: Workspace, asked: _WallQuery, system: str | None, *, whole: bool
) -> Response:
    """Each count is that of the games which its link shows."""
    by_system = totals_by_system(workspace, asked.before_show)
    matching = totals_by_system(workspace, asked.selection) if asked.show else by_system
    here = [each for each in by_system if whole or each == system]
    found = wall(
        workspace, [each for each in here if each in matching], asked.selection, _WALL_PAGE + 1, asked.after
    )
    return render(
        request,
        "wall.html",
        asked=asked,
        system=system,
        whole=whole,
        scope="" if whole else system or NO_SYSTEM,
        systems=matching,
        totals=summed(by_system[each] for each in here),
        matching=sum(matching[each].games for each in here if each in matching),
        games=found[:_WALL_PAGE],
        more=bool(found[_WALL_PAGE:]),
        under_way=tests_under_way(workspace),
        statuses=Status,
        codes=Code,
        actions=ACTIONS,
    )


@router.get("/systems/{system}/lists")
def system_lists(
    request: Request,
    workspace: Home,
    chosen: OneSystem,
    q: Search = "",
    show: Literal["", "have", "missing", "upgradable"] = "",
    one: bool = False,
    after: Position = 0,
) -> Response:
    lists = [each for each, system in indexed_lists(workspace) if chosen and system == chosen]
    counts: HaveMissingCounts = request.app.state.have_missing_counts
    count = counts.releases(chosen, one_each=one) if chosen and lists else None
    items, words = (count and count.value) or [], for_searching(q).split()
    covered = ReleaseState(show).covers if show else tuple(ReleaseState)
    found = [item for item in items if item.state in covered]
    for word in words:
        found = [item for item in found if word in for_searching(item.name)]
    shown, onward = stretch(found, after)
    return render(
        request,
        "lists.html",
        system=chosen,
        lists=lists,
        count=count,
        states=totals_of(item.state for item in items),
        items=shown,
        onward=onward,
        asked={"q": q, "show": show, "one": one},
        wanted=wanted_names(workspace, chosen),
    )


@router.get("/systems/{system}/achievements")
def system_achievements(
    request: Request, workspace: Home, chosen: OneSystem, after: Position = 0
) -> Response:
    counts: HaveMissingCounts = request.app.state.have_missing_counts
    count = counts.achievements()
    every, upgrades = (count.value.totals, count.value.upgrades) if count.value else ([], [])
    upgrades, onward = stretch([game for game in upgrades if game.system == chosen], after)
    return render(
        request,
        "achievements.html",
        system=chosen,
        count=count,
        totals=next((each for each in every if each.system == chosen), None),
        upgrades=upgrades,
        wanted=wanted_names(workspace, chosen),
        onward=onward,
    )
