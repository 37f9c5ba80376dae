"""A game with figures: real dice, disputes, platoon moves and instructions."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from web.games import seats
from web.games.seats import ATTACK, DEFENCE, MINES, RIFLE, RIFLE_2, THEIR_HMG, move, set_up
from web.games.tables import Table

from enfilade.bots import make_bot
from enfilade.game import Game, Match, action_from, dumps, loads
from enfilade.game import actions as do
from enfilade.game.events import DiceRoll
from enfilade.game.history.real_dice import PendingAction
from enfilade.inputs.errors import InputError
from enfilade.reports.narrative import story
from enfilade.rulesets import load_rules
from enfilade.scenario import load_scenario
from enfilade.web.core.browsers import Browser
from enfilade.web.core.refusals import ForbiddenError
from enfilade.web.games.hosting.hosted_game import HostedGame
from enfilade.web.games.hosting.stamps import Stamp
from enfilade.web.games.planning.offers import offer
from enfilade.web.games.planning.platoons import PlatoonGesture, platoon_move
from enfilade.web.games.showing.instructions import instructions
from enfilade.web.games.showing.scene import scene_of

NOW, ME = Stamp(None), "attacker"


def hosted(opponent="scripted", defence=DEFENCE, mines=MINES, game=None, figures=True):
    match = Match(game or seats.opening().copy(), 1)
    for action in (set_up(defence, mines), set_up(ATTACK)):
        match.act(action_from(action))
    game = HostedGame.start(match, "Standard", ME, opponent, Browser("a", local=True))
    game.heading = replace(game.heading, real_table=figures)
    return game


def table_of(game, seat=ME):
    return scene_of(game.knowledge(seat)).real_table


def computer(game, action):
    game.act_for_computer(game.match.game.view("defender"), action)


def into_the_mines(game):
    game.act(ME, NOW, action_from(move(RIFLE, 12, 10)))
    while game.match.game.deciding == "defender" and not game.heading.throwing:
        computer(game, do.HoldFire())


def under_fire(game):
    game.act(ME, NOW, action_from(move(RIFLE_2, 8, 8)))
    view = game.match.game.view("defender")
    stop = view.reaction.watchers[THEIR_HMG].bit_length() - 1
    computer(game, do.React((THEIR_HMG,), stop))


def test_a_throw_that_has_shown_mines_cannot_be_backed_out_of_and_outlasts_a_restart():
    into_the_mines(game := hosted())
    game = HostedGame.resume(game.saved)
    table = table_of(game)
    assert table.throw.title.startswith("Mines attack your")
    assert table.instructions[-1].startswith("Lay mines")
    assert not table.throw.disputes
    for refused in (
        lambda: game.undo(ME, NOW),
        lambda: game.act(ME, NOW, do.Pass()),
        lambda: game.dispute(ME, NOW, 0),
        lambda: game.throw(ME, NOW, [7] * table.throw.count),
        lambda: game.throw(ME, NOW, [6]),
    ):
        with pytest.raises(InputError):
            refused()
        assert table_of(game) == table
    game.throw(ME, NOW, faces := (6, 6, 1, 2))
    assert game.match.steps[-1].faces == faces


def test_dice_that_are_given_as_hits_show_no_faces_and_replay():
    into_the_mines(game := hosted())
    with pytest.raises(InputError, match="0 to 4 hits"):
        game.throw(ME, NOW, 5)
    game.throw(ME, NOW, 2)
    game = HostedGame.resume(game.saved)
    [told] = [each for each in scene_of(game.knowledge(ME)).log if each.rolls]
    assert told.text.endswith("suppressed.")
    assert told.rolls == (DiceRoll("Mines: 2 hits", ()),)
    assert "[Mines: 2 hits]" in "".join(story(game.match.game.battle, game.match.log()))
    assert game.match.check() is None


def test_a_reactive_throw_draws_the_mover_where_the_shot_will_find_it():
    under_fire(game := hosted(mines=(3, 9)))
    throw = table_of(game).throw
    [(start, end)] = throw.shots
    assert (throw.mover, start) == (RIFLE_2, tuple(DEFENCE[THEIR_HMG]))
    assert THEIR_HMG in [each.id for each in scene_of(game.knowledge(ME)).board.stands]
    game.throw(ME, NOW, 2)
    assert game.knowledge(ME).view.own[RIFLE_2].spot.point == end != tuple(ATTACK[RIFLE_2])


def test_a_disputed_ambush_is_not_fired_and_the_firer_stays_on_the_table():
    under_fire(game := hosted(mines=(3, 9)))
    table = table_of(game)
    assert re.match(r"Place .*HMG .*, facing south", table.instructions[0])
    assert table.throw.title.endswith("Rifle 2 in the open, just north of Start Wood (6)")
    game.dispute(ME, NOW, table.throw.disputes.index("No sight"))
    scene = scene_of(game.knowledge(ME))
    assert re.match(r"Corrected from the real table: enemy .*HMG cannot see", scene.log[-1].text)
    assert THEIR_HMG in game.knowledge(ME).view.enemy
    assert THEIR_HMG not in game.match.game.view("defender").reaction.watchers


@pytest.mark.parametrize("by_hand", [True, False])
def test_the_computers_group_is_thrown_for_as_its_first_firer_was(by_hand):
    game, firers = hosted(mines=(3, 9)), (seats.THEIR_RIFLE, seats.THEIR_RIFLE_2)
    game.act(ME, NOW, action_from(move(RIFLE_2, 8, 8)))
    first, second = map(game.match.game.view("defender").reaction.watchers.get, firers)
    computer(game, do.React(firers, (first & second).bit_length() - 1))
    game.throw(ME, NOW, (1, 2, 3) if by_hand else None)
    assert bool(table_of(game).throw) == by_hand
    if by_hand:
        game.throw(ME, NOW, (4, 3, 2))
        assert game.match.steps[-1].faces == (1, 2, 3, 4, 3, 2)


def test_a_firer_who_may_stay_hidden_is_never_thrown_for():
    rules = load_rules(overrides={"hidden": {"revealed_on": 1}})
    game = hosted(mines=(3, 9), game=Game.start(load_scenario(seats.FORD), rules))
    game.set_table(ME, "all", False)
    under_fire(game)
    assert game.match.steps[-1].action.stands == (THEIR_HMG,)
    assert game.match.steps[-1].faces


def test_two_players_have_real_dice_and_corrections_only_if_they_began_so():
    game = hosted("player", figures=False)
    with pytest.raises(InputError, match="real table"):
        game.act(ME, NOW, do.Shift(RIFLE, (12, 14)))
    with pytest.raises(ForbiddenError):
        game.set_table(ME, "own", False)
    game = hosted("player")
    game.act(ME, NOW, do.SetStatus(RIFLE, 1))
    assert "Corrected" in scene_of(game.knowledge("defender")).log[-1].text
    before = scene_of(game.knowledge("defender"))
    game.act(ME, NOW, do.Rally(RIFLE))
    assert scene_of(game.knowledge("defender")) == before
    with pytest.raises(InputError, match="no dice"):
        game.throw("defender", NOW, [1])


@pytest.mark.parametrize("dice", ["none", "own", "all"])
def test_a_game_with_typed_and_rolled_dice_holds_them_and_replays(dice):
    game, luck, typed = hosted(), Random(2), []
    game.set_table(ME, dice, False)
    bots = {seat: make_bot("scripted", 1) for seat in (ME, "defender")}
    while (seat := game.match.game.deciding) and len(game.match.steps) < 60:
        if throw := table_of(game).throw:
            faces = None if dice == "none" else [luck.randint(1, 6) for _ in range(throw.count)]
            game.throw(ME, NOW, faces)
            typed += faces or []
        elif seat == ME:
            game.act(ME, NOW, bots[ME].choose(game.knowledge(ME).view))
        else:
            computer(game, bots[seat].choose(game.match.game.view(seat)))
    thrown = [face for step in game.match.steps for face in step.faces]
    assert loads(dumps(game.match)).check() is None
    assert (thrown == typed) == (dice == "all")
    assert bool(typed) == (dice != "none")


def test_a_platoon_moves_to_a_feature_and_the_enemy_is_told_of_it_in_one_line():
    match = Match(Game.start(load_scenario("company-attack"), discreet=False), 1)
    while not match.game.state.initiative:
        match.act(make_bot("scripted", 1).choose(match.game.view(match.game.deciding)))
    view, told = match.game.view(ME), len(match.log("defender"))
    platoon = next(each.profile.platoon_id for each in view.own.values() if each.profile.squad)
    reaches = platoon_move(view, PlatoonGesture(platoon)).reaches
    number = max(number for number, name in reaches if name.startswith("Woods"))
    while action := platoon_move(match.game.view(ME), PlatoonGesture(platoon, number)).action:
        match.act(action)
        while match.game.state.reaction:
            match.act(do.HoldFire())
    [line] = instructions(match.game.view("defender"), match.log("defender"), told)
    assert re.fullmatch(rf"Move 1 Platoon’s three squads.* from .* to .*\b{number}\b.*", line)


@pytest.mark.edition
def test_a_half_entered_throw_survives_a_reload_and_orders_are_spoken(new_page, expect):
    phone = new_page(390, 720, touch=True)
    phone.add_init_script("window.spoken = []; speechSynthesis.speak = (x) => spoken.push(x.text)")
    phone.goto("/play")
    phone.check("[name=where][value=table]")
    table = Table(phone)
    table.press("Start the game")
    assert table.phase() == "set-up"
    table.commit()
    assert table.phase() == "initiative"
    table.tab("Game")
    phone.check("#speak")
    table.tab("Game")
    table.press("Correct")
    table.pick(1)
    table.commit("Pinned")
    table.pick(1)
    table.press("Rally")
    table.commit()
    assert "tries to rally" in phone.evaluate("spoken.at(-1)")
    phone.evaluate("window.setTimeout = () => {}")  # The page is left within the last die's grace.
    table.press("6")
    phone.reload()
    expect(phone.locator("#journal")).to_contain_text("rallies")


def test_a_stored_throw_for_an_action_that_is_now_illegal_does_not_lock_the_game():
    saved = hosted().saved
    heading = replace(saved.heading, throwing=PendingAction(ME, do.Rally(RIFLE)))
    game = HostedGame.resume(replace(saved, heading=heading))
    assert scene_of(game.knowledge(ME)).phase == "initiative"


def test_a_correction_has_no_odds():
    view = hosted().match.game.view(ME)
    with pytest.raises(InputError, match="no odds"):
        offer(view, do.Shift(RIFLE, view.own[RIFLE].spot.point, facing=90))
