"""Holds games under way, and saves them. Only this package sees both sides' secrets."""
