"""The API's description, made from the questions' own fields."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any

from msgspec import Struct
from msgspec import inspect as shapes

from enfilade.inputs.typed import Shape
from enfilade.questions.fields import Field, fields_of
from enfilade.rulesets import SHELF
from enfilade.web.core.query import parameter
from enfilade.web.questions.jobs import Output
from enfilade.web.questions.tools import TOOLS

Json = dict[str, Any]

_TEXT: Json = {"type": "string"}
_TEXTS: Json = {"type": "array", "items": _TEXT}
_CHANCE: Json = {"$ref": "#/components/schemas/Chance"}
RULES: dict[str, Json] = {
    "rules": {
        "type": "array",
        "items": {"type": "string", "enum": list(SHELF.names)},
        "description": "A shipped rule set, never a path. Later ones win.",
    },
    "house": {**_TEXT, "description": "The TOML text of a house rule file. It wins over rules."},
    "packed": {**_TEXT, "description": "House rules as the app's own links carry them."},
    "set": {**_TEXTS, "description": "One setting, such as minefield.dice=5. It wins over all."},
}


def _object(description: str, required: list[str], **properties: Json) -> Json:
    return {
        "type": "object",
        "description": description,
        "required": required,
        "properties": properties,
    }


_SCHEMAS = {
    "Chance": _object(
        "A chance from 0 to 1, and its fraction where it was worked out as one.",
        ["p", "exact"],
        p={"type": "number"},
        exact={"type": ["string", "null"]},
    ),
    "Answer": _object(
        "The outcomes exclude each other and sum to 1. `unconfirmed` has the key of each figure "
        "used that is not published.",
        ["outcomes", "unconfirmed"],
        outcomes={"type": "object", "additionalProperties": _CHANCE},
        keeps_initiative=_CHANCE,
        working=_TEXTS,
        unconfirmed=_TEXTS,
        notes=_TEXTS,
    ),
    "Roll": _object(
        "How the dice fell, and what that means.",
        ["outcome", "faces"],
        outcome=_TEXT,
        faces={"type": "array", "items": {"type": "integer"}},
        verdict=_TEXT,
        chance=_CHANCE,
        seed={"type": ["integer", "null"]},
    ),
    "Comparison": _object(
        "An answer for each side of the comparison, the base rules first.",
        ["answers"],
        answers={"type": "array", "items": {"$ref": "#/components/schemas/Answer"}},
    ),
    "Candidates": _object(
        "Pools of dice, the nearest first.",
        ["candidates"],
        candidates={"type": "array", "items": _object("A pool.", [], dice=_TEXT, chance=_CHANCE)},
    ),
    "Reply": _object("The same object as the command prints with --json.", []),
    "Error": _object(
        "What is wrong and how to mend it. `field` names the parameter at fault, if one is.",
        ["message"],
        message=_TEXT,
        field={"type": ["string", "null"]},
    ),
}
_REPLIES = {"odds": "Answer", "roll": "Roll", "compare": "Comparison", "fit": "Candidates"}


@cache
def description() -> Json:
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Enfilade",
            "version": version("enfilade"),
            "description": "Exact odds and dice rulings for Crossfire, under any house rules. "
            "Send the parameters in the address with GET, or as one JSON object with POST. "
            "Games (/api/games) and playtests (/api/playtests) are described in the manual.",
        },
        "tags": [{"name": name, "description": tool.summary} for name, tool in TOOLS.items()],
        "paths": dict(_paths()),
        "components": {"schemas": _SCHEMAS},
    }


def _paths() -> Iterator[tuple[str, Json]]:
    for name, tool in TOOLS.items():
        if tool.alone:
            yield f"/api/{name}", _operations(name, tool.summary, [tool.options])
        for command, kind in tool.about.items():
            summary = (kind.__doc__ or "").strip()
            yield f"/api/{name}/{command}", _operations(name, summary, [kind, tool.options])


def _operations(tool: str, summary: str, kinds: list[type[Struct]]) -> Json:
    def json_of(schema: Json) -> Json:
        return {"application/json": {"schema": schema}}

    def response(words: str, schema: str) -> Json:
        content = json_of({"$ref": f"#/components/schemas/{schema}"})
        return {"description": words, "content": content}

    fields = [field for kind in (*kinds, Output) for field in fields_of(kind)]
    schemas = {parameter(field): _field_schema(field) for field in fields} | RULES
    required = [parameter(field) for field in fields if field.required]
    shared = {
        "tags": [tool],
        "summary": summary,
        "responses": {
            "200": response("The reply.", _REPLIES.get(tool, "Reply")),
            "400": response("Bad input, or a question past a limit.", "Error"),
        },
    }
    parameters = [
        {
            "name": name,
            "in": "query",
            "required": name in required,
            "description": schema["description"],
            "schema": schema,
        }
        for name, schema in schemas.items()
    ]
    body = {"content": json_of(_object(summary, required, **schemas))}
    return {"get": {**shared, "parameters": parameters}, "post": {**shared, "requestBody": body}}


def _field_schema(field: Field) -> Json:
    one = _schema(field.shape) | ({"examples": [field.example]} if field.example else {})
    if field.repeats:
        return {"type": "array", "items": one, "description": field.help}
    default = {} if field.default is None else {"default": field.default}
    return {**one, **default, "description": field.help}


def _schema(shape: Shape) -> Json:
    match shape:
        case shapes.BoolType():
            return {"type": "boolean"}
        case shapes.LiteralType(values):
            return {"type": "string", "enum": list(values)}
        case shapes.IntType() | shapes.FloatType():
            limits = {"minimum": shape.ge, "maximum": shape.le}
            kind = "integer" if isinstance(shape, shapes.IntType) else "number"
            return {"type": kind, **{key: n for key, n in limits.items() if n is not None}}
    return _TEXT
