"""Stands that stop where they did not choose to: none ends on another, or in a full building."""

from math import dist

import pytest
from game.drawn import KILL, MISS, PIN, SUPPRESS, Situation, at, starting_at
from game.invariants import crowding

from enfilade.game import Game, events, why_not
from enfilade.game.actions import (
    Arrive,
    Assault,
    Board,
    Concede,
    Fire,
    GroupMove,
    HoldFire,
    Move,
    Pass,
    Placement,
    React,
    SetUp,
)
from enfilade.reports.narrative import story


def pinned_on_top_of_b(s, faces=PIN):
    s.do(Move(s.A, at(4, 0)))
    stops = s.view().reaction.stops
    stop = min(stops, key=lambda point: dist(point, at(2, 0)))
    s.do(React((s.a,), stops.index(stop)), *faces)
    return stop


def test_a_stand_that_is_halted_while_passing_through_a_friend_is_nudged_clear():
    s = Situation(".A .. .B .. ..\n.. .. .. .. ..\n.. .. .a .. ..")
    stop = pinned_on_top_of_b(s)
    assert not crowding(s.game)
    assert 0 < dist(s.stand(s.A).spot.point, stop) <= s.game.battle.width
    assert "has no room, and is nudged" in story(s.game.battle, s.log)[-1]


def test_a_game_that_ends_while_a_stand_passes_through_a_friend_leaves_them_apart():
    s = Situation(".A .. .B .. ..\n.. .. .. .. ..\n.. .. .a .. .b")
    pinned_on_top_of_b(s, MISS)
    assert crowding(s.game)
    s.do(Concede())
    assert not crowding(s.game)
    assert isinstance(s.log[-1], events.Ended)


def test_a_nudge_gains_no_cover_if_there_is_room_in_the_open():
    drawing = ".A .. .B .. ..\n.. w. .. .. ..\n.. .. .a .. .."
    s = Situation(drawing, edit=starting_at(A=(1, 1.9), B=(4.2, 1.7)))
    s.do(Move(s.A, (9, 1.9)))
    s.do(React((s.a,), 3), *PIN)
    assert s.told(events.Moved)[-1].forced == "nudge"
    assert not s.stand(s.A).spot.feature


def test_a_stand_that_is_halted_on_a_hidden_friend_is_found_room():
    s = Situation(".A .. .B .. ..\n.. .. .. .. ..\n.. .. .a .. ..")
    s.put(s.B, hidden=True)
    force = s.game.state.forces["attacker"]
    force.shown = {stand_id: stand for stand_id, stand in force.shown.items() if stand_id != s.B}
    pinned_on_top_of_b(s)
    assert dist(s.stand(s.A).spot.point, s.stand(s.B).spot.point) >= s.game.battle.contact
    assert s.stand(s.B).hidden


def test_a_group_does_not_overfill_a_building_when_its_first_mover_fails_to_get_out():
    drawing = "b. bA .. .. .. .a\nbB b. .D .. .. ..\n.. .. .. .. .P .."
    s = Situation(
        drawing,
        P="PC",
        edit=starting_at(A=(3, 1.6)),
        changes={"command.groups_end_together": False},
    )
    s.do(GroupMove((Move(s.A, (7, 0.5)), Move(s.D, (3.2, 3.2)))))
    s.do(React((s.a,), 0), 6, 1)
    s.hold_fire()
    assert s.stand(s.A).spot.structure
    assert not s.stand(s.D).spot.structure
    assert s.stand(s.D).spot.point[0] > 4  # It is on the side from which it came.
    assert not crowding(s.game)


def test_a_stand_that_is_pinned_as_it_boards_lies_beside_the_carrier():
    s = Situation(".A .B .. .. ..\n.. .. .. .. ..\n.. .a .. .. ..", B="M3 halftrack")
    s.do(Board(s.A, s.B))
    s.do(React((s.a,), s.last_stop), *PIN)
    assert not s.stand(s.B).passengers
    assert not crowding(s.game)


def test_the_passengers_of_a_mired_carrier_spread_out():
    drawing = ".. .A .. .. .. ..\n.C .B r. r. .. ..\n.. .P .. .. o. wa"
    s = Situation(drawing, "balagan", B="M3 halftrack", P="PC", a="PC")
    for rider in (s.A, s.C, s.P):
        s.do(Board(rider, s.B))
    s.do(Move(s.B, at(2, 1)), 6, 6, 6)
    assert s.view("attacker").own.keys() == {s.A, s.C, s.P}
    assert not crowding(s.game)


