"""Whole engagements, solved from the single procedures."""
