"""The search bot's tactics, each on a small drawn table."""

import random

import pytest
from bots.unhidden import situation
from game.drawn import Situation, at
from msgspec.structs import replace
from support import holding

from enfilade.bots import play
from enfilade.bots.search import SearchBot
from enfilade.bots.search.acting import gambles
from enfilade.bots.search.knowing.move_graph import MoveGraph
from enfilade.bots.search.knowing.weights import mission_strength
from enfilade.bots.search.knowing.weights import weights_of as weights_for
from enfilade.bots.search.planning.memory import Memory
from enfilade.bots.tactics.exposure import IN_THE_OPEN
from enfilade.bots.tactics.mission import Mission
from enfilade.chance import RandomDice
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Game, Stand, sensible_setup, threats
from enfilade.game import actions as do
from enfilade.game.events import Screen
from enfilade.game.rules.sight import in_sight, smoked
from enfilade.scenario import load_scenario
from enfilade.scenario.model.victory import Exiting, Kinds, Term, Victory


def weights_of(view):
    return weights_for(view, Mission(view))


def set_up(name):
    game = Game.start(load_scenario(name))
    while not game.state.initiative:
        game.apply(sensible_setup(game.view(game.deciding)), RandomDice(1))
    return game


def moves_then(s, bot=None):
    """Play the moves that draw no fire. Gives them, and the action that comes next."""
    bot, made = bot or SearchBot(1), []
    while True:
        action = bot.choose(view := s.view())
        if not isinstance(action, do.Move | do.GroupMove) or threats(view, action):
            return made, action
        s.do(action)
        made.append(action)


@pytest.mark.parametrize("smoke", [(), (Screen("attacker", (14, 24), (30, 26)),)])
def test_its_moves_are_exposed_as_the_referee_finds(smoke):
    battle = Game.start(load_scenario("generated:1")).battle
    graph = battle.cached(MoveGraph, False)
    moves = graph.between_places
    spots, draw = battle.places.spots, random.Random(1)
    squad = next(profile for profile in battle.profiles if profile.squad)
    seen = wrong = 0
    for enemy in draw.sample(spots, 6):
        exposure = moves.exposure(Stand(squad, enemy, 0), smoke)
        for move in draw.sample(range(len(moves.ends)), 100):
            start = spots[graph.first.searchsorted(move, "right") - 1]
            stops = [
                stop
                for stop in battle.route(start, spots[moves.ends[move]]).stops
                if battle.table.sees(enemy.eye, stop) and not smoked(smoke, enemy.z, complex(*stop))
            ]
            bare = any(not battle.table.cover(enemy.point, stop) for stop in stops)
            seen += bool(stops)
            wrong += (bool(exposure[move]), exposure[move] == IN_THE_OPEN) != (bool(stops), bare)
    assert seen > 100
    assert wrong <= 12


def test_a_platoon_fires_as_one():
    s = situation(
        """
        wA w. .. ~. .. .. ..
        wB w. .. ~. .. .. wa
        wC w. .. ~. .. .. ..
        wP w. .. ~. .. .. ..
        """,
        P="PC",
    )
    assert sorted(SearchBot(1).choose(s.view()).stands) == [s.A, s.B, s.C]


def test_it_goes_round_by_a_covered_way_to_charge_the_suppressed():
    s = situation(
        """
        .. .. .. .. .. .. .. .. .. ..
        .. .. .. .. .. .. .. .. .. ..
        .A .. .. w. w. .. .. .. .. ..
        .B .P .. w. w. .. .. ba b. ..
        .C .. .. w. w. .. .. b. b. ..
        .. .. .. .. .. .. .. .. .. ..
        """,
        P="PC",
        objective=2,
    )
    s.put(s.a, status=SUPPRESSED)
    made, then = moves_then(s)
    assert made
    assert isinstance(then, do.Assault)
    assert len(then.stands) >= 3


def test_it_lays_smoke_before_a_charge_under_fire():
    s = situation(
        """
        .. .. .. .. .. .. .. .. wb w.
        .. .. .. .. .. .. .. .. w. w.
        wF w. .. .. .. .. .. .. .. ..
        w. wA .. .. .. .. .. .. .. ..
        wP wB .. .. .. .. ba .. .. ..
        w. wC .. .. .. .. .. .. .. ..
        """,
        P="PC",
        F="loose FO with 81mm mortar",
        b="loose HMG",
    )
    s.put(s.a, status=SUPPRESSED)
    _, smoke = moves_then(s)
    assert isinstance(smoke, do.Smoke)
    assert abs(complex(*smoke.at) - s.stand(s.b).spot.z) < 2


