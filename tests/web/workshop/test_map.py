"""The map's gestures, from the call that reports one to the scenario that it leads to."""

import math
import re
import tomllib
from random import Random

import pytest
import shapely

from enfilade.reports.maps import terrain_layer
from enfilade.rulesets import load_rules
from enfilade.scenario.loading import scenario_text
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.review import review
from enfilade.table.table import Table

RULES = load_rules()
VILLAGE = """
[table]
width = 48
depth = 36

[terrain]
# The village.
building = [
  { name = "Mill", at = [30, 11], size = [6, 6], grid = [2, 2] },
  { at = [18, 5], size = [3, 3] },
]
wood = [{ at = [6, 5], size = [6, 5] }, { at = [8, 28], size = [6, 5] }]
shallow-river = { points = [[0, 18], [48, 22]], width = 3 }
road = { points = [[20, 36], [26, 0]], width = 1.5 }

[clock]
start = "06:00"
end = "10:00"

[attacker]
nation = "British"
edge = "south"
zone = { depth = 6 }
companies = 1
wins_by.holding.features = ["Mill"]

[defender]
nation = "German"
edge = "north"
zone = { depth = 15 }
platoons = [{ name = "Garrison", stands = "PC, 3 rifle", zone = "1-2" }]
"""
MILL, HOUSE = ["terrain", "building", 1], ["terrain", "building", 2]
NORTH_WOOD, SOUTH_WOOD = ["terrain", "wood", 1], ["terrain", "wood", 2]


class Editor:
    def __init__(self, client, text):
        self.client, self.text = client, text

    def ask(self, call, **more):
        return self.client.post(f"/api/workshop/{call}", json={"text": self.text, **more}).json()

    def refusal(self, do, **gesture):
        return self.ask("map/edits", gesture={"do": do, **gesture})["message"]

    def do(self, do, **gesture):
        reply = self.ask("map/edits", gesture={"do": do, **gesture})
        assert "message" not in reply
        self.text = self.ask("edit", edits=reply["edits"])["text"]
        return reply

    def draw(self, kind, form, *points, shake=0):
        stroke = {"form": form, "points": points, "shake": shake}
        return self.item(self.do("DrawTerrain", kind=kind, stroke=stroke)["select"])

    def fill(self, key, field, typed, **more):
        return self.do("FillField", key=key, field=field, typed=typed, **more)

    def item(self, key):
        return next(item for item in self.ask("view")["map"]["items"] if item["key"] == key)

    def numbers(self, key):
        return [section["number"] for section in self.item(key)["sections"]]

    @property
    def scenario(self):
        return read_scenario("village", self.text, RULES)

    @property
    def file(self):
        return tomllib.loads(self.text)

    def garrisoned(self):
        """The middles of the areas in which the garrison sets up."""
        zones = self.scenario.defender.platoons[0].zones
        return sorted(tuple(map(round, shapely.Polygon(z).centroid.coords[0])) for z in zones)


@pytest.fixture
def editor(client):
    return Editor(client, VILLAGE)


def traced(corners, seed):
    """A path through some corners, as an unsteady finger gives it."""
    line, shake = shapely.LineString(corners), Random(seed).gauss
    points = (line.interpolate(step / 4).coords[0] for step in range(int(4 * line.length) + 1))
    return [(x + shake(0, 0.1), y + shake(0, 0.1)) for x, y in points]


def test_the_map_has_the_art_and_numbers_of_a_printed_one(client):
    editor = Editor(client, scenario_text("the-gap")[1])
    drawing, layout = editor.ask("view")["map"], editor.scenario.layout
    items = [item for item in drawing["items"] if item["group"] == "terrain"]
    outlines = {each["number"]: each["points"] for item in items for each in item["sections"]}
    assert outlines == {each.number: [*map(list, each.points)] for each in layout.features}
    printed = terrain_layer(layout, RULES.settings.terrain)
    for place in (place for item in items for place in item["art"]):
        assert drawing["art"][place].partition(">")[2].removesuffix("</g>") in printed


