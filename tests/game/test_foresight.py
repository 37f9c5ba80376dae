"""The odds of a move merge like games and stop early. Here every line is played to its end."""

from collections import Counter

import pytest
from game.drawn import Situation, at

from enfilade.game import branches, imagine, outlook
from enfilade.game.actions import Assault, GroupMove, Move
from enfilade.game.advice.foresight import Enemy
from enfilade.game.advice.outcomes import outcome_of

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
            after, outcome = branch.game, outcome_of(action, so_far, step, branch.events)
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
