"""What `scripted` and `search` share: reading the ground, moving teams, shooting and charging."""
