"""What things are worth to one side just now, in enemy squads killed."""

from msgspec import Struct

from enfilade.bots.search.knowing.doctrine import ATTACK, DEFENCE, Doctrine
from enfilade.bots.tactics.mission import Mission, initiatives_left, since_a_kill
from enfilade.game import OTHER, Stand, View

# An attacker is fully cautious while he has this much time, and has lately killed someone.
_INITIATIVES_PER_KILL, _FEWEST_INITIATIVES = 4, 12
_PATIENCE_SHARE = 0.25  # Going this share of the time left with no kill halves his caution,
_MOST_PATIENCE_INITIATIVES = 10  # and so does going this long.
_IDLING_FACTOR = 3  # An initiative in which he idles counts as so many more.
_LEAST_CAUTION = 0.1

_VEHICLE_WORTH, _WEAPON_WORTH = 2.0, 1.2
_COUNTED_STAFF_WORTH, _STAFF_WORTH = 0.8, 0.25  # If he counts towards victory, and if not.
_MISSION_WORTH, _MOST_MISSIONS = 0.14, 12
_LIGHT_MORTAR_SHARE = 0.4  # Also for a caller who has only smoke.
_NEIGHBOUR_SHARE = 0.5  # For each further stand that a barrage may strike.


class Weights(Struct, frozen=True):
    doctrine: Doctrine
    advancing: bool
    """Time is against it."""
    initiatives_left: float
    own_squad: float
    """What one of its own squads is worth."""
    initiative: float
    """What keeping the initiative is worth."""
    haste: float
    """From 0, while it is winning by fire and has time to, up to 1."""


def weights_of(view: View, mission: Mission, idled: int = 0) -> Weights:
    """A side spares its men by how few it can lose. An attacker grows bolder as time runs short,
    or as his fire goes on doing nothing, and faster for each initiative that he has `idled`.
    """
    doctrine, left = DEFENCE if mission.waits else ATTACK, initiatives_left(view)
    ours, theirs = (mission.losses_to_defeat(seat) for seat in (view.seat, OTHER[view.seat]))
    squad = doctrine.own_squad * ((theirs + 2) / (ours + 2)) ** doctrine.sparing
    if mission.waits:
        danger = mission.haste(view)
        caution = max(1 - danger, _LEAST_CAUTION)
        squad = round(squad * caution, 3)
        return Weights(doctrine, danger > 0, left, squad, doctrine.initiative, 1 - caution)
    time_in_hand = min(left / max(_INITIATIVES_PER_KILL * theirs, _FEWEST_INITIATIVES), 1)
    patience = min(_PATIENCE_SHARE * max(left, 1), _MOST_PATIENCE_INITIATIVES)
    stalled = since_a_kill(view) / 2 + _IDLING_FACTOR * idled
    caution = max(time_in_hand / (1 + (stalled / patience) ** 2), _LEAST_CAUTION)
    initiative = round(doctrine.initiative * caution**0.5, 3)
    return Weights(doctrine, True, left, round(squad * caution, 3), initiative, 1 - caution)


def worth_of(stand: Stand) -> float:
    """Beside a squad of the same side. An observer is worth the missions that he has left."""
    profile = stand.profile
    if profile.armed:
        on_foot = _WEAPON_WORTH if profile.kind.crew_served else 1.0
        return _VEHICLE_WORTH if profile.vehicle else on_foot
    missions = _MISSION_WORTH * min(stand.missions, _MOST_MISSIONS) * mission_strength(stand)
    return (_COUNTED_STAFF_WORTH if profile.counts else _STAFF_WORTH) + missions


def mission_strength(caller: Stand) -> float:
    """Of one of a stand's fire missions, where a medium mortar's is 1."""
    artillery, only_smoke = caller.profile.artillery, caller.missions and not caller.has_barrage
    if only_smoke or not (artillery and artillery.eff):
        return _LIGHT_MORTAR_SHARE if artillery else 0
    return 1 + _NEIGHBOUR_SHARE * (artillery.eff - 1)
