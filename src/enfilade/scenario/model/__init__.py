"""A scenario with every template, name and shorthand resolved. Saved games embed it as JSON.

Add fields only with defaults, so that older saved games still open.
"""

from enfilade.scenario.model.forces import Platoon, RosterEntry, Side
from enfilade.scenario.model.scenario import DAY, Clock, Scenario
from enfilade.scenario.model.values import (
    INWARD,
    OTHER,
    SEATS,
    SECTION,
    Command,
    Edge,
    Outline,
    Seat,
)
from enfilade.scenario.model.victory import Victory

__all__ = [
    "DAY",
    "INWARD",
    "OTHER",
    "SEATS",
    "SECTION",
    "Clock",
    "Command",
    "Edge",
    "Outline",
    "Platoon",
    "RosterEntry",
    "Scenario",
    "Seat",
    "Side",
    "Victory",
]
