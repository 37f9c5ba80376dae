"""The API of playtests, levers and packs. The docstrings are those of openapi.json."""

import io
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.words import sentence
from enfilade.web.core.choice import Choice, choice_in
from enfilade.web.core.cookies import browser_of
from enfilade.web.core.query import query_of
from enfilade.web.core.responses import as_json, download, file_name
from enfilade.web.core.scenarios import scenario_from
from enfilade.web.core.site import site_of
from enfilade.web.playtests import playing
from enfilade.web.playtests.lifespan import run_of, runs_of
from enfilade.web.playtests.messages import Asked


async def start(request: Request) -> Response:
    """Start a playtest. While another is running, the status is 409."""
    query = await query_of(request)
    choice, text = choice_in(query, site_of(request).usual), query.text("text")
    asked = query.read(Asked)
    query.finish()
    run = await to_thread.run_sync(runs_of(request).start, asked, text, choice, browser_of(request))
    return as_json(playing.standing(run), 202)


async def standing(request: Request) -> Response:
    """How far a playtest has come, and its findings once it is over."""
    return as_json(playing.standing(await run_of(request)))


async def cancel(request: Request) -> Response:
    """Stop a playtest, and keep the games played so far."""
    run = await to_thread.run_sync(runs_of(request).cancel, request.path_params["id"])
    return as_json(playing.standing(run))


async def delete(request: Request) -> Response:
    """Delete a playtest that is over, with its report."""
    await to_thread.run_sync(runs_of(request).delete, request.path_params["id"])
    return Response(status_code=204)


async def levers(request: Request) -> Response:
    """What a search for balance can turn in a scenario: each lever's name, by its key."""
    query = await query_of(request)
    choice = choice_in(query, site_of(request).usual)
    asked, text = Asked(query.text("scenario")), query.text("text")
    query.finish()
    found = (await to_thread.run_sync(playing.playtest_of, asked, text, choice)).levers
    return as_json({key: sentence(lever.name) for key, lever in found.items()})


async def pack(request: Request) -> Response:
    """A scenario's briefs, for each side and for the umpire."""
    query = await query_of(request)
    choice = choice_in(query, site_of(request).usual)
    work = partial(_zipped_pack, query.text("scenario"), query.text("text"), choice)
    query.finish()
    title, archive = await site_of(request).workers.run(request, work)
    name = file_name(title, choice.title, "pack", suffix="zip")
    return download(archive, name, "application/zip")


def _zipped_pack(name: str, text: str, choice: Choice) -> tuple[str, bytes]:
    """The scenario's title, and the archive."""
    from enfilade.reports.pack import READERS, brief

    scenario, archive = scenario_from(name, text or None, choice.rules), io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for reader in READERS:
            zipped.writestr(f"{reader}.html", brief(scenario, choice.rules, reader))
    return scenario.title, archive.getvalue()


ROUTES = [
    Route("/api/playtests", start, methods=["POST"]),
    Route("/api/playtests/{id}", standing),
    Route("/api/playtests/{id}", delete, methods=["DELETE"]),
    Route("/api/playtests/{id}/cancel", cancel, methods=["POST"]),
    Route("/api/levers", levers, methods=["GET", "POST"]),
    Route("/api/pack", pack, methods=["GET", "POST"]),
]
