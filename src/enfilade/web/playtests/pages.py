"""The pages under /playtest: the form, a run, and what can be saved from it."""

from functools import partial
from typing import Annotated

from anyio import to_thread
from markupsafe import Markup
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from enfilade.web.core.cookies import browser_of
from enfilade.web.core.query import query_of
from enfilade.web.core.refusals import ConflictError
from enfilade.web.core.responses import download, file_name
from enfilade.web.core.site import site_of
from enfilade.web.frame.layout import visit_of
from enfilade.web.frame.wording import when
from enfilade.web.playtests import playing
from enfilade.web.playtests.changes import in_words
from enfilade.web.playtests.form import controls
from enfilade.web.playtests.lifespan import run_of, runs_of
from enfilade.web.playtests.messages import MOST_GAMES, Asked

_FILE_OF = "file_of"
"""The form's parameter that names a run, whose scenario file it is to hold."""
_OWN = "own"
"""The one that names a scenario in the browser's library, which only the page's script can read."""


class _Wanted(Struct, frozen=True):
    number: Annotated[int, Meta(ge=1, le=MOST_GAMES)]
    change: Annotated[int, Meta(ge=0, le=99)] = 0


async def form_page(request: Request) -> Response:
    visit, runs, browser = await visit_of(request), runs_of(request), browser_of(request)
    asked, source = visit.query.read(Asked), visit.query.text(_FILE_OF)
    kept = {_FILE_OF, _OWN, *Asked.__struct_fields__}

    def page() -> Response:
        return visit.page(
            "playtests/form.html",
            # As it was asked, so that the draft made here still applies after a change of rules.
            state=[pair for pair in request.query_params.multi_items() if pair[0] in kept],
            controls=controls(asked, runs.most_games),
            text=source and runs.find(source).contents.text,
            runs=[
                (heading, when(heading.started), list(map(in_words, heading.asked.against)))
                for heading in runs.listed(browser)
            ],
            any_lost=bool(runs.recoverable(browser)),
        )

    return await to_thread.run_sync(page)


async def recover(request: Request) -> Response:
    await to_thread.run_sync(runs_of(request).recover, browser_of(request))
    return RedirectResponse((await visit_of(request)).link("/playtest"), 303)


async def run_page(request: Request) -> Response:
    run, visit = await run_of(request), await visit_of(request)
    heading, contents = run.heading, run.contents

    def page() -> Response:
        from enfilade.reports.playtest import STYLE

        return visit.under(playing.choice_of(run)).page(
            "playtests/run.html",
            run=heading,
            contents=contents,
            again=[*heading.asked.pairs, *[(_FILE_OF, heading.id)] * bool(contents.text)],
            report=contents.report and Markup(contents.report),
            style=STYLE,
        )

    return await to_thread.run_sync(page)


async def report_file(request: Request) -> Response:
    run = await run_of(request)
    if not (report := run.contents.report):
        raise ConflictError("this playtest has no games to report yet.")
    title = run.heading.title

    def page() -> str:
        from enfilade.reports.playtest import page_round

        return page_round(title, Markup(report))

    name = file_name(title, "playtest", suffix="html")
    return download(await to_thread.run_sync(page), name, "text/html")


async def game_file(request: Request) -> Response:
    run = await run_of(request)
    wanted = (await query_of(request)).read(_Wanted)
    await to_thread.run_sync(playing.check_game, run, wanted.number, wanted.change)
    work = partial(playing.saved_game, run, wanted.number, wanted.change)
    text = await site_of(request).workers.run(request, work)
    change = f"change {wanted.change}" if wanted.change else ""
    name = file_name(run.heading.title, f"game {wanted.number}", change, suffix="json")
    return download(text, name, "application/json")


ROUTES = [
    Route("/playtest", form_page),
    Route("/playtest/lost", recover, methods=["POST"]),
    Route("/playtest/{id}", run_page),
    Route("/playtest/{id}/report.html", report_file),
    Route("/playtest/{id}/game", game_file),
]
