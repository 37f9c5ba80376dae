"""What a game is made of: its pieces, its fixed ground, its state and each side's view."""
