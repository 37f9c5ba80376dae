"""Both bots meet each kind of victory term, against a side that only passes and holds fire."""

from collections import Counter

import pytest

from enfilade.bots import make_bot, play
from enfilade.chance import RandomDice
from enfilade.game import Game, events, sensible_setup
from enfilade.game import actions as do
from enfilade.rulesets import load_rules
from enfilade.scenario.reading import read_scenario

BOTS = ["scripted", "search"]
TABLE = """
title = "Errands"
table = {{ width = 24, depth = 24 }}
clock = {{ start = "06:00", end = "11:00", winner = "{waits}" }}
[terrain]
building = [
  {{ name = "Mill", at = [5, 6], size = [3, 3] }},
  {{ name = "Row", at = [17, 6], size = [6, 3], sections = 2 }},
]
woods = [{{ at = [6, 20], size = [7, 5] }}, {{ name = "Copse", at = [11, 13], size = [5, 5] }}]
road = [{{ name = "Lane", points = [[14, 24], [16, 16], [24, 14]], width = 1.5 }}]
{terrain}
[{seat}]
nation = "German"
edge = "south"
zone = {{ depth = 6 }}
platoons = [
  {{ name = "1", stands = "{ours}" }},
  {{ name = "2", stands = "{second}" }},
  {{ name = "3", stands = "{supports}" }},
]
{terms}
[{waits}]
nation = "British"
edge = "north"
zone = {{ depth = 9 }}
hidden = {hidden}
platoons = [{{ name = "1", stands = "{theirs}" }}, {reserve}]
{obstacles}
"""
USUAL = {
    "seat": "attacker",
    "waits": "defender",
    "ours": "PC, 3 rifle",
    "second": "PC, 3 rifle",
    "supports": "Pz IV, FO",
    "theirs": "PC, 3 rifle, HMG",
    "hidden": "true",
    "terrain": "",
    "obstacles": "",
    "reserve": '{ name = "2", stands = "rifle", arrives = "10:00" }',
}
TAKE_THE_MILL = 'wins_by.holding.features = ["Mill"]'
TERMS = {
    TAKE_THE_MILL: "hold",
    'wins_by.holding = { objectives = ["Row"], initiatives = 3 }': "hold",
    'wins_by.holding = { objectives = [{ features = "Row", occupy = 0 }] }': "hold",
    'wins_by.holding = { features = ["Copse", "Mill"], last_to_occupy = true }': "hold",
    'wins_by = { holding.features = ["Mill"], at_end = true }': "hold",
    "wins_by.killing = 2": "losses",
    'wins_by.killing = { count = 1, only = ["HMG"] }': "losses",
    'wins_by.exiting = { edge = "north", count = 3 }': "exit",
    'wins_by.exiting = { edge = "east", count = 1, only = ["tank"] }': "exit",
    'wins_by = { exiting = { edge = "west", count = 2 }, secret = true }': "exit",
    'wins_by.all_of = [{ holding.features = ["Copse"] }, { killing = 1 }]': "combined",
    'wins_by.all_of = [{ holding.features = ["Copse"] }, '
    '{ exiting = { edge = "east", count = 2 } }]': "combined",
    'wins_by.all_of = [{ killing = 2 }, { exiting = { edge = "south", count = 4 } }]': "combined",
    'wins_by.exiting = { features = "Lane", edge = "east", count = 2 }': "exit",
    'scores = { holding.objectives = "Mill", points = 1, every = "clock" }': "points",
    'wins_by.holding = { objectives = ["Mill", "Copse"], more_than_enemy = true }': "hold",
    'wins_by.secret_objective.options = ["Mill", "Copse"]': "secret objective",
    'scores = { holding.features = ["Mill", "Copse"], points = 2, each = true }': "points",
    "scores = { killing = 3, points = 1, each = true }\nwins_by.scoring = 2": "points",
}


