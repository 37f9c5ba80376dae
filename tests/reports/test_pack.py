import re
from pathlib import Path

import pytest
from support import refusal, reply

from enfilade import load_rules
from enfilade.reports.pack import READERS, brief
from enfilade.scenario import SHIPPED, load_scenario

MILL = Path(__file__).parents[1] / "playtest" / "mill.toml"
GARRISON = 'stands = "PC, 2 rifle" }'
DEFENDERS_SECRETS = [
    ("Lie low.", "Counter-attack at seven."),
    ("at = [12, 8.5]", "at = [12, 9.5]"),
    ("minefields = [", "# ["),
    ("hidden = true", "hidden = false"),
    ("hidden = true", "hidden = true\nspare_minefields = 2\nobstacle_zone = { depth = 9 }"),
    ("hidden = true", 'hidden = true\nname = "Ambush"\nquality = "veteran"\ncommand = "poor"'),
    (GARRISON, 'stands = "PC, 2 rifle, StuG, FO with 120mm mortar" }'),
    (GARRISON, 'stands = "PC, 2 rifle", zone = { features = "Copse" } }'),
    (GARRISON, 'stands = ["PC, 2 rifle", { kind = "HMG", at = [12, 3] }] }'),
    (GARRISON, GARRISON + ', { name = "Relief", stands = "Pz IV", arrives = "07:00" }'),
]
ATTACKERS_SECRETS = [
    ("Strike at dawn.", "Feint left."),
    ("missions = 3", "missions = 4, at = [4, 14]"),
    ("missions = 3 }", 'missions = 3 }, arrives = "07:00", zone = { depth = 3, edge = "east" }'),
]


def pages(text, tmp_path, *rules):
    file = tmp_path / "mill.toml"
    file.write_text(text, encoding="utf-8")
    scenario = load_scenario(file)
    return {reader: brief(scenario, load_rules(*rules), reader) for reader in READERS}


@pytest.fixture(scope="module")
def source():
    return MILL.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def usual(source, tmp_path_factory):
    return pages(source, tmp_path_factory.mktemp("usual"))


@pytest.mark.parametrize(
    ("enemy", "old", "new"),
    [
        *(("attacker", *change) for change in DEFENDERS_SECRETS),
        *(("defender", *change) for change in ATTACKERS_SECRETS),
    ],
)
def test_a_secret_changes_every_page_but_the_enemys(source, usual, tmp_path, enemy, old, new):
    changed = pages(source.replace(old, new), tmp_path)
    assert [reader for reader in READERS if changed[reader] == usual[reader]] == [enemy]


def test_a_brief_has_a_box_for_each_stand_and_mission(usual):
    def boxes(reader, ending):
        return len(re.findall(rf'type="checkbox" aria-label="[^"]* {ending}"', usual[reader]))

    assert [boxes(reader, "lost") for reader in READERS] == [6, 3, 9]
    assert [boxes(reader, r"mission \d") for reader in READERS] == [3, 0, 3]
    for page in usual.values():
        assert "The attacker wins by holding Mill (1)" in page
        assert "Direct fire" in page
        assert not re.search(r"<script|<link|src=|url\(|href=", page)


def test_special_and_chosen_rules_reach_the_quick_reference(source, usual, tmp_path):
    page = pages(source + "[rules]\nminefield.dice = 7", tmp_path, "balagan")["attacker"]
    assert "Special rule (minefield): Mines attack with 7d6." in page
    assert "standard + balagan" in page
    assert "7 dice" in page
    assert "7 dice" not in usual["attacker"]


def test_special_rules_and_doubts_are_in_words_with_no_keys(source, tmp_path):
    rules = "terrain.Wadeable = { bars_vehicles = true, cover = false }\nsmoke.lands_on = 5"
    page = pages(f"{source}[rules]\n{rules}\ntargets.friends_block = false", tmp_path)["umpire"]
    assert (
        "Special rule (Wadeable): Vehicles cannot enter or cross it. "
        "It is no cover from direct fire."
    ) in page
    assert "Smoke lands on 5 or more." in page
    assert "This does not hold: a stand may not fire through a friend." in page
    assert "Unconfirmed: " in page
    words = re.sub(r"<style>.*?</style>|<.*?>", " ", page, flags=re.DOTALL)
    assert re.findall(r"\w+_\w+|[a-z]\.[a-z]+| = ", words) == []


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        ('{ depth = 4, edge = "east" }', "within 4 inches of the east edge"),
        ('{ features = ["Mill", "Copse"] }', "in Mill (1) or Copse (2)"),
        (
            "{ at = [12, 3], size = [8, 4] }",
            "in the box 8 to 16 inches from the west and 1 to 5 from",
        ),
        ("{ points = [[0, 0], [9, 0], [0, 9]] }", "inside the corners ["),
    ],
)
def test_a_zone_is_put_into_words(source, tmp_path, zone, words):
    text = source.replace(GARRISON, f'stands = "PC, 2 rifle", zone = {zone} }}')
    assert f"Sets up hidden {words}" in pages(text, tmp_path)["defender"]


def test_players_text_stays_text(source, tmp_path):
    for word in ("Mill", "Alpha", "Strike", "Garrison"):
        source = source.replace(word, f"<script>{word}")
    assert "<script" not in "".join(pages(source, tmp_path).values())


@pytest.mark.parametrize("name", [*SHIPPED, "generated:3"])
def test_the_command_writes_three_pages(name, tmp_path):
    folder = tmp_path / "new" / "pack"
    files = reply("pack", name, "--out", folder)["files"]
    assert sorted(map(str, folder.iterdir())) == list(files.values())
    assert [each.name for each in sorted(folder.iterdir())] == [f"{r}.html" for r in READERS]


def test_a_file_is_not_taken_for_the_folder():
    assert "this is a file" in refusal("pack tutorial --out", MILL)
