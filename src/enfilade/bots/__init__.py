"""Computer players, which see only a view, and whole games between them."""

from enfilade.bots.bot import Bot
from enfilade.bots.games import BOTS, MOST_ACTIONS, Played, make_bot, play, play_match

__all__ = ["BOTS", "MOST_ACTIONS", "Bot", "Played", "make_bot", "play", "play_match"]
