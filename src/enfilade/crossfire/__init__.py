"""Crossfire's procedures, one module each with its settings. No I/O and no geometry.

Most come in two halves. The first works out the dice from the facts, and keeps its working for
the answer to show. The second throws them.
"""
