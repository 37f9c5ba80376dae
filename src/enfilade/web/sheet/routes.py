"""The quick reference, as a page to print and as a file."""

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.names import choose
from enfilade.reports.quick_reference import (
    GAMES,
    STYLE,
    game_of,
    quick_reference,
    quick_reference_page,
)
from enfilade.web.core.responses import download
from enfilade.web.frame.layout import PageVisit, visit_of


async def sheet(request: Request) -> Response:
    visit = await visit_of(request)
    game = _game(visit)
    reference = await to_thread.run_sync(quick_reference, visit.rules, game)
    return visit.page("sheet/page.html", reference=reference, style=STYLE, games=GAMES, game=game)


async def sheet_file(request: Request) -> Response:
    visit = await visit_of(request)
    page = await to_thread.run_sync(quick_reference_page, visit.rules, _game(visit))
    return download(page, "quick-reference.html", "text/html")


def _game(visit: PageVisit) -> str:
    return choose(visit.query.text("game") or game_of(visit.rules), GAMES, "game")


ROUTES = [
    Route("/sheet", sheet),
    Route("/sheet/quick-reference.html", sheet_file),
]
