import pytest
from breach.belts import DITCH, FORT, game_of, ground, kinds, play, refused, rules_with

from enfilade.breach.state import Status

VEHICLES_AND_GUNS = ("tank", "half-track", "truck", "gun")
BEYOND = ground(20)


def bridged(means, unit, ditch=DITCH):
    """A game in which `unit` stands at a ditch that has just been opened."""
    game = game_of([ditch, BEYOND], {"kind": means, "name": "Opener"}, unit)
    play(game, "dig opener = 8" if means == "dozer" else "lay opener")
    return game


def furthest(game, unit):
    name = game.site.names[game.site.id_of(unit)]
    return max(order.to for order in game.legal() if order.unit == name and hasattr(order, "to"))


def test_troops_cross_an_anti_tank_ditch_with_a_breach_action_and_a_bog_down_check():
    game = game_of([DITCH, BEYOND], "troops")
    assert "just across" in refused(game, "move troops to 2")
    assert play(game, "move troops to 1 = 3").rolls[0].purpose.startswith("Bog-Down")
    assert game.unit("troops").at == 0
    play(game, "move troops to 1 = 5")
    assert game.unit("troops").at == 1


@pytest.mark.parametrize("unit", VEHICLES_AND_GUNS)
def test_an_anti_tank_ditch_is_impassable_to_everything_else(unit):
    assert "until it is breached" in refused(game_of([DITCH], unit), f"move {unit} to 1")


def test_a_ditch_stays_an_obstacle_until_engineering_succeeds():
    game = game_of([DITCH], "troops", "dozer")
    play(game, "move troops to 1 = 9; dig dozer = 7; end")
    assert not game.is_open
    assert kinds(play(game, "dig dozer = 8")) == ["breach", "open"]


@pytest.mark.parametrize("means", ["fascine", "sbg", "ark", "dozer"])
@pytest.mark.parametrize("unit", ["troops", "tank"])
def test_a_breach_is_a_defile_that_triggers_opportunity_fire(means, unit):
    assert "opportunity-fire" in kinds(play(bridged(means, unit), f"move {unit} to 1"))


def test_scrambling_over_an_unbreached_ditch_is_no_defile():
    assert kinds(play(game_of([DITCH], "troops"), "move troops to 1 = 9")) == ["moved"]


@pytest.mark.parametrize("carrier", ["fascine", "sbg", "ark"])
def test_a_carrier_conforms_to_the_ditch_and_then_emplaces_with_one_action(carrier):
    game = game_of([ground(3), DITCH], {"kind": carrier, "name": "Carrier"})
    assert "must first conform" in refused(game, "lay carrier")
    entry = play(game, "move carrier to 3; lay carrier")
    assert (game.is_open, game.turn, entry.rolls) == (True, 1, ())
    assert game.unit("carrier").actions_left == 0


@pytest.mark.parametrize("bridge", ["sbg", "ark"])
def test_troops_cross_an_ark_or_sbg_at_full_speed(bridge):
    assert furthest(bridged(bridge, "troops"), "troops") == 6


def test_troops_cross_a_fascine_at_half_speed():
    assert furthest(bridged("fascine", "troops"), "troops") == 5


@pytest.mark.parametrize("bridge", ["sbg", "ark"])
@pytest.mark.parametrize(
    ("unit", "reach"), [("tank", 7), ("half-track", 7), ("truck", 5), ("gun", 1)]
)
def test_vehicles_and_guns_cross_an_ark_or_sbg_at_half_speed(bridge, unit, reach):
    game = bridged(bridge, unit)
    assert "half speed" in refused(game, f"move {unit} to {reach + 1}")
    assert play(game, f"move {unit} to {reach}").rolls == ()


@pytest.mark.parametrize("unit", VEHICLES_AND_GUNS)
def test_vehicles_and_guns_conform_and_breach_to_cross_a_fascine_with_no_bog_check(unit):
    game = game_of([ground(1), {**DITCH, "breach": "fascine"}, BEYOND], unit)
    assert "must conform" in refused(game, f"move {unit} to 2")
    play(game, f"move {unit} to 1")
    assert "just across" in refused(game, f"move {unit} to 3")
    assert play(game, f"move {unit} to 2").rolls == ()


def test_an_sbg_carrier_moves_at_half_speed_until_it_has_used_its_bridge():
    game = game_of([ground(5), DITCH, BEYOND], {"kind": "sbg", "name": "AVRE"})
    assert furthest(game, "avre") == 4
    play(game, "move avre to 4; move avre to 5; end; lay avre; move avre to 6; end")
    assert furthest(game, "avre") == 14