def test_chargers_do_not_spread_onto_their_targets_neighbour():
    drawing = ".A .. .. .. ..\n.B .. .. .. .a\n.C .. .. .. .b\n.. .. .. .. .P"
    s = Situation(drawing, P="PC", edit=starting_at(C=(1, 4.3), b=(8.6, 4.5)))
    s.do(Assault((s.B, s.C), s.a))
    s.do(HoldFire())
    s.do(HoldFire(), 6, 1)
    assert s.told(events.Fought)[0].attackers == (s.B, s.C)
    assert not crowding(s.game)


def stalled_charge(behind, *more_faces, **stands):
    drawing = f"{behind} .A .a ..\n.. .B .. ..\n.. .. .. .P"
    s = Situation(drawing, P="PC", edit=starting_at(A=(2.6, 1), a=(4, 1)), **stands)
    s.do(Assault((s.A, s.B), s.a))
    s.do(HoldFire())
    s.do(React((s.a,), 0), *SUPPRESS, *more_faces)
    return s


def test_mines_attack_a_stand_that_falls_back_into_them():
    s = stalled_charge("m.", 6, 6, 6, 1)
    assert [loss.cause for loss in s.told(events.Lost)] == ["mines"]


def test_a_stand_falls_back_only_as_far_as_a_building_where_an_enemy_hides():
    s = stalled_charge("bb", b="hidden Rifle")
    assert not s.stand(s.b).hidden
    assert not s.stand(s.A).spot.structure
    assert s.phasing == "defender"


def test_a_stand_that_arrives_on_a_hidden_enemy_reveals_it_and_gives_way():
    s = Situation(
        ".A .. .. bb\n.. .. .. ..\n.. .. .P .a",
        P="PC",
        b="hidden Rifle",
        edit=starting_at(A=(5.3, 1)),
        changes={"command.replacement": "free"},
    )
    s.do(Pass())
    s.do(Fire((s.a,), s.P), *KILL)
    s.do(Pass())
    s.do(Arrive(s.P, at(3, 0)))
    s.hold_fire()
    assert not s.stand(s.b).hidden
    assert not crowding(s.game)


def test_no_stand_sets_up_on_one_that_the_scenario_places():
    s = Situation(".A .. .. .a\n.. .. .. .b", edit=starting_at(a=None))
    both = (Placement(s.a, at(3, 1)), Placement(s.b, at(3, 1)))
    view = Game.start(s.scenario).view("defender")
    for order in (both, both[::-1]):
        assert "may not overlap" in why_not(view, SetUp(order))


def test_a_stand_stopped_at_the_edge_of_crowded_mines_is_found_room_along_that_edge():
    drawing = ".A .B m. .C .. .a\n.. .. m. .. .. .."
    s = Situation(drawing, edit=starting_at(B=(5, 0.7), C=(4.6, 2.8)))
    s.do(Move(s.A, at(3, 1)))
    s.do(HoldFire(), 6, 6, 1, 1)
    assert s.stand(s.A).mines
    assert not crowding(s.game)


def test_a_stand_with_no_room_in_the_mines_that_stopped_it_is_put_back_outside_them():
    drawing = ".A m. .. .a\n.B .C .. .."
    s = Situation(drawing, edit=starting_at(B=(3, 0.35), C=(3, 1.65)))
    s.do(Move(s.A, at(2, 0)))
    s.do(HoldFire(), 6, 6, 1, 1)
    assert not crowding(s.game)
    assert s.stand(s.A).spot.point[0] < 2
    assert not s.stand(s.A).mines


@pytest.mark.parametrize("cover", "wb")
def test_a_stand_that_sets_up_on_a_hidden_enemy_reveals_it_and_gives_way(cover):
    drawing = f".A .. {cover}a ..\n.. .. .. .."
    s = Situation(drawing, a="hidden Rifle", edit=starting_at(A=(5.2, 1)))
    assert not crowding(s.game)
    assert s.stand(s.a).spot.point == at(2, 0)
    assert not s.stand(s.a).hidden


def test_chargers_do_not_spread_into_a_building_that_the_enemy_holds():
    drawing = ".. .. .. bb b.\n.A .. .. .a ..\n.B .. .. .. .."
    s = Situation(drawing, edit=starting_at(A=(1, 2.7), B=(2.5, 2.7), a=(7.5, 2.7), b=(9, 1)))
    s.do(Assault((s.B, s.A), s.a))
    s.do(HoldFire())
    s.do(HoldFire(), 6, 1)
    assert not crowding(s.game)
