"""The workshop's front page, and the ways in which a scenario comes into it and goes out."""

from contextlib import suppress
from pathlib import Path

from anyio import to_thread
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.editing import Set, edited, value_at
from enfilade.inputs.errors import InputError
from enfilade.inputs.files import parse_toml, read_text
from enfilade.scenario.loading import FAMILIES, SHIPPED, scenario_text
from enfilade.web.core.choice import Choice
from enfilade.web.core.packing import packed, unpacked
from enfilade.web.core.responses import as_json, download, file_name
from enfilade.web.core.scenarios import shipped_scenario
from enfilade.web.frame.layout import visit_of
from enfilade.web.workshop.calls import Sent, body_of

UNTITLED = "Untitled scenario"
_LONGEST_TITLE = 100


class Start(Struct, frozen=True):
    source: str | None = None
    """What `enfilade play` would take, or "blank", or the name of the file that held `text`."""
    text: str | None = None
    link: str | None = None


async def page(request: Request) -> Response:
    visit = await visit_of(request)
    shipped = await to_thread.run_sync(lambda: [shipped_scenario(name) for name in SHIPPED])
    return visit.page("workshop/library.html", shipped=shipped, families=FAMILIES)


async def start(request: Request) -> Response:
    """A scenario's text and title. A file with mistakes is given back as it came."""
    asked = await body_of(request, Start)
    text = await to_thread.run_sync(_text_of, asked)
    name = (asked.source or "").partition(".")[0][:_LONGEST_TITLE]
    return as_json({"text": text, "title": title_of(text) or name or UNTITLED})


def _text_of(asked: Start) -> str:
    if asked.link is not None:
        if (text := unpacked(asked.link)) is None:
            raise InputError("the scenario in this link is damaged or cut short. Copy all of it.")
        return text
    if asked.text is not None:
        if not asked.text.strip():
            raise InputError("this file is empty. If it is open in an editor, save it first.")
        return asked.text
    if asked.source == "blank":
        return read_text(Path(__file__).with_name("blank.toml"))
    name, text = scenario_text(asked.source or "", files=False)
    if name in SHIPPED:  # The lobby will offer the two side by side.
        return edited(text, [Set(("title",), f"{title_of(text)} (my copy)")])
    return text


def title_of(text: str) -> str:
    with suppress(InputError):
        return " ".join(str(value_at(parse_toml(text), ("title",)) or "").split())[:_LONGEST_TITLE]
    return ""


async def link(request: Request) -> Response:
    """A link's rules, and the scenario to follow its #, which no host is ever sent."""
    if (letters := packed((await body_of(request, Sent)).text)) is None:
        raise InputError("this scenario is too long for a link. Send its file instead.")
    choice = (await visit_of(request)).choice
    query = "" if choice.pairs == Choice().pairs else choice.query
    return as_json({"query": query, "fragment": f"scenario={letters}"})


async def file(request: Request) -> Response:
    text = (await body_of(request, Sent)).text
    name = file_name(title_of(text) or UNTITLED, suffix="toml")
    return download(text, name, "application/toml")


ROUTES = [
    Route("/workshop", page),
    Route("/api/workshop/start", start, methods=["POST"]),
    Route("/api/workshop/link", link, methods=["POST"]),
    Route("/api/workshop/file", file, methods=["POST"]),
]
