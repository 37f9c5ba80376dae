"""Whole games between bots."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from enfilade.bots.at_random import RandomBot
from enfilade.bots.bot import Bot
from enfilade.bots.scripted import ScriptedBot
from enfilade.bots.search import SearchBot
from enfilade.chance import RandomDice
from enfilade.game import Event, Game, Match
from enfilade.inputs.names import choose
from enfilade.scenario.model import Seat

BOTS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "scripted": ScriptedBot,
    "search": SearchBot,
}
"""Weakest first."""
MOST_ACTIONS = 20_000
"""A game that runs longer than this is stopped, and reported as unfinished."""


class Played(Struct, frozen=True):
    """A game that was played with no record kept. It is unfinished unless `game.ended`."""

    game: Game
    actions: int


def make_bot(name: str, seed: int | None = None) -> Bot:
    return BOTS[choose(name, BOTS, "bot")](seed)


def play(
    opening: Game,
    attacker: str,
    defender: str,
    seed: int,
    most_actions: int = MOST_ACTIONS,
    watch: Callable[[list[Event]], None] | None = None,
) -> Played:
    """Play a copy of a game as fast as can be. `play_match` with this seed plays the same game.

    `watch` is given the events of each action, secret ones included.
    """
    game, dice, actions = opening.copy(), RandomDice(_dice_seed(seed)), 0
    game.state.discreet = False
    bots = _seated(attacker, defender, seed)
    while (seat := game.state.deciding) and actions < most_actions:
        view = game.view(seat)
        events = game.apply_first(view, bots[seat].choices(view), dice)
        if watch:
            watch(events)
        actions += 1
    return Played(game, actions)


def play_match(
    opening: Game, attacker: str, defender: str, seed: int, most_actions: int = MOST_ACTIONS
) -> Match:
    """Play a copy of a game, and keep its record."""
    game = opening.copy()
    game.state.discreet = False
    names = [choose(name, BOTS, "bot") for name in (attacker, defender)]
    match = Match(game, _dice_seed(seed), {"attacker": names[0], "defender": names[1]})
    bots = _seated(attacker, defender, seed)
    while (seat := game.deciding) and len(match.steps) < most_actions:
        match.act(bots[seat].choose(game.view(seat)))
    return match


def _dice_seed(seed: int) -> int:
    return 3 * seed


def _seated(attacker: str, defender: str, seed: int) -> Mapping[Seat, Bot]:
    return {
        "attacker": make_bot(attacker, 3 * seed + 1),
        "defender": make_bot(defender, 3 * seed + 2),
    }
