"""The gestures that put something new on the map."""

from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.editing import Add, Edit, Set, value_at
from enfilade.inputs.errors import InputError, Key
from enfilade.scenario.features import MOST_FEATURES, is_round, kind_called
from enfilade.scenario.model import INWARD, SEATS, SECTION
from enfilade.web.workshop.map import gestures as did
from enfilade.web.workshop.map.amendment import Amendment, added, list_for, plain
from enfilade.web.workshop.map.draft import MapDraft
from enfilade.web.workshop.map.ground import TOO_MANY, sections_from
from enfilade.web.workshop.map.items import Values, on_table, table_at, tables_in
from enfilade.web.workshop.map.numbering import TerrainChanges
from enfilade.web.workshop.map.palette import size_of
from enfilade.web.workshop.map.sides import OBSTACLES, edge_of
from enfilade.web.workshop.map.strokes import shape_from, spanning

_USUAL_ZONE = (12, 8)
_WIRE_BREADTH = 1
_UNATTACHED = "Fixed stands"


def terrain(draft: MapDraft, gesture: did.DrawTerrain) -> Amendment:
    kind, stroke = kind_called(gesture.kind, draft.kinds), gesture.stroke
    size = size_of(kind, stroke.form)
    tapped = kind.spans and len(stroke.points) == 1
    values = spanning(stroke.points[0], size[1], draft.terrain) if tapped else None
    values = values or shape_from(stroke, size, draft.size)
    values |= {"shape": shape_key(kind, stroke.form), "facing": usual_facing(draft, kind)}
    return new_terrain(draft, f"Added {kind.name.lower()}", kind, values)


def new_terrain(draft: MapDraft, label: str, kind: Terrain, values: Values) -> Amendment:
    sections = sections_from(values, kind, draft.size)
    if len(draft.layout.features) + len(sections) > MOST_FEATURES:
        raise InputError(TOO_MANY)
    return added(draft, label, list_for(draft, kind), values, TerrainChanges(draft).edits())


def shape_key(kind: Terrain, form: did.Form | None) -> str | None:
    """Nothing need be said of the shape that a kind has anyway."""
    if form not in ("box", "oval", "bar") or (form == "oval") == is_round(kind):
        return None
    return "round" if form == "oval" else "box"


def usual_facing(draft: MapDraft, kind: Terrain) -> float | None:
    """A bunker faces as the defender does."""
    return INWARD[edge_of(draft.document, "defender")] if kind.has_facing() else None


def obstacle(draft: MapDraft, gesture: did.DrawObstacle) -> Amendment:
    """A long one is divided into sections of about the usual length."""
    length, breadth = (each * draft.size.stand_width for each in SECTION)
    breadth = _WIRE_BREADTH if gesture.group == "wire" else breadth
    values = shape_from(gesture.stroke, (length, breadth), draft.size)
    if (sections := min(round(max(values.get("size", [0])) / length), 20)) > 1:
        values["sections"] = sections
    label = f"Added {OBSTACLES[gesture.group]}"
    return added(draft, label, (gesture.seat, gesture.group), values, [])


def zone(draft: MapDraft, gesture: did.DrawZone) -> Amendment:
    key, stroke, edits = gesture.key, gesture.stroke, list[Edit]()
    seat = next((seat for seat in SEATS if seat == key[0]), None)
    if seat is None:
        raise InputError("only a side has zones.")
    values: Values
    if stroke is None:
        picked = references(draft, did.PickFeatures(gesture.numbers))
        values, edits = {"features": picked.references}, picked.edits
    elif stroke.form != "strip":
        values = shape_from(stroke, _USUAL_ZONE, draft.size)
    else:
        x, y = on_table(stroke.points[-1], draft.size)
        east, south = draft.size.width - x, draft.size.depth - y
        depth = {"north": y, "east": east, "south": south, "west": x}[gesture.edge]
        values = {"depth": max(1, round(2 * depth) / 2)}
        if gesture.edge != edge_of(draft.document, seat):
            if key[1] == "zone" and not gesture.adding:
                edits.append(Set((seat, "edge"), gesture.edge))
            else:
                values["edge"] = gesture.edge
    if gesture.adding:
        return added(draft, "Added to a zone", key, values, edits)
    return Amendment("Marked a zone", [*edits, Set(key, plain(values))], (*key, 1))


def stand(draft: MapDraft, gesture: did.FixStand) -> Amendment:
    key: Key = (gesture.seat, "platoons")
    values = {"kind": gesture.kind, "at": on_table(gesture.at, draft.size)}
    platoons = dict(tables_in(value_at(draft.document, key)))
    unattached = (at for at, platoon in platoons.items() if platoon.get("name") == _UNATTACHED)
    label, position = f"Added {gesture.kind}", gesture.platoon or next(unattached, None)
    if position in platoons:
        name = "stands" if platoons[position].get("name") == _UNATTACHED else "add"
        return added(draft, label, (*key, position, name), values, [])
    made = added(draft, label, key, {"name": _UNATTACHED, "stands": [values]}, [])
    return Amendment(label, made.edits, (*(made.select or ()), "stands", 1))


def objective(draft: MapDraft, gesture: did.MarkObjective) -> Amendment:
    picked = references(draft, did.PickFeatures(gesture.numbers))
    holding, key = {"features": picked.references}, (gesture.seat, "wins_by")
    terms = tables_in(table_at(draft.document, gesture.seat).get("wins_by"))
    ordinary = [at for at, term in terms if not (term.get("secret") or term.get("at_end"))]
    edit: Edit = Add(key, {"holding": holding})
    if gesture.key:
        edit = Set(gesture.key, picked.references)
    elif ordinary:
        edit = Add((*key, ordinary[0], "holding"), holding)
    return Amendment("Marked an objective", [*picked.edits, edit])


def references(draft: MapDraft, gesture: did.PickFeatures) -> Amendment:
    pending = TerrainChanges(draft)
    if not (found := pending.references_to(gesture.numbers)):
        raise InputError("tap at least one feature.")
    return Amendment("Fixed the features’ numbers", pending.edits(), references=found)
