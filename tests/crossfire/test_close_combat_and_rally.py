from fractions import Fraction

import icepool
import pytest
from support import chances, refusal, reply


@pytest.mark.parametrize("lead", range(-4, 5))
def test_close_combat_agrees_with_icepool(lead):
    margin = (icepool.d6 + lead - icepool.d6).reroll([0], depth="inf")
    found = chances(f"odds close-combat --modifier {lead}")
    assert found["attacker"] == (margin > 0).probability(True)


def test_a_tie_is_thrown_again():
    assert reply("roll close-combat --modifier 1 --faces 2,3,1,6")["outcome"] == "defender"
    assert "too few faces" in refusal("roll close-combat --modifier 1 --faces 2,3")


@pytest.mark.parametrize(
    ("stands", "lead"),
    [
        ("--attackers rifle --defenders rifle", 0),
        ("--attackers '3 rifle' --defenders rifle", 2),
        ("--attackers 'veteran smg' --defenders 'green rifle'", 3),
        ("--attackers rifle --defenders 'suppressed hmg'", 4),
        ("--attackers rifle --defenders rifle --defender-commander 2", -2),
        ("--attackers engineer --defenders rifle --structure", 1),
    ],
)
def test_the_stands_give_the_modifier(stands, lead):
    assert chances(f"odds close-combat {stands}") == chances(f"odds close-combat --modifier {lead}")


@pytest.mark.parametrize("attackers", ["hmg", "'pinned rifle'"])
def test_crews_and_pinned_stands_cannot_charge(attackers):
    assert "cannot charge" in refusal(f"odds close-combat --attackers {attackers} --defenders smg")


@pytest.mark.parametrize(
    ("facts", "success"),
    [
        ("--status pinned", Fraction(1, 2)),
        ("--status suppressed --quality green", Fraction(1, 6)),
        ("--status suppressed --quality veteran --commander 1", Fraction(2, 3)),
        ("--status suppressed --unseen", Fraction(1, 2)),
        ("--status pinned --quality veteran --commander 2", 1),
    ],
)
def test_rally(facts, success):
    assert chances(f"odds rally {facts}")["success"] == success


def test_a_failed_rally_loses_the_initiative():
    assert [reply(f"roll rally --faces {n}")["keeps_initiative"] for n in (3, 4)] == [False, True]
