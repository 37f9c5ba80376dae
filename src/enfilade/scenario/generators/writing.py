"""Turns a made-up scenario to face another edge, and writes it as a person would."""

import json
from collections.abc import Iterator
from typing import Any

from enfilade.scenario.generators.draws import tenths
from enfilade.scenario.model import INWARD

Keys = dict[str, Any]
"""A scenario file, or any table in one."""
_EDGES = tuple(INWARD)
"""Clockwise."""


def turned(scenario: Keys, quarters: int) -> Keys:
    """The same scenario, turned clockwise so many times."""
    for _ in range(quarters):
        width, depth = scenario["table"]["width"], scenario["table"]["depth"]
        scenario = _quarter_turn(scenario, depth) | {"table": {"width": depth, "depth": width}}
    return scenario


def _quarter_turn(value: Any, depth: float, key: str = "") -> Any:
    """Boxes and ovals swap their width and depth, so that `turn` stays as small as it was."""
    match key, value:
        case "at", (x, y):
            return tenths((depth - y, x))
        case "points", _:
            return [_quarter_turn(point, depth, "at") for point in value]
        case "size" | "grid", _:
            return value[::-1]
        case "facing", _:
            return (value + 90) % 360
        case "edge", _:
            return _EDGES[(_EDGES.index(value) + 1) % 4]
        case _, dict():
            return {name: _quarter_turn(inner, depth, name) for name, inner in value.items()}
        case _, list():
            return [_quarter_turn(inner, depth) for inner in value]
    return value


def as_toml(scenario: Keys) -> str:
    """The file's own tables have headings. Those within them are written in place."""
    headed = {key: value for key, value in scenario.items() if isinstance(value, dict)}
    lines = [*key_lines({key: value for key, value in scenario.items() if key not in headed})]
    for key, value in headed.items():
        lines += "", f"[{key}]", *key_lines(value)
    return "\n".join(lines) + "\n"


def key_lines(keys: Keys) -> Iterator[str]:
    """A list of tables has one to a line."""
    for key, value in keys.items():
        if isinstance(value, list) and isinstance(value[0], dict):
            yield from (f"{key} = [", *(f"  {_inline(each)}," for each in value), "]")
        else:
            yield f"{key} = {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return f"{value:g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
