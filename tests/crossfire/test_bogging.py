from fractions import Fraction

import pytest
from support import chances, reply

BALAGAN = "--rules balagan"


def ruled(line):
    found = reply(f"roll {line}")
    return found["outcome"], found["keeps_initiative"], found["may_fire"]


class TestHitTheDirt:
    def test_a_tank_bogs_on_4_or_less(self):
        assert chances("odds bog") == {"none": Fraction(1, 3), "bogged": Fraction(2, 3)}
        assert [ruled(f"bog --faces {n}")[0] for n in (4, 5)] == ["bogged", "none"]

    @pytest.mark.parametrize(
        "terrain",
        ["woods", "rough-ground", "rock-field", "boulder-field", "stream", "ditch", "barricade"],
    )
    def test_the_listed_terrain_bogs(self, terrain):
        assert chances(f"odds bog --terrain {terrain}")["bogged"] == Fraction(2, 3)

    def test_other_terrain_does_not(self):
        assert chances("odds bog --terrain orchard") == {"none": 1}

    def test_it_unbogs_on_5_and_is_mired_on_1(self):
        assert chances("odds unbog") == {
            "freed": Fraction(1, 3),
            "bogged": Fraction(1, 2),
            "mired": Fraction(1, 6),
        }
        assert [ruled(f"unbog --faces {n}")[0] for n in (1, 4, 5)] == ["mired", "bogged", "freed"]

    def test_bogged_or_mired_it_still_shoots_and_keeps_the_initiative(self):
        assert ruled("bog --faces 1") == ("bogged", True, True)
        assert ruled("unbog --faces 1") == ("mired", True, True)

    def test_a_club_can_make_it_lose_the_initiative(self):
        assert not ruled("bog --faces 1 --set bogging.bogging_passes_initiative=true")[1]
        assert not ruled("unbog --faces 2 --set bogging.failure_passes_initiative=true")[1]

    def test_a_bogged_tank_is_easier_to_hit(self):
        shot = "odds anti-tank --pen 0 --arm 3"
        assert chances(f"{shot} --acc 0 --target-bogged") == chances(f"{shot} --acc 1")


class TestBalagan:
    @pytest.mark.parametrize("dice", [1, 2, 3, 4])
    def test_5_0_the_scenario_sets_an_attack_of_1d6_to_4d6(self, dice):
        as_fire = list(chances(f"odds fire --dice {dice}").values())
        assert list(chances(f"odds bog --dice {dice} {BALAGAN}").values()) == as_fire
        by_terrain = f"--terrain woods --set terrain.woods.bog_dice={dice}"
        assert list(chances(f"odds bog {by_terrain} {BALAGAN}").values()) == as_fire

    def test_5_1_the_cover_of_the_terrain_takes_no_die_off(self):
        expected = {
            "none": Fraction(8, 27),
            "pin": Fraction(4, 9),
            "suppress": Fraction(2, 9),
            "mired": Fraction(1, 27),
        }
        assert chances(f"odds bog --terrain woods {BALAGAN}") == expected

    @pytest.mark.parametrize(
        ("faces", "ruling"),
        [
            ("1,1,1", ("none", True, True)),
            ("5,1,1", ("pin", True, True)),
            ("5,5,1", ("suppress", False, False)),
            ("5,5,5", ("mired", False, False)),
        ],
    )
    def test_5_2_a_kill_mires_and_a_suppression_or_kill_passes_the_initiative(self, faces, ruling):
        assert ruled(f"bog {BALAGAN} --faces {faces}") == ruling

    def test_a_club_can_let_the_mired_fire(self):
        assert ruled(f"bog {BALAGAN} --faces 5,5,5 --set bogging.mired_can_fire=true")[2]

    @pytest.mark.parametrize("facts", ["--status pinned", "--status suppressed --quality veteran"])
    def test_5_3_it_rallies_in_the_normal_way_with_no_risk_of_miring(self, facts):
        rally = chances(f"odds rally {facts}")
        expected = {"freed": rally["success"], "bogged": rally["failure"]}
        assert chances(f"odds unbog {facts} {BALAGAN}") == expected

    @pytest.mark.parametrize("state", ["--target-pinned", "--target-suppressed"])
    def test_5_4_a_pinned_or_suppressed_vehicle_draws_one_more_die(self, state):
        shot = chances(f"odds anti-tank --dice 4 --armour 1 {state} {BALAGAN}")
        assert shot == chances(f"odds fire --dice 4 {state}")
