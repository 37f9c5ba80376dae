"""The page that backs up and restores, and the app's part in each. The page writes the file."""

import msgspec
from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.inputs.errors import InputError
from enfilade.web.backup.parts import PARTS
from enfilade.web.core.cookies import browser_of
from enfilade.web.core.refusals import MissingError
from enfilade.web.core.responses import as_json
from enfilade.web.core.site import site_of
from enfilade.web.frame.layout import visit_of


async def page(request: Request) -> Response:
    return (await visit_of(request)).page("backup/page.html")


async def gather(request: Request) -> Response:
    folder, browser = site_of(request).data, browser_of(request)
    found = await to_thread.run_sync(
        lambda: {name: list(part.items(folder, browser)) for name, part in PARTS.items()}
    )
    parts = {name: list(filter(None, items)) for name, items in found.items()}
    withheld = sum(items.count(None) for items in found.values())
    response = as_json({"parts": parts, "withheld": withheld})
    response.headers["cache-control"] = "no-store"
    return response


async def restore(request: Request) -> Response:
    """One item at a time, so that a backup of any size can be restored."""
    if not (part := PARTS.get(request.path_params["part"])):
        raise MissingError("a later version of Enfilade made this. Update this one.")
    folder, browser, item = site_of(request).data, browser_of(request), await request.body()
    try:
        return as_json({"new": await to_thread.run_sync(part.restore, folder, browser, item)})
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError("this part of the backup is damaged.") from None


ROUTES = [
    Route("/backup", page),
    Route("/api/backup", gather),
    Route("/api/backup/{part}", restore, methods=["POST"]),
]
