"""Scenarios: a table, two forces and the terms of victory."""