@pytest.mark.parametrize("terrain", ["woods", "orchard"])
def test_an_sbg_carrier_keeps_out_of_woods_and_orchards_until_it_has_used_its_bridge(terrain):
    belt = [{**DITCH, "breach": "sbg"}, DITCH, ground(1, terrain=terrain)]
    game = game_of(belt, {"kind": "sbg", "count": 2, "name": "AVRE"})
    play(game, "move avre 1 to 1; lay avre 1; end")
    assert terrain in refused(game, "move avre 2 to 3")
    play(game, "move avre 1 to 3")


@pytest.mark.parametrize("load", ["fascine", "sbg"])
def test_fascines_and_sbgs_are_used_once(load):
    game = game_of([DITCH, ground(1), DITCH], {"kind": load, "name": "AVRE"}, "dozer")
    play(game, "lay avre; move avre to 1; end; move avre to 2")
    assert "cannot be used again" in refused(game, "lay avre")
    assert "no emplaced ARK" in refused(game, "recover dozer")


def test_an_emplaced_ark_can_do_nothing():
    assert "until it is recovered" in refused(bridged("ark", "tank"), "move opener to 1")


@pytest.mark.parametrize("helper", ["avre", "dozer", "ark"])
def test_an_avre_dozer_or_ark_recovers_an_ark_and_the_ditch_is_an_obstacle_again(helper):
    game = bridged("ark", helper)
    entry = play(game, f"recover {helper} = 5")
    assert entry.rolls[0].purpose == "Bog-Down, needing 5+"
    assert (game.is_open, kinds(entry)) == (False, ["breach", "open"])
    assert "until it is breached" in refused(game, f"move {helper} to 1")


def test_nothing_else_recovers_an_ark():
    assert "only an AVRE" in refused(bridged("ark", "tank"), "recover tank")


def test_a_recovered_ark_can_be_used_again():
    game = bridged("ark", "avre")
    play(game, "recover avre = 9; end; lay opener")
    assert game.is_open


def test_recovery_takes_one_action_so_there_are_two_tries_a_turn_and_failure_does_no_harm():
    game = bridged("ark", "avre")
    play(game, "recover avre = 1; recover avre = 4")
    assert "no action left" in refused(game, "recover avre")
    assert (game.unit("avre").status, game.is_open) == (Status.READY, True)


def test_the_recovery_vehicle_must_be_within_an_inch_and_moving_up_leaves_one_try():
    game = game_of([ground(3), DITCH], "ark", "avre")
    play(game, "move ark to 3; lay ark; move avre to 1")
    assert "within 1 inch" in refused(game, "recover avre")
    play(game, "end; move avre to 2; recover avre = 1")
    assert "no action left" in refused(game, "recover avre")


def test_a_recovery_vehicle_may_do_nothing_else_that_turn_but_move():
    game = game_of([DITCH, BEYOND], "ark", "dozer", {"kind": "fascine", "name": "AVRE"}, lanes=2)
    play(game, "lay ark; recover dozer = 1; wreck at 1 lane 2")
    assert "recovery vehicle" in refused(game, "shove dozer lane 2")
    assert "recovery vehicle" in refused(game, "fire dozer")
    play(game, "move dozer to 1; end; shove dozer lane 2; lay avre lane 2")
    assert "another task" in refused(game, "recover avre lane 1")


@pytest.mark.parametrize("unit", ["bulldozer", "dozer tank", "engineers", "assault pioneers"])
def test_dozers_and_engineers_conform_and_dig_on_an_unmodified_improve_position_roll(unit):
    game = game_of([ground(1), DITCH], {"kind": unit, "name": "Digger"})
    assert "must first conform" in refused(game, "dig digger")
    entry = play(game, "move digger to 1; end; dig digger = 8")
    assert (entry.rolls[0].purpose, kinds(entry)[0]) == ("Improve Position, needing 8+", "breach")


@pytest.mark.parametrize("unit", ["veterans", "tank", "avre"])
def test_nobody_else_knocks_down_the_sides(unit):
    assert "only dozers and engineers" in refused(game_of([DITCH], unit), f"dig {unit}")


def test_digging_is_one_try_a_turn_and_nothing_else():
    game = game_of([ground(1), DITCH], "dozer")
    play(game, "move dozer to 1")
    assert "whole turn" in refused(game, "dig dozer")
    play(game, "end; dig dozer = 1")
    assert "one try a turn" in refused(game, "dig dozer")