def test_a_mistaken_scenario_is_drawn_as_far_as_it_can_be(client):
    text = """
    table = { width = 24, depth = "deep" }
    attacker = { zone = ["Nowhere", 7, { depth = 4 }], wire = [3, { at = [1] }], platoons = 2 }
    [terrain]
    woods = [{ at = [5, 5], size = 4 }, { at = [40, -3], size = 4 }, { at = [inf, 1], size = 4 }, 7]
    swimming-pool = { at = [9, 9], size = 3 }
    bunker = { at = [15, 15], size = 3, name = "<b>" }
    """
    editor = Editor(client, text)
    items = {tuple(item["key"][1:]): item for item in editor.ask("view")["map"]["items"]}
    assert [key for key, item in items.items() if not item["problem"]] == [
        ("woods", 1),
        ("zone", 3),
    ]
    assert items["woods", 2]["placing"]["at"] == [24, 0]
    assert items["woods", 3]["form"] is None
    assert editor.ask("map/warnings")["covered"] > 0
    editor.fill(["terrain", "bunker", 1], "facing", "90")
    editor.do("ChangeKind", key=["terrain", "swimming-pool", 1], kind="Pond")
    editor.do("DragItem", key=["terrain", "woods", 2], verb="Moved", values={"at": [20, 4]})
    editor.do("ItemCommand", key=["terrain", "woods", 3], command="delete")
    drawing = editor.ask("view")["map"]
    assert not any(item["problem"] for item in drawing["items"] if item["group"] == "terrain")
    assert "<b>" not in drawing["labels"]


@pytest.mark.parametrize("text", ["", "[table", "terrain = 3\ndefender = 'x'", "[terrain]\nx = 1"])
def test_text_that_is_hardly_a_scenario_gives_a_bare_table(client, text):
    assert Editor(client, text).ask("view")["map"]["art"] == []


def test_nothing_is_drawn_or_added_past_the_limit_of_features(client):
    block = "{ at = [24, 24], size = 40, grid = [20, 15] },"
    editor = Editor(client, f"[terrain]\nbuilding = [{block * 500}]")
    first, second = editor.ask("view")["map"]["items"]
    assert (len(first["sections"]), second["problem"]) == (
        300,
        "a table may have only 300 features.",
    )
    assert "only 300" in editor.refusal("ItemCommand", key=first["key"], command="copy")


def test_every_kind_can_be_drawn_in_every_form_that_it_is_offered(editor):
    editor.text = VILLAGE + "[rules]\nterrain.Vineyard = { cover = true }\n"
    swatches = editor.ask("map/palette")["terrain"]
    assert {each["kind"] for each in swatches} == {*RULES.settings.terrain, "Vineyard"}
    points = [(36, 26), (44, 27), (43, 33)]
    for swatch in swatches:
        for form in swatch["forms"]:
            stroke = {"form": form, "points": points}
            gesture = {"do": "DrawTerrain", "kind": swatch["kind"], "stroke": stroke}
            assert "edits" in editor.ask("map/edits", gesture=gesture), gesture
    assert editor.draw("Vineyard", "oval", (40, 30))["form"] == "oval"


def test_new_terrain_joins_the_files_own_list_and_spares_its_comments(editor):
    editor.draw("Woods", "box", (36, 26), (44, 33))
    assert editor.file["terrain"]["wood"][2] == {"at": [40, 29.5], "size": [8, 7], "shape": "box"}
    assert "# The village." in editor.text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ending", [(35, 27.5), (35, 26), (39, 24.5)])
def test_a_traced_outline_keeps_its_shape_with_few_corners(editor, seed, ending):
    corners = [(35, 26), (42, 25), (45, 29), (42, 34), (35, 33), (38, 30)]
    item = editor.draw("Woods", "outline", *traced([*corners, (35, 26.8), ending], seed), shake=0.4)
    drawn, meant = shapely.Polygon(item["placing"]["points"]), shapely.Polygon(corners)
    assert len(item["placing"]["points"]) <= 10
    assert (drawn ^ meant).area < 0.12 * meant.area


def test_a_wide_river_is_smoothed_until_it_can_bend(editor):
    path = [(x / 4, 30 + math.sin(x / 2)) for x in range(193)]
    assert editor.draw("Deep river", "ribbon", *path, shake=0.2)["problem"] == ""


def test_a_stroke_that_makes_no_shape_is_refused(editor):
    crossed = {"form": "outline", "points": [(2, 2), (8, 8), (8, 2), (2, 8)]}
    assert "crosses itself" in editor.refusal("DrawTerrain", kind="Woods", stroke=crossed)
    river = {"points": [(0, 18), (20, 18), (20, 8), (10, 8), (10, 30)]}
    key = ["terrain", "shallow-river", 1]
    assert "crosses itself" in editor.refusal("DragItem", key=key, verb="Reshaped", values=river)
    dot = {"form": "line", "points": [(2, 2), (2, 2)]}
    assert "too short" in editor.refusal("DrawTerrain", kind="Hedge", stroke=dot)


def test_a_tap_on_a_river_spans_it_and_follows_any_road(editor):
    bridge, ford = editor.draw("Bridge", "bar", (23.2, 19)), editor.draw("Ford", "bar", (8, 19.5))
    road, river = shapely.LineString([(20, 36), (26, 0)]), shapely.LineString([(0, 18), (48, 22)])
    assert bridge["placing"]["at"] == pytest.approx((road & river).coords[0], abs=0.02)
    assert (bridge["placing"]["turn"], ford["placing"]["turn"]) == (-81, -85)
    assert len(editor.numbers(["terrain", "shallow-river", 1])) == 3
    assert "banks" not in str(editor.ask("map/warnings"))


