"""The terms of victory as sentences, and the edits that join one condition to another.

Which conditions may stand where is the schema's to say.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from enfilade.inputs.editing import Add, Edit, Remove, Set
from enfilade.inputs.errors import Key
from enfilade.rulesets import Settings
from enfilade.scenario.draft import Draft
from enfilade.scenario.editing.order_of_battle import listings_of
from enfilade.scenario.model import OTHER, SEATS, Seat
from enfilade.scenario.victory.kinds import CLASSES
from enfilade.web.workshop.map.draft import map_draft_of
from enfilade.web.workshop.panels.forces import Menu
from enfilade.web.workshop.panels.parts import FormPart, Options

_SIMPLE = ("holding", "killing", "exiting", "losing_fewer_than")
_SINGLE = ("scoring", "secret_objective")
"""A table may have only one of each."""
_JOINERS = {"all_of": "And also", "any_of": "Or else"}
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}
_ENDING, _SCORING = "ends_by", "scores"
BANDS = [
    {"winner": "attacker", "at_least": 3},
    {"winner": "draw", "at_least": -2},
    {"winner": "defender"},
]
"""Where a player's own bands start from."""


class ConditionForm(Struct, frozen=True):
    verb: str
    part: FormPart
    removal: Key
    """Its own key, or that of whatever it would leave empty."""
    joins: Menu
    parts: list["ConditionForm"] = []

    @property
    def holds(self) -> bool:
        """Whether it may be about ground."""
        return self.verb in ("holding", "secret_objective") or any(p.holds for p in self.parts)


class TermForm(Struct, frozen=True):
    part: FormPart
    conditions: list[ConditionForm]
    mirror: list[Edit]
    """What gives the enemy the same, unless he has it."""


