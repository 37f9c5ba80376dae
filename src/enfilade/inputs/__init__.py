"""Reads what players type and save. Knows no dice and no game."""