def played(bot, terms, seed=1, **changes):
    """The end of a game against an idle enemy, and a count of its events."""
    given = USUAL | changes
    scenario = read_scenario("errands", TABLE.format(terms=terms, **given), load_rules())
    game, dice = Game.start(scenario, discreet=False), RandomDice(seed)
    player, told = make_bot(bot, seed), Counter()
    while seat := game.deciding:
        view = game.view(seat)
        if seat == given["seat"]:
            action = player.choose(view)
        elif view.initiative:
            action = do.HoldFire() if view.reaction else do.Pass()
        else:
            action = sensible_setup(view)
        told.update(map(type, game.apply(action, dice)))
        assert told.total() < 3_000
    return (game.ended.winner, game.ended.how), told


def won(bot, terms, **changes):
    """Even an idle enemy wins a close combat now and then, so a lost game gets a second try."""
    ending, told = played(bot, terms, **changes)
    return (ending, told) if ending[0] == "attacker" else played(bot, terms, seed=2, **changes)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("terms", TERMS)
def test_it_meets_each_kind_of_term(bot, terms):
    assert won(bot, terms)[0] == ("attacker", TERMS[terms])


@pytest.mark.parametrize("bot", BOTS)
def test_with_no_terms_it_hunts_down_the_last_hidden_stand(bot):
    assert played(bot, "", reserve="")[0] == ("attacker", "wiped out")


@pytest.mark.parametrize("bot", BOTS)
def test_a_defender_who_has_to_get_away_does(bot):
    terms = 'wins_by.exiting = { edge = "north", count = 1, only = ["vehicle"] }'
    ending, _ = played(bot, terms, seat="defender", waits="attacker", hidden="false")
    assert ending == ("defender", "exit")


@pytest.mark.parametrize(
    ("clock", "how"), [("", "conceded"), ('clock = { start = "06:00", end = "23:00" }', "time")]
)
def test_a_side_that_cannot_get_on_gives_up_unless_a_clock_will_end_it(clock, how):
    cut_off = f"""
    table = {{ width = 24, depth = 24 }}
    {clock}
    terrain.river = [{{ points = [[0, 14], [24, 14]], width = 1.5 }}]
    terrain.woods = [{{ at = [12, 9], size = [24, 3] }}]
    [attacker]
    nation = "German"
    edge = "south"
    zone = {{ depth = 6 }}
    platoons = [{{ name = "1", stands = "Pz IV" }}]
    wins_by.exiting = {{ edge = "north", count = 1 }}
    [defender]
    nation = "British"
    edge = "north"
    zone = {{ depth = 4 }}
    platoons = [{{ name = "1", stands = "rifle" }}]
    """
    opening = Game.start(read_scenario("cut off", cut_off, load_rules()))
    ended = play(opening, "scripted", "scripted", 1, most_actions=2_000).game.ended
    assert (ended.winner, ended.how) == ("defender", how)


@pytest.mark.parametrize("bot", BOTS)
def test_it_finds_the_bridge(bot):
    river = """river = [{ points = [[0, 9.5], [24, 9.5]], width = 1.5 }]
    bridge = [{ at = [22, 9.5], size = [2.4, 4] }]"""
    assert played(bot, TAKE_THE_MILL, terrain=river, theirs="rifle")[0] == ("attacker", "hold")


@pytest.mark.parametrize("bot", BOTS)
def test_engineers_breach_wire_that_has_no_way_round(bot):
    wire = "wire = [{ at = [12, 9.5], size = [24, 1] }]"
    given = {
        "ours": "PC, 3 engineer",
        "second": "FO",
        "supports": "CC",
        "theirs": "rifle",
        "obstacles": wire,
    }
    ending, told = won(bot, TAKE_THE_MILL, **given)
    assert ending == ("attacker", "hold")
    assert told[events.Cleared]


@pytest.mark.parametrize("bot", BOTS)
def test_a_platoon_rides_in_its_carrier_and_gets_down_to_fight(bot):
    given = {"ours": "PC, 3 rifle, Hanomag", "supports": "CC", "theirs": "HMG", "hidden": "false"}
    given["obstacles"] = 'enemy_knows = "everything"'
    ending, told = won(bot, TAKE_THE_MILL, **given)
    assert ending == ("attacker", "hold")
    assert told[events.Dismounted] == 4


@pytest.mark.parametrize("bot", BOTS)
def test_it_fires_into_suspect_ground(bot):
    assert played(bot, TAKE_THE_MILL)[1][events.Reconnoitred]
