"""What a side makes of its view: the stakes, the hidden enemy, and the ground and its dangers."""
