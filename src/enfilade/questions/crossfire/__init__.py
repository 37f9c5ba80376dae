"""Questions about Crossfire's single procedures."""