class TermsOfSide:
    def __init__(self, file: FormPart, seat: Seat, rules: Settings) -> None:
        self.seat, self.part, self._enemy = seat, file[seat], file[OTHER[seat]]
        self.own_stands = _stands_of(file[seat], rules)
        self.enemy_stands = _stands_of(self._enemy, rules)

    def terms(self, name: str) -> list[TermForm]:
        theirs, forms = self._enemy[name], []
        for each in self.part[name].each:
            lacking = each.value not in [term.value for term in theirs.each]
            mirror: list[Edit] = [Add(theirs.key, each.value)] if lacking else []
            forms.append(TermForm(each, self.conditions(each, each.key), mirror))
        return forms

    def menu(self, name: str) -> Menu:
        """For a new term, or a new award."""
        terms, choices = self.part[name], dict[str, list[Edit]]()
        for words, condition in self._new(terms.item()):
            flags: dict[str, Any] = {}
            if name == _SCORING:
                flags = {"points": 1}
                if "scoring" in condition:
                    continue
                countable = condition.keys() & {"holding", "killing", "exiting"}
                if countable and "more_than_enemy" not in condition.get("holding", ()):
                    flags["each"], condition = True, _uncounted(condition)
            elif "losing_fewer_than" in condition:
                if name == _ENDING:
                    continue
                flags = {"at_end": True}
            choices[words] = [Add(terms.key, flags | condition)]
        return {"": choices}

    def option_menu(self, options: FormPart) -> Menu:
        return {"": {words: [Add(options.key, new)] for words, new in self._new(options.item())}}

    def conditions(
        self, table: FormPart, removal: Key, group: FormPart | None = None
    ) -> list[ConditionForm]:
        """Those in one table, which may be an item of a `group` that joins them."""
        found = [(verb, each) for verb in _SIMPLE for each in table[verb].each]
        found += [(verb, table[verb]) for verb in (*_SINGLE, *_JOINERS) if table[verb].value]
        forms = []
        for verb, part in found:
            own = removal if len(found) == 1 else part.key
            if verb in _JOINERS:
                lone = len(part.each) == 1
                nested = (
                    self.conditions(each, own if lone else each.key, part) for each in part.each
                )
                forms.append(
                    ConditionForm(verb, part, own, {}, [form for each in nested for form in each])
                )
            else:
                forms.append(ConditionForm(verb, part, own, self._joins(verb, part, table, group)))
        return forms

    def _joins(self, verb: str, part: FormPart, table: FormPart, group: FormPart | None) -> Menu:
        menu: Menu = {}
        for joiner, heading in _JOINERS.items():
            if group and group.name == joiner:
                adding = self._new(group.item())
                menu[heading] = {words: [Add(group.key, new)] for words, new in adding}
            elif verb in (item := table[joiner].item()).fields and not table["each"].value:
                first = {verb: _short(verb, part.value)}
                menu[heading] = {
                    words: [*_wrapped(table, joiner, [first, new]), Remove(part.key)]
                    for words, new in self._new(item)
                }
        return menu

    def _new(self, table: FormPart) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each condition that such a table may have: its words in a menu, and how it starts."""
        edge = _OPPOSITE.get(str(self.part["edge"].value), "north")
        starts: dict[str, dict[str, Any]] = {
            "holding features": {"holding": {"features": []}},
            "holding blocks or complexes": {"holding": {"objectives": []}},
            "holding more than the enemy": {"holding": {"features": [], "more_than_enemy": True}},
            "killing enemy stands": {"killing": 4},
            "moving stands off the table": {"exiting": {"edge": edge, "count": 3}},
            "keeping its losses low": {"losing_fewer_than": 4},
            "reaching a score": {"scoring": 10},
            "a secret objective": {"secret_objective": {"options": []}},
        }
        return ((words, new) for words, new in starts.items() if new.keys() <= table.fields.keys())


def context(file: FormPart, rules: Settings) -> dict[str, Any]:
    sides = [TermsOfSide(file, seat, rules) for seat in SEATS]
    return {"sides": sides, "usual_bands": BANDS}


def feature_names(file: FormPart) -> Options:
    """The names of complexes and of features, which a term may refer to."""
    terrain = file["terrain"].value if isinstance(file["terrain"].value, Mapping) else {}
    features = [each for kind in terrain for each in file["terrain"][kind].each]
    names = (each[key].value for key in ("complex", "name") for each in features)
    return {"": {str(name): str(name) for name in names if name}}


def to_hold(draft: Draft, holding: FormPart) -> int:
    """How many a holding means by "all", since one name may stand for several sections."""
    ground = map_draft_of(draft.text, draft.rules)
    sections = {n for each in holding["features"].each for n in ground.numbers_of(str(each.value))}
    return len(sections) + len(holding["objectives"].each)


def _wrapped(table: FormPart, joiner: str, parts: list[dict[str, Any]]) -> list[Edit]:
    """A table has only one of each joiner, so a second goes in a table beside it."""
    if not table[joiner].value:
        return [Set(table[joiner].key, parts)]
    others = table.others(*_SIMPLE, *_SINGLE, *_JOINERS)
    flags = {each.name: each.value for each in others if each.given}
    return [Add(table.key[:-1], flags | {joiner: parts})]


def _short(verb: str, value: Any) -> Any:
    only_a_count = verb != "exiting" and isinstance(value, dict) and value.keys() == {"count"}
    return value["count"] if only_a_count and verb != "holding" else value


def _uncounted(condition: dict[str, Any]) -> dict[str, Any]:
    """Points for each one have no upper limit, until the player gives one."""
    [(verb, value)] = condition.items()
    return {verb: value | {"count": None} if isinstance(value, dict) else {}}


def _stands_of(side: FormPart, rules: Settings) -> Options:
    listings = listings_of(side.value, rules)
    rows = [row.values for each in listings for row in each.rows or ()]
    tags = [
        tag for each in (*rows, *(each.values for each in listings)) for tag in each.get("tags", ())
    ]
    groups = {
        "Kinds": [row.get("kind", "") for row in rows],
        "Platoons": [each.name for each in listings],
        "Tags": tags,
    }
    named = {heading: {str(name): str(name) for name in names} for heading, names in groups.items()}
    return {"Any": {word: f"{one}s" for word, one in CLASSES.items()}} | named
