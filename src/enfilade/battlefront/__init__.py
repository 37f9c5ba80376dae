"""Battlefront WWII's engineering procedures, each with its settings. No I/O and no geometry.

It is a different game from Crossfire: inches, turns of two actions, and a d10 where high is good.
"""
