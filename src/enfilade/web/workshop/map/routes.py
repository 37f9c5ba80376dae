"""The calls that the map's scripts make. What they use loads NumPy, so each imports its own."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.web.core.responses import as_json
from enfilade.web.frame.layout import visit_of
from enfilade.web.workshop.calls import Sent, body_of, draft_in
from enfilade.web.workshop.map.gestures import Gesture, MapPoint

if TYPE_CHECKING:
    from enfilade.scenario.draft import Draft
    from enfilade.web.workshop.map.draft import MapDraft

S = TypeVar("S", bound=Sent)


class SentGesture(Sent, frozen=True):
    gesture: Gesture


class SentPoint(Sent, frozen=True):
    at: MapPoint


class SentReferences(Sent, frozen=True):
    references: list[str | int]


def drawn(whole: "Draft") -> object:
    from enfilade.web.workshop.map.draft import map_draft_of
    from enfilade.web.workshop.map.drawing import drawing_of

    exits = whole.scenario.victory.exits if whole.scenario else ()
    return drawing_of(map_draft_of(whole.text, whole.rules), exits)


async def edits(request: Request) -> Response:
    """The edits that a gesture stands for. To make them is the page's business."""
    from enfilade.web.workshop.map.handlers import amendment_for

    return await _answer(
        request, SentGesture, lambda draft, sent: amendment_for(draft, sent.gesture)
    )


async def numbers(request: Request) -> Response:
    return await _answer(
        request,
        SentReferences,
        lambda draft, sent: [n for each in sent.references for n in draft.numbers_of(str(each))],
    )


async def palette(request: Request) -> Response:
    from enfilade.web.workshop.map.palette import palette_of

    return await _answer(request, Sent, lambda draft, _: palette_of(draft.rules))


async def sight(request: Request) -> Response:
    from enfilade.web.workshop.map.survey import sight_from

    return await _answer(request, SentPoint, lambda draft, sent: sight_from(draft, sent.at))


async def warnings(request: Request) -> Response:
    from enfilade.web.workshop.map.draft import map_draft_of
    from enfilade.web.workshop.map.survey import warnings_of

    def work(whole: "Draft") -> object:
        return warnings_of(map_draft_of(whole.text, whole.rules), whole.scenario)

    return as_json(await to_thread.run_sync(work, await draft_in(request)))


async def _answer(
    request: Request, kind: type[S], work: Callable[["MapDraft", S], object]
) -> Response:
    from enfilade.web.workshop.map.draft import map_draft_of

    sent, visit = await body_of(request, kind), await visit_of(request)
    return as_json(
        await to_thread.run_sync(lambda: work(map_draft_of(sent.text, visit.rules), sent))
    )


ROUTES = [
    Route(f"/api/workshop/map/{call.__name__}", call, methods=["POST"])
    for call in (edits, numbers, palette, sight, warnings)
]
