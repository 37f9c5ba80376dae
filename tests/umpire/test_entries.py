"""What the umpire answers, asks and keeps."""

from fractions import Fraction

import pytest
from msgspec.structs import replace
from umpire.tables import FORM, HIDDEN, IDS, begun, encounter_of, plot_of, said

from enfilade.chance import GivenDice, RandomDice
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.minefield import Place
from enfilade.crossfire.shelling import RandomShelling
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.inputs.errors import InputError
from enfilade.rulesets import load_rules
from enfilade.scenario import load_scenario
from enfilade.umpire import Encounter, Plot, UmpiredGame
from enfilade.umpire import entries as told
from enfilade.umpire.entries import CallThrow, EndInitiative, Enter, Mark, MoveInMines
from enfilade.umpire.notebook import WhichStand
from enfilade.umpire.rules.plots import given_plot

RIFLE, OTHER_RIFLE, TANK, FO = (
    IDS[name] for name in ("Red Rifle 1", "Red Rifle 2", "Help Sherman", "Help FO")
)
MISS, STILL, LATER = CallThrow("No effect"), "No time passes", "The clock moves"


def round_of(game, clock=STILL):
    return said(game, EndInitiative(), EndInitiative(clock))


def test_entering_reveals_those_there_and_no_others():
    game = begun()
    assert said(game, Enter("3")) == "The attacker enters feature 3: nothing hidden."
    assert said(game, Enter("14")) == (
        "The attacker enters feature 14: contact. "
        "Revealed at feature 14: German Blue PC and Rifle 1."
    )
    assert game.on_table("defender") == [IDS["Blue PC"], IDS["Blue Rifle 1"]]


def test_recon_by_fire_finds_stands_only_if_it_succeeds_and_never_mines():
    game = begun()
    assert said(game, told.ReconAt("14", 2), CallThrow(faces=(5, 1))).endswith("it fails.")
    assert game.notebook.failure == "the recon by fire failed"
    assert said(game, told.ReconAt("9"), CallThrow("Succeeds")).endswith("nobody is there.")
    assert "Blue Rifle 2" in said(game, told.ReconAt("15", 2), CallThrow(faces=(1, 6)))
    assert game.throw_for(told.ReconAt("3", 2)).odds["Succeeds"] == Fraction(11, 36)


def test_fire_from_hiding_shows_the_whole_feature_unless_the_rules_say_not():
    fire = told.BreakCover(IDS["Blue Rifle 1"])
    assert said(begun(), fire).endswith("Revealed at feature 14: German Blue PC and Rifle 1.")
    assert said(begun(hidden__revealed_together="false"), fire).endswith("German Blue Rifle 1.")
    game = begun(hidden__revealed_on="2")
    assert said(game, told.BreakCover(fire.stand, lowest=3)) == (
        "The defender opens fire from hiding."
    )
    assert "Revealed" in said(game, told.BreakCover(fire.stand, lowest=2))


def test_mines_ask_who_then_throw_and_let_a_missed_stand_go_straight_on():
    game = begun()
    assert said(game, Enter("the gate")) == "The attacker crosses at the gate. Mines at the gate."
    assert game.notebook.awaited == WhichStand("the gate", "mines")
    game.enter(told.NameMover(RIFLE))
    assert game.awaited_throw.odds["No effect"] == Fraction(16, 27)
    assert said(game, CallThrow(faces=(5, 1, 1, 1))).endswith("no effect.")  # A pin is ignored.
    assert said(game, MoveInMines(RIFLE, "the gate")).endswith("is out of the mines.")
    assert not game.notebook.in_mines


@pytest.mark.parametrize(
    "between",
    [
        [told.HaltInMines(RIFLE)],
        [told.CallBarrage(FO)],
        [Mark(RIFLE, "pinned"), Mark(RIFLE, "ready")],
        [EndInitiative(), EndInitiative(STILL)],
    ],
)
def test_a_stand_that_has_been_stationary_in_mines_is_attacked_as_it_moves_again(between):
    game = begun()
    game.enter(Enter("9", RIFLE), MISS, *between)
    assert game.notebook.in_mines[0].visit.place is Place.STATIONARY
    told_then = said(game, MoveInMines(RIFLE, "9"), CallThrow("Suppressed"))
    assert told_then == "The mines attack British Red Rifle 1: suppressed."
    assert game.notebook.failure == "mines suppressed a moving stand"


def test_in_through_out_asks_for_each_attack_and_again_for_the_one_that_stopped_it():
    game = begun(minefield__reading="in-through-out")
    game.enter(Enter("9", RIFLE), MISS, MoveInMines(RIFLE, "9"), CallThrow("Suppressed"))
    game.enter(Mark(RIFLE, "ready"), MoveInMines(RIFLE, "9"), MISS)
    assert game.awaits_throw
    assert said(game, MISS).endswith("is out of the mines.")


