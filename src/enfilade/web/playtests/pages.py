"""The pages under /playtest: the form, a run, and what can be saved from it."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from anyio import to_thread
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.errors import InputError
from enfilade.web.core.files import download
from enfilade.web.core.query import query_of
from enfilade.web.core.site import site_of
from enfilade.web.frame.layout import visit_of
from enfilade.web.playtests.form import controls
from enfilade.web.playtests.runs import MOST_GAMES, Asked, Run, run_of, runs_of

if TYPE_CHECKING:
    from enfilade.playtest import Findings
    from enfilade.playtest.trials import Trial


class _Wanted(Struct, frozen=True):
    number: Annotated[int, Meta(ge=1, le=MOST_GAMES)]
    change: Annotated[int, Meta(ge=0, le=99)] = 0


async def form_page(request: Request) -> Response:
    visit = await visit_of(request)
    asked = visit.query.read(Asked)
    return visit.page(
        "playtests/form.html",
        state=asked.pairs if asked != Asked() else (),
        controls=await to_thread.run_sync(controls, asked),
        runs=runs_of(request).recent,
    )


async def run_page(request: Request) -> Response:
    run = run_of(request)
    from enfilade.reports.playtest import STYLE, report  # Quick, once there has been a run.

    visit = (await visit_of(request)).under(run.choice)
    state, found = run.state, run.found
    drawn = await to_thread.run_sync(report, found) if found and found.games else None
    return visit.page("playtests/run.html", run=run, run_state=state, report=drawn, style=STYLE)


async def report_file(request: Request) -> Response:
    found = _findings(run_of(request))
    from enfilade.reports.playtest import report_page

    page = await to_thread.run_sync(report_page, found)
    return download(page, "playtest.html", "text/html")


async def game_file(request: Request) -> Response:
    run = run_of(request)
    wanted = (await query_of(request)).read(_Wanted)
    if wanted.change >= len(run.test.trials):
        raise InputError("this playtest has no such change.", ("change",))
    work = partial(_saved_game, run.test.trials[wanted.change], run.test.seed, wanted.number)
    text = await site_of(request).workers.run(request, work)
    return download(text, f"game-{wanted.number}.json", "application/json")


def _saved_game(trial: "Trial", seed: int, number: int) -> str:
    from enfilade.game import dumps
    from enfilade.playtest.batches import recorded

    return dumps(recorded(trial, seed, number))


def _findings(run: Run) -> "Findings":
    if not (run.found and run.found.games):
        raise HTTPException(409, "this playtest has no games to report yet.")
    return run.found


ROUTES = [
    Route("/playtest", form_page),
    Route("/playtest/{id}", run_page),
    Route("/playtest/{id}/report.html", report_file),
    Route("/playtest/{id}/game", game_file),
]
