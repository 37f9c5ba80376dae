"""The editor's page, and the calls that its scripts make.

What reads a scenario is imported when it is first wanted, since that loads NumPy.
"""

from typing import Literal

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.editing import Edit
from enfilade.inputs.errors import Key
from enfilade.web.core.refusals import MissingError
from enfilade.web.core.responses import as_json
from enfilade.web.frame.layout import visit_of
from enfilade.web.workshop import library
from enfilade.web.workshop import map as table_map
from enfilade.web.workshop.calls import Sent, body_of, draft_in


class EditsSent(Sent, frozen=True):
    edits: list[Edit]


class PanelWanted(Sent, frozen=True):
    mapped: bool = True
    opened: frozenset[Key] | None = None


class KeyWanted(Sent, frozen=True):
    key: Key


class PrintoutWanted(Sent, frozen=True):
    printout: Literal["attacker", "defender", "umpire", "map"]


async def editor(request: Request) -> Response:
    visit = await visit_of(request)
    return visit.page("workshop/editor.html", [("id", visit.query.text("id"))])


async def edit(request: Request) -> Response:
    """The text that some edits lead to. To keep it is the browser's business."""
    from enfilade.scenario.editing import amended, shifts

    sent, visit = await body_of(request, EditsSent), await visit_of(request)
    text = await to_thread.run_sync(amended, sent.text, sent.edits, visit.rules)
    title, shifted = library.title_of(text), any(map(shifts, sent.edits))
    return as_json({"text": text, "title": title, "shifts": shifted})


async def view(request: Request) -> Response:
    from enfilade.web.workshop.panels.findings import mistakes_in

    draft = await draft_in(request)
    drawn = await to_thread.run_sync(table_map.drawn, draft)
    return as_json({"document": draft.document, "mistakes": mistakes_in(draft), "map": drawn})


async def panel(request: Request) -> Response:
    from enfilade.web.workshop.panels import PANELS, panel_html
    from enfilade.web.workshop.panels.findings import mistakes_in, quick_warnings_in

    if (name := request.path_params["name"]) not in PANELS:
        raise MissingError("there is no such form.")
    draft, wanted = await draft_in(request), await body_of(request, PanelWanted)

    def reply() -> Response:
        html = panel_html(name, draft, wanted.mapped, wanted.opened)
        mistakes = [each for each in mistakes_in(draft) if each.tab == name]
        warnings = [each for each in quick_warnings_in(draft) if each.tab == name]
        return as_json({"html": html, "mistakes": mistakes, "warnings": warnings})

    return await to_thread.run_sync(reply)


async def check(request: Request) -> Response:
    from enfilade.web.workshop.panels import check_html

    return as_json({"html": await to_thread.run_sync(check_html, await draft_in(request))})


async def place(request: Request) -> Response:
    """A form's key as the file has it, and any edits that are needed for it to be there."""
    from enfilade.scenario.editing import in_the_file

    draft, wanted = await draft_in(request), await body_of(request, KeyWanted)
    edits, key = in_the_file(wanted.key, draft)
    return as_json({"edits": edits, "key": key})


async def house_rules(request: Request) -> Response:
    from enfilade.web.workshop.panels.special import copied_in

    return as_json({"edits": copied_in((await visit_of(request)).rules)})


async def printout(request: Request) -> Response:
    from enfilade.web.workshop.printing import printout_html

    draft, wanted = await draft_in(request), await body_of(request, PrintoutWanted)
    return as_json({"html": await to_thread.run_sync(printout_html, draft, wanted.printout)})


_CALLS = {
    "edit": edit,
    "view": view,
    "panel/{name}": panel,
    "check": check,
    "place": place,
    "print": printout,
}
ROUTES = [
    Route("/workshop/edit", editor),
    Route("/api/workshop/rules", house_rules),
    *(Route(f"/api/workshop/{path}", call, methods=["POST"]) for path, call in _CALLS.items()),
    *library.ROUTES,
    *table_map.ROUTES,
]
