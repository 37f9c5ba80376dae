"""How long a breach takes, and at what cost, from the referee's own rulings.

`orders` is the order of work, and `drill` a turn of it. `methods` chooses how to forecast that:
in fractions, in floats (`goes`, `course`, `race` and `outlook`) or by simulation.
"""
