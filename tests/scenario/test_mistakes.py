"""Each mistake is reported with the file, the key and the cause."""

import pytest
from scenario.towns import RULES, town_text
from support import refusal

from enfilade.inputs.errors import InputError, dotted
from enfilade.scenario.reading import read_scenario

COPSE = "[[2, 16], [8, 16], [8, 22], [2, 22]]"
MANY_WOODS = "woods = [" + "{ at = [5, 5], size = 2 }," * 301

MISTAKES = [
    ("format = 1", "format = 3\nweather = 1", "format: this version of Enfilade reads format 2"),
    ("width = 36", "widht = 36", 'table: there is no key "widht". Did you mean "width"?'),
    ("width = 36", "width = 900", "table.width: expected a number from 12 to 144"),
    ("woods = [", "wodos = [", 'terrain.wodos: there is no kind of terrain "wodos"'),
    ("woods = [", MANY_WOODS, "terrain: that is more than the limit of 300 features"),
    (COPSE, "[[2, 16], [8, 22], [8, 16], [2, 22]]", "terrain.woods[1]: the outline crosses itself"),
    (
        COPSE,
        "[[2, 16], [8, 16], [8, 25]]",
        "terrain.woods[1].points[3]: 8 inches from the west and 25",
    ),
    (COPSE, "[[2, 16], [8, 16], [2, 16]]", "woods[1].points: this needs at least 3 different"),
    (COPSE, "[2, 16, 8, 16]", "terrain.woods[1].points[1]: expected [inches from the west"),
    (COPSE, f"{COPSE}, turn = 0", "terrain.woods[1].turn: its corners already give the shape"),
    ("size = [6, 4], ", "", "terrain.woods[2]: it has no place on the table"),
    ("size = [6, 4]", "size = [6, 4, 2]", "terrain.woods[2].size: expected [width, depth]"),
    ('shape = "box"', "sections = 2", "terrain.woods[2].sections: only a box can be divided"),
    ('shape = "box"', "capacity = 2", "terrain.woods[2].capacity: only a structure"),
    ('shape = "box"', "facing = 90", "terrain.woods[2].facing: only a bunker"),
    ('shape = "box"', 'name = "farm"', 'woods[2].name: another feature is called "farm"'),
    (", facing = 180", "", "terrain.bunker[1].facing: this is missing"),
    ("[22, 17]]", "[22, 17]], width = 1", "terrain.hedge[1].width: Hedge is a line"),
    ("[36, 12]]", "[9, 12], [1, 12.5]]", "terrain.stream[1].points: it crosses itself, or bends"),
    ('"23:00"', '"11pm"', 'clock.start: "11pm" is not a time on the 24-hour clock'),
    ('"02:00"', '"23:00"', "clock.end: the game must end later than it starts"),
    ('"00:30"', '"03:00"', "platoons[3].arrives: give a time after 23:00 and before 02:00"),
    ('"00:30"', '"00:30", hidden = true', "platoons[3].hidden: reinforcements cannot arrive"),
    ('"British"', '"Britsh"', 'attacker.nation: there is no nation "Britsh". Did you mean'),
    ('"British"', '"Finnish"', "attacker.companies: there is no Finnish company template"),
    ('["Copse"]', '["Corpse"]', 'attacker.zone[2].features: there is no feature called "Corpse"'),
    ("{ depth = 4 }", "{}", "attacker.zone[1]: this zone is nowhere"),
    ('"1 Platoon"', '"1 Platon"', "attacker.platoons[1].stands: this is missing"),
    ('"2 Platoon"', '"1 platoon"', "attacker.platoons[2].name: each platoon needs a name"),
    ("2 Sherman", "2 Shermin", 'platoons[4].stands: there is no stand, vehicle or gun "Shermin"'),
    ("2 Sherman", "60 rifle platoons", "and the limit is 200"),
    ("2 Sherman", "bazooka", 'a squad carries that. Write "rifle with Bazooka"'),
    ("2 Sherman", "Sherman with PIAT", 'Sherman cannot carry "PIAT"'),
    ("2 Sherman", "rifle with 88mm", 'there is no squad\'s weapon "88mm"'),
    ('kind = "PC"', 'kind = "rifle"', "platoons[1].stands[2].rally: only a commander"),
    ('kind = "HMG"', 'kind = "HMG", count = 2', "stands[3].at: this is for one stand"),
    ('kind = "HMG"', 'kind = "Tiger"', "4 from the north, is in Box (3), which"),
    ("at = [30, 4], facing", "at = [30, 9], facing", "9 from the north, is outside its set-up"),
    ('name = "Leader"', "at = [31, 4]", "Garrison PC and Garrison HMG overlap"),
    ("killing = 6", "killing = 14", "defender.wins_by.killing: there are only 13 stands"),
    ("count = 2, at_end", "count = 4, at_end", "holding.count: that is more than the 3 features"),
    ('"in-through-out"', '"twice"', 'rules.minefield.reading: there is no choice "twice"'),
    ('title = "Every Key"', "title = Every Key", "line 3 is not valid TOML"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_a_mistake_is_reported_by_place(edited, old, new, message):
    path = edited(old, new)
    said = refusal("check", path)
    assert f"{path}: " in said
    assert message in said


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("compny-attack", 'Did you mean "company-attack"?'),
        ("generated:x", "expected a whole number after generated:"),
        ("generated", "expected a whole number after generated:"),
        ("missing.toml", "there is no such file"),
    ],
)
def test_an_unknown_scenario_is_refused(name, message):
    assert message in refusal("check", name)