def test_a_dozer_makes_a_breach_one_vehicle_wide():
    assert bridged("dozer", "tank").is_open


def test_a_troop_breach_serves_troops_and_three_adjacent_ones_serve_vehicles_and_guns():
    game = game_of([DITCH, BEYOND], "engineers", "troops", "tank", "gun")
    assert play(game, "dig engineers = 8; move troops to 5").rolls == ()
    play(game, "end; dig engineers = 8")
    for unit in ("tank", "gun"):
        assert "3 adjacent troop breaches" in refused(game, f"move {unit} to 1")
    play(game, "end; dig engineers = 8; move tank to 1; move gun to 1 = 5")
    assert game.is_open


def test_troop_breaches_that_are_not_adjacent_make_no_vehicle_breach():
    game = game_of([DITCH], {"kind": "engineers", "count": 3, "name": "E"}, lanes=2)
    play(game, "dig e 1 = 8; dig e 2 = 8; dig e 3 lane 2 = 8")
    assert not game.is_open


def test_only_one_stand_digs_at_each_troop_width_in_a_turn():
    game = game_of([DITCH], {"kind": "engineers", "count": 4, "name": "E"})
    play(game, "dig e 1 = 8; dig e 2 = 1; dig e 3 = 1")
    assert "no room" in refused(game, "dig e 4")


def test_troops_cross_a_shallow_ditch_at_half_speed():
    assert furthest(bridged("dozer", "troops"), "troops") == 5


@pytest.mark.parametrize("unit", ["tank", "half-track"])
def test_tracked_and_half_tracked_vehicles_cross_a_shallow_ditch_with_a_breach_action(unit):
    game = bridged("dozer", unit)
    assert furthest(game, unit) == 1
    assert play(game, f"move {unit} to 1").rolls == ()


@pytest.mark.parametrize("unit", ["truck", "gun"])
def test_wheeled_vehicles_and_guns_cross_a_shallow_ditch_with_a_breach_and_a_bog_check(unit):
    game = bridged("dozer", unit)
    assert furthest(game, unit) == 1
    assert "opportunity-fire" not in kinds(play(game, f"move {unit} to 1 = 2"))
    assert game.unit(unit).status is Status.BOGGED


@pytest.mark.parametrize("unit", ["troops", *VEHICLES_AND_GUNS])
def test_the_fort_alexander_ditch_is_impassable_to_all(unit):
    assert "cannot cross" in refused(game_of([FORT], unit), f"move {unit} to 1")


@pytest.mark.parametrize("order", ["lay fascine avre", "dig dozer", "dig engineers"])
def test_fascines_dozers_and_engineers_are_not_up_to_the_fort_alexander_ditch(order):
    game = game_of([FORT], "fascine", "dozer", "engineers")
    assert "only an SBG or an ARK can" in refused(game, order)


@pytest.mark.parametrize("bridge", ["sbg", "ark"])
def test_an_sbg_or_ark_breaches_the_fort_alexander_ditch(bridge):
    assert bridged(bridge, "tank", FORT).is_open


def test_a_scenario_adds_exceptions_of_its_own_as_data():
    ways = dict.fromkeys(("tracked", "half_tracked", "wheeled", "guns"), "impassable")
    wall = {"Sea wall": {"crossing": {"troops": "breach", **ways}, "opened_by": ["ark"]}}
    for game in (
        game_of([{"ditch": "sea wall"}], "troops", "sbg", ditches=wall),
        game_of([{"ditch": "sea wall"}], "troops", "sbg", rules=rules_with(ditches=wall)),
    ):
        assert "only an ARK can" in refused(game, "lay sbg avre")
        assert play(game, "move troops to 1").rolls == ()


def test_a_dozer_clears_a_wreck_from_a_defile_in_one_action():
    game = game_of([ground(1), {**DITCH, "breach": "fascine", "wrecks": [1]}], "dozer", "tank")
    assert "no wreck next to it" in refused(game, "shove dozer")
    play(game, "move dozer to 1; move tank to 1")
    assert "until a dozer shoves it" in refused(game, "move tank to 2")
    assert "only a dozer" in refused(game, "shove tank")
    assert play(game, "shove dozer").rolls == ()
    play(game, "move tank to 2")


def test_troops_scramble_over_the_ditch_beside_a_wreck():
    game = game_of([{**DITCH, "breach": "sbg", "wrecks": [1]}], "troops")
    assert kinds(play(game, "move troops to 1 = 5")) == ["moved"]