def test_mines_attack_a_vehicle_by_the_rules_in_force():
    for rule_sets, killed in (((), Fraction(1, 2)), (("balagan",), Fraction(1, 9))):
        game = begun(*rule_sets)
        game.enter(Enter("9", TANK))
        assert game.awaited_throw.odds["Killed"] == killed


def test_a_stand_held_up_by_wire_learns_nothing_of_what_is_behind_it():
    game = begun(plot=plot_of(mines=("14",), wire=("14",)))
    assert said(game, Enter("14", RIFLE)).endswith("reaches feature 14. Wire at feature 14.")
    game.enter(told.NameHelper(IDS["Red PC"]))
    assert game.awaited_throw.odds["Gets through"] == Fraction(2, 3)
    assert said(game, CallThrow("Is held up")) == "British Red Rifle 1 is held up by the wire."
    through = said(game, Enter("14", OTHER_RIFLE), told.NameHelper(), CallThrow(faces=(4,)))
    assert through.endswith("German Blue PC and Rifle 1. Mines at feature 14.")


def test_cleared_mines_and_flattened_wire_are_gone():
    game, sapper = begun(), IDS["Help Engineer"]
    with pytest.raises(InputError, match="only mines that they have found"):
        game.enter(told.ClearObstacle(sapper, "9", "mines"))
    game.enter(Enter("9", RIFLE), MISS, told.ClearObstacle(sapper, "9", "mines"))
    game.enter(CallThrow("Cleared"), Enter("the ford", TANK))
    assert not game.notebook.in_mines
    assert said(game, Enter("9"), Enter("the ford")).count("nothing hidden") == 2


def test_a_vehicle_bogs_gets_free_or_is_mired():
    game = begun()
    game.enter(told.TryGoing(TANK), CallThrow(faces=(4,)))
    assert game.notebook.stands[TANK].stuck is Footing.BOGGED
    with pytest.raises(InputError, match="is bogged, so it cannot move"):
        game.enter(Enter("3", TANK))
    game.enter(told.TryRally(TANK), CallThrow(faces=(1,)))
    assert game.notebook.stands[TANK].stuck is Footing.MIRED
    game = begun("balagan")
    game.enter(told.TryGoing(TANK), CallThrow(faces=(5, 6, 1)))
    assert game.notebook.stands[TANK].status is SUPPRESSED


def test_missions_are_counted_and_smoke_lifts_as_its_owner_regains_the_initiative():
    game = begun()
    assert "Left: 11 missions" in said(game, told.CallSmoke(FO), CallThrow("Lands"))
    with pytest.raises(InputError, match="may call none until the next"):
        game.enter(told.CallBarrage(FO))
    assert "smoke" not in said(game, EndInitiative())
    assert "Revealed" not in said(game, told.CallBarrage(IDS["Guns FO"]))
    assert "Revealed at feature 23" in said(game, told.CallBarrage(IDS["Guns Mortar"]))
    assert "Take off the attacker’s smoke." in said(game, EndInitiative(STILL))


def test_reactive_fire_that_misses_is_no_fire_until_the_initiative_passes():
    game, hmg = begun(), IDS["Guns HMG"]
    ambush = told.Shoot((hmg,), RIFLE, ambush=True)
    assert game.throw_for(ambush).odds["No effect"] == Fraction(2, 3) ** 5
    assert "Revealed at feature 22" in said(game, ambush, MISS)
    with pytest.raises(InputError, match="NO FIRE"):
        game.enter(ambush)
    assert "Take off the NO FIRE markers." in said(game, EndInitiative())


def test_fire_rallies_and_close_combat_are_ruled_for_those_who_ask():
    game, enemy = begun(), IDS["Blue Rifle 2"]
    game.enter(Enter("15"), told.Shoot((RIFLE,), enemy, "cover"), dice=GivenDice([5, 6]))
    assert game.notebook.stands[enemy].status is SUPPRESSED
    charge = told.CloseIn((RIFLE,), (enemy,))
    assert game.throw_for(charge).odds["Chargers win"] == Fraction(13, 16)
    game.enter(EndInitiative(), told.TryRally(enemy, unseen=True), CallThrow("Rallies"))
    game.enter(EndInitiative(STILL))
    assert said(game, charge, CallThrow(faces=(1, 6))).endswith("Rifle 1 is lost to close combat.")


def test_a_hidden_stand_denies_an_objective_that_was_claimed_but_never_entered():
    game = begun()
    game.enter(told.Claim("20", "attacker"), Enter("21", holding=True))
    round_of(game)
    assert not game.notebook.ended
    game.enter(Enter("20", holding=True), Mark(IDS["Blue Rifle 3"], "lost"))
    assert round_of(game).endswith("The attacker wins by holding the ground.")


