"""The page of the quick reference."""
