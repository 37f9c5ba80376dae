"""The scripted bot: what it does in small situations, and how it fares in whole games."""

from collections import Counter
from functools import cache
from itertools import cycle, islice
from statistics import mean

import pytest
from bots.unhidden import situation
from game.drawn import Situation, at

from enfilade.bots import make_bot, play, play_match
from enfilade.bots.scripted.charges import charges_of
from enfilade.bots.scripted.picture import Picture
from enfilade.chance import RandomDice
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Game, events, plain, threats
from enfilade.game import actions as do
from enfilade.game.rules.sight import in_sight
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


def until(s, bot, *kinds):
    """Play its moves, with no fire from the enemy, up to an action of one of these kinds."""
    for _ in range(40):
        if isinstance(action := bot.choose(s.view()), kinds):
            return action
        assert isinstance(action, do.Move | do.GroupMove | do.Pivot | do.Recon)
        s.do(action, *[1] * len(action.stands) if isinstance(action, do.Recon) else ())
        while s.view().reaction:
            s.hold_fire()
    raise AssertionError("it never came to that")


def test_it_goes_round_a_bunker_to_charge_it_from_outside_its_arc():
    s = situation(
        """
        .. .. .. .. .. .. .. .. .. w. w. ..
        wA wB .. .. .. .. .. .. .. w. w. ..
        wC wP .. .. .. .. .. .. .. .. .. ..
        .. .. w. w. w. w. w. .. .. .. .. ..
        .. .. w. w. w. w. w. .. .. .. .. ..
        .. .. .. .. .. .. .. .. .. ka .. ..
        .. .. .. .. .. .. .. .. .. .. .. ..
        """,
        P="PC",
        a="HMG",
    )
    charge = until(s, make_bot("scripted", 1), do.Assault)
    assert len(charge.stands) > 1
    assert not [each for each in threats(s.view(), charge) if len(each.points) > 1]


def test_a_charge_next_door_fears_nobody_who_sees_only_the_far_side_of_the_wall():
    s = situation(".. .. .. .. .. .. .. wb\n.. bA ba .. .. .. .. wc")
    s.put(s.a, status=SUPPRESSED)
    picture = Picture(s.view())
    assert picture.overwatch.of(s.stand(s.A), s.stand(s.a).spot).safety(picture.silenced) < 1
    charge = charges_of(picture, [s.stand(s.A)])[0]
    assert (charge.target.id, charge.gauntlet.safety(picture.silenced)) == (s.a, 1)


def test_it_calls_no_second_wave_through_heavy_fire():
    s = situation(
        """
        .. .. .. .. .. .. .. .. ..
        wA .. .. .a .. .. .. .. ..
        .. .. .. .. .. .. .. .. ..
        .. .. .. .. w. w. w. w. ..
        .. .. .. .. .. .. .. .. ..
        .. .. .. .. .. .. .. .. wb
        .. .. .. .. .. .. .. .. wc
        .. .. .. wB .. .. .. .. wd
        """,
        b="HMG",
        c="HMG",
    )
    s.put(s.a, status=SUPPRESSED)
    charges = [
        each
        for each in islice(make_bot("scripted", 1).choices(s.view()), 20)
        if isinstance(each, do.Assault)
    ]
    assert charges[0] == do.Assault((s.A,), s.a)


def test_the_last_of_a_beaten_platoon_slips_away_unshot():
    s = situation(
        """
        .. .. .. .. .. .. .. .. wa
        .. .. wP w. .. .. .. .. wb
        .. .. w. wA .. .. .. .. wc
        .. .. w. wB .. .. .. .. wd
        """,
        P="PC",
    )
    s.do(do.Pass())
    s.do(do.Fire((s.c,), s.A), 6, 6)
    s.do(do.Fire((s.c,), s.A), 6, 6)
    s.do(do.Pass())
    move = choice(s)
    assert isinstance(move, do.Move)
    assert not threats(s.view(), move)
    assert not in_sight(s.view(), s.game.battle.spot(move.to), s.view().enemy.values())


def test_in_a_town_its_squads_wait_indoors_and_not_in_the_street():
    in_the_open = []
    for seed in range(20):
        game = play(opening("town:1"), "scripted", "scripted", seed, most_actions=150).game
        stands = game.view("attacker").own.values()
        fit = [each for each in stands if each.profile.squad and not each.status]
        in_the_open += [not game.battle.gives_cover(each.spot) for each in fit]
    assert mean(in_the_open) < 0.08


def test_in_a_town_it_uses_smoke_charges_and_recon_and_walks_in_no_circles():
    told, visits, initiative = Counter(), Counter(), [0]

    def watch(happened):
        told.update(map(type, happened))
        for event in happened:
            initiative[0] += isinstance(event, events.TookInitiative)
            if isinstance(event, events.Moved) and not event.forced:
                visits[initiative[0], event.stand, event.end] += 1

    for seed in range(6):
        play(opening("town:1"), "scripted", "scripted", seed, watch=watch)
    assert min(told[events.SmokeFired], told[events.Fought], told[events.Reconnoitred]) >= 2
    assert visits.total() < 1.05 * len(visits)


def test_a_new_bot_can_take_over_at_any_point():
    game, dice = opening("mud-and-steel").copy(), RandomDice(1)
    for seed in range(2_000):
        if not game.deciding:
            break
        if seed % 25 == 0:
            bots = {seat: make_bot("scripted", seed) for seat in ("attacker", "defender")}
        game.apply(bots[game.deciding].choose(game.view(game.deciding)), dice)
    assert game.ended


@pytest.mark.parametrize("seat", ["attacker", "defender"])
def test_it_beats_random_from_either_seat(seat):
    bots = ("scripted", "random") if seat == "attacker" else ("random", "scripted")
    winners = [play(opening("company-attack"), *bots, seed).game.ended.winner for seed in range(15)]
    assert winners.count(seat) >= 14


def test_company_attack_is_as_long_as_a_real_game_and_shows_every_drill():
    seen, lengths = set(), []
    for seed in range(15):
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


@pytest.mark.parametrize(("name", "bot"), [*zip(SHIPPED, cycle(["scripted", "random"]))])
def test_a_fast_game_is_the_recorded_one_whatever_was_played_before(name, bot):
    play(opening(name), "scripted", "random", 1)
    fast = play(opening(name), bot, "scripted", 2)
    recorded = play_match(Game.start(load_scenario(name)), bot, "scripted", 2)
    assert fast.game.ended
    assert plain(fast.game.state) == plain(recorded.game.state)
    assert fast.actions == recorded.actions
