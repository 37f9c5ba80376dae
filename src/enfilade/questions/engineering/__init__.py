"""Questions about Battlefront's engineering: its single rolls, and whole breaches."""
