"""A scenario's map as far as it can be read, whatever is missing or mistaken."""

from functools import cached_property, lru_cache
from itertools import islice

from msgspec import Struct

from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.editing import GONE, leaves
from enfilade.inputs.errors import InputError, Key
from enfilade.rulesets import Rules
from enfilade.scenario.draft import draft_of
from enfilade.scenario.features import check_size
from enfilade.scenario.model import SEATS
from enfilade.scenario.references import named
from enfilade.table.layout import Layout
from enfilade.table.table import Table
from enfilade.web.workshop.map.ground import table_in, terrain_items
from enfilade.web.workshop.map.items import MapItem, Values, table_at
from enfilade.web.workshop.map.sides import SideReader

_ZONES = {"zone", "obstacle_zone"}
_NAMING = {"features", "objectives", "options", *_ZONES}
"""The keys under which text refers to features."""
_MOST = 1_000
"""Of a side's items, and of mentions. Only a mistaken file has more."""


class FeatureMention(Struct, frozen=True):
    """A piece of text in the file that refers to features."""

    key: Key
    text: str
    numbers: tuple[int, ...]
    """There are none if it is mistaken."""

    @property
    def is_objective(self) -> bool:
        return self.key[0] in SEATS and {*_ZONES, "exiting"}.isdisjoint(self.key)


class MapDraft:
    def __init__(self, document: Values, rules: CrossfireRules) -> None:
        self.document, self.rules, self.kinds = document, rules, rules.terrain
        self.size = size = table_in(table_at(document, "table"))
        self.problem = ""
        """Why no terrain at all can be drawn."""
        try:
            self.terrain = terrain_items(table_at(document, "terrain"), size, self.kinds)
        except InputError as error:
            self.terrain, self.problem = [], error.problem
        features = [feature for item in self.terrain for feature in item.features]
        try:
            check_size(features, self.kinds, size.width * size.depth)
        except InputError as error:
            features, self.problem = [], error.problem
        features.sort(key=lambda feature: feature.number)
        self.layout = Layout(size.width, size.depth, tuple(features), size.stand_width)

    @cached_property
    def items(self) -> dict[Key, MapItem]:
        sides = (SideReader(self.document, seat, self.layout, self.kinds) for seat in SEATS)
        items = (*self.terrain, *(item for side in sides for item in islice(side.items(), _MOST)))
        return {item.key: item for item in items}

    @cached_property
    def table(self) -> Table:
        return Table(self.layout, self.kinds)

    @cached_property
    def mentions(self) -> list[FeatureMention]:
        others = {name: v for name, v in self.document.items() if name not in ("terrain", "rules")}
        texts = ((key, str(value)) for key, value in leaves(others) if _names_features(key))
        return [
            FeatureMention(key, text, self.numbers_of(text)) for key, text in islice(texts, _MOST)
        ]

    def item(self, key: Key) -> MapItem:
        if key not in self.items:
            raise InputError(GONE)
        return self.items[key]

    def numbers_of(self, reference: str) -> tuple[int, ...]:
        try:
            found = named(self.layout, [reference], self.kinds)
        except InputError:
            return ()
        return tuple(feature.number for feature in found)

    def with_terrain(self, changed: dict[Key, Values | None]) -> "MapDraft":
        """With other values for some entries, or none. Every entry keeps its key."""
        terrain = {
            typed: [changed.get(("terrain", typed, at), each) for at, each in enumerate(entries, 1)]
            for typed, entries in table_at(self.document, "terrain").items()
        }
        return MapDraft({**self.document, "terrain": terrain}, self.rules)


@lru_cache(maxsize=4)
def map_draft_of(text: str, rules: Rules) -> MapDraft:
    """Each change brings several calls about one text."""
    whole = draft_of(text, rules)
    return MapDraft(whole.document, whole.in_force.settings)


def _names_features(key: Key) -> bool:
    return next(part for part in reversed(key) if isinstance(part, str)) in _NAMING
