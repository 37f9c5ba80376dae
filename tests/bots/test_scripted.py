"""The scripted bot: what it does in small situations, and how it fares in whole games."""

from functools import cache
from statistics import mean

import pytest
from game.drawn import Situation, at

from enfilade.bots import make_bot, play, play_match
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Game, events, plain
from enfilade.game import actions as do
from enfilade.scenario import SHIPPED, load_scenario

DUEL = """
wA .. .. .. .. ..
wB .. .. .. .. ba
wC .. .. .. .. ..
wP .. .. .. .. ..
"""


@cache
def opening(name):
    return Game.start(load_scenario(name))


def choice(situation):
    return make_bot("scripted", 1).choose(situation.view())


def test_it_fires_a_whole_platoon_as_one():
    s = Situation(DUEL, P="PC")
    shot = next(
        each for each in make_bot("scripted").choices(s.view()) if isinstance(each, do.Fire)
    )
    assert sorted(shot.stands) == [s.A, s.B, s.C]


def test_it_assaults_a_suppressed_enemy():
    s = Situation("wA .. .. ra\nwB .. .. r.\nwP .. .. ..", P="PC")
    s.put(s.a, status=SUPPRESSED)
    bot = make_bot("scripted", 1)
    while isinstance(action := bot.choose(s.view()), do.Move):
        s.do(action)
    assert isinstance(action, do.Assault)


def test_it_reacts_where_the_mover_is_in_the_open():
    s = Situation("wA .. .. w. w.\n.. .. .. .. ..\n.. .. .a .. ..")
    s.do(do.Move(s.A, at(4, 0)))
    shot = choice(s)
    assert isinstance(shot, do.React)
    assert not s.game.battle.spot(s.view().reaction.stops[shot.stop]).feature


def test_hidden_troops_do_not_give_themselves_away_for_a_distant_commander():
    s = Situation(".P .. .. .. .. .. .. wa\n.A .. .. .. .. .. .. ..", P="PC", a="hidden Rifle")
    s.do(do.Move(s.P, at(1, 0)))
    assert choice(s) == do.HoldFire()


@pytest.mark.parametrize("seat", ["attacker", "defender"])
def test_it_beats_random_from_either_seat(seat):
    bots = ("scripted", "random") if seat == "attacker" else ("random", "scripted")
    winners = [play(opening("company-attack"), *bots, seed).game.ended.winner for seed in range(40)]
    assert winners.count(seat) >= 38


def test_company_attack_is_as_long_as_a_real_game_and_shows_every_drill():
    seen, lengths = set(), []
    for seed in range(40):
        told = []
        game = play(opening("company-attack"), "scripted", "scripted", seed, watch=told.extend).game
        lengths.append(game.state.initiative)
        seen.update(map(type, told))
        seen.update("crossfire" for event in told if getattr(event, "commander", None))
    assert mean(lengths) >= 40
    drills = {events.Grouped, events.Fought, events.SmokeFired, events.Shelled, events.Rallied}
    assert seen >= {*drills, "crossfire"}


@pytest.mark.parametrize("name", ["company-attack", "the-gap", "mud-and-steel"])
def test_either_side_can_win_a_large_scenario(name):
    """A coarse guard. The manual's table of balance takes 2,000 games of each."""
    ends = [play(opening(name), "scripted", "scripted", seed).game.ended for seed in range(60)]
    assert 0.3 <= mean(end.winner == "attacker" for end in ends) <= 0.7


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("bot", ["random", "scripted"])
def test_a_fast_game_is_the_recorded_one_whatever_was_played_before(name, bot):
    play(opening(name), "scripted", "random", 1)
    fast = play(opening(name), bot, "scripted", 2)
    recorded = play_match(Game.start(load_scenario(name)), bot, "scripted", 2)
    assert fast.game.ended
    assert plain(fast.game.state) == plain(recorded.game.state)
    assert fast.actions == recorded.actions
