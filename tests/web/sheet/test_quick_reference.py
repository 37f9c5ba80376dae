import io
import re

import pytest
from pypdf import PdfReader
from support import refusal, text

from enfilade import load_rules
from enfilade.reports.quick_reference import quick_reference, quick_reference_page
from enfilade.rulebook import RuleText
from enfilade.rulesets import SHELF


def crowded(extends):
    """Rules with more of everything than any sheet could hold, under long names."""
    row = list(range(1, 11))
    facings = "{ front = -10, side = -10 }"
    entries = {
        "stands": "dice = '10d6+2P', close_combat = 1",
        "artillery": "dice = 4",
        "terrain": "cover = true",
        "weapons": f"acc = 1, pen = 1, dice = 4, to_kill = {facings}, range_table = 'Soviet gun'",
        "vehicles": f"gun = 'Panther 75mm', acc = 1, arm = {facings}, kill_modifier = {facings}",
        "anti_tank.ranged.situations": "to_hit = 1, beyond = 12",
        "anti_tank.ranged.tables": f"up_to = {row}, open = {row}, cover = {row}, hull_down = {row}",
    }
    lines = [f"extends = '{extends}'", "minefield.reading = 'in-through-out'"]
    for key, ratings in entries.items():
        lines += [
            f"[{key}]",
            *(f"'Mark {n} with a long name' = {{ {ratings} }}" for n in range(60)),
        ]
    return RuleText("club", "\n".join(lines))


STACKS = {
    **{name: [name] for name in SHELF.names},
    "balagan on napnuts": ["napnuts", "balagan"],
    "napnuts on balagan": ["balagan", "napnuts"],
    **{f"crowded {name}": [crowded(name)] for name in ("standard", "balagan", "napnuts")},
}


@pytest.mark.parametrize("name", STACKS)
def test_it_prints_on_two_pages_at_most(browser, name):
    with browser.new_page() as page:
        page.set_content(quick_reference_page(load_rules(*STACKS[name])))
        printed = [PdfReader(io.BytesIO(page.pdf(format=paper))) for paper in ("A4", "Letter")]
    assert max(len(each.pages) for each in printed) <= 2


def test_what_has_no_room_is_owned_up_to():
    assert "no room for the first" in quick_reference(load_rules(crowded("standard")))


def test_a_house_rule_changes_both_its_words_and_its_odds():
    sheet = quick_reference(load_rules(overrides={"smoke.lands_on": 6}))
    assert "lands on 6 (16.7%)" in sheet


def test_house_rules_for_a_whole_game_are_on_the_sheet_too():
    changes = {"obstacles.wire_on": 5, "armour.actions": 2, "targets.nearest_first": False}
    sheet = quick_reference(load_rules(overrides=changes))
    assert "cross wire on 5+" in sheet
    assert "2 moves or shots" in sheet
    assert "nearest enemy" in quick_reference(load_rules())
    assert "nearest enemy" not in sheet


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        ("standard", "Tiger † 88mm 0 5/4/4"),
        ("standard", "81mm mortar † 4d6 1"),
        ("napnuts", "Tiger † 88mm -1 2/1/1"),
    ],
)
def test_catalogues_have_the_ratings_of_the_armour_system_in_force(rules, row):
    assert row in " ".join(re.sub("<.*?>", " ", quick_reference(load_rules(rules))).split())


def test_a_panel_is_marked_until_its_figures_are_confirmed():
    assert "<h3>Direct fire †" in quick_reference(load_rules())
    confirmed = load_rules(overrides={"fire.group_suppressions_kill": True})
    assert "<h3>Rally</h3>" in quick_reference(confirmed)
    assert "<h3>Direct fire</h3>" in quick_reference(confirmed)


def test_the_command_writes_the_game_of_the_rules_and_replaces_a_file_only_when_told(tmp_path):
    out = tmp_path / "sheet.html"
    text("sheet --rules bovington --out", out)
    assert "--force" in refusal("sheet --out", out)
    assert "Flails" in out.read_text(encoding="utf-8")
    text("sheet --force --out", out)
    assert "Close combat" in out.read_text(encoding="utf-8")
