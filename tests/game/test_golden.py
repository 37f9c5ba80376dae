"""One whole game of each shipped scenario between scripted bots, kept as its story.

After a deliberate change to the referee, the bots, the wording or a scenario, write them again,
and read the difference:

    python tests/game/test_golden.py
"""

from pathlib import Path

import pytest

from enfilade.bots import play_match
from enfilade.game import Game
from enfilade.reports.narrative import story, summary
from enfilade.scenario import SHIPPED, load_scenario

GOLDEN = Path(__file__).with_name("golden")
SEED = 1


def told(name):
    match = play_match(Game.start(load_scenario(name)), "scripted", "scripted", SEED)
    return [*summary(match), "", *story(match.game.battle, match.log())]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_seeded_game_is_played_as_it_was_written_down(name):
    assert told(name) == (GOLDEN / f"{name}.txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for each in SHIPPED:
        text = "\n".join(told(each)) + "\n"
        (GOLDEN / f"{each}.txt").write_text(text, encoding="utf-8", newline="\n")
