"""A player's own Ford or Contour, from before those were shipped."""

import json
from pathlib import Path

import pytest

from enfilade import load_rules
from enfilade.game import dumps, loads
from enfilade.rulesets.warnings import warnings_of
from enfilade.scenario import rules_for
from enfilade.scenario.reading import read_scenario

GAMES = Path(__file__).with_name("game")


@pytest.mark.parametrize("name", ["Ford", "Contours", "Contour line"])
def test_a_saved_game_keeps_its_own(name):
    document = json.loads((GAMES / "format-1.game.json").read_text(encoding="utf-8"))
    first, terrain = document["scenario"]["layout"]["features"][0], document["rules"]["terrain"]
    terrain[name] = terrain[first["kind"]] | {"aliases": [], "serves_for": []}
    old_kind, first["kind"] = first["kind"], name
    battle = loads(dumps(loads(json.dumps(document)))).game.battle
    own, model = battle.table.kind(battle.table.features[0]), battle.rules.terrain[old_kind]
    assert (own.spans, own.bogs, own.rise) == (False, model.bogs, model.rise)


@pytest.mark.parametrize(("version", "bogs"), [(1, False), (2, True)])
def test_a_scenario_defines_one_in_format_1_and_changes_ours_in_format_2(version, bogs):
    text = (GAMES / "night-raid.toml").read_text(encoding="utf-8").replace("format = 2", "")
    text = f"format = {version}\n{text}\n[rules.terrain.ford]\ncover = true"
    ford = rules_for(read_scenario("raid", text, load_rules()), load_rules()).settings.terrain[
        "Ford"
    ]
    assert (ford.cover, ford.bogs) == (True, bogs)


def test_a_rule_file_that_could_mean_either_is_told_what_it_takes(tmp_path):
    file = tmp_path / "club.toml"
    file.write_text("[terrain.Contour]\nrise = 1\n[terrain.Ford]\nbogs = false", encoding="utf-8")
    [warning] = warnings_of(load_rules(file))
    assert warning.startswith("club.toml: Contour is also a shipped terrain, whose blocks_sight it")
