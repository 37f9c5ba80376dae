"""The bot that looks ahead. It surveys the table, gives orders, and weighs each gamble."""

from enfilade.bots.search.player import SearchBot

__all__ = ["SearchBot"]
