from itertools import combinations

import pytest
from game.drawn import MISS, PIN, SUPPRESS, Situation, at, starting_at
from support import chances

from enfilade.crossfire.terms import PINNED, SUPPRESSED
from enfilade.game import events, outlook
from enfilade.game.actions import Arrive, Assault, Fire, HoldFire, Move, Pass, React
from enfilade.table.geometry import distance

CHARGE = """
.A .. .. .. .a .. .. .z
.B .. .. .. .. .. .. ..
.P .. .. .. .. .. .. ..
"""


def charge(drawing=CHARGE, **more):
    return Situation(drawing, **{"P": "PC", "z": "loose Mortar", **more})


def unopposed(s, action, *faces):
    """Hold fire at every charger, and then throw these dice."""
    s.do(action)
    while len(s.game.state.march.queue):
        s.do(HoldFire())
    return s.do(HoldFire(), *faces)


def test_the_higher_die_wins_ties_are_thrown_again_and_the_loser_dies():
    s = charge()
    unopposed(s, Assault((s.A,), s.a), 3, 3, 4, 2)
    assert (s.unit(s.a), s.phasing) == (None, "attacker")
    assert s.unit(s.A).spot.point == pytest.approx((7.75, 1))


def test_a_failed_assault_kills_every_attacker_and_loses_the_initiative():
    s = charge()
    unopposed(s, Assault((s.B, s.A, s.P), s.a), 1, 6)
    assert {loss.stand for loss in s.told(events.Lost)} == {s.A, s.B, s.P}


def test_extra_squads_a_commander_and_suppression_give_the_single_procedures_odds():
    s = charge()
    s.put(s.a, status=SUPPRESSED)
    odds = outlook(s.view(), Assault((s.B, s.A, s.P), s.a))
    assert odds.outcomes == chances("odds close-combat --modifier 4")
    assert odds.keeps_initiative == odds.outcomes["attacker"]


def test_a_pin_stops_the_charge_but_keeps_the_initiative():
    s = charge()
    s.do(Assault((s.A,), s.a))
    s.do(React((s.a,), 1), *PIN)
    assert (s.unit(s.A).status, s.phasing, s.told(events.Fought)) == (PINNED, "attacker", [])


def test_those_in_contact_fall_back_if_another_charger_is_suppressed():
    s = charge()
    s.do(Assault((s.A, s.B), s.a))
    s.do(HoldFire())
    s.do(React((s.a,), 1), *SUPPRESS)
    assert s.unit(s.A).spot.point == pytest.approx((6.5, 1))
    assert (s.phasing, s.told(events.Fought)) == ("defender", [])


def test_reckless_troops_ignore_pins_but_die_of_a_suppression():
    s = charge(changes={"movement.reckless": "attacker"})
    s.do(Assault((s.A,), s.a))
    other = s.game.copy()
    s.do(React((s.a,), 1), *PIN, 6, 1)
    assert s.unit(s.a) is None
    s.game = other
    s.do(React((s.a,), 1), *SUPPRESS)
    assert s.unit(s.A) is None


def test_an_smg_has_four_dice_at_a_charger_who_is_about_to_reach_it():
    s = charge(a="SMG")
    s.do(Assault((s.A,), s.a))
    early = s.game.copy()
    s.do(React((s.a,), s.last_stop), 6, 1, 1, 1)
    s.game = early
    s.do(React((s.a,), 0), 6, 1)


@pytest.mark.parametrize("kind", ["HMG", "FO", "Sherman", "Pak 40", "PC"])
def test_only_squads_charge(kind):
    s = charge(A=kind)
    assert "charge" in s.refusal(Assault((s.A,), s.a))


@pytest.mark.parametrize("kind", ["FO", "Sniper", "CC"])
def test_an_observer_a_sniper_or_a_commander_alone_is_overrun(kind):
    s = charge(a=kind)
    s.put(s.a, status=SUPPRESSED)
    s.do(Assault((s.A,), s.a))
    assert s.unit(s.a) is None


def test_everyone_in_a_structure_defends_it_hidden_or_not_and_nobody_else():
    s = Situation(".A .. ba b. .c\n.. .. b. bb ..", A="Engineer", b="hidden Rifle")
    assert "must be assaulted" in s.refusal(Move(s.A, (5.0, 3.0)))
    unopposed(s, Assault((s.A,), s.a), 6, 1)
    (fight,) = s.told(events.Fought)
    assert (set(fight.defenders), fight.lead) == ({s.a, s.b}, 0)
    assert s.unit(s.A).spot.feature is None
    assert s.unit(s.c)


@pytest.mark.parametrize(
    ("kind", "lead"), [("Pz IV", -3), ("StuG", -2), ("Hanomag", -1), ("HMG", 2)]
)
def test_vehicles_and_crews_defend_with_their_own_modifiers(kind, lead):
    s = charge(a=kind)
    unopposed(s, Assault((s.A,), s.a), 6, 1)
    assert s.told(events.Fought)[0].lead == lead


def test_a_lost_platoon_commander_is_replaced_in_a_later_initiative_by_one_rated_0():
    s = Situation(".A .. .. .. .. ..\n.. .. .. .. .. ..\n.P .. .. .. .. .a", P="PC", command="ok")
    s.do(Move(s.P, (3.0, 5.0)))
    s.do(React((s.a,), 0), 6, 6, 6)
    s.do(Fire((s.a,), s.A), *MISS)
    assert "must see its platoon commander" in s.refusal(Move(s.A, (3.0, 1.0)))
    assert "within a stand width" in s.refusal(Arrive(s.P, (1.0, 5.0)))
    s.do(Arrive(s.P, (1.0, 3.0)))
    s.do(HoldFire())
    unopposed(s, Assault((s.A, s.P), s.a), 6, 1)
    assert s.told(events.Fought)[0].lead == 0
    assert "the game is over" in s.refusal(Pass())


@pytest.mark.parametrize("ground", [".", "b"])
def test_chargers_spread_round_their_target(ground):
    drawing = ".P .. .. .. g. g.\n.A .B .. .. ga g.\n.. .C .. .. g. g."
    s = Situation(drawing.replace("g", ground), P="PC")
    s.do(Assault((s.B, s.A, s.C), s.a))
    while s.game.state.reaction:
        s.do(HoldFire(), *[6, 1] * (s.view().reaction.mover == s.C))
    ends = [s.unit(stand).spot.point for stand in (s.A, s.B, s.C)]
    assert all(distance(*pair) >= s.game.battle.contact for pair in combinations(ends, 2))
    if ground == "b":
        assert all(7.3 < x < 8 for x, _ in ends)
    else:
        assert all(distance(end, at(4, 1)) < 1.3 for end in ends)


def test_an_enemy_beyond_the_point_of_contact_is_not_in_a_chargers_way():
    drawing = ".. .. .. .. ..\n.A .. .. .. .a\n.. .. .. .. .b"
    s = Situation(drawing, edit=starting_at(A=(1, 5), b=(9, 4.26)))
    s.do(Assault((s.A,), s.a))
    s.do(HoldFire(), 6, 1)
    assert s.told(events.Fought)[0].defenders == (s.a,)
