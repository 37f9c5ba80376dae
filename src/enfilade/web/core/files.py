"""Files that come with a request, and what goes back: downloads and JSON."""

from functools import cache

import msgspec
from starlette.responses import Response

from enfilade.inputs.errors import found_in
from enfilade.rulesets import Rules
from enfilade.scenario import Scenario, load_scenario


def scenario_from(name: str, text: str | None, rules: Rules) -> Scenario:
    """The scenario in a file's `text`, or with none, the shipped or generated one of this name."""
    from enfilade.scenario.reading import read_scenario  # This loads Shapely.

    if text is None:
        return load_scenario(name, rules, files=False)
    with found_in(name):
        return read_scenario(name.removesuffix(".toml"), text, rules)


@cache
def shipped_scenario(name: str) -> Scenario:
    """Under the standard rules, for a menu."""
    return load_scenario(name)


def download(content: str | bytes, name: str, media_type: str) -> Response:
    """`name` goes into a header, so it must not be a player's text."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)


def as_json(reply: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(reply), status, media_type="application/json")
