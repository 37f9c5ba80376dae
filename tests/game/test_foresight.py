"""The odds of a move merge like games and stop early. Here every line is played to its end."""

from collections import Counter
from fractions import Fraction

import pytest
from game.drawn import SUPPRESS, Situation, at
from support import chances

from enfilade.game import branches, imagine, outlook
from enfilade.game.actions import Assault, GroupMove, Move, React
from enfilade.game.advice.outcomes import outcome_of
from enfilade.game.advice.replies import Enemy

GAUNTLET = """
.. .. .a .. .b
.A .. {0}. .. ..
.B .. {0}. .. ..
.C .. {0}. .. rc
.D .. .. .. .d
"""


def line_by_line(view, action):
    outcomes, kept = Counter(), 0
    lines = [(imagine(view), action, "none", 1)]
    while lines:
        game, step, so_far, chance = lines.pop()
        for branch, share in branches(game, step).items():
            after, outcome = branch.game, outcome_of(action, so_far, branch.events)
            if after.state.reaction:
                lines.append((after, Enemy("defender").reply(after), outcome, chance * share))
            else:
                outcomes[outcome] += chance * share
                kept += chance * share * (after.deciding == view.seat)
    return outcomes, kept


@pytest.mark.parametrize("ground", [".", "x"], ids=["open", "wire"])
@pytest.mark.parametrize("charging", [False, True], ids=["group move", "charge"])
def test_the_odds_of_a_group_are_those_of_every_line_played_out(ground, charging):
    s = Situation(GAUNTLET.format(ground), D="PC", b="loose HMG", d="PC")
    group = (s.B, s.A, s.C)
    moves = tuple(Move(stand, at(3, row)) for stand, row in zip(group, (2, 1, 3), strict=True))
    action = Assault(group, s.c) if charging else GroupMove(moves)
    odds = outlook(s.view(), action)
    assert len(odds.outcomes) >= 3
    assert (odds.outcomes, odds.keeps_initiative) == line_by_line(s.view(), action)


def test_the_enemy_waits_for_a_better_shot_beyond_the_wire():
    odds = []
    for ground in ".x":
        s = Situation(f"rA r. {ground}. .. .. .. .a", changes={"obstacles.wire_on": 1})
        odds.append(outlook(s.view(), Move(s.A, at(4, 0))))
    assert odds[0] == odds[1]


def test_an_smg_that_is_charged_is_expected_to_wait_for_point_blank_range():
    s = Situation(".A .. .. .. .a", a="SMG")
    stopped = outlook(s.view(), Assault((s.A,), s.a)).outcomes["stopped"]
    assert stopped == 1 - chances("odds fire --dice 4")["none"]


def test_the_odds_of_reactive_fire_are_the_shots_own_unless_the_initiative_is_lost_already():
    s = Situation(".A .. .. .. ..\n.B .. .. .. .a\n.P .. .. .. ..", P="PC")
    shot = React((s.a,), 0)
    s.do(Assault((s.B, s.A), s.a))
    assert outlook(s.view(), shot).keeps_initiative == Fraction(7, 27)
    s.do(shot, *SUPPRESS)
    assert outlook(s.view(), shot).keeps_initiative == 1


def test_reckless_chargers_ignore_pins_on_every_stretch_of_their_way():
    s = Situation(".A .. x. .. .a", changes={"movement.reckless": "both"})
    s.do(Assault((s.A,), s.a))
    assert outlook(s.view(), React((s.a,), 0)).outcomes.keys() == {"none", "kill"}


def test_an_smgs_neighbour_waits_to_fire_with_it():
    s = Situation(".A .. .. .. .a\n.. .. .. .. .b\n.. .. .. .. .p", a="SMG", p="PC")
    stopped = outlook(s.view(), Assault((s.A,), s.a)).outcomes["stopped"]
    assert stopped == 1 - chances("odds fire --dice 4 --dice 3")["none"]
