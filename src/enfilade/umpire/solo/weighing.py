"""What the computer's options are worth, from the exact odds of the umpire's own throws."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from enfilade.crossfire.reactive import Volley, initiative_after
from enfilade.crossfire.terms import SUPPRESSED, Status
from enfilade.game.position.profiles import Profile
from enfilade.umpire.entries import CallBarrage, Shoot, ThrowEntry
from enfilade.umpire.solo.sketch import Place
from enfilade.umpire.solo.tabletop import PLAYER, SoloTable

_HARM = dict(zip(Status, (0.0, 0.3, 1.0, 2.4), strict=True))
"""Where to suppress a fresh squad is 1."""
_AS_NEAR = 0.3
"""Cells within which the sketch cannot say which of two enemies is the nearer."""


class Prospect(Struct, frozen=True):
    chance: float
    """That it keeps the initiative, or as reactive fire, wins it."""
    harm: float
    """What it does to its target, on average."""


def prospect(table: SoloTable, attack: Shoot | CallBarrage) -> Prospect | None:
    """Nothing, if the rules forbid it."""
    if attack.target is None or not table.game.allows(attack):
        return None
    before, chance, harm = table.note(attack.target).status, 0.0, 0.0
    for result, share in table.game.throw_for(attack).results.items():
        reactive = isinstance(result, Volley)
        status = result.effect if reactive else result.status
        wins = not initiative_after(status).kept if reactive else result.initiative.kept
        chance += float(share) * wins
        harm += float(share) * max(_HARM[status] - _HARM[before], 0)
    return Prospect(chance, harm * _value(table, table.profiles[attack.target]))


def chance_to_keep(table: SoloTable, entry: ThrowEntry) -> float:
    if not table.game.allows(entry):
        return 0
    results = table.game.throw_for(entry).results.items()
    return float(sum(share for result, share in results if result.initiative.kept))


def _value(table: SoloTable, target: Profile) -> float:
    kind = 2.5 if target.vehicle else 0.7 if target.staff else 1.3 if target.kind.crew_served else 1
    return kind * (2 if table.place(target.id) in table.sketch.objectives else 1)


def in_sight(table: SoloTable, here: Place) -> Iterator[Profile]:
    """The player's stands that can be picked out. Squads screen the staff who are with them."""
    for target in table.shown(PLAYER):
        there = table.place(target.id)
        screened = target.staff and any(each.squad for each in table.shown(PLAYER, there))
        if table.sees(here, there) and not screened:
            yield target


def nearest(table: SoloTable, here: Place, targets: Iterable[Profile]) -> list[Profile]:
    """Those that the rule of the nearest target leaves, as far as the sketch can tell."""
    rules = table.rules.targets
    cells = {each: table.sketch.apart(here, table.place(each.id)) for each in targets}
    if not rules.nearest_first:
        return list(cells)

    def is_passed_over(target: Profile, rival: Profile) -> bool:
        covered = [table.sketch.has_cover(table.place(each.id)) for each in (rival, target)]
        return (
            cells[rival] < cells[target] - _AS_NEAR
            and (rival.vehicle is None) == (target.vehicle is None)
            and not (rules.skip_suppressed and table.note(rival.id).status is SUPPRESSED)
            and not (rules.skip_covered and covered == [True, False])
        )

    return [each for each in cells if not any(is_passed_over(each, rival) for rival in cells)]


def chance_to_cross(table: SoloTable, mover: Profile, way: Place) -> float:
    """That no reactive fire stops a stand in the open, if all who seem to see the way fire."""
    chance = 1.0
    for group in table.groups(table.shown(PLAYER)):
        if table.sees(table.place(group[0].id), way, guessing=True):
            for firers in table.volleys(group, mover):
                shot = prospect(
                    table, Shoot(tuple(each.id for each in firers), mover.id, inches=12)
                )
                chance *= 1 - shot.chance if shot else 1
    return chance
