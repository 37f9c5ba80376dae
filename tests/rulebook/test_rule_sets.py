import shutil
import sys
from fractions import Fraction
from pathlib import Path
from unittest.mock import Mock

import pytest
from support import chances, refusal, reply, text

from enfilade import InputError, load_rules
from enfilade.rulebook import RuleText
from enfilade.rulesets import RULE_SETS

HOUSE = 'extends = "balagan"\n\n[minefield]\ndice = 5\nreading = "in-through-out"\n'
TANK_IN_MINES = "odds minefield --vehicle"


def values(rules):
    return {setting.name: setting.text for setting in rules.values.values()}


@pytest.fixture
def write(folder):
    def write(content, name="house.toml"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.mark.parametrize("name", RULE_SETS.names)
def test_every_shipped_value_has_an_origin_and_a_source(name):
    settings = load_rules(name).values.values()
    # A value with no line in [origins] would be credited to its own rule set.
    assert [each.name for each in settings if each.origin.source in ("", each.layer.name)] == []


def test_rule_sets_hold_only_what_they_change_and_so_combine():
    rules = load_rules("balagan", "napnuts").settings
    assert (rules.bogging.system, rules.anti_tank.system) == ("hit-dice", "ranged")
    assert load_rules("napnuts", "balagan").settings.anti_tank.system == "hit-dice"


def test_set_wins_over_files(write):
    write(HOUSE)
    found = chances(f"{TANK_IN_MINES} --set minefield.dice=4 --rules house.toml")
    assert found["none"] == Fraction(16, 27) ** 3


def test_an_ancestor_applies_once_at_its_first_mention(write):
    write('[minefield]\nagainst_vehicles = "one-die"', "book-mines.toml")
    write(HOUSE)
    rules = load_rules("balagan", "book-mines", "house.toml")
    assert rules.settings.minefield.against_vehicles == "one-die"


def test_extends_is_read_from_the_files_own_folder(write, folder):
    (folder / "club").mkdir()
    write(HOUSE, "club/base.toml")
    write('extends = "base.toml"', "club/ours.toml")
    assert str(load_rules("club/ours.toml").settings.minefield.dice) == "5d6"


def test_the_environment_gives_the_usual_rules_unless_others_are_named():
    usual = {"ENFILADE_RULES": "balagan"}
    assert chances(TANK_IN_MINES, env=usual)["kill"] == Fraction(1, 9)
    assert chances(f"{TANK_IN_MINES} --rules standard", env=usual)["kill"] == Fraction(1, 2)
    assert "ENFILADE_RULES" in refusal(TANK_IN_MINES, env={"ENFILADE_RULES": "balgan"})


def test_a_file_of_format_1_still_opens(folder):
    shutil.copy(Path(__file__).with_name("format-1.toml"), "house.toml")
    shot = "odds anti-tank --rules house.toml --weapon comet --target 'könig tiger' --range 30"
    assert chances(shot)["kill"] == Fraction(30, 36) * Fraction(6, 36)
    assert reply(shot)["unconfirmed"] == ["weapons.77mm.to_kill.front"]
    assert chances("odds fire --rules house.toml --by lmg") == chances("odds fire --dice 3.5d6")
    assert chances("odds minefield --rules house.toml")["none"] == Fraction(112, 243) ** 3


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + HOUSE.replace("\n", "\r\n").encode(),
        HOUSE.upper(),
        HOUSE.replace("5", '" 5 d6 "').replace("in-through-out", "In Through Out"),
        HOUSE.replace("5", "5.0").replace("\n", "  \n\t"),
    ],
    ids=["notepad", "capitals", "spelling", "spaces"],
)
def test_files_as_people_save_them_read_like_a_clean_one(write, saved):
    write(HOUSE, "clean.toml")
    write(saved)
    assert values(load_rules("house.toml")) == values(load_rules("clean.toml"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "[minefield]\ndise = 5",
            'house.toml: minefield: there is no key "dise". Did you mean "dice"',
        ),
        ("[fire]\nhit_on = 7", "house.toml: fire.hit_on: expected a whole number from 1 to 6"),
        ("[fire]\nhit_on = true", "fire.hit_on: expected a whole number"),
        ("[fire]\nkill_hits = 1", "must not fall"),
        ("[fire]\n\nhit_on 4", "line 3 is not valid TOML"),
        ("extends = “balagan”", "straight quotes"),
        ("[minefield]\ndice = 2,5", "decimals with a point"),
        ("[minefield]\ndice = 5d6", 'in "quotes"'),
        ("[fire]\n[fire]", "already given"),
        ('[vehicles.Comet]\ngun = "77mm"', 'vehicles.comet.gun: there is no weapon "77mm"'),
        ('extends = "house.toml"', "cycle (house.toml -> house.toml)"),
        ('extends = "balgan"', 'Did you mean "balagan"'),
        ("format = 2", "Update Enfilade"),
        (HOUSE.encode("utf-16"), "not UTF-8"),
        ("#" * 1_000_001, "limit of 1 MB"),
        ("a" + ".a" * 100_000 + " = 1", "more than 32 dotted parts"),
        ("a = " + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda each: repr(each[:30]),
)
def test_a_bad_file_gets_its_place_and_the_fix(write, content, message):
    write(content)
    assert message in refusal("odds smoke --rules house.toml")


def test_a_file_that_notepad_renamed_is_suggested(write):
    write(HOUSE, "house.toml.txt")
    assert 'Did you mean "house.toml.txt"' in refusal("odds smoke --rules house.toml")


def test_uploaded_rules_can_never_read_a_file(write):
    write(HOUSE)
    for source in ("house.toml", RuleText("upload", 'extends = "house.toml"')):
        with pytest.raises(InputError, match="there is no rule set"):
            load_rules(source, files=False)


class TestCommands:
    def test_list(self):
        assert [row[0] for row in reply("rules list")["tables"][0]["rows"]] == list(RULE_SETS.names)

    def test_show_gives_each_value_with_its_origin(self):
        shown = reply("rules show balagan --set minefield.dice=5")["settings"]
        assert shown["bogging.system"]["origin"] == "published"
        assert shown["weapons.piat.dice"]["origin"] == "stand-in"
        assert shown["minefield.dice"]["origin"] == "house rule"

    def test_diff(self, write):
        write(HOUSE)
        assert reply("rules diff balagan house.toml")["tables"][0]["rows"] == [
            ["minefield.reading", "once", "in-through-out"],
            ["minefield.dice", "4d6", "5d6"],
        ]

    def test_a_new_file_changes_nothing_and_each_of_its_settings_can_be_uncommented(self, folder):
        text("rules new --extends balagan")
        assert values(load_rules("house.toml")) == values(load_rules("balagan"))
        lines = (folder / "house.toml").read_text(encoding="utf-8").splitlines()
        live = [
            line[2:] if line.startswith("# [") or " = " in line[:40] else line for line in lines[8:]
        ]
        rules = load_rules(RuleText("live", "\n".join(lines[:8] + live)))
        assert "Our tank" in rules.settings.vehicles
        assert rules.values["fire", "hit_on"].layer.name == "live"

    @pytest.mark.skipif(sys.platform == "win32", reason="Windows needs a privilege for links")
    def test_a_new_file_in_a_linked_folder_finds_the_one_that_it_extends(self, write, folder):
        write(HOUSE)
        (folder / "club/rules").mkdir(parents=True)
        (folder / "link").symlink_to("club/rules")
        text("rules new link/ours --extends house.toml")
        assert values(load_rules("link/ours.toml")) == values(load_rules("house.toml"))

    def test_so_does_one_on_another_drive(self, write, monkeypatch):
        write(HOUSE)
        with monkeypatch.context() as windows:
            windows.setattr(
                "os.path.relpath", Mock(side_effect=ValueError("path is on mount 'D:'"))
            )
            text("rules new ours --extends house.toml")
        assert values(load_rules("ours.toml")) == values(load_rules("house.toml"))
