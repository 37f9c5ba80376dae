"""Set-up and events, as a file gives them and as players read them."""

from pathlib import Path

import pytest

from enfilade.inputs.errors import InputError
from enfilade.reports.pack import brief
from enfilade.rulesets import load_rules
from enfilade.scenario.reading import read_scenario

RAID = (Path(__file__).parents[1] / "game" / "night-raid.toml").read_text(encoding="utf-8")


def read(old="", new=""):
    assert old in RAID
    return read_scenario("raid", RAID.replace(old, new, 1), load_rules())


@pytest.mark.parametrize(
    ("written", "missions", "smoke"),
    [
        ('"FO (12 FM – NO SMOKE)"', 12, 0),
        ('"FO for off-table 81 mm mortar (12 FM - no smoke)"', 12, 0),
        ('"FO with no smoke"', 12, 0),
        ('"FO (3 FM, smoke only)"', 3, 3),
        ('"FO (8 FM + 4 smoke)"', 12, 4),
        ('"60mm mortar (8 FM and 2 smoke missions)"', 10, 2),
        ('{ kind = "FO", missions = 0, smoke_missions = 5 }', 5, 5),
        ('"FO (6 FM)"', 6, None),
    ],
)
def test_smoke_is_given_as_published_lists_give_it(written, missions, smoke):
    [entry] = read('"FO (4 FM, 2 smoke)"', written).attacker.platoons[1].roster
    assert (entry.missions, entry.smoke_missions) == (missions, smoke)


@pytest.mark.parametrize(
    ("light", "dark"),
    [
        ('dawn = "05:00"', [True, False, False]),
        ('dusk = "05:00"', [False, True, True]),
        ('dusk = "05:00"\ndawn = "07:00"', [False, True, False]),
    ],
)
def test_dawn_and_dusk_say_when_it_is_night(light, dark):
    assert list(map(read('dawn = "05:00"', light).is_night, (59, 60, 180))) == dark


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('dawn = "05:00"', 'dawn = "09:00"', "clock.dawn: give a time after 04:00"),
        ('dawn = "05:00"', 'dawn = "05:00"\ndusk = "05:00"', "at the same time"),
        ('weapon = "81mm"', 'weapon = "catapult"', "shelling[1].weapon"),
        ('start = "04:30"', 'start = "06:00"\nend = "05:00"', "must end later"),
        ('start = "04:30"', 'start = "04:30"\neach = "start"', "as the game starts"),
        ("arrives_after = 3", 'arrives_each = "clock"', "no die is thrown"),
        ("arrives_after = 3", "arrives_on = 5, hidden = true", "cannot arrive hidden"),
        ("arrives_after = 3", 'arrives_on = 5, dice_for_zone = "stand"', "among 2 to 100 zones"),
        (
            '"PC, 3 rifle", dice_for_zone = "stand"',
            '"Tiger", dice_for_zone = "stand"',
            "cannot enter",
        ),
        ('"FO (4 FM, 2 smoke)"', '"rifle (no smoke)"', "only an observer or a mortar"),
        ('"FO (4 FM, 2 smoke)"', '"FO (no smoke, 2 smoke)"', "two counts of smoke"),
    ],
)
def test_a_mistake_is_named(old, new, said):
    with pytest.raises(InputError) as refused:
        read(old, new)
    assert said in str(refused.value)


def test_each_brief_has_its_own_throws_and_what_it_is_told_of_the_enemy():
    attackers, defenders = (brief(read(), load_rules(), seat) for seat in ("attacker", "defender"))
    for words in ("dawn comes at 05:00", "Chess clock: the attacker has 20", "Shelling: as each"):
        assert words in attackers
        assert words in defenders
    for words in ("1–3 within 2 inches of the west edge; 4–6", "with a machine gun", "4 barrages"):
        assert words in attackers
        assert words not in defenders
    for words in ("1 bunker and 2 trenches", "5–6 in Farm (2)", "no smoke"):
        assert words in defenders
        assert words not in attackers
    assert "Reserve: 2 Rifle. It arrives once its side has had 3 initiatives" in attackers