def test_it_shells_an_observer_who_has_missions_to_come_before_a_squad():
    s = situation(
        "wF w. .. .. .. .. ra .. .. rf .. w. .. .b",
        F="loose FO with 81mm mortar",
        f="loose FO with 81mm mortar",
    )
    s.put(s.f, missions=12)
    s.put(s.F, missions=30)
    assert SearchBot(1).choose(s.view()) == do.Barrage(s.F, s.f)


def test_it_walks_round_known_mines():
    s = situation(
        """
        .. .. .. .. .. .. .. .. .. .. ~. ..
        .. .. .. .. .. .. .. .. .. .. ~. ..
        .. .. .. m. .. .. .. .. .. .. ~. ..
        .A .. .. m. .. .. r. r. .. .. ~. .a
        .. .. .. m. .. .. r. r. .. .. ~. ..
        .. .. .. .. .. .. .. .. .. .. ~. ..
        """,
        a="loose PC",
        objective=2,
    )
    s.game.state.forces["attacker"].sections = s.game.state.sections
    s.game = s.game.copy()
    made, _ = moves_then(s)  # A throw for mines would fail it, since it gives no dice.
    assert len(made) > 1
    assert s.stand(s.A).spot.feature.number == 2


def test_a_tank_drives_round_bad_going():
    s = situation(
        """
        .. .. .. .. .. .. .. .. .. .. .. ..
        .. .. .. .. .. .. .. .. .. .. .. ..
        .. .. .. w. w. .. .. .. .. .. .. ..
        .T .. .. w. w. .. .. .. .. .. .. .a
        .. .. .. w. w. .. .. .. .. .. .. ..
        .. .. .. .. .. .. .. .. .. .. .. ..
        """,
        T="loose Sherman",
    )
    bot = SearchBot(1)
    for _ in range(3):
        _, then = moves_then(s, bot)
        if isinstance(then, do.Fire):
            break
        s.do(do.Pass())
        s.do(do.Pass())
    assert then == do.Fire((s.T,), s.a)


def test_a_garrison_stays_in_its_objective_under_heavy_fire():
    s = situation(
        """
        wA w. .. .. .. .. .. .. .. ..
        wB wP .. .. .. .. ba .. w. w.
        wC w. .. .. .. .. .. .. w. w.
        """,
        A="HMG",
        P="PC",
        objective=2,
    )
    s.do(do.Pass())
    s.game.state.no_fire = (s.A, s.B, s.C)  # So that it could slip away.
    s.game = s.game.copy()
    moves_then(s)
    assert s.stand(s.a).spot.feature.number == 2


def test_it_backs_out_of_a_lost_firefight():
    s = situation(
        """
        .. .. .. .. .. .. .. .. .. .. wa wb
        w. w. .. .. w. w. .. .. .. .. wc wd
        w. w. .. .. w. wA .. .. .. .. we wf
        w. w. .. .. w. w. .. .. .. .. wp w.
        .. .. .. .. .. .. .. .. .. .. .. ..
        """,
        p="PC",
    )
    made, _ = moves_then(s)
    assert made
    assert not in_sight(s.view(), s.stand(s.A).spot, s.view().enemy.values())


def test_a_defender_backs_out_of_a_lost_firefight_too():
    s = situation(
        """
        wA wB .. .. .. .. .. .. .. .. .. ..
        wC wD .. .. .. .. w. w. .. .. w. w.
        wE wF .. .. .. .. wa w. .. .. w. w.
        w. wP .. .. .. .. w. w. .. .. w. w.
        .. .. .. .. .. .. .. .. .. .. .. ..
        """,
        P="PC",
    )
    s.do(do.Pass())
    moves_then(s)
    assert not in_sight(s.view(), s.stand(s.a).spot, s.view().enemy.values())


def test_a_garrison_shifts_within_its_objective_to_cover_the_enemys_way_in():
    s = situation(
        """
        wA .. w. .. .. .. .. .. r. r.
        .. .. w. .. .. .. .. .. r. r.
        ~. ~. ~. ~. ~. ~. ~. w. r. r.
        ~. ~. ~. ~. ~. ~. ~. w. r. r.
        ~. ~. ~. ~. ~. ~. ~. w. r. r.
        ~. ~. ~. ~. ~. ~. ~. w. ra r.
        """,
        objective=3,
    )
    battle = s.view().battle
    way = battle.spot(at(4, 0))
    assert not battle.places.sees(s.stand(s.a).spot, way)
    s.do(do.Pass())
    moves_then(s)
    assert s.stand(s.a).spot.feature.number == 3
    assert battle.places.sees(s.stand(s.a).spot, way)


