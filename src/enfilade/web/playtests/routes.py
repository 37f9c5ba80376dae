"""The pages under /playtest, and the API under /api/playtests and /api/pack."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

from anyio import CancelScope, to_thread
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from enfilade.inputs.errors import InputError
from enfilade.web.core.choice import Choice, choice_in
from enfilade.web.core.query import query_of
from enfilade.web.core.site import Site, site_of
from enfilade.web.frame.layout import visit_of
from enfilade.web.playtests.form import controls, pairs_of
from enfilade.web.playtests.packs import zipped_pack
from enfilade.web.playtests.runs import MOST_GAMES, Asked, Run, Runs

if TYPE_CHECKING:
    from enfilade.playtest import Findings
    from enfilade.playtest.trials import Trial


class _Wanted(Struct, frozen=True):
    number: Annotated[int, Meta(ge=1, le=MOST_GAMES)]
    change: Annotated[int, Meta(ge=0, le=99)] = 0


@asynccontextmanager
async def lifespan(site: Site) -> AsyncIterator[dict[str, object]]:
    runs = Runs()
    try:
        yield {"playtests": runs}
    finally:
        with CancelScope(shield=True):
            await to_thread.run_sync(runs.close)


async def form_page(request: Request) -> Response:
    visit = await visit_of(request)
    asked = visit.query.read(Asked)
    return visit.page(
        "playtests/form.html",
        state=pairs_of(asked) if asked != Asked() else (),
        controls=await to_thread.run_sync(controls, asked),
        runs=_runs(request).recent,
    )


async def run_page(request: Request) -> Response:
    run = _run(request)
    from enfilade.reports.playtest import STYLE, report  # Quick, once there has been a run.

    visit = (await visit_of(request)).under(run.choice)
    state, found = run.state, run.found
    drawn = await to_thread.run_sync(report, found) if found and found.games else None
    return visit.page("playtests/run.html", run=run, run_state=state, report=drawn, style=STYLE)


async def report_file(request: Request) -> Response:
    found = _findings(_run(request))
    from enfilade.reports.playtest import report_page

    page = await to_thread.run_sync(report_page, found)
    return HTMLResponse(page, headers=_download("playtest.html"))


async def game_file(request: Request) -> Response:
    run = _run(request)
    wanted = (await query_of(request)).read(_Wanted)
    if wanted.change >= len(run.test.trials):
        raise InputError("this playtest has no such change.", ("change",))
    work = partial(_saved_game, run.test.trials[wanted.change], run.test.seed, wanted.number)
    text = await site_of(request).workers.run(request, work)
    headers = _download(f"game-{wanted.number}.json")
    return Response(text, media_type="application/json", headers=headers)


async def start(request: Request) -> Response:
    query = await query_of(request)
    choice, text = choice_in(query, site_of(request).usual), query.text("text")
    asked = query.read(Asked)
    query.finish()
    run = await to_thread.run_sync(_prepared, asked, text, choice)
    _runs(request).start(run)
    return JSONResponse(_standing(run), 202)


async def standing(request: Request) -> Response:
    return JSONResponse(_standing(_run(request)))


async def cancel(request: Request) -> Response:
    run = _run(request)
    run.stop.set()
    return JSONResponse(_standing(run))


async def pack_file(request: Request) -> Response:
    query = await query_of(request)
    choice = choice_in(query, site_of(request).usual)
    work = partial(zipped_pack, query.text("scenario"), query.text("text"), choice)
    query.finish()
    archive = await site_of(request).workers.run(request, work)
    return Response(archive, media_type="application/zip", headers=_download("pack.zip"))


def _prepared(asked: Asked, text: str, choice: Choice) -> Run:
    from enfilade.playtest import Playtest, ScenarioText

    test = Playtest(
        ScenarioText(asked.scenario, text) if text else asked.scenario,
        choice.rules,
        attacker=asked.attacker,
        defender=asked.defender,
        seed=asked.seed,
        against=asked.against,
        files=False,
    )
    again = [pair for pair in pairs_of(asked) if not (text and pair[0] == "scenario")]
    return Run(test, asked, choice, again)


def _standing(run: Run) -> dict[str, object]:
    from enfilade.questions.playtest import as_json

    state = run.state  # Read first, so that a run which is said to be over has its findings.
    return {
        "id": run.id,
        "page": f"/playtest/{run.id}",
        "state": state,
        **run.progress,
        "message": run.failure or None,
        "findings": as_json(run.found) if run.found else None,
    }


def _saved_game(trial: "Trial", seed: int, number: int) -> str:
    from enfilade.game import dumps
    from enfilade.playtest.batches import recorded

    return dumps(recorded(trial, seed, number))


def _runs(request: Request) -> Runs:
    runs: Runs = request.state.playtests
    return runs


def _run(request: Request) -> Run:
    return _runs(request).find(request.path_params["id"])


def _findings(run: Run) -> "Findings":
    if not (run.found and run.found.games):
        raise HTTPException(409, "this playtest has no games to report yet.")
    return run.found


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


ROUTES = [
    Route("/playtest", form_page),
    Route("/playtest/{id}", run_page),
    Route("/playtest/{id}/report.html", report_file),
    Route("/playtest/{id}/game", game_file),
    Route("/api/playtests", start, methods=["POST"]),
    Route("/api/playtests/{id}", standing),
    Route("/api/playtests/{id}/cancel", cancel, methods=["POST"]),
    Route("/api/pack", pack_file, methods=["GET", "POST"]),
]
