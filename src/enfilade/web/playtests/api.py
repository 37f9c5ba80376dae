"""The API under /api/playtests and /api/pack. The docstrings are those of openapi.json."""

import io
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.web.core.choice import Choice, choice_in
from enfilade.web.core.files import as_json, download, scenario_from
from enfilade.web.core.query import query_of
from enfilade.web.core.site import site_of
from enfilade.web.playtests.runs import Asked, Run, run_of, runs_of


async def start(request: Request) -> Response:
    """Start a playtest. While another is running, the status is 409."""
    query = await query_of(request)
    choice, text = choice_in(query, site_of(request).usual), query.text("text")
    asked = query.read(Asked)
    query.finish()
    run = await to_thread.run_sync(Run, asked, text, choice)
    runs_of(request).start(run)
    return as_json(run.standing, 202)


async def standing(request: Request) -> Response:
    """How far a playtest has come, and its findings once it is over."""
    return as_json(run_of(request).standing)


async def cancel(request: Request) -> Response:
    """Stop a playtest, and keep the games played so far."""
    run = run_of(request)
    run.stop.set()
    return as_json(run.standing)


async def pack(request: Request) -> Response:
    """A scenario's briefs, for each side and for the umpire."""
    query = await query_of(request)
    choice = choice_in(query, site_of(request).usual)
    work = partial(_zipped_pack, query.text("scenario"), query.text("text"), choice)
    query.finish()
    archive = await site_of(request).workers.run(request, work)
    return download(archive, "pack.zip", "application/zip")


def _zipped_pack(name: str, text: str, choice: Choice) -> bytes:
    from enfilade.reports.pack import READERS, brief

    scenario, archive = scenario_from(name, text or None, choice.rules), io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for reader in READERS:
            zipped.writestr(f"{reader}.html", brief(scenario, choice.rules, reader))
    return archive.getvalue()


ROUTES = [
    Route("/api/playtests", start, methods=["POST"]),
    Route("/api/playtests/{id}", standing),
    Route("/api/playtests/{id}/cancel", cancel, methods=["POST"]),
    Route("/api/pack", pack, methods=["GET", "POST"]),
]
