"""The bot that looks ahead. It moves by the scripted bot's drills, but decides for itself."""

from enfilade.bots.search.player import SearchBot

__all__ = ["SearchBot"]
