"""The gestures that change what is already on the map."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from enfilade.inputs.editing import Edit, Remove, Set, Transfer, value_at
from enfilade.inputs.errors import InputError
from enfilade.inputs.typed import read
from enfilade.scenario.exits import runs_across
from enfilade.scenario.features import kind_called
from enfilade.scenario.schema import TableSpec
from enfilade.table.geometry import Point, bounds
from enfilade.web.workshop.map import gestures as did
from enfilade.web.workshop.map.adding import new_terrain, shape_key, usual_facing
from enfilade.web.workshop.map.amendment import Amendment, added, list_for, plain
from enfilade.web.workshop.map.draft import MapDraft
from enfilade.web.workshop.map.fields import checked, commands_for, fields_for, filled
from enfilade.web.workshop.map.ground import sections_from
from enfilade.web.workshop.map.items import MapItem, Values, on_table
from enfilade.web.workshop.map.numbering import TerrainChanges, written

_COPY_STEP = 2
_ABOUT_HALF = 0.4
_OWN = ("name", "number", "complex")
"""What a copy does not take."""


def dragged(draft: MapDraft, gesture: did.DragItem) -> Amendment:
    item = draft.item(gesture.key)
    return _changed(draft, item, gesture.verb, checked(item, plain(gesture.values)))


def typed_in(draft: MapDraft, gesture: did.FillField) -> Amendment:
    item = draft.item(gesture.key)
    changes = filled(item, gesture.field, gesture.typed, gesture.section)
    return _changed(draft, item, "Changed", changes)


def with_kind(draft: MapDraft, gesture: did.ChangeKind) -> Amendment:
    item, kind = draft.item(gesture.key), kind_called(gesture.kind, draft.kinds)
    if item.group != "terrain" or kind == item.kind:
        raise InputError(f"{item.title} cannot be changed to that.")
    kept = fields_for(replace(item, kind=kind))
    optional = ("capacity", "storeys", "complex", "levels", "strips", "facing")
    changes: Values = {name: None for name in optional if name not in kept}
    changes["shape"] = shape_key(kind, item.form)
    changes |= {"width": None} if kind.linear else {}
    if "facing" not in item.values:
        changes["facing"] = plain(usual_facing(draft, kind))
    pending = TerrainChanges(draft)
    pending.change(item, {n: v for n, v in changes.items() if v != item.values.get(n)})
    _check(pending.values_of(item), replace(item, kind=kind), draft)
    to = list_for(draft, kind)
    position = len(value_at(draft.document, to) or ()) + 1
    label = f"Changed {item.title} to {kind.name.lower()}"
    return Amendment(label, [*pending.edits(), Transfer(item.key, to)], (*to, position))


def commanded(draft: MapDraft, gesture: did.ItemCommand) -> Amendment:
    item = draft.item(gesture.key)
    if gesture.command not in commands_for(item):
        raise InputError(f"that cannot be done to {item.title}.")
    match gesture.command:
        case "copy":
            return _copied(draft, item)
        case "delete":
            return _deleted(draft, item)
        case "reshape":
            corners = dict.fromkeys(("at", "size", "turn", "shape", "grid", "sections"))
            corners = {name: None for name in corners if name in item.values}
            return _changed(draft, item, "Reshaped", corners | {"points": plain(item.outlines[0])})
        case "free":
            return replace(_changed(draft, item, "Freed", {"at": None}), select=None)
        case "leave-out":
            return _changed(draft, item, "Changed", {"without": _without(item, gesture.section)})
        case "restore":
            return _changed(draft, item, "Restored", {"without": None})


def table_sized(draft: MapDraft, gesture: did.SizeTable) -> Amendment:
    old = draft.size
    try:
        new = read(asdict(old) | {gesture.field: gesture.typed}, TableSpec)
    except InputError as error:
        raise InputError(error.problem) from None
    pending, edits = TerrainChanges(draft), list[Edit]()
    for item in draft.items.values() if gesture.stretch else _deep_strips(draft):
        changes = plain(dict(_stretched(item, new.width / old.width, new.depth / old.depth)))
        changes = {name: value for name, value in changes.items() if value != item.values[name]}
        if item.group == "terrain":
            pending.change(item, changes)
        else:
            edits += (Set((*item.key, name), value) for name, value in changes.items())
    size = Set(("table", gesture.field), plain(getattr(new, gesture.field)))
    return Amendment("Changed the table’s size", [size, *edits, *pending.edits()])


def _changed(draft: MapDraft, item: MapItem, verb: str, changes: Values) -> Amendment:
    """Terrain that is sound stays so, or it would drop out of the map and its numbering."""
    label = f"{verb} {item.title}"
    if item.group != "terrain":
        edits: list[Edit] = [Set((*item.key, name), value) for name, value in changes.items()]
        return Amendment(label, edits, item.key)
    pending = TerrainChanges(draft)
    try:
        pending.change(item, changes)
    except InputError as error:
        raise InputError(error.problem) from None
    if problem := pending.new_problem():
        raise InputError(problem)
    return Amendment(label, pending.edits(), item.key, " ".join(pending.notes))


def _check(values: Values, item: MapItem, draft: MapDraft) -> None:
    try:
        if item.kind:
            sections_from(values, item.kind, draft.size)
    except InputError:
        raise InputError(f"{item.title} has no shape that suits that kind.") from None


def _copied(draft: MapDraft, item: MapItem) -> Amendment:
    """The copy lies a little to the south-east, or wherever there is room."""
    points: tuple[Point, ...] = item.placing.points or (item.placing.at or (0, 0),)
    _, _, east, south = bounds(points)
    across = _COPY_STEP if east + _COPY_STEP <= draft.size.width else -_COPY_STEP
    down = _COPY_STEP if south + _COPY_STEP <= draft.size.depth else -_COPY_STEP
    moved = [on_table((x + across, y + down), draft.size) for x, y in points]
    values = {name: written(name, v) for name, v in item.values.items() if name not in _OWN}
    values |= {"points": moved} if item.placing.points else {"at": moved[0]}
    label = f"Copied {item.title}"
    if item.kind:
        return new_terrain(draft, label, item.kind, values)
    return added(draft, label, item.key[:-1], values, [])


def _deleted(draft: MapDraft, item: MapItem) -> Amendment:
    label, key = f"Deleted {item.title}", item.key
    if item.group == "terrain":
        pending = TerrainChanges(draft)
        pending.delete(item)
        edits = pending.edits()
        return Amendment(label, edits, note=" ".join(dict.fromkeys(pending.notes)))
    if key[1] == "zone" and len(value_at(draft.document, key[:2])) == 1:
        raise InputError("a side needs somewhere to set up. Mark its zone again instead.")
    if item.group == "stand":
        platoon = value_at(draft.document, key[:3])
        if platoon.get("stands") == [item.values] and not platoon.get("add"):
            key = key[:3]
    return Amendment(label, [Remove(key)])


def _without(item: MapItem, number: int | None) -> list[int]:
    """The grid's cells that are left out, with the one that has this number."""
    across, down = item.values["grid"]
    gone = item.values.get("without", [])
    cells = (cell for cell in range(1, across * down + 1) if cell not in gone)
    for cell, feature in zip(cells, item.features, strict=False):
        if feature.number == number:
            return sorted([*gone, cell])
    raise InputError("tap the section to leave out.")


def _deep_strips(draft: MapDraft) -> Iterator[MapItem]:
    """On a bare table, a zone such as "the north half" goes on meaning that."""
    for item in () if draft.terrain else draft.items.values():
        if (depth := item.placing.depth) and (edge := item.placing.edge):
            whole = draft.size.depth if runs_across(edge) else draft.size.width
            if depth >= _ABOUT_HALF * whole:
                yield item


def _stretched(item: MapItem, across: float, down: float) -> Iterator[tuple[str, object]]:
    placing = item.placing
    if placing.points:
        yield "points", [(x * across, y * down) for x, y in placing.points]
    if placing.at:
        yield "at", (placing.at[0] * across, placing.at[1] * down)
    if placing.size:
        sideways = 45 < (placing.turn or 0) % 180 < 135
        scales = (down, across) if sideways else (across, down)
        yield "size", [max(0.5, a * b) for a, b in zip(placing.size, scales, strict=True)]
    if placing.depth:
        yield (
            "depth",
            placing.depth * (down if placing.edge and runs_across(placing.edge) else across),
        )
