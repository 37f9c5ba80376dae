"""The editor's page, and house rule files coming in and going out."""

import io

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from enfilade.inputs.errors import InputError, about, dotted
from enfilade.inputs.files import NOT_UTF8
from enfilade.inputs.names import by_every_name, choose, match, squash
from enfilade.inputs.typed import read
from enfilade.questions.reference.listings import entries_of
from enfilade.rulebook import RuleText
from enfilade.rulesets import Rules, load_rules
from enfilade.web.core.choice import Choice
from enfilade.web.core.files import download
from enfilade.web.core.house import house_of
from enfilade.web.core.query import address
from enfilade.web.frame.layout import Visit, visit_of
from enfilade.web.rules import editor
from enfilade.web.rules.editor import Part
from enfilade.web.rules.effects import effects_of


async def edit(request: Request) -> Response:
    return await to_thread.run_sync(_editor, await visit_of(request))


def _editor(visit: Visit) -> Response:
    query, parts = visit.query, editor.parts()
    part, entry = _place(visit)
    key = (*part.key, entry) if entry else part.key
    leaves = list(editor.leaves(key, part.shape)) if entry or not part.is_catalogue else []
    typed = [(leaf, query.text(leaf.name)) for leaf in leaves if leaf.name in query]
    query.finish()
    house, errors = editor.edited(house_of(visit.rules), typed)
    visit, texts = visit.under(house.choice), {leaf.key: text for leaf, text in typed}
    lines = [
        editor.line_of(leaf, house, visit.rules, texts.get(leaf.key), errors.get(leaf.key, ""))
        for leaf in leaves
    ]
    return visit.page(
        "rules/page.html",
        [("part", dotted(part.key)), *([("entry", entry)] if entry else [])],
        status=400 if errors else 200,
        house=house,
        shipped=Choice(house.names),
        parts=parts,
        part=part,
        entry=entry,
        entries=list(entries_of(visit.rules, dotted(part.key))) if part.is_catalogue else [],
        lines=lines,
        changes=[visit.rules.values[key] for key in house.values],
        effects=effects_of(house, key),
    )


def _place(visit: Visit) -> tuple[Part, str]:
    """The part to show, and in a catalogue the entry. `setting` finds both from one key."""
    parts, entry = editor.parts(), read(visit.query.text("entry"), str)
    name = visit.query.text("part") or next(iter(parts))
    if setting := visit.query.text("setting"):
        keys = {each.name: key for key, each in visit.rules.values.items()}
        key = keys[choose(setting, keys, "setting")]
        length = max(n for n in range(len(key)) if dotted(key[:n]) in parts)
        name, entry = dotted(key[:length]), str(key[length])
    with about("part"):
        part = parts[choose(name, parts, "part of the rules")]
    return part, _entry(visit.rules, part, entry) if part.is_catalogue else ""


def _entry(rules: Rules, part: Part, typed: str) -> str:
    """The entry meant. A name that is not in the catalogue starts a new one."""
    entries = entries_of(rules, dotted(part.key))
    names = by_every_name(entries)
    if found := match(typed, names):
        return names[found].name
    return typed if squash(typed) else next(iter(entries), "")


async def house_file(request: Request) -> Response:
    visit = await visit_of(request)
    return download(house_of(visit.rules).file, "house.toml", "application/toml")


async def upload(request: Request) -> Response:
    """Takes a file's bytes, and gives the address of the same rules."""
    name = request.query_params.get("name", "house.toml")[:100]
    try:
        text = io.TextIOWrapper(io.BytesIO(await request.body()), encoding="utf-8-sig").read()
    except UnicodeError:
        raise InputError(NOT_UTF8) from None
    if not text.strip():
        raise InputError("this file is empty, so your rules stay as they are.", place=name)

    def load() -> str:
        return address(
            "/rules", house_of(load_rules(RuleText(name, text), files=False)).choice.pairs
        )

    return JSONResponse({"address": await to_thread.run_sync(load)})


ROUTES = [
    Route("/rules", edit),
    Route("/rules/house.toml", house_file),
    Route("/api/house", upload, methods=["POST"]),
]
