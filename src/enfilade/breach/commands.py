"""Actions as players type them, such as "move Crab 1 to 6 lane 2"."""

import re
from collections.abc import Mapping

from msgspec import structs

from enfilade.breach import actions
from enfilade.breach.actions import Action
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import choose, match

VERBS: dict[str, type[Action]] = {
    "move": actions.Move,
    "rush": actions.Rush,
    "flail": actions.Flail,
    "clear": actions.Clear,
    "lay": actions.Lay,
    "dig": actions.Dig,
    "shove": actions.Shove,
    "recover": actions.Recover,
    "unbog": actions.Unbog,
    "hold": actions.Hold,
    "fire": actions.Fire,
    "kill": actions.KnockOut,
    "halt": actions.Halt,
    "delay": actions.LoseAction,
    "wreck": actions.Wreck,
    "end": actions.EndTurn,
}
_VERB_OF = {kind: verb for verb, kind in VERBS.items()}
_LONGEST = 2_000
_PARTS = {"unit": "UNIT", "to": "to INCH", "at": "at INCH", "lane": "lane N", "arc": "front|rear"}
_LAST_PART = re.compile(
    r"(?:^| )(?:(?:in )?(?P<key>to|at|lane) ?(?P<number>[0-9]{1,9})|(?P<arc>front|rear))$",
    re.IGNORECASE,
)


def usage(verb: str) -> str:
    fields = structs.fields(VERBS[verb])
    parts = [_PARTS[each.name] if each.required else f"[{_PARTS[each.name]}]" for each in fields]
    return " ".join((verb, *parts))


def spell(action: Action) -> str:
    words = [_VERB_OF[type(action)]]
    for key, value in structs.asdict(action).items():
        if value is not None:
            words.append(value if isinstance(value, str) else f"{key} {value}")
    return " ".join(words)


def parse(text: str, units: Mapping[str, str]) -> Action:
    """The action that a player means, given each unit's proper name by its spellings."""
    if len(text) > _LONGEST:
        raise InputError(f"that is longer than the limit of {_LONGEST:,} letters.")
    first, _, rest = " ".join(text.split()).partition(" ")
    verb = choose(first, VERBS, "command", 'Type "help" for a list.')
    fields = {field.name: field.required for field in structs.fields(VERBS[verb])}
    given: dict[str, object] = {}
    while not match(rest, units) and (part := _LAST_PART.search(rest)):
        key = (part["key"] or "arc").lower()
        if key in given:
            break
        given[key] = part["arc"].lower() if key == "arc" else int(part["number"])
        rest = rest[: part.start()]
    if "unit" in fields:
        # "flail 2" is enough for the unit called Flail 2.
        if unit := match(rest, units) or match(f"{verb} {rest}", units):
            given["unit"] = units[unit]
        elif rest and (given or "to" not in fields):
            choose(rest, units, "unit")
    elif rest and (verb, rest.lower()) != ("end", "turn"):
        given["unit"] = rest
    if not {key for key, required in fields.items() if required} <= set(given) <= set(fields):
        raise InputError(f"{quoted(text.strip())} is not understood. Write: {usage(verb)}")
    return VERBS[verb](**given)  # type: ignore[arg-type]
