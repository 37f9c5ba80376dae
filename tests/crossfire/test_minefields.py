"""A stand's history in a minefield. Each step's dice are used up exactly, so `NO_DICE` is proof
that there was no attack."""

from fractions import Fraction

import pytest
from support import chances, refusal, reply

from enfilade import IllegalActionError, load_rules
from enfilade.chance import GivenDice
from enfilade.crossfire import rally
from enfilade.crossfire.minefield import Place, Visit
from enfilade.crossfire.terms import Status

NO_DICE, MISS, PIN, SUPPRESS, KILL = (), (1, 2, 3, 4), (5, 1, 1, 1), (5, 6, 1, 1), (5, 6, 6, 1)
IN_THROUGH_OUT = "--set minefield.reading=in-through-out"
RULES = load_rules("balagan").settings
SQUAD, TANK = RULES.mines(), RULES.mines(vehicle=True)
NASTY = load_rules(overrides={"minefield.reading": "in-through-out"}).settings.mines()
either_stand = pytest.mark.parametrize("mines", [SQUAD, TANK], ids=["squad", "tank"])


def step(take, faces, *facts):
    dice = GivenDice(faces)
    visit = take(dice, *facts)
    dice.finish()
    return visit


def rallied(mines, visit):
    return step(mines.rally, [6], visit, rally.attempt(RULES.rally, visit.status))


class TestTheThreeCases:
    def test_a_missed_on_entry_it_moves_out_in_its_next_action_unattacked(self):
        inside = step(SQUAD.enter, MISS)
        assert inside.place is Place.MOVING
        assert step(SQUAD.go_on, NO_DICE, inside) == Visit(Place.ACROSS)

    def test_b_missed_on_entry_it_carries_on_in_the_same_move_unattacked(self):
        assert step(SQUAD.cross, MISS) == Visit(Place.ACROSS)

    def test_c_suppressed_it_stops_and_is_attacked_again_when_it_leaves(self):
        stopped = step(SQUAD.cross, SUPPRESS)
        assert stopped == Visit(Place.STATIONARY, Status.SUPPRESSED)
        assert step(SQUAD.move_again, KILL, rallied(SQUAD, stopped)).status is Status.KILLED


@either_stand
class TestTheRewrittenRules:
    def test_the_section_is_hidden_until_a_stand_enters(self, mines):
        assert not Visit().revealed
        assert step(mines.enter, MISS).revealed

    def test_attacks_come_during_movement_and_a_suppression_ends_it(self, mines):
        assert step(mines.cross, SUPPRESS).place is Place.STATIONARY

    def test_a_stand_is_attacked_immediately_it_enters(self, mines):
        assert step(mines.enter, KILL).status is Status.KILLED

    def test_pins_from_mines_are_ignored(self, mines):
        assert step(mines.enter, PIN) == step(mines.enter, MISS)

    def test_suppression_and_kills_are_as_usual(self, mines):
        results = [step(mines.enter, faces).status for faces in (SUPPRESS, KILL)]
        assert results == [Status.SUPPRESSED, Status.KILLED]

    def test_a_suppression_or_kill_gives_up_the_initiative(self, mines):
        kept = [step(mines.enter, faces).keeps_initiative for faces in (MISS, PIN, SUPPRESS, KILL)]
        assert kept == [True, True, False, False]

    def test_a_stationary_stand_is_not_attacked(self, mines):
        assert mines.halt(step(mines.enter, MISS)) == Visit(Place.STATIONARY)
        assert rallied(mines, step(mines.enter, SUPPRESS)) == Visit(Place.STATIONARY)

    @pytest.mark.parametrize("faces", [MISS, PIN])
    def test_missed_or_only_pinned_it_may_move_straight_out(self, mines, faces):
        inside = step(mines.enter, faces)
        assert mines.leaving_is_free(inside)
        assert step(mines.go_on, NO_DICE, inside).place is Place.ACROSS

    def test_choosing_to_stay_loses_the_free_exit(self, mines):
        stayed = mines.halt(step(mines.enter, MISS))
        assert not mines.leaving_is_free(stayed)
        with pytest.raises(IllegalActionError, match="stationary"):
            step(mines.go_on, NO_DICE, stayed)

    def test_stationary_for_any_reason_it_is_attacked_once_as_it_moves_again(self, mines):
        by_choice = mines.halt(step(mines.enter, MISS))
        by_force = rallied(mines, step(mines.enter, SUPPRESS))
        for stationary in (by_choice, by_force):
            assert mines.leaving_is_free(step(mines.move_again, MISS, stationary))

    def test_a_pin_from_covering_fire_strands_it_for_another_attack(self, mines):
        pinned = mines.take_fire(step(mines.enter, MISS), Status.PINNED)
        with pytest.raises(IllegalActionError, match="must rally"):
            step(mines.move_again, MISS, pinned)
        assert step(mines.move_again, SUPPRESS, rallied(mines, pinned)).status is Status.SUPPRESSED