def test_a_zone_given_by_numbers_stays_on_its_features_whatever_is_done(editor):
    assert editor.garrisoned() == [(6, 5), (18, 5)]
    editor.draw("Building", "box", (2, 1.5))
    assert editor.garrisoned() == [(6, 5), (18, 5)]
    editor.do("DragItem", key=NORTH_WOOD, verb="Moved", values={"at": [42, 30]})
    assert editor.garrisoned() == [(18, 5), (42, 30)]
    assert editor.fill(SOUTH_WOOD, "number", "2")["note"].startswith("Building 2 is now number")
    assert (editor.numbers(SOUTH_WOOD), editor.garrisoned()) == ([2], [(18, 5), (42, 30)])
    editor.fill(HOUSE, "length", "8")
    editor.fill(HOUSE, "across", "2")
    assert editor.garrisoned() == [(16, 5), (20, 5), (42, 30)]
    editor.do("ChangeKind", key=NORTH_WOOD, kind="Orchard")
    editor.do("ItemCommand", key=HOUSE, command="delete")
    assert editor.garrisoned() == [(42, 30)]


def test_an_objective_follows_its_feature_through_a_new_name_or_none(editor):
    def wanted():
        return editor.file["attacker"]["wins_by"]["holding"]["features"]

    editor.fill(MILL, "name", "Tannery")
    assert wanted() == ["Tannery"]
    editor.fill(MILL, "name", "")
    assert wanted() == ["3-6"]
    editor.text = editor.text.replace('"3-6"', "3, 4")
    assert "lost it" in editor.do("ItemCommand", key=MILL, command="delete")["note"]
    assert wanted() == []


def test_numbers_are_written_down_once_anything_depends_on_them(client):
    editor = Editor(client, VILLAGE.replace(', zone = "1-2"', ""))
    editor.fill(MILL, "name", "")
    editor.text = editor.text.replace("wood = [", "wood = [{ at = [2, 1], size = 2 }, ")
    assert editor.numbers(MILL) == [3, 4, 5, 6]


def test_picked_features_are_named_as_briefly_as_will_last(editor):
    assert editor.ask("map/numbers", references=["Mill", 1, "Nowhere"]) == [3, 4, 5, 6, 1]
    assert editor.do("PickFeatures", numbers=[3, 4, 5, 6, 1])["references"] == ["Mill", 1]
    assert editor.do("PickFeatures", numbers=[2, 3, 4])["references"] == ["2-4"]
    editor.draw("Ford", "bar", (8, 19))
    river = ["terrain", "shallow-river", 1]
    [name] = editor.do("PickFeatures", numbers=editor.numbers(river)[1:])["references"]
    assert editor.ask("map/numbers", references=[name]) == editor.numbers(river)


def test_a_number_is_not_mistaken_for_a_name(client):
    editor = Editor(client, VILLAGE.replace("Mill", "1"))
    picked = editor.do("PickFeatures", numbers=editor.numbers(NORTH_WOOD))["references"]
    assert editor.ask("map/numbers", references=picked) == editor.numbers(NORTH_WOOD) == [1]


def test_a_block_has_storeys_by_section_and_can_lose_one(editor):
    editor.fill(MILL, "storeys", "3", section=6)
    editor.do("ItemCommand", key=MILL, command="leave-out", section=4)
    mill = [each for each in editor.scenario.layout.features if each.name == "Mill"]
    assert [(min(each.points), each.storeys) for each in mill] == [
        ((27, 8), 1),
        ((27, 11), 1),
        ((30, 11), 3),
    ]
    editor.do("ItemCommand", key=MILL, command="restore")
    assert len(editor.numbers(MILL)) == 4
    assert editor.garrisoned() == [(6, 5), (18, 5)]


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("name", "mill", "another feature is called"),
        ("name", "14", "use Number"),
        ("length", "", "expected a number"),
        ("storeys", "9", "from 1 to 6"),
        ("number", "one", "such as 14"),
    ],
)
def test_a_field_refuses_what_would_spoil_the_table(editor, field, typed, words):
    assert words in editor.refusal("FillField", key=HOUSE, field=field, typed=typed)


def test_a_copy_is_alike_but_for_its_name_and_place(editor):
    copy = editor.item(editor.do("ItemCommand", key=MILL, command="copy")["select"])
    assert (copy["placing"]["at"], len(copy["sections"])) == ([32, 13], 4)
    assert copy["fields"]["name"] == ""


