"""The referee for a whole game of Crossfire: state, actions, views and records. No I/O.

`Game` is the state machine and `Match` adds dice and a history. All else here takes a `View`,
which holds only what one side may know.
"""

from enfilade.game import actions, events
from enfilade.game.actions import Action
from enfilade.game.aiming import targets, why_not_target
from enfilade.game.battle import Battle
from enfilade.game.deployment import sensible_setup
from enfilade.game.encoding import action_from, plain
from enfilade.game.events import Event
from enfilade.game.foresight import Outlook, Threat, branches, imagine, outlook, threats
from enfilade.game.match import Match, Step
from enfilade.game.options import candidates
from enfilade.game.pieces import OTHER, Piece
from enfilade.game.record import dumps, loads
from enfilade.game.referee import RULES_VERSION, Game, why_not
from enfilade.game.setup import why_not_place
from enfilade.game.state import Unit, View

__all__ = [
    "OTHER",
    "RULES_VERSION",
    "Action",
    "Battle",
    "Event",
    "Game",
    "Match",
    "Outlook",
    "Piece",
    "Step",
    "Threat",
    "Unit",
    "View",
    "action_from",
    "actions",
    "branches",
    "candidates",
    "dumps",
    "events",
    "imagine",
    "loads",
    "outlook",
    "plain",
    "sensible_setup",
    "targets",
    "threats",
    "why_not",
    "why_not_place",
    "why_not_target",
]
