"""What every page shares: its frame, its controls, and their styles and scripts."""