def test_an_oval_keeps_its_outline_when_it_is_given_corners(editor):
    before = editor.item(SOUTH_WOOD)["sections"]
    editor.do("ItemCommand", key=SOUTH_WOOD, command="reshape")
    after = editor.item(SOUTH_WOOD)
    assert (after["form"], after["sections"]) == ("outline", before)


def test_zones_objectives_obstacles_and_stands_are_marked(editor):
    assert "somewhere" in editor.refusal(
        "ItemCommand", key=["attacker", "zone", 1], command="delete"
    )
    strip = {"form": "strip", "points": [(40.1, 3)]}
    editor.do("DrawZone", key=["attacker", "zone"], adding=False, edge="east", stroke=strip)
    editor.do("DrawZone", key=["attacker", "zone"], adding=True, numbers=editor.numbers(SOUTH_WOOD))
    editor.do("MarkObjective", seat="defender", numbers=editor.numbers(SOUTH_WOOD))
    wire = {"form": "bar", "points": [(2, 14), (17, 14)]}
    editor.do("DrawObstacle", seat="defender", group="wire", stroke=wire)
    for x in (5, 9):
        stand = editor.do("FixStand", seat="defender", kind="HMG", platoon=None, at=(x, 12))
    editor.do("DragItem", key=stand["select"], verb="Turned", values={"facing": 135})
    attacker, defender = editor.scenario.attacker, editor.scenario.defender
    assert (attacker.edge, len(attacker.home), min(attacker.home[0])) == ("east", 2, (40, 0))
    assert [min(section) for section in defender.wire] == [(2, 13.5), (7, 13.5), (12, 13.5)]
    assert [(e.at, e.facing) for e in defender.roster if e.at] == [((5, 12), None), ((9, 12), 135)]
    objectives = editor.ask("view")["map"]["objectives"]
    assert [each["numbers"] for each in objectives] == [[3, 4, 5, 6], editor.numbers(SOUTH_WOOD)]


def test_the_terrain_can_be_stretched_with_the_table(editor):
    editor.do("SizeTable", field="width", typed="72", stretch=True)
    assert editor.item(MILL)["placing"] == {"at": [45, 11], "size": [9, 6]}
    assert editor.garrisoned() == [(9, 5), (27, 5)]
    assert "12 to 144" in editor.refusal("SizeTable", field="depth", typed="4")


def test_a_bare_table_that_shrinks_keeps_the_sides_apart(client):
    editor = Editor(client, re.sub(r"(?s)\[terrain].*?(?=\[clock])", "", VILLAGE))
    editor.text = editor.text.replace(', zone = "1-2"', "").replace("wins_by.", "# ")
    editor.do("SizeTable", field="depth", typed="24", stretch=False)
    zones = [tomllib.loads(editor.text)[seat]["zone"] for seat in ("attacker", "defender")]
    assert zones == [{"depth": 6}, {"depth": 10}]


@pytest.mark.parametrize(("depth", "meet"), [(28, []), (30, ["touch"]), (31, ["overlap"])])
def test_the_map_warns_of_zones_that_meet(editor, depth, meet):
    editor.text = editor.text.replace(', zone = "1-2"', "").replace("= 15", f"= {depth}")
    said = [w["words"] for w in editor.ask("map/warnings")["warnings"] if w["topic"] == "zones"]
    assert [re.search(r"zones (\w+)", each)[1] for each in said] == meet


def test_holding_all_is_stepped_down_from_the_number_of_sections(editor):
    assert re.search(r'placeholder="all"[^>]* data-blank="4"', editor.ask("panel/victory")["html"])


def test_the_warnings_are_the_checks_and_their_lanes_are_clear(editor):
    editor.draw("Woods", "oval", (10, 7))
    scenario, warnings = editor.scenario, editor.ask("map/warnings")["warnings"]
    assert [each["topic"] for each in warnings] == ["cover", "lanes", "lanes", "features"]
    assert {each["words"] for each in warnings} <= {*review(scenario, RULES.settings).warnings}
    table = Table(scenario.layout, RULES.settings.terrain)
    lanes = [[*map(_point, lane.split())] for lane in warnings[1]["path"].split("M")[1:]]
    assert len(lanes) > 10
    assert all(table.sees(*lane) for lane in lanes)


def test_sight_from_a_building_is_from_its_middle_and_stops_at_woods(editor):
    sight, shadow = editor.ask("map/sight", at=(17, 4)), shapely.Polygon()
    for ring in sight["shadow"].strip("MZ").split("ZM"):
        shadow ^= shapely.Polygon(map(_point, ring.split())).buffer(0)
    assert sight["eye"] == [18, 5]
    assert [shadow.contains(shapely.Point(x, 5)) for x in (1, 6, 12)] == [True, False, False]


def _point(text):
    return tuple(map(float, text.split(",")))
