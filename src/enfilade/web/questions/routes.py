"""The page for any question: its form, its answer and, for a procedure, the dice."""

import random
from collections.abc import Mapping, Sequence

from anyio import to_thread
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from enfilade.inputs.errors import InputError
from enfilade.inputs.names import match
from enfilade.questions.fields import fields_of
from enfilade.questions.question import Procedure, Question
from enfilade.questions.report import Report
from enfilade.rulesets import RULE_SETS
from enfilade.web.core.choice import Choice
from enfilade.web.core.query import Pairs, address
from enfilade.web.frame.controls import Control
from enfilade.web.frame.layout import PageVisit, visit_of
from enfilade.web.questions import forms, lab
from enfilade.web.questions.forms import Typed
from enfilade.web.questions.jobs import Job, as_report, done
from enfilade.web.questions.menus import TITLES, groups
from enfilade.web.questions.relevance import examples, foreign_facts
from enfilade.web.questions.tools import TOOLS, Throwing
from enfilade.web.questions.tray import Tray, sides_of, tray_of

TABS = {"odds": "Odds", "compare": "Compare", "fit": "Find dice"}


class Asking(Struct, frozen=True):
    """A tool's form as it was filled in: a question's facts, and the tool's own options."""

    tool: str
    kind: type[Question] | None
    facts: Typed
    options: Typed

    @property
    def fact_pairs(self) -> Pairs:
        return forms.pairs_of(self.facts, self.kind) if self.kind else ()

    @property
    def pairs(self) -> Pairs:
        return [*self.fact_pairs, *forms.pairs_of(self.options, TOOLS[self.tool].options)]

    def job(self, visit: PageVisit) -> Job:
        question = forms.value_of(self.facts, self.kind) if self.kind else None
        options = forms.value_of(self.options, TOOLS[self.tool].options)
        return Job(self.tool, question, options, visit.choice)


async def ask(request: Request) -> Response:
    tool, kind = _asked(**request.path_params)
    visit = await visit_of(request)
    throwing = forms.typed_in(visit.query, Throwing) if _rolls(tool, kind) else {}
    asking = await to_thread.run_sync(_filled_in, visit, tool, kind)
    report, tray, error = None, None, None
    try:
        job = asking.job(visit)
        report = await done(request, as_report, job)
        if _rolls(tool, kind):
            tray = await to_thread.run_sync(_tray, job, throwing)
    except InputError as refusal:
        error = refusal
    thrown = {name: " ".join(values) for name, values in throwing.items() if tray}
    if tray and "faces" in thrown:
        thrown["faces"] = ",".join(map(str, tray.faces))
    return await to_thread.run_sync(_page, visit, asking, report, tray, thrown, error)


async def throw(request: Request) -> Response:
    """Puts a seed in the address, so that to reload the page is not to roll again."""
    pairs = request.query_params.multi_items()
    if not {"seed", "faces"} & request.query_params.keys():
        pairs.append(("seed", str(random.randrange(10**9))))
    kind = TOOLS["roll"].question(request.path_params["command"])
    return RedirectResponse(address(f"/odds/{kind.command}", pairs), 303)


def _asked(tool: str, command: str | None = None) -> tuple[str, type[Question] | None]:
    if tool in TOOLS and command is None and tool in TITLES:
        return tool, None
    if tool in TOOLS and (found := match(command or "", TOOLS[tool].about)):
        return tool, TOOLS[tool].about[found]
    raise HTTPException(404, "there is no page at this address.")


def _rolls(tool: str, kind: type[Question] | None) -> bool:
    return tool == "odds" and kind is not None and issubclass(kind, Procedure)


def _filled_in(visit: PageVisit, tool: str, kind: type[Question] | None) -> Asking:
    query, adapting = visit.query, bool(visit.query.take("adapt"))
    facts = forms.typed_in(query, kind) if kind else {}
    options = lab.typed_in(query, tool)
    if not adapting:  # A draft may have fields that the form has since lost.
        query.finish()
    if kind and (adapting or not facts):
        facts = _suited(kind, facts, visit, comparing=tool == "compare")
    if not options:
        options = lab.usual_options(tool, kind, facts, visit.choice)
    return Asking(tool, kind, facts, options)


def _suited(kind: type[Question], facts: Typed, visit: PageVisit, comparing: bool) -> Typed:
    """Facts for rules that have just been chosen: less any that they refuse, plus any they need."""
    foreign = foreign_facts(kind, visit.choice)
    usual = {name: [value] for name, value in examples(kind).items()}
    if comparing:  # The rules on the other side may need what these do not.
        return {name: usual[name] for name in usual if name in foreign or not facts} | facts
    kept = {name: values for name, values in (facts or usual).items() if name not in foreign}
    try:
        forms.value_of(kept, kind).pose(visit.rules.settings)
    except InputError as error:
        kept |= {name: usual[name] for name in usual if (name,) == error.key[:1]}
    return kept


def _with_rivals(choice: Choice, against: Sequence[str]) -> Choice:
    """All the rule sets in a comparison as one, so that its form has each one's facts."""
    rivals = [name for name in against if name in RULE_SETS.names]
    stacked = Choice((*choice.names, *rivals), choice.house, choice.changes)
    return choice if stacked.fault() else stacked


def _tray(job: Job, throwing: Typed) -> Tray:
    assert isinstance(job.question, Procedure)
    return tray_of(job.question, job.choice.rules, forms.value_of(throwing, Throwing))


def _page(
    visit: PageVisit,
    asking: Asking,
    report: Report | None,
    tray: Tray | None,
    thrown: Mapping[str, str],
    error: InputError | None,
) -> Response:
    tool, kind = asking.tool, asking.kind
    facts: Sequence[Control] = ()
    if kind:
        choice = _with_rivals(visit.choice, asking.options.get("against", ()))
        hidden = foreign_facts(kind, choice)
        if tool == "compare":  # The rules on the other side may need what these do not.
            hidden &= {field.name for field in fields_of(kind) if field.situational}
        facts = forms.with_error(forms.controls_of(kind, asking.facts, choice.rules, hidden), error)
    options = lab.controls_of(tool, kind, asking.facts, asking.options, visit.choice)
    options = forms.with_error(options, error)
    return visit.page(
        "questions/page.html",
        [*asking.pairs, *thrown.items()],
        status=400 if error else 200,
        asking=asking,
        title=kind.title if kind else TITLES[tool],
        about=kind.__doc__ if kind else TOOLS[tool].summary,
        tabs={
            name: words
            for name, words in TABS.items()
            if kind and kind.command in TOOLS[name].about
        },
        siblings=next((group for group in groups().values() if kind in group), ()),
        at_table=_rolls(tool, kind),
        facts=facts,
        options=options,
        report=report,
        tray=tray,
        thrown=thrown,
        sides=kind and sides_of(kind),
        told=forms.in_words(facts),
        error=error,
        blamed=next((control for control in (*facts, *options) if control.error), None),
    )


ROUTES = [
    Route("/roll/{command}", throw),
    Route("/{tool}", ask),
    Route("/{tool}/{command}", ask),
]
