"""The house-rule lab: comparisons, dice to fit a chance, and whole engagements."""
