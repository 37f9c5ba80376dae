"""Help with a decision, from a view alone: what can be done, and what may come of it."""
