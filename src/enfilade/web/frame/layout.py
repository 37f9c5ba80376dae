"""What every page shares: the rules in force, links that keep them, and the frame round it."""

import zlib
from typing import Any

from anyio import to_thread
from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse

from enfilade.reports.sheets.html_charts import chart_html
from enfilade.reports.templates import templates_from
from enfilade.rulesets import SHELF, Rules
from enfilade.web.core.choice import Choice, choice_in, without_standard
from enfilade.web.core.query import Pairs, Query, address
from enfilade.web.core.site import site_of
from enfilade.web.frame.assets import template_loader
from enfilade.web.frame.wording import plain

SECTIONS = {"Odds": "/", "Play": "/play", "Lab": "/lab", "Rules": "/rules", "Sheet": "/sheet"}
"""The main menu."""

_TEMPLATES = templates_from(template_loader())
_TEMPLATES.filters.update(chart=chart_html, plain=plain)
_TEMPLATES.globals.update(sections=SECTIONS, shelf=SHELF)


class Visit(Struct, frozen=True):
    """A request for a page. `query` has the parameters that are not about the rules."""

    request: Request
    query: Query
    choice: Choice

    @property
    def rules(self) -> Rules:
        return self.choice.rules

    @property
    def memory(self) -> str:
        """Where the browser keeps its choice. One made earlier must not beat `serve --rules`."""
        usual = address("", site_of(self.request).usual.pairs)
        return f"enfilade.rules.{zlib.crc32(usual.encode()):x}"

    def link(self, path: str, *parts: Pairs) -> str:
        """An address that keeps the rules in force."""
        return address(path, *parts, self.choice.pairs)

    def under(self, choice: Choice) -> "Visit":
        return replace(self, choice=choice)

    def playing(self, *names: str) -> "Visit":
        """The same visit with other shipped rule sets under any house rules."""
        return self.under(replace(self.choice, names=without_standard(names)))

    def page(
        self, template: str, state: Pairs = (), status: int = 200, **context: Any
    ) -> HTMLResponse:
        """Fill a template that extends base.html. `state` is what the address should hold."""
        path = self.request.url.path
        context = {"path": path, "state": state, "switching": (), "section": "", **context}
        return HTMLResponse(_TEMPLATES.get_template(template).render(context, visit=self), status)


async def visit_of(request: Request) -> Visit:
    query = Query(request.query_params.multi_items())
    choice = choice_in(query, site_of(request).usual)
    visit = Visit(request, query, choice).playing(*choice.names)
    await to_thread.run_sync(lambda: visit.rules)  # Long house rules are slow the first time.
    return visit


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    """Its links are to the server's usual rules, since those asked for may be the fault."""
    visit = Visit(request, Query(()), site_of(request).usual)
    return visit.page("error.html", status=status, path="/", message=message, missing=status == 404)
