"""The editor's page, edits, and house rule files coming in and going out."""

import io
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.crossfire.situational.checks import faults_of
from enfilade.crossfire.situational.wording import rule_text
from enfilade.inputs.errors import InputError, dotted
from enfilade.inputs.files import NOT_UTF8
from enfilade.inputs.words import number_of
from enfilade.questions.reference.listings import entries_of
from enfilade.rulebook import RuleText
from enfilade.rulesets import Rules, load_rules
from enfilade.rulesets.warnings import warnings_of
from enfilade.scenario.nations import nation_names
from enfilade.web.core.choice import Choice
from enfilade.web.core.house import HouseRules, whole_house
from enfilade.web.core.responses import as_json, download
from enfilade.web.frame.layout import PageVisit, visit_of
from enfilade.web.rules.editor import lines_of
from enfilade.web.rules.edits import edited, own_rules, typed_in, with_typed
from enfilade.web.rules.effects import effects_of
from enfilade.web.rules.parts import (
    LONGEST_NAME,
    SITUATIONAL,
    EditorPage,
    entry_named,
    parts,
    place_in,
)
from enfilade.web.rules.sentences import blank_rule, clauses_of


async def editor(request: Request) -> Response:
    return await to_thread.run_sync(_editor, await visit_of(request))


def _editor(visit: PageVisit) -> Response:
    """It changes nothing. Values in its address are those that were typed and refused."""
    query, house = visit.query, _house(visit)
    place, new, misnamed = place_in(query, visit.rules), query.texts("new"), ""
    try:
        place = (
            EditorPage(place.part, entry_named(new[0], place.part, visit.rules)) if new else place
        )
    except InputError as error:
        misnamed = error.problem
    typed = typed_in(query, place)
    query.take("adapt")
    tried = with_typed(house, place, typed)
    refused = {name: typed[name] for name in tried.refused}
    catalogue = dotted(place.part.key) if place.part.is_catalogue else None
    changed_rules = [str(key[1]) for key in house.values if key[:1] == SITUATIONAL]
    return visit.page(
        "rules/page.html",
        [*place.pairs[:1], ("new", new[0])] if misnamed else [*place.pairs, *refused.items()],
        status=400 if tried.errors or misnamed else 200,
        house=house,
        parts=parts(),
        place=place,
        entries=list(entries_of(visit.rules, catalogue)) if catalogue else [],
        new_name=new[0] if misnamed else "",
        misnamed=misnamed,
        longest_name=LONGEST_NAME,
        lines=[] if misnamed else lines_of(place, house, refused, tried.errors),
        changes=[visit.rules.values[key] for key in house.values if key[:1] != SITUATIONAL],
        effects=effects_of(house, place.key),
        warnings=warnings_of(visit.rules, nation_names()),
        changed_rules={name: visit.rules.settings.situational[name] for name in changed_rules},
        said=rule_text,
        **_sentence(place, house, visit.rules),
    )


def _sentence(place: EditorPage, house: HouseRules, rules: Rules) -> dict[str, Any]:
    """What the form of a situational rule shows. A new one has no faults until it is begun."""
    if place.part.key != SITUATIONAL or not place.entry:
        return {"rule": None}
    known = rules.settings.situational.get(place.entry)
    rule = known or blank_rule(place.entry)
    return {
        "rule": rule,
        "clauses": clauses_of(rule, rules),
        "faults": faults_of(rule, rules.settings.index, nation_names()) if known else [],
        "own_rules": own_rules(house),
        "shipped": rule.name in Choice(house.names).rules.settings.situational,
    }


async def edit(request: Request) -> Response:
    """The rules that an edit leads to. To keep them is the browser's business."""
    return await to_thread.run_sync(_edit, await visit_of(request))


def _edit(visit: PageVisit) -> Response:
    result = edited(_house(visit), visit.query)
    visit.query.finish()
    return as_json({"rules": result.house.choice.query, "label": result.label})


async def house_file(request: Request) -> Response:
    return download(_house(await visit_of(request)).file, "house.toml", "application/toml")


async def upload(request: Request) -> Response:
    """Takes a file's bytes, and gives the same rules as a browser keeps them."""
    name = request.query_params.get("name", "house.toml")[:100]
    try:
        text = io.TextIOWrapper(io.BytesIO(await request.body()), encoding="utf-8-sig").read()
    except UnicodeError:
        raise InputError(NOT_UTF8, place=name) from None
    return await to_thread.run_sync(_loaded, name, text)


def _loaded(name: str, text: str) -> Response:
    house = whole_house(load_rules(RuleText(name, text), files=False), text)
    if not (house.names or house.values or house.aside):
        problem = (
            "this file changes no rules: it is empty, or every change in it is a comment, with a # "
            "before it. Your rules stay as they are."
        )
        raise InputError(problem, place=name)
    choice, count = house.choice, number_of(len(house.values), "house rule")
    return as_json({"rules": choice.query, "address": f"/rules?{choice.query}", "count": count})


def _house(visit: PageVisit) -> HouseRules:
    return whole_house(visit.rules, visit.choice.house)


ROUTES = [
    Route("/rules", editor),
    Route("/rules/house.toml", house_file),
    Route("/api/house", upload, methods=["POST"]),
    Route("/api/house/edit", edit),
]
