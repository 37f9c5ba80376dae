"""The page on which rule sets are chosen and house rules are edited."""
