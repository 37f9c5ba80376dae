"""The bot that plays by the book."""

from enfilade.bots.scripted.player import ScriptedBot

__all__ = ["ScriptedBot"]