def test_hugging_the_ground_is_safe_but_stationary():
    hugging = SQUAD.hug_ground(step(SQUAD.enter, MISS))
    assert hugging == Visit(Place.STATIONARY, hugging=True)
    assert not step(SQUAD.move_again, MISS, hugging).hugging


def test_vehicles_get_4d6_whatever_their_armour():
    expected = {"none": Fraction(16, 27), "suppress": Fraction(8, 27), "kill": Fraction(1, 9)}
    assert chances("odds minefield --vehicle --rules balagan") == expected
    assert chances("odds minefield") == expected


def test_vehicle_dice_can_be_nudged_up_to_5_and_leave_infantry_alone():
    rules = "--rules balagan --set minefield.vehicle_dice=5"
    assert chances(f"odds minefield --vehicle {rules}")["kill"] == Fraction(17, 81)
    assert chances(f"odds minefield {rules}")["kill"] == Fraction(1, 9)


def test_the_book_destroys_a_vehicle_on_4_or_more():
    assert chances("odds minefield --vehicle") == {"none": Fraction(1, 2), "kill": Fraction(1, 2)}
    outcomes = [reply(f"roll minefield --vehicle --faces {n}")["outcome"] for n in (3, 4)]
    assert outcomes == ["none", "kill"]


class TestInThroughOut:
    def test_a_crossing_is_three_attacks(self):
        assert chances(f"odds minefield {IN_THROUGH_OUT}")["none"] == Fraction(16, 27) ** 3
        assert chances(f"odds minefield --vehicle {IN_THROUGH_OUT}")["none"] == Fraction(1, 8)

    def test_the_first_suppression_ends_the_move(self):
        assert step(NASTY.cross, MISS + SUPPRESS) == Visit(Place.STATIONARY, Status.SUPPRESSED, 1)

    def test_after_rallying_it_faces_the_attack_that_stopped_it_and_those_that_remain(self):
        again = step(NASTY.move_again, MISS, rallied(NASTY, step(NASTY.cross, MISS + SUPPRESS)))
        assert not NASTY.leaving_is_free(again)
        assert step(NASTY.press_on, PIN, again).place is Place.ACROSS


@pytest.mark.parametrize(
    ("facts", "unharmed", "free"),
    [
        ("--event enter", Fraction(16, 27), Fraction(16, 27)),
        ("--event go-on", 1, 1),
        ("--event stay", 1, 0),
        ("--event hug-ground", 1, 0),
        ("--event move-again", Fraction(16, 27), Fraction(16, 27)),
        (f"--event enter {IN_THROUGH_OUT}", Fraction(16, 27), 0),
        (f"--event go-on --attacks-passed 2 {IN_THROUGH_OUT}", Fraction(16, 27), Fraction(16, 27)),
    ],
)
def test_one_event_says_whether_leaving_is_now_free(facts, unharmed, free):
    assert chances(f"odds minefield {facts}")["none"] == unharmed
    assert Fraction(reply(f"odds minefield {facts}")["leaving_is_free"]["exact"]) == free


def test_impossible_steps_are_refused():
    assert "cannot hug" in refusal("odds minefield --vehicle --event hug-ground")
    assert "cannot have passed 3" in refusal(
        f"odds minefield --event go-on --attacks-passed 3 {IN_THROUGH_OUT}"
    )
    with pytest.raises(IllegalActionError, match="killed"):
        SQUAD.halt(step(SQUAD.enter, KILL))
    with pytest.raises(IllegalActionError, match="not in the minefield"):
        SQUAD.halt(Visit())
