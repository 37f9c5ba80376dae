"""The JSON API: each tool at /api/TOOL, or /api/TOOL/QUESTION."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.errors import InputError
from enfilade.inputs.names import choose
from enfilade.questions.catalogue import QUESTIONS
from enfilade.questions.question import Question
from enfilade.web.core.choice import choice_in
from enfilade.web.core.query import query_of
from enfilade.web.core.responses import download
from enfilade.web.core.site import site_of
from enfilade.web.questions.jobs import Job, Output, as_text, done
from enfilade.web.questions.tools import TOOLS

MEDIA = {"json": "application/json", "csv": "text/csv", "markdown": "text/markdown"}
_MOST_REMEMBERED, _LARGEST_REMEMBERED = 2_000, 4_000
_SUFFIXES = {"csv": "csv", "markdown": "md"}


async def answer(request: Request) -> Response:
    """The odds of a single roll are remembered, since a table asks the same few again and again."""
    known, asked = site_of(request).answers, (request.scope["path"], request.scope["query_string"])
    if request.method == "GET" and asked in known:
        return Response(known[asked], media_type=MEDIA["json"])
    name, kind = _asked(**request.path_params)
    query = await query_of(request)
    choice = choice_in(query, site_of(request).usual)
    form = query.read(Output).format
    job = Job(name, query.read(kind) if kind else None, query.read(TOOLS[name].options), choice)
    query.finish()
    text = await done(request, as_text, job, form)
    if form in _SUFFIXES:
        return download(text, f"{kind.command if kind else name}.{_SUFFIXES[form]}", MEDIA[form])
    repeats = request.method == "GET" and name == "odds" and job.is_quick
    if repeats and len(asked[1]) + len(text) <= _LARGEST_REMEMBERED:
        if len(known) >= _MOST_REMEMBERED:
            del known[next(iter(known))]
        known[asked] = text
    return Response(text, media_type=MEDIA["json"])


def _asked(tool: str, command: str | None = None) -> tuple[str, type[Question] | None]:
    if command is None and tool in QUESTIONS:  # As on the command line: enfilade firefight
        return "odds", QUESTIONS[tool]
    try:
        name = choose(tool, TOOLS, "tool")
    except InputError as error:
        raise HTTPException(404, error.problem) from None
    if command is None and not TOOLS[name].alone:
        raise InputError(f"name a question, as in /api/{name}/fire.")
    return name, None if command is None else TOOLS[name].question(command)


ROUTES = [
    Route("/api/{tool}", answer, methods=["GET", "POST"]),
    Route("/api/{tool}/{command}", answer, methods=["GET", "POST"]),
]