def test_the_clock_ends_the_game():
    game = begun()
    assert "The clock moves to 06:30." in round_of(game, LATER)
    game.enter(EndInitiative(), EndInitiative(), dice=GivenDice([5]))
    assert game.notebook.ended.text == "The defender wins as time runs out."


def test_a_verdict_can_be_taken_back_until_the_plots_are_opened():
    game = begun()
    for name in ("Blue Rifle 1", "Blue Rifle 2", "Blue Rifle 3", "Guns HMG"):
        game.enter(Enter(HIDDEN[name]), Mark(IDS[name], "lost"))
    assert game.notebook.ended.how == "losses"
    game.take_back()
    with pytest.raises(InputError, match="stay sealed"):
        game.enter(told.OpenPlots())
    game.enter(told.GiveUp("attacker"), told.OpenPlots())
    with pytest.raises(InputError, match="nothing that can be taken back"):
        game.take_back()


@pytest.mark.parametrize("where", ["3", "14"])
def test_what_is_taken_back_stays_in_the_log_whatever_it_found(where):
    game = begun()
    [answer, *_] = game.enter(Enter(where))
    game.take_back()
    assert game.hiding("defender") == plot_of().stands
    struck, correction = game.exchanges[-2:]
    assert (struck.withdrawn, struck.announcements[0]) == (True, answer)
    assert correction.announcements[0].text == f"Taken back: {answer.text}"


def test_a_plot_can_be_corrected_but_for_what_has_been_seen():
    game = begun()
    game.enter(Enter("15"))
    with pytest.raises(InputError, match="has been revealed"):
        game.enter(told.SealPlot("defender", plot_of(HIDDEN | {"Blue Rifle 2": "3"})))
    [line] = game.enter(told.SealPlot("defender", plot_of(HIDDEN | {"Guns HMG": "3"})))
    assert (line.topic, line.text) == ("correction", "The defender changes the plot.")
    assert "Guns HMG" in said(game, Enter("3"))


@pytest.mark.parametrize(
    ("plot", "refusal"),
    [
        (Plot({RIFLE: "3"}), "may not hide"),
        (Plot({IDS["Blue PC"]: "25"}), "no feature or spot"),
        (Plot(mines=("1", "2", "3", "4")), "you have 3 sections of mines, not 4"),
    ],
)
def test_a_plot_holds_only_what_its_side_has(plot, refusal):
    with pytest.raises(InputError, match=refusal):
        begun(plot=plot)


def test_entries_that_are_refused_together_change_nothing():
    game = begun()
    before = game.notebook, len(game.exchanges)
    with pytest.raises(InputError, match="too few faces"):
        game.enter(Enter("9", RIFLE), CallThrow(faces=(1, 2)))
    assert (game.notebook, len(game.exchanges)) == before


def test_a_scenarios_mines_are_met_in_every_square_that_they_reach():
    encounter = Encounter(load_scenario("the-gap"), load_rules().settings)
    game = UmpiredGame.start(encounter)
    game.enter(told.SealPlot("defender", given_plot(encounter, "defender")))
    assert said(game, Enter("A4")).endswith("nothing hidden.")
    assert said(game, Enter("B4")).endswith("Mines at square C4.")
    assert said(game, told.NameMover()) == "The move keeps clear of the mines."


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"features": "0"}, "the number of features: "),
        ({"objectives": "25"}, "the attacker’s objectives: "),
        ({"end": "tea time"}, "the clock’s end: "),
        ({"defender": {"stands": "3 riffles"}}, 'the defender’s stands: .* "riffles"'),
        ({"defender": {"nation": "German"}}, "^give the defender a company"),
    ],
)
def test_a_mistake_in_the_set_up_is_named_in_the_forms_words(changes, message):
    with pytest.raises(InputError, match=message):
        encounter_of(form=FORM | changes)


def test_each_salvo_on_a_hidden_stand_has_dice_of_its_own():
    plain = encounter_of()
    shelling = RandomShelling(weapon="81mm mortar", features=(22,), each="start", salvos=2)
    encounter = Encounter(replace(plain.scenario, shelling=(shelling,)), plain.rules)
    game, made = UmpiredGame.start(encounter), []
    game.seed, fresh = 1, game.secret_dice
    game.secret_dice = lambda: made.append(fresh()) or made[-1]
    game.enter(told.SealPlot("defender", plot_of(mines=(), wire=())), dice=RandomDice(2))
    first, second = (each.faces for dice in made for each in dice.thrown)
    assert first != second