def test_it_keeps_its_fire_for_the_squads_when_a_commander_shows_himself_in_cover():
    def reply(mover, row):
        s = situation("wP w. .. .. .. .. ra\nwA w. .. .. .. .. r.", P="PC")
        s.do(do.Move(getattr(s, mover), at(1, row)))
        return SearchBot(1).choose(s.view())

    assert reply("P", 0) == do.HoldFire()
    assert isinstance(reply("A", 1), do.React)


def test_a_side_that_can_wait_weighs_no_charge_at_even_odds():
    def charges(view):
        return gambles.charges(view, Memory(view, SearchBot(1).any_of).survey)

    s = situation("wA w. wa")
    assert charges(s.view())
    s.do(do.Pass())
    assert not charges(s.view())


def test_hidden_troops_wait_for_a_good_shot():
    def reply(guns):
        rows = [f".. .. .. .. .. .. .. .. w{name}" for name in guns.ljust(3, ".")]
        rows[1] = ".A" + rows[1][2:]
        s = situation("\n".join(rows), **dict.fromkeys(guns, "hidden Rifle"))
        s.do(do.Move(s.A, (3, 3)))
        return SearchBot(1).choose(s.view())

    assert reply("a") == do.HoldFire()
    assert isinstance(reply("abc"), do.React)


def test_an_attacker_grows_bolder_as_he_stalls_and_as_time_runs_out():
    game = set_up("company-attack")
    view = game.view("attacker")
    fresh = weights_of(view).own_squad
    assert weights_of(replace(view, initiative=21)).own_squad < 0.6 * fresh
    late = replace(view, minutes=view.battle.scenario.clock.limit - 30)
    assert weights_of(late).own_squad < 0.3 * fresh
    defender = game.view("defender")
    assert weights_of(replace(defender, initiative=21)).own_squad == weights_of(defender).own_squad


def test_an_attacker_who_idles_out_of_sight_of_the_enemy_soon_grows_bolder():
    game = set_up("company-attack")
    view = game.view("attacker")
    memory = Memory(view, SearchBot(1).any_of)
    for initiative in (3, 5, 7):
        memory.update(later := replace(view, initiative=initiative))
    assert memory.survey.weights.own_squad < 0.6 * weights_of(later).own_squad


def test_an_observer_with_only_smoke_counts_for_less_than_one_with_shells():
    def observer(name):
        game = play(Game.start(load_scenario(name)), "scripted", "scripted", 1, most_actions=3).game
        return next(each for each in game.view("attacker").own.values() if each.missions)

    smoke = observer("night-raid")
    assert smoke.profile.artillery.eff > 1
    assert mission_strength(smoke) < mission_strength(observer("tutorial"))


def test_a_gun_leaves_its_objective_to_wait_for_a_tank_that_is_making_for_the_exit():
    tanks = Exiting(edge="east", count=1, kinds=Kinds(only=("tank",)))
    terms = Term(side="attacker", condition=tanks), holding("attacker", (3,))
    s = Situation(
        """
        .T o. .. .. .. .. .. .. .. .. .. .. .. .. .. ..
        .. o. .. .. .. .. .. .. .. .. .. .. .. .. .. ..
        w. w. w. w. w. w. w. w. w. w. w. w. w. w. w. w.
        w. w. w. w. w. w. w. w. w. w. w. w. w. w. w. w.
        .. .. .. .. .. .. .. .. .. .. .. .. .. .. .. ..
        .. .. .. .. .. .. .. .. .. .. ba .. .. .. .. ..
        """,
        T="loose Sherman",
        a="loose Pak 40",
        edit=lambda scenario: replace(scenario, victory=Victory(terms=terms)),
    )
    assert s.stand(s.a).spot.feature.number == 3
    s.do(do.Pass())
    moves_then(s)
    battle = s.view().battle
    assert battle.places.sees(s.stand(s.a).spot, battle.spot((25, 2)))


def test_a_hidden_gun_breaks_cover_for_an_even_chance_at_a_tank():
    s = situation(".T .. .. .. .. .. .. .. .. wa", T="loose Churchill", a="hidden Pak 40")
    s.do(do.Move(s.T, (3, 1)))
    assert isinstance(SearchBot(1).choose(s.view()), do.React)


def test_a_defender_turns_his_weapons_as_he_sets_up():
    view = Game.start(load_scenario("company-attack")).view("defender")
    setup = SearchBot(1).choose(view)
    turned = [each.stand for each in setup.stands if each.facing != view.orders.facing]
    assert turned
    assert all(view.battle.profiles[each].arc < 360 for each in turned)
