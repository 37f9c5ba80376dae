import pytest
from breach.belts import game_of, ground, kinds, mines, play, refused, rules_with

from enfilade.breach.state import Status

CRAB = {"kind": "flail", "name": "Crab"}
CRABS = {**CRAB, "count": 2}


def purposes(entry):
    return [roll.purpose.partition(",")[0] for roll in entry.rolls]


def test_a_flail_clears_two_inches_an_action_rolling_for_each_at_plus_two():
    game = game_of([mines(6)], CRAB)
    assert purposes(play(game, "flail crab = 4 4")) == ["Minefield Passage at +2"] * 2
    assert (game.unit("crab").at, game.state.lane(1).cleared) == (2, {1, 2})


def test_a_flail_may_rapid_advance():
    game = game_of([mines(6)], CRAB)
    play(game, "flail crab = 4 4; flail crab = 4 4")
    assert game.unit("crab").at == 4
    assert "no action left" in refused(game, "flail crab")


def test_part_of_an_inch_of_mines_takes_a_whole_roll():
    game = game_of([mines(2.5), ground(3)], CRAB)
    play(game, "flail crab = 9 9; flail crab = 9")
    assert game.is_open


@pytest.mark.parametrize("unit", ["troops", "tank", "truck", "gun"])
def test_a_flail_leaves_a_safe_path_one_lane_wide_for_others_to_follow(unit):
    game = game_of([mines(2)], CRAB, unit, lanes=2)
    play(game, "flail crab = 4 4")
    assert "live mines" in refused(game, f"move {unit} to 2 lane 2")
    assert play(game, f"move {unit} to 2").rolls == ()


def test_a_stopped_flail_keeps_its_earlier_inches_and_loses_the_rest_of_its_turn():
    game = game_of([mines(4)], CRAB)
    play(game, "flail crab = 4 3")
    assert game.state.lane(1).cleared == {1}
    assert "lost the rest of its turn" in refused(game, "flail crab")


def test_a_flail_that_is_knocked_out_leaves_a_wreck_that_the_next_swings_round():
    game = game_of([mines(2)], CRABS, "tank")
    play(game, "flail crab 1 = 4 1; move crab 2 to 1; end")
    assert (game.unit("crab 1").status, game.state.lane(1).wrecks) == (Status.OUT, {2})
    assert "wreck" in refused(game, "move crab 2 to 2")
    play(game, "flail crab 2 = 4; move tank to 2")


def test_a_wreck_in_a_finished_lane_is_gone_round_by_clearing_that_inch_afresh():
    game = game_of([mines(3, cleared=3, wrecks=[1])], CRAB)
    assert not game.is_open
    play(game, "flail crab = 4")
    assert game.is_open


def test_by_a_setting_a_wreck_blocks_a_lane_until_a_dozer_or_another_lane():
    strict = rules_with(wrecks={"swing_round": False})
    game = game_of([mines(1)], {**CRAB, "count": 3}, "dozer", lanes=2, rules=strict)
    play(game, "flail crab 1 = 1")
    assert "Use a dozer, or another lane" in refused(game, "flail crab 2")
    play(game, "flail crab 2 lane 2 = 2; shove dozer")
    assert not game.is_open  # The mines under the wreck were never cleared.
    play(game, "flail crab 3 = 4")
    assert game.is_open


def test_by_a_setting_wrecks_block_no_lane():
    game = game_of([mines(2)], CRAB, rules=rules_with(wrecks={"block_lanes": False}))
    assert "wreck" not in kinds(play(game, "flail crab = 1"))


@pytest.mark.parametrize(
    ("unit", "order"), [("flail", "flail it = 4 4"), ("troops", "clear it = 8")]
)
def test_a_cleared_lane_is_single_file(unit, order):
    game = game_of([mines(5)], {"kind": unit, "name": "It"}, "tank")
    play(game, order)
    assert "single file" in refused(game, f"move tank to {game.unit('it').at}")


