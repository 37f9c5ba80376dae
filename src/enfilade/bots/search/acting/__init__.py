"""From orders to actions: the next moves, and the gambles that are weighed against them."""
