"""Breaching an obstacle belt under Battlefront's engineering rules: plans, referee and planner."""