def test_there_is_no_rapid_advance_through_a_cleared_lane():
    game = game_of([ground(1), mines(3, cleared=3), ground(9)], "tank")
    play(game, "move tank to 1")
    assert "no rapid advance" in refused(game, "move tank to 2")
    play(game, "end; move tank to 9")
    assert "no rapid advance" in refused(game, "move tank to 10")


def test_nobody_changes_lanes_among_mines():
    game = game_of([mines(5)], CRAB, lanes=2)
    play(game, "flail crab = 4 4")
    assert "only outside the field" in refused(game, "flail crab lane 2")


def test_a_flail_in_boggy_ground_tests_first_and_once_an_action():
    entry = play(game_of([mines(4, boggy=True)], CRAB), "flail crab = 5 4 4")
    assert purposes(entry) == ["Bog-Down", *["Minefield Passage at +2"] * 2]


def test_a_flail_tests_only_on_reaching_the_boggy_inch():
    entry = play(game_of([mines(1), mines(1, boggy=True)], CRAB), "flail crab = 4 5 4")
    assert purposes(entry)[1] == "Bog-Down"


@pytest.mark.parametrize(("unit", "verb"), [("flail", "flail"), ("engineers", "clear")])
@pytest.mark.parametrize(("face", "status"), [(2, Status.BOGGED), (3, Status.READY)])
def test_bog_or_displace_prevents_clearing_for_that_action(unit, verb, face, status):
    game = game_of([mines(2, boggy=True)], unit)
    play(game, f"{verb} {unit} = {face}")
    assert (game.unit(unit).status, game.state.lane(1).cleared) == (status, set())


def test_a_bogged_unit_spends_an_action_to_roll_again_and_is_freed_where_it_stands():
    game = game_of([mines(2, boggy=True)], CRAB)
    play(game, "flail crab = 1; unbog crab = 4; end")
    assert "must get free first" in refused(game, "flail crab")
    play(game, "unbog crab = 5")
    assert (game.unit("crab").status, game.unit("crab").at) == (Status.READY, 0)


def test_a_flail_that_was_clearing_has_no_defensive_fire_to_its_front_but_has_to_its_rear():
    game = game_of([mines(6)], CRAB)
    play(game, "fire crab front; flail crab = 2; end")
    assert "only in its rear arc" in refused(game, "fire crab front")
    assert "usual modifier" in play(game, "fire crab rear").events[0].text


@pytest.mark.parametrize("turn", ["hold crab", "end"])
def test_a_crab_may_opt_not_to_clear_for_a_turn_and_then_fights_as_normal(turn):
    entry = play(game_of([mines(6)], CRAB), f"flail crab = 4 4; end; {turn}; fire crab front")
    assert "may fire to its front" in entry.events[0].text


def test_a_crab_that_holds_cannot_also_clear():
    game = game_of([mines(6)], CRABS)
    play(game, "hold crab 1; flail crab 2 = 4 4")
    assert "holding" in refused(game, "flail crab 1")
    assert "already tried to clear" in refused(game, "hold crab 2")


def test_a_crab_that_bogged_while_clearing_cannot_opt_out():
    game = game_of([mines(2, boggy=True)], CRAB)
    play(game, "flail crab = 1; end; end")
    assert "still counts as clearing" in refused(game, "hold crab")
    assert "rear arc" in refused(game, "fire crab front")
    play(game, "unbog crab = 9; end; fire crab front")


@pytest.mark.parametrize("unit", ["engineers", "assault pioneers"])
def test_engineers_clear_an_inch_at_plus_three_and_move_up_it(unit):
    game = game_of([mines(3)], unit)
    assert purposes(play(game, "clear engineers = 5")) == ["Improve Position at +3"]
    assert (game.unit("engineers").at, game.state.lane(1).cleared) == (1, {1})


def test_failing_to_clear_by_hand_does_no_harm():
    game = game_of([mines(3)], "engineers")
    play(game, "clear engineers = 1; end")
    assert game.state == game.record.start


