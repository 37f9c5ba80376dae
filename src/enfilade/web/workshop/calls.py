"""What the workshop's scripts send. The app keeps no scenario, so each call brings its text."""

from typing import TYPE_CHECKING, TypeVar

from anyio import to_thread
from msgspec import Struct
from starlette.requests import Request

from enfilade.web.core.query import json_in
from enfilade.web.frame.layout import visit_of

if TYPE_CHECKING:
    from enfilade.scenario.draft import Draft

T = TypeVar("T")


class Sent(Struct, frozen=True):
    text: str


async def body_of(request: Request, kind: type[T]) -> T:
    return json_in(await request.body(), kind)


async def draft_in(request: Request) -> "Draft":
    """The scenario in a request's body, under the rules in its address."""
    from enfilade.scenario.draft import draft_of  # This loads NumPy.

    sent, visit = await body_of(request, Sent), await visit_of(request)
    return await to_thread.run_sync(draft_of, sent.text, visit.rules)