ALL_AT_ONCE = [
    ('"Two Blocks"', '"Two Blocks"\nwether = 1', ""),
    ("size = [9, 3]", 'size = [9, "wide"]', "terrain.building[1].size[2]"),
    ('name = "Church"', 'nmae = "Church"', "terrain.building[3]"),
    ("at = [18, 8]", "at = [40, 8]", "terrain.building[2].at"),
    ("woods =", "wooods =", "terrain.wooods"),
    ('end = "08:00"', 'end = "8 sharp"', "clock.end"),
    ('edge = "south"', 'edge = "sooth"', "attacker.edge"),
    ("3 rifle, 60mm", "3 riffle, 60mm", "attacker.platoons[1].stands"),
    ("2 Sherman", "2 Shermin", "attacker.platoons[2].stands"),
    ('"German"', '"Germen"', "defender.nation"),
    (
        "hidden = true",
        "minefields = [{ at = [30, 1], size = [2, 2] }]",
        "defender.minefields[1].at",
    ),
    ('"Church"] }', '"Chapel"] }', "attacker.wins_by[2].holding.objectives[2]"),
    ("points = 2", "points = 0", "defender.scores.points"),
    ("killing = 3", "killing = 300", "attacker.wins_by[3].killing"),
]
TERMS = """wins_by = [
  { holding = { features = ["Mill", "4-5", "7"], count = 6 } },
  { holding = { objectives = ["School", "Church"] } }, { killing = 3 }]"""


def places_of_mistakes(edits):
    text = town_text(TERMS, 'scores = { points = 2, killing = { count = 1, only = "Column" } }')
    for old, new, _ in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    with pytest.raises(InputError) as refusal:
        read_scenario("town", text, RULES)
    return sorted(dotted(each.key) for each in refusal.value.all)


@pytest.mark.parametrize("edit", ALL_AT_ONCE, ids=[each[2] for each in ALL_AT_ONCE])
def test_one_mistake_causes_no_others(edit):
    assert places_of_mistakes([edit]) == [edit[2]]


@pytest.mark.parametrize(
    "edit",
    [
        ('name = "Church"', 'name = ["Church"]', "terrain.building[3].name"),
        ("number = 7", 'number = "VII"', "terrain.woods[1].number"),
        ("sections = 3", 'sections = "three"', "terrain.building[1].sections"),
        ("{ number = 7, at = [5, 18], size = [7, 5] }", '"Crow Wood"', "terrain.woods[1]"),
    ],
)
def test_a_feature_that_cannot_be_told_is_not_also_missed_by_the_terms(edit):
    assert places_of_mistakes([edit]) == [edit[2]]


def test_all_mistakes_are_found_at_once():
    assert places_of_mistakes(ALL_AT_ONCE) == sorted(each[2] for each in ALL_AT_ONCE)


def test_check_lists_every_mistake_up_to_a_limit(tmp_path):
    path = tmp_path / "town.toml"
    path.write_text(town_text("a = 1", "b = 2"), encoding="utf-8")
    assert refusal("check", path).count(f"{path}: ") == 2
    path.write_text(town_text("\n".join(f"a{n} = 1" for n in range(500))), encoding="utf-8")
    assert "there are 50 or more mistakes" in refusal("check", path)
