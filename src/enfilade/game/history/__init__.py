"""A game's past: its dice, each seat's log, undo, and saved games."""
