"""What a player might do next: set-ups, targets, and actions with their odds."""
