"""The front page and the lab's, which lead to all the others."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.questions.catalogue import PROCEDURES, QUESTIONS
from enfilade.questions.question import Question
from enfilade.web.frame.layout import visit_of
from enfilade.web.questions.tools import TOOLS

TITLES = {
    "fit": "Find the dice",
    "matrix": "Kill matrix",
    "table": "Odds tables",
    "list": "Ratings",
}
"""Of the tools that have a page with no question."""


def groups() -> dict[str, list[type[Question]]]:
    """The questions as the menus have them."""
    single = list(PROCEDURES.values())
    return {
        "crossfire": [kind for kind in single if kind.base_rules == "standard"],
        "battlefront": [kind for kind in single if kind.base_rules != "standard"],
        "engagements": [kind for kind in QUESTIONS.values() if kind not in single],
    }


async def home(request: Request) -> Response:
    return (await visit_of(request)).page("questions/home.html", groups=groups())


async def lab(request: Request) -> Response:
    return (await visit_of(request)).page(
        "questions/lab.html", groups=groups(), tools=TOOLS, titles=TITLES
    )


ROUTES = [Route("/", home), Route("/lab", lab)]
