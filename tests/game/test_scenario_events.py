"""What a scenario leaves to dice or to the clock, and the bunkers and smoke that it gives out."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from game.drawn import KILL, MISS, Situation, at, starting_at
from msgspec.structs import replace

from enfilade.bots import BOTS
from enfilade.bots.games import play_match
from enfilade.chance import GivenDice, odds
from enfilade.crossfire import lots
from enfilade.crossfire.shelling import RandomShelling
from enfilade.crossfire.terms import PINNED
from enfilade.game import Game, Match, dumps, events, loads, outlook, sensible_setup, why_not
from enfilade.game import actions as do
from enfilade.game.advice.options import arrivals
from enfilade.game.rules import combat
from enfilade.reports.narrative import story
from enfilade.rulesets import load_rules
from enfilade.scenario import load_scenario
from enfilade.scenario.model import SEATS, Clock, Platoon, RosterEntry
from enfilade.scenario.reading import read_scenario
from enfilade.web.games.showing.position import Position

RAID = Path(__file__).with_name("night-raid.toml")
CLOCK = Clock(start=240, limit=240)
TICK, NO_TICK = 6, 1


@cache
def opening():
    return Game.start(load_scenario(RAID))


@cache
def _edited(old, new):
    text = RAID.read_text(encoding="utf-8")
    assert old in text
    return Game.start(read_scenario("raid", text.replace(old, new), load_rules()))


def edited(old, new):
    return _edited(old, new).copy()


def changing(seat, change):
    return lambda scenario: replace(scenario, **{seat: change(scenario.side(seat))})


@pytest.mark.parametrize("count", [2, 4, 5, 7, 13, 21])
def test_every_lot_is_as_likely_whatever_the_die(count):
    chances = odds(lambda dice: lots.throw_for(dice, "", count))
    assert chances == dict.fromkeys(range(count), Fraction(1, count))


class TestDicedZones:
    def thrown(self, *faces):
        game, dice = opening().copy(), GivenDice(faces)
        told = game.apply(do.ThrowForZones(), dice)
        dice.finish()
        return game, told

    def test_the_throw_comes_first_and_once(self):
        view = opening().view("defender")
        assert why_not(view, sensible_setup(view)) == "throw for your zones first."
        game, _ = self.thrown(1, 1, 1, 1)
        assert "no zones to throw for" in why_not(game.view("defender"), do.ThrowForZones())

    def test_each_stand_sets_up_where_its_die_says_and_the_enemy_is_not_told(self):
        game, told = self.thrown(2, 3, 6, 1)
        view = game.view("defender")
        setup = sensible_setup(view)
        found = {each.stand: view.battle.spot(each.at).feature for each in setup.stands}
        names = [found[stand_id].name for stand_id in range(200, 204)]
        assert names == ["West Wood", "East Wood", "Farm", "West Wood"]
        assert events.seen_by("attacker", told) == []
        strayed = [replace(e, at=(25, 2)) if e.stand == 200 else e for e in setup.stands]
        assert "must set up inside" in why_not(view, replace(setup, stands=tuple(strayed)))

    def test_a_building_that_is_full_is_thrown_again(self):
        _, told = self.thrown(5, 5, 5, 5, 6, 1)
        assert [each.zone for each in told] == [2, 2, 2, 0]

    def test_a_building_in_which_the_enemy_has_set_up_is_thrown_again(self):
        text = RAID.read_text(encoding="utf-8").replace('"Support"', '"Support", zone = "Farm"')
        game = Game.start(
            read_scenario("raid", f'sets_up_first = "attacker"\n{text}', load_rules())
        )
        game.apply(sensible_setup(game.view("attacker")), GivenDice(()))
        told = game.apply(do.ThrowForZones(), GivenDice((5, 1, 6, 3, 1, 1)))
        assert [each.zone for each in told] == [0, 1, 0, 0]

    @pytest.mark.parametrize("seed", range(4))
    def test_a_crowd_can_always_set_up_wherever_the_dice_send_it(self, seed):
        match = Match(edited('"PC, 3 rifle", dice', '"PC, CC, 12 rifle, sniper, FO", dice'), seed)
        match.act(do.ThrowForZones())
        match.act(sensible_setup(match.game.view("defender")))
        assert match.game.deciding == "attacker"


def expecting(**arrival):
    def reinforced(side):
        stand = RosterEntry(name="R", kind="Rifle")
        late = Platoon(name="Late", roster=(stand,), zones=side.platoons[0].zones, **arrival)
        return replace(side, platoons=(*side.platoons, late))

    return Situation(".A .. o. .a", clock=CLOCK, edit=changing("defender", reinforced))


class TestArrivals:
    def test_a_die_is_thrown_in_each_of_its_initiatives_until_it_comes(self):
        s = expecting(arrives_on=5)
        s.do(do.Pass(), 4)
        assert "on a throw of 5+" in s.refusal(do.Arrive(s.R, at(2, 0)))
        s.do(do.Pass(), NO_TICK)
        s.do(do.Pass(), 5)
        s.do(do.Pass(), NO_TICK)
        s.do(do.Pass())
        s.do(do.Arrive(s.R, at(2, 0)))
        assert [each.only for each in s.told(events.ArrivalThrown)] == ["defender"] * 2

    def test_or_only_when_the_clock_has_moved_and_its_time_has_come(self):
        s = expecting(arrives=60, arrives_on=5, arrives_each="clock")
        for clock, arrival in ((TICK, ()), (TICK, ()), (NO_TICK, (1,)), (TICK, ())):
            s.do(do.Pass(), *arrival)
            s.do(do.Pass(), clock)
        s.do(do.Pass(), 6)
        assert arrivals(s.view(), s.R)

    def test_or_after_some_initiatives(self):
        s = expecting(arrives_after=1)
        s.do(do.Pass())
        assert "has had 1 initiative" in s.refusal(do.Arrive(s.R, at(2, 0)))
        s.do(do.Pass(), NO_TICK)
        s.do(do.Pass())
        s.do(do.Arrive(s.R, at(2, 0)))

    @pytest.mark.parametrize(("die", "inside"), [(3, lambda x: x <= 2), (4, lambda x: x >= 28)])
    def test_its_place_is_thrown_for_when_it_comes(self, die, inside):
        game = opening().copy()
        game.apply(do.ThrowForZones(), GivenDice((1, 1, 3, 3)))
        game.apply(sensible_setup(game.view("defender")), GivenDice(()))
        game.apply(sensible_setup(game.view("attacker")), GivenDice((4, die)))
        view = game.view("attacker")
        points = arrivals(view, view.waiting[0])
        assert points
        assert all(inside(x) for x, _ in points)


def shelled(**given):
    shelling = RandomShelling(weapon="81mm mortar", features=(1, 2), each="defender", **given)
    drawing = "wA wB .. o. oa\n.C .. .. .. .b"
    return Situation(drawing, B="Sherman", a="hidden Rifle", shelling=(shelling,))


class TestShelling:
    def test_it_is_a_barrage_in_cover_on_all_in_the_feature_but_vehicles(self):
        s = shelled(on=5)
        s.do(do.Pass(), 4)
        s.do(do.Pass())
        s.do(do.Pass(), 5, 3, 6, 1, 1)
        assert [each.feature for each in s.told(events.ShellsFell)] == [None, 1]
        assert (s.stand(s.A).status, len(s.told(events.Shelled))) == (PINNED, 1)

    def test_a_hidden_stand_suffers_in_secret_and_shows_only_if_it_is_killed(self):
        s = shelled()
        seen = events.seen_by("attacker", s.do(do.Pass(), 4, 6, 1, 1))
        assert (s.stand(s.a).status, type(seen[-1])) == (PINNED, events.ShellsFell)
        s.do(do.Pass())
        seen = events.seen_by("attacker", s.do(do.Pass(), 4, *KILL))
        assert [type(each) for each in seen[-2:]] == [events.Revealed, events.Lost]

    def test_or_if_it_tries_to_rally(self):
        s = shelled()
        s.do(do.Pass(), 4, 6, 1, 1)
        revealed, rallied = events.seen_by("attacker", s.do(do.Rally(s.a), 6))
        assert (revealed.stand, revealed.status, rallied.success) == (s.a, PINNED, True)

    def test_it_may_spare_a_side(self):
        s = shelled(hits="defender")
        s.do(do.Pass(), 1)
        assert not s.told(events.Shelled)

    def test_it_is_no_part_of_the_odds_of_an_action(self):
        plain = Situation("wA wB .. o. oa\n.C .. .. .. .b", B="Sherman", a="hidden Rifle")
        action = do.Fire((plain.C,), plain.b)
        assert outlook(shelled().view(), action) == outlook(plain.view(), action)


class TestNight:
    def test_its_rules_hold_until_dawn(self):
        s = Situation(".A .. .. .a\n.. .. .. ..", clock=CLOCK, night=True, twilights=(30,), a="FO")
        s.do(do.Move(s.A, at(1, 0)))
        assert "has had its move" in s.refusal(do.Move(s.A, at(1, 1)))
        s.do(do.Fire((s.A,), s.a), 1, 1)
        s.do(do.Pass(), TICK)
        assert s.told(events.LightChanged) == [events.LightChanged(night=False)]
        s.do(do.Move(s.A, at(1, 1)))
        s.do(do.Move(s.A, at(0, 1)))
        s.do(do.Fire((s.A,), s.a), *MISS)

    def test_a_stand_that_fired_by_day_can_still_be_shot_at_after_dusk(self):
        s = Situation("wA .. wa\n.. .. ..\n.B .. wb", clock=CLOCK, twilights=(30,))
        s.do(do.Pass())
        s.do(do.Fire((s.a,), s.A), 1, 1, TICK)
        assert "unseen in the dark" in s.refusal(do.Fire((s.B,), s.b))
        s.do(do.Fire((s.A,), s.a), 1, 1)

    def test_a_house_rule_for_moves_is_kept(self):
        s = Situation(".A .. .. .a", changes={"movement.moves": 2}, night=True)
        assert s.view().battle.rules.movement.moves == 2
        assert s.view().battle.rules.movement.pivots == 1


def dug_in(drawing, bunkers=0, trenches=0, **given):
    edit = changing("defender", lambda side: replace(side, bunkers=bunkers, trenches=trenches))
    return Situation(drawing, edit=edit, **given)


class TestWorks:
    def test_a_trench_is_cover_for_whoever_is_in_it(self):
        s = dug_in(".A .. .. .a\n.. .. .. ..", trenches=1)
        s.do(do.Fire((s.A,), s.a), 1, 1)
        s.do(do.Move(s.a, at(3, 1)))
        s.hold_fire()
        s.do(do.Pass())
        s.do(do.Fire((s.A,), s.a), *MISS)
        s.do(do.Pass())
        s.do(do.Move(s.A, at(3, 0)))
        s.do(do.React((s.a,), s.last_stop), 1, 1)

    def test_a_bunker_is_hit_only_on_sixes_and_is_a_structure_to_chargers(self):
        s = dug_in(".A .. .. .a", bunkers=1, A="Engineer")
        others = [Situation(f".A .. .. {ground}a", A="Engineer") for ground in "b."]
        charge = do.Assault((s.A,), s.a)
        leads = [combat.expected(each.view(), charge).fight.lead for each in (s, *others)]
        assert leads[0] == leads[1] != leads[2]
        s.do(do.Fire((s.A,), s.a), 5, 5)
        assert not s.stand(s.a).status

    def test_a_bunker_fires_only_through_its_slit(self):
        s = dug_in(".A .. .a\n.. .. ..\n.. .. .B", bunkers=1)
        s.do(do.Pass())
        assert "only through its slit" in s.refusal(do.Fire((s.a,), s.B))
        s.do(do.Fire((s.a,), s.A), *MISS)

    def test_it_is_secret_for_as_long_as_its_stand(self):
        s = dug_in(".A .. wa", bunkers=1, a="hidden Rifle")
        assert (s.view("attacker").works, len(s.view("defender").works)) == ((), 1)
        assert "bunker" not in str(events.seen_by("attacker", s.log))
        s.do(do.Recon((s.A,), 1), 6)
        assert [each.works for each in s.told(events.FoundWorks)] == list(s.view().works) != []

    def test_no_correction_shifts_a_hidden_stand_out_of_it_and_so_gives_it_away(self):
        s = dug_in(".A .. wa\n.. .. w.", bunkers=1, a="hidden Rifle")
        s.do(do.Pass())
        assert "hidden in a bunker" in s.refusal(do.Shift(s.a, at(2, 1)))
        s.do(do.Shift(s.a, s.stand(s.a).spot.point, facing=90))
        assert s.view("attacker").works == ()

    def test_a_stand_that_is_nudged_at_set_up_takes_its_trench_with_it(self):
        def on_the_hidden_enemy(scenario):
            scenario = starting_at(A=at(2, 0))(scenario)
            return replace(scenario, attacker=replace(scenario.attacker, trenches=1))

        s = Situation(".A w. wa w.", a="hidden Rifle", edit=on_the_hidden_enemy)
        replayed = Position(s.view())
        for event in s.log:
            replayed.follow(event)
        assert [each.at for each in s.view().works] == [s.stand(s.A).spot.point] != [at(2, 0)]
        assert replayed.view.works == s.view().works

    def test_a_side_has_only_so_many_and_none_goes_indoors(self):
        game = opening().copy()
        game.apply(do.ThrowForZones(), GivenDice((1, 5, 5, 3)))
        view = game.view("defender")
        setup = sensible_setup(view)
        given = {view.battle.profiles[each.stand].name: each.works for each in setup.stands}
        assert (given["Weapons HMG"], list(given.values()).count("trench")) == ("bunker", 2)

        def refusal(*stand_ids):
            stands = [
                replace(e, works="bunker" if e.stand in stand_ids else None) for e in setup.stands
            ]
            return why_not(view, do.SetUp(tuple(stands)))

        assert refusal(202, 203) == "you have 1 bunker to place, not 2."
        assert refusal(201) == "no bunker or trench can be placed in Farm (2)."


@pytest.mark.parametrize(
    ("smoke", "fires"), [(0, [False, True]), (1, [True, True]), (2, [True, False])]
)
def test_smoke_may_be_counted_apart(smoke, fires):
    def supplied(side):
        [platoon] = side.platoons
        roster = (replace(platoon.roster[0], smoke_missions=smoke),)
        return replace(side, platoons=(replace(platoon, roster=roster),))

    s = Situation(".A .. .a", A="FO with 81mm mortar", edit=changing("attacker", supplied))
    calls = (do.Smoke(s.A, at(1, 0)), do.Barrage(s.A, s.a))
    assert [not why_not(s.view(), each) for each in calls] == fires
    if smoke == 1:
        s.do(calls[0], 1)
        s.do(do.Pass())
        s.do(do.Pass())
        assert "no smoke to fire" in s.refusal(calls[0])
        assert not why_not(s.view(), calls[1])


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_calls_no_barrage_with_an_observer_who_has_only_smoke(bot):
    match = play_match(edited("4 FM, 2 smoke", "4 FM, smoke only"), bot, "scripted", 3, 150)
    calls = [step.action for step in match.steps if step.seat == "attacker"]
    assert calls
    assert not any(isinstance(each, do.Barrage) for each in calls)


@pytest.mark.parametrize("bot", BOTS)
def test_a_whole_game_is_played_saved_replayed_and_told_to_each_side(bot):
    match = play_match(opening(), bot, bot, 3)
    assert match.game.ended
    assert loads(dumps(match)).check() is None
    assert {events.ZoneThrown, events.ArrivalThrown} <= set(map(type, match.log()))
    halfway = Match(opening().copy(), match.seed)
    halfway.game.state.discreet = False
    for step in match.steps[: len(match.steps) // 2]:
        halfway.act(step.action)
    resumed = loads(dumps(halfway))
    for seat in SEATS:
        assert story(resumed.game.view(seat).battle, resumed.log(seat))
    for step in match.steps[len(resumed.steps) :]:
        resumed.act(step.action)
    assert resumed.log() == match.log()
