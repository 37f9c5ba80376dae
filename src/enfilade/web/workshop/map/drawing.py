"""What the page draws: the same art as a printed map has, and each item that can be selected."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from enfilade.inputs.errors import Key
from enfilade.reports.maps import overlays, svg
from enfilade.reports.maps.labels import labels_layer
from enfilade.reports.maps.looks import GRASS
from enfilade.reports.maps.terrain import terrain_parts
from enfilade.scenario.model import SEATS, Edge, Outline, RosterEntry, Seat
from enfilade.scenario.model.victory import Exit
from enfilade.scenario.naming import features_in_words
from enfilade.scenario.schema import TableSpec
from enfilade.web.workshop.map.draft import MapDraft
from enfilade.web.workshop.map.fields import commands_for, fields_for
from enfilade.web.workshop.map.gestures import Form
from enfilade.web.workshop.map.items import Group, MapItem, Placing
from enfilade.web.workshop.map.sides import edge_of


class DrawnSection(Struct, frozen=True):
    points: Outline
    number: int = 0
    storeys: int = 1


class DrawnItem(Struct, frozen=True, kw_only=True):
    key: Key
    group: Group
    title: str
    kind: str | None
    seat: Seat | None
    form: Form | None
    placing: Placing
    sections: list[DrawnSection]
    art: list[int]
    """Its positions in the drawing's art."""
    holds_stands: bool
    fields: dict[str, object]
    commands: list[str]
    problem: str


class DrawnObjective(Struct, frozen=True):
    """A list of features in a side's terms of victory."""

    key: Key
    numbers: list[int]
    words: str


class Drawing(Struct, frozen=True, kw_only=True):
    table: TableSpec
    grass: str
    edges: dict[Seat, Edge]
    art: list[str]
    """SVG, from the bottom up. A part that has not changed is the same text as before."""
    labels: str
    items: list[DrawnItem]
    objectives: list[DrawnObjective]
    problem: str


def drawing_of(draft: MapDraft, exits: Iterable[tuple[Seat, Exit]] = ()) -> Drawing:
    art: list[str] = []
    places: dict[Key | None, list[int]] = defaultdict(list)
    for key, part in _art(draft):
        places[key].append(len(art))
        art.append(part)
    art += filter(None, [overlays.exits_layer(exits, draft.layout)])
    wanted = {number for each in draft.mentions if each.is_objective for number in each.numbers}
    return Drawing(
        table=draft.size,
        grass=GRASS,
        edges={seat: edge_of(draft.document, seat) for seat in SEATS},
        labels=labels_layer(draft.layout, draft.kinds, wanted),
        art=art,
        items=[_drawn(item, places[item.key]) for item in draft.items.values()],
        objectives=list(_objectives(draft)),
        problem=draft.problem,
    )


def _art(draft: MapDraft) -> Iterator[tuple[Key | None, str]]:
    owners = {feature.number: item.key for item in draft.terrain for feature in item.features}
    for feature, part in terrain_parts(draft.layout, draft.kinds):
        yield owners[feature.number] if feature else None, svg.layer("terrain", [part])
    for item in draft.items.values():
        if item.seat and item.form == "stand":
            kind, at = str(item.values.get("kind") or "?"), item.placing.at
            stand = RosterEntry(name=item.title, kind=kind, at=at)
            facing, width = item.placing.facing or 0, draft.size.stand_width
            yield item.key, overlays.stands_layer([stand], item.seat, facing, width)
        elif item.seat:
            yield item.key, _overlay(item.group, item.seat, item.outlines)


@lru_cache(maxsize=512)
def _overlay(group: Group, seat: Seat, outlines: tuple[Outline, ...]) -> str:
    if group == "zone":
        return overlays.zones_layer(outlines, seat)
    return overlays.wire_layer(outlines) if group == "wire" else overlays.mines_layer(outlines)


def _drawn(item: MapItem, art: list[int]) -> DrawnItem:
    sections = [DrawnSection(each.points, each.number, each.storeys) for each in item.features]
    return DrawnItem(
        key=item.key,
        group=item.group,
        title=item.title,
        kind=item.kind.name if item.kind else None,
        seat=item.seat,
        form=item.form,
        placing=item.placing,
        sections=sections or [DrawnSection(outline) for outline in item.outlines],
        art=art,
        holds_stands=bool(item.kind and item.kind.can_be_occupied()),
        fields=fields_for(item),
        commands=list(commands_for(item)),
        problem=item.problem,
    )


def _objectives(draft: MapDraft) -> Iterator[DrawnObjective]:
    lists: dict[Key, list[int]] = defaultdict(list)
    for mention in draft.mentions:
        if mention.is_objective and mention.key[-2] == "features":
            lists[mention.key[:-1]] += mention.numbers
    for key, numbers in lists.items():
        if features := [each for each in draft.layout.features if each.number in numbers]:
            yield DrawnObjective(key, numbers, features_in_words(features, draft.layout))
