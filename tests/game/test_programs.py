"""A program's slips are mended or refused, and never spoil a game or its save."""

import numpy as np
import pytest
from game.drawn import Situation, at

from enfilade.chance import GivenDice
from enfilade.game import Game, Match, dumps, loads, plain, sensible_setup
from enfilade.game.actions import Fire, HoldFire, Hug, Move, Pass, React
from enfilade.inputs.errors import InputError

OURS, THEIRS = 0, 1


def begun(seed=1):
    match = Match(Game.start(Situation(".A .. .. .. .a").scenario), seed)
    while not match.game.state.initiative:
        match.act(sensible_setup(match.game.view(match.game.deciding)))
    return match


def test_lists_numpy_numbers_and_a_negative_seed_give_a_game_that_replays():
    match = begun(seed=-1)
    match.act(Move(np.int64(OURS), np.array([3.1, 1.2])), "Attacker")
    match.act(React([THEIRS], 0))
    assert sum(1 for _ in loads(dumps(match)).replay()) == 4


@pytest.mark.parametrize("slip", [Pass, Fire(OURS, THEIRS), Move(OURS, (3, 1, 0))])
def test_what_is_no_action_is_refused(slip):
    with pytest.raises(InputError, match="not an action"):
        begun().act(slip)


def test_a_side_that_does_not_exist_has_no_log():
    with pytest.raises(InputError, match="attacker or defender"):
        begun().log("red")


def test_dice_that_run_out_in_the_middle_of_a_move_change_nothing():
    s = Situation(".A m. .. .. .a")
    s.do(Move(s.A, at(2, 0)))
    before = plain(s.game.state)
    with pytest.raises(InputError, match="too few faces"):
        s.game.apply(HoldFire(), GivenDice(()))
    assert plain(s.game.state) == before


def test_undo_takes_back_the_very_game_that_a_program_holds():
    match = begun()
    game = match.game
    match.act(Hug(OURS))
    match.undo("attacker")
    assert not game.view("attacker").own[OURS].hugging