def test_there_is_no_rapid_advance_when_clearing_by_hand():
    game = game_of([ground(1), mines(3)], "engineers")
    play(game, "move engineers to 1")
    assert "no rapid advance" in refused(game, "clear engineers")
    play(game, "end; clear engineers = 9")
    assert "no rapid advance" in refused(game, "clear engineers")


@pytest.mark.parametrize("unit", ["troops", "tank", "truck", "gun"])
def test_a_path_cleared_by_hand_takes_one_unit_of_any_type(unit):
    game = game_of([mines(1)], "engineers", unit)
    assert play(game, f"clear engineers = 5; move {unit} to 1").rolls == ()


@pytest.mark.parametrize(
    ("unit", "roll"),
    [
        ("infantry", "Improve Position"),
        ("raw infantry", "Improve Position"),
        ("veteran infantry", "Improve Position at +1"),
        ("elite troops", "Improve Position at +1"),
        ("elite engineers", "Improve Position at +3"),
    ],
)
def test_ordinary_troops_clear_with_no_bonus_and_veterans_or_elite_with_plus_one(unit, roll):
    game = game_of([mines(1)], {"kind": unit, "name": "Them"})
    assert purposes(play(game, "clear them = 9")) == [roll]


def test_only_troops_clear_by_hand_and_only_flails_flail():
    game = game_of([mines(1)], "tank", "gun")
    assert "only troops" in refused(game, "clear gun")
    assert "no flail" in refused(game, "flail tank")


def test_engineers_have_defensive_fire_as_normal_while_clearing():
    entry = play(game_of([mines(3)], "engineers"), "clear engineers = 5; end; fire engineers front")
    assert "may fire" in entry.events[0].text


def test_engineers_in_boggy_ground_test_before_they_clear():
    entry = play(game_of([mines(1, boggy=True)], "engineers"), "clear engineers = 5 5")
    assert purposes(entry) == ["Bog-Down", "Improve Position at +3"]


def test_engineers_rush_a_field_at_plus_one_for_every_inch():
    game = game_of([mines(3)], "engineers")
    assert purposes(play(game, "rush engineers to 3 = 5 5 5")) == ["Minefield Passage at +1"] * 3
    assert game.unit("engineers").actions_left == 1


def test_troops_on_the_same_route_gain_plus_one_as_far_as_the_engineers_got():
    game = game_of([mines(2)], "engineers", {"kind": "troops", "count": 2}, lanes=2)
    entry = play(game, "rush engineers to 2 = 5 3; rush troops 1 to 2 = 5 6")
    assert purposes(entry) == ["Minefield Passage at +1", "Minefield Passage"]
    assert purposes(play(game, "rush troops 2 to 1 lane 2 = 6")) == ["Minefield Passage"]


def test_ordinary_troops_mark_no_route():
    game = game_of([mines(1)], {"kind": "troops", "count": 2})
    entry = play(game, "rush troops 1 to 1 = 9; rush troops 2 to 1 = 9")
    assert purposes(entry) == ["Minefield Passage"]


@pytest.mark.parametrize("unit", ["tank", "gun"])
def test_a_rushed_route_is_not_safe_for_anything_larger(unit):
    game = game_of([mines(1)], "engineers", unit)
    play(game, "rush engineers to 1 = 9")
    assert not game.is_open
    assert "live mines" in refused(game, f"move {unit} to 1")
    assert purposes(play(game, f"rush {unit} to 1 = 9")) == ["Minefield Passage"]


def test_rushing_is_risky_and_troops_leave_no_wreck():
    game = game_of([mines(3)], "engineers")
    play(game, "rush engineers to 3 = 5 2")
    assert (game.unit("engineers").status, game.state.lane(1).wrecks) == (Status.OUT, set())


def test_a_field_may_modify_passage_rolls_but_not_clearing_by_hand():
    game = game_of([mines(3, modifier=-1)], CRAB, "engineers")
    assert purposes(play(game, "flail crab = 3")) == ["Minefield Passage at +1"]
    assert purposes(play(game, "clear engineers = 1")) == ["Improve Position at +3"]
