from fractions import Fraction

import icepool
import pytest
from support import chances, refusal, reply, text

from enfilade import AntiTank, load_rules, odds
from enfilade.crossfire import antitank

NAPNUTS = load_rules("napnuts")
SHOT = "anti-tank --rules napnuts"


def shot(weapon="88mm", target="Truck", **facts):
    rules = NAPNUTS.settings
    seen = AntiTank(weapon=weapon, target=target, **{"range": 5, **facts}).sighting(rules)
    return antitank.aim(rules.anti_tank, rules.fire, seen)


def at_most(need):
    return (2 @ icepool.d6 <= need).probability(True)


class TestRatings:
    def test_names_stand_for_their_ratings(self):
        named = chances("odds anti-tank --weapon 'pz iv' --target Tiger --facing side")
        assert named == chances("odds anti-tank --acc 0 --pen 1 --arm 4")

    @pytest.mark.parametrize(
        ("faces", "outcome"), [("4,3", "kill"), ("3,6", "none"), ("6,2", "none")]
    )
    def test_the_first_die_hits_and_the_second_penetrates(self, faces, outcome):
        assert (
            reply(f"roll anti-tank --acc 0 --pen 1 --arm 4 --faces {faces}")["outcome"] == outcome
        )

    def test_range_makes_no_difference_and_the_answer_says_so(self):
        assert "--range has no effect" in text("odds anti-tank --pen 1 --arm 4 --range 30")


class TestHitDice:
    def test_armour_and_cover_each_take_dice_off(self):
        found = chances("odds anti-tank --rules balagan --dice 5 --armour 1 --cover")
        assert found == chances("odds fire --dice 3")

    def test_names_stand_for_their_dice_which_are_stand_ins(self):
        found = reply("odds anti-tank --rules balagan --weapon 88 --target sherman")
        assert found["outcomes"] == reply("odds fire --dice 5")["outcomes"]
        assert found["unconfirmed"] == ["weapons.88mm.dice", "vehicles.sherman.armour_dice.front"]


class TestNapnuts:
    @pytest.mark.parametrize(
        ("vehicles", "size"),
        [
            ("Sherman, Sherman 76, Firefly, Churchill, Panther, Tiger", -1),
            ("Pz IV, M3 halftrack, Truck", 0),
            ("Hetzer, Stug, Hanomag", 1),
            ("Dingo, Jeep, Kubelwagen", 2),
        ],
    )
    def test_size_is_added_to_the_roll_to_hit(self, vehicles, size):
        for vehicle in vehicles.split(","):
            aimed = shot(target=vehicle)
            assert aimed.roll_to_hit == aimed.to_hit - size

    @pytest.mark.parametrize(
        ("vehicle", "front", "side"),
        [
            ("Sherman", 1, -1),
            ("Firefly", 2, -1),
            ("Sherman 76", 2, -1),
            ("M3 halftrack", -5, -5),
            ("Dingo", -2, -4),
            ("PzIV", 1, -1),
            ("Hetzer", 3, -2),
            ("Stug", 0, -1),
            ("Panther", 3, 0),
            ("Tiger", 2, 1),
            ("Hanomag", -4, -5),
        ],
    )
    def test_armour_by_facing_is_added_to_the_roll_to_kill(self, vehicle, front, side):
        shots = [shot(target=vehicle, facing=facing) for facing in ("front", "side", "rear")]
        assert [each.to_kill - each.roll_to_kill for each in shots] == [front, side, side]

    @pytest.mark.parametrize("vehicle", ["truck", "jeep", "kubelwagen"])
    def test_a_soft_vehicle_is_destroyed_by_any_hit(self, vehicle):
        line = f"roll {SHOT} --weapon piat --target {vehicle} --range 1 --faces 1,2"
        assert reply(line)["outcome"] == "kill"

    @pytest.mark.parametrize(
        ("weapon", "to_hit"),
        [
            ("PzFaust", [9, 7, 4]),
            ("PzSchreck", [8, 7, 6, 3]),
            ("Bazooka", [8, 7, 6, 3]),
            ("PIAT", [8, 6, 3]),
        ],
    )
    def test_infantry_weapons_have_their_own_numbers_and_no_longer_reach(self, weapon, to_hit):
        kills = [
            odds(AntiTank(weapon=weapon, target="truck", range=inches), NAPNUTS).outcomes.get(
                "kill"
            )
            for inches in range(1, len(to_hit) + 2)
        ]
        assert kills == [*map(at_most, to_hit), None]

    def test_a_shot_beyond_range_says_so(self):
        assert "beyond this weapon's range of 3" in text(
            f"odds {SHOT} --weapon piat --target tiger --range 3.5"
        )

    def test_range_is_in_inches_and_a_part_of_one_rounds_up(self):
        assert [shot(range=inches).to_hit for inches in (6, 6.1, 24, 25)] == [10, 9, 8, 7]
        assert "--range" in refusal(f"odds {SHOT} --weapon 88 --target tiger")

    def test_the_kind_of_target_chooses_the_row(self):
        assert [shot().to_hit, shot(cover=True).to_hit, shot(hull_down=True).to_hit] == [10, 9, 7]

    def test_a_hit_is_followed_by_a_roll_to_kill_and_low_is_good(self):
        line = f"{SHOT} --weapon panzerfaust --target sherman --facing side --range 2"
        assert chances(f"odds {line}")["kill"] == at_most(7 + 1) * at_most(8 + 1)
        rolls = ("4,5", "4,4,5,5", "4,4,4,5")
        outcomes = [reply(f"roll {line} --faces {faces}")["outcome"] for faces in rolls]
        assert outcomes == ["none", "none", "kill"]

    def test_other_modifiers_apply_when_named(self):
        assert shot(situation=["moving target", "tank pivoted"]).roll_to_hit == 10 - 3

    def test_long_shots_and_breakdowns_are_options(self):
        far = f"odds {SHOT} --weapon piat --target jeep --range 3"
        assert chances(far) == {"none": 1}
        assert chances(f"{far} --set anti_tank.ranged.long_shots=true")["kill"] == Fraction(
            1, 36
        ) * Fraction(4, 6)
        bazooka = f"odds {SHOT} --weapon bazooka --target jeep --range 1"
        breaks = reply(f"{bazooka} --set anti_tank.ranged.breakdowns=true")["breaks_down"]
        assert breaks["exact"] == "1/12"

    def test_all_other_rules_remain_the_same(self):
        for question in ("fire --by hmg", "minefield --vehicle", "bog"):
            assert chances(f"odds {question} --rules napnuts") == chances(f"odds {question}")


@pytest.mark.parametrize(
    ("facts", "advice"),
    [
        ("--dice 4", "--rules balagan"),
        ("--acc 0 --pen 1 --arm 4 --rules balagan", "--rules standard"),
        ("--armour 2 --rules napnuts", "--rules balagan"),
    ],
)
def test_another_systems_ratings_name_the_right_rules(facts, advice):
    assert advice in refusal(f"odds anti-tank {facts}")
