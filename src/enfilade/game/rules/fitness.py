"""What stops a stand from doing nearly anything: suppression, and a vehicle's spent action."""

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.state import Unit, View


def why_suppressed(unit: Unit) -> str | None:
    if unit.status is not SUPPRESSED:
        return None
    return f"{unit.piece.name} is suppressed, and a suppressed stand may only rally."


def why_spent(view: View, vehicle: Unit) -> str | None:
    if view.acted.count(vehicle.piece.id) < view.battle.rules.armour.actions:
        return None
    return f"{vehicle.piece.name} has had its action this initiative (the setting armour.actions)."
